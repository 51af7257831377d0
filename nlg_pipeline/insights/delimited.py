"""Splits a large delimited file in Polars, where that gives the rows that `records` would."""

import csv
import os
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from nlg_pipeline.plan.errors import InputError, Rejected
from nlg_pipeline.records.delimited import DELIMITERS
from nlg_pipeline.records.header import SAMPLE_ROWS, name_columns
from nlg_pipeline.records.source import Source
from nlg_pipeline.records.table import Table, settle_totals
from nlg_pipeline.records.text import read_blocks

LARGE_BYTES = 100_000

_BINARY = (b"PK\x03\x04", b"SQLi", b"PAR1")


def is_total(row: Any) -> bool:
    """Whether the reader set a row aside as the table's own total."""
    return isinstance(row, Rejected) and "looks like a row of totals" in row.reason


def read_large(
    data: Any, source: Source, wanted: Sequence[str], encoding: str | None, warnings: list[str]
) -> pl.DataFrame | None:
    """None leaves the file to the row reader, which names the line of anything irregular."""
    if not (isinstance(data, str | os.PathLike) and source.kind == "table" and _is_large(data)):
        return None
    lines = list(chain.from_iterable(read_blocks(Path(data), source.name, encoding)))
    layout = _layout(lines, source, wanted)
    if layout is None:
        return None
    start, delimiter, table = layout
    frame = _split(lines[start:], delimiter, len(table.names))
    if frame is None:
        return None
    columns = {
        name: pl.nth(place).str.strip_chars()
        for place, name in enumerate(table.names)
        if name and name in wanted
    }
    return _data_rows(frame, table, source.name, warnings).select(**columns)


def _is_large(path: str | os.PathLike[str]) -> bool:
    if not Path(path).is_file() or Path(path).stat().st_size < LARGE_BYTES:
        return False
    with Path(path).open("rb") as stream:
        return stream.read(4) not in _BINARY


def _layout(
    lines: list[str], source: Source, wanted: Sequence[str]
) -> tuple[int, str, Table] | None:
    """Where the header that the reader chose ends, its delimiter, and the rules for its rows."""
    for number, line in enumerate(lines[:SAMPLE_ROWS], 1):
        for delimiter in sorted(DELIMITERS, key=lambda delimiter: delimiter != ","):
            try:
                header = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                if tuple(filter(None, name_columns(header, wanted, ""))) != source.columns:
                    continue
                below = lines[number : number + SAMPLE_ROWS]
                body = [cells for cells in csv.reader(below, delimiter=delimiter) if any(cells)]
                return number, delimiter, Table(header, body, wanted, source.name)
            except (InputError, csv.Error):
                continue
    return None


def _split(lines: list[str], delimiter: str, width: int) -> pl.DataFrame | None:
    """A row for each line that has any text, if every one has the header's width."""
    rows = pl.Series(lines, dtype=pl.String).str.strip_chars_end("\r\n")
    rows = rows.filter(rows.str.strip_chars(delimiter + " ") != "")
    mark = f"\\x{ord(delimiter):02x}"
    cell = f'(?:[^"{mark}]*|"(?:[^"]|"")*")'
    if rows.is_empty() or not rows.str.contains(f"^(?:{cell}{mark}){{{width - 1}}}{cell}$").all():
        rows = rows.str.strip_suffix(delimiter)  # some exports end every row with one
        whole = rows.str.contains(f"^(?:{cell}{mark}){{{width - 1}}}{cell}$")
        if rows.is_empty() or not whole.all():
            return None
    text = rows.str.join("\n").cast(pl.Binary).item()
    return pl.read_csv(text, has_header=False, separator=delimiter, infer_schema=False)


def _data_rows(frame: pl.DataFrame, table: Table, name: str, warnings: list[str]) -> pl.DataFrame:
    """Without totals, units and repeated headers. Only rows that start oddly are looked at."""
    first = frame.to_series(table.names.index(table.columns[0])).str.strip_chars().fill_null("")
    odd = first.is_in(list(table.odd_starts - {""}))
    if (first == "").any():  # the label of a total may stand in a later cell
        labelled = pl.any_horizontal(pl.all().str.contains("(?i)total")).fill_null(False)
        odd |= (first == "") & frame.select(labelled).to_series()
    dropped = []
    for position in sorted({0, *odd.arg_true()}):
        cells = zip(table.names, frame.row(position), strict=True)
        row = {column: (cell or "").strip() for column, cell in cells if column}
        outcome = table.sift(row, name)
        if outcome is not None and position == len(frame) - 1:
            outcome = next(settle_totals(iter([outcome])))
        if is_total(outcome):
            warnings.append(f"{name}, row {position + 1}: a total is left out.")
        if not isinstance(outcome, dict):
            dropped.append(position)
    return frame.filter(~pl.int_range(pl.len()).is_in(dropped)) if dropped else frame

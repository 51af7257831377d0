"""Any table as Polars columns, fetched only when they are needed."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from nlg_pipeline.authoring.files import choices
from nlg_pipeline.insights.delimited import is_total, read_large
from nlg_pipeline.language.parsing.cells import underlying
from nlg_pipeline.plan.cell import Cell
from nlg_pipeline.plan.errors import InputError, Rejected
from nlg_pipeline.records import open_source
from nlg_pipeline.records.header import name_columns, respell

# Columns by name, at the given row positions or at all of them.
Fetch = Callable[[Sequence[str], pl.Series | None], pl.DataFrame]


@dataclass
class Table:
    name: str  # for messages
    columns: Sequence[str]
    fetch: Fetch
    warnings: list[str] = field(default_factory=list)

    def require(self, option: str, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.columns:
                hint = choices(name, self.columns[:50])
                raise InputError(f"{self.name}: {option}: there is no column {name!r}. {hint}")


def open_table(data: Any, wanted: Sequence[str], **reading: str | None) -> Table:
    """`wanted` holds every column that may be used. `reading` goes to `open_source`."""
    libraries = {cls.__module__.partition(".")[0] for cls in type(data).__mro__}
    if isinstance(data, str | os.PathLike):
        if _is_parquet(Path(data)) and not any(reading.values()):
            return _lazy(os.fspath(data), pl.scan_parquet(Path(data), glob=False), wanted)
    elif isinstance(data, pl.LazyFrame):
        return _eager("the table", data.collect(), wanted)
    elif "pandas" in libraries and hasattr(data, "columns"):
        return _pandas(data, wanted)
    elif isinstance(data, pl.DataFrame) or hasattr(data, "__arrow_c_stream__"):
        return _eager("the table", pl.DataFrame(data), wanted)
    elif hasattr(data, "fetchall"):
        return _query_result(data, wanted)
    elif isinstance(data, Mapping) and data and all(isinstance(c, list) for c in data.values()):
        if len(set(map(len, data.values()))) > 1:
            raise InputError("the table: its columns differ in length. Give each a cell a row.")
        return _of_rows("the table", list(data), list(zip(*data.values(), strict=True)), wanted)
    elif isinstance(data, list) and data and "sqlite3" in type(data[0]).__module__:
        return _of_rows("the query", data[0].keys(), data, wanted)
    return _read(data, wanted, reading)


def _is_parquet(path: Path) -> bool:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):  # noqa: PTH113 (it never raises)
        return False
    with path.open("rb") as stream:
        return stream.read(5) == b"PAR1\x15"


def _spelling(header: Iterable[Any], wanted: Sequence[str], name: str) -> dict[str, Any]:
    """Each column's name as the user spells it, and as the table does."""
    header = list(header)
    return dict(zip(name_columns(list(map(str, header)), wanted, name), header, strict=True))


def _eager(name: str, frame: pl.DataFrame, wanted: Sequence[str]) -> Table:
    own = _spelling(frame.columns, wanted, name)

    def fetch(names: Sequence[str], rows: pl.Series | None) -> pl.DataFrame:
        columns = pl.DataFrame({name: frame.get_column(own[name]) for name in names})
        return columns if rows is None else columns[rows]

    return Table(name, list(own), fetch)


def _lazy(name: str, scan: pl.LazyFrame, wanted: Sequence[str]) -> Table:
    def guarded(read: Callable[[], Any]) -> Any:
        try:
            return read()
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(
                f"{name}: cannot be read as Parquet: {cause}. Export it again."
            ) from None

    header = guarded(scan.collect_schema).names()
    own = _spelling(header, wanted, name)

    def fetch(names: Sequence[str], rows: pl.Series | None) -> pl.DataFrame:
        part = scan.select(pl.nth(header.index(own[name])).alias(name) for name in names)
        if rows is None:
            return pl.DataFrame(guarded(part.collect))
        first, last = (rows[0], rows[-1]) if len(rows) else (0, 0)  # they are in order
        return pl.DataFrame(guarded(part.slice(first, last - first + 1).collect))[rows - first]

    return Table(name, list(own), fetch)


def _pandas(frame: Any, wanted: Sequence[str]) -> Table:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()  # a named index is a column that was set aside
    own = _spelling(frame.columns, wanted, "the table")

    def convert(column: Any) -> pl.Series:
        if str(column.dtype).startswith("period"):
            column = column.dt.start_time
        try:
            converted = pl.Series(pl.from_pandas(column))
            if converted.dtype != pl.Object:
                return converted
        except (ImportError, TypeError, ValueError, OverflowError):  # no pyarrow, or mixed types
            pass
        return _series(column.astype(object).where(column.notna(), None).tolist())

    def fetch(names: Sequence[str], rows: pl.Series | None) -> pl.DataFrame:
        columns = {name: frame[own[name]] for name in names}
        if rows is not None:
            columns = {name: column.take(rows.to_numpy()) for name, column in columns.items()}
        return pl.DataFrame({name: convert(column) for name, column in columns.items()})

    return Table("the table", list(own), fetch)


def _query_result(result: Any, wanted: Sequence[str]) -> Table:
    """A DB-API cursor, or SQLAlchemy's result."""
    if hasattr(result, "keys"):
        header = list(result.keys())
    elif result.description is None:
        raise InputError("the query: gives no columns. Run a SELECT on the cursor first.")
    else:
        header = [column[0] for column in result.description]
    rows = [list(row.values()) if isinstance(row, Mapping) else row for row in result.fetchall()]
    return _of_rows("the query", header, rows, wanted)


def _of_rows(name: str, header: Iterable[Any], rows: list[Any], wanted: Sequence[str]) -> Table:
    names = list(_spelling(header, wanted, name))
    places = {column: place for place, column in enumerate(names) if column in wanted}
    frame = {column: _series([row[place] for row in rows]) for column, place in places.items()}
    return Table(name, names, _eager(name, pl.DataFrame(frame), wanted).fetch)


def _read(data: Any, wanted: Sequence[str], reading: Mapping[str, str | None]) -> Table:
    source = open_source(data, expect=wanted, **reading)
    warnings: list[str] = []
    frame = read_large(data, source, wanted, reading.get("encoding"), warnings)
    columns = dict.fromkeys(source.columns)
    if frame is None:
        rows = []
        for number, row in enumerate(source.rows, 1):
            if is_total(row):
                warnings.append(f"{row.reason.partition(': looks')[0]}: a total is left out.")
            elif isinstance(row, Rejected):  # to go on without it would make every sum wrong
                raise InputError(row.reason)
            elif not isinstance(row, Mapping):
                raise InputError(f"{source.name}, record {number}: is not an object with fields.")
            else:
                rows.append(row if source.columns else _respelt(row, wanted, source.name))
        columns = columns or {key: None for row in rows for key in row} or dict.fromkeys(wanted)
        used = [name for name in dict.fromkeys(wanted) if name in columns]
        frame = pl.DataFrame({name: _series([row.get(name) for row in rows]) for name in used})
    fetch = _eager(source.name, frame, wanted).fetch
    return Table(source.name, list(map(str, columns)), fetch, warnings)


def _respelt(row: Mapping[str, Any], wanted: Sequence[str], name: str) -> Mapping[str, Any]:
    try:
        return respell(row, wanted)
    except Rejected as error:
        raise InputError(f"{name}: {error.reason}") from None


def _series(values: list[Any]) -> pl.Series:
    """Plain numbers and text as they are. Any mixture becomes text that reads back exactly."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds <= {str}:
        return pl.Series(values, dtype=pl.String)
    if kinds in ({float}, {bool}):
        return pl.Series(values, dtype=pl.Float64 if float in kinds else pl.Boolean)
    return pl.Series([None if value is None else _text(value) for value in values], dtype=pl.String)


def _text(cell: Any) -> str:
    value = underlying(cell)
    if isinstance(value, str):
        return value
    text = str(value)
    if isinstance(cell, Cell) and cell.endswith("%"):
        return f"{float(text) * 100:.10f}%"
    whole, point, fraction = text.partition(".")
    # A fourth decimal keeps a typed 1.234 from being taken for a spelling of 1234.
    return text + "0" if point and len(fraction) == 3 and whole.lstrip("-").isdigit() else text

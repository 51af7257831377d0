"""The table on a workbook's sheet."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

from nlg_pipeline.plan.errors import InputError
from nlg_pipeline.records.header import SAMPLE_ROWS, count_expected, find_header, fold
from nlg_pipeline.records.source import RejectedRow, Source
from nlg_pipeline.records.table import Outcome, Table, settle_totals
from nlg_pipeline.records.workbook import BadCell, Workbook

SheetRows = Iterator[tuple[int, list[str]]]


def read_sheet(path: Path, name: str, title: str | None, expect: Sequence[str]) -> Source:
    book = Workbook(path, name)
    try:
        sheet = _choose(book, name, title, expect)
        place = f"{name}, sheet {sheet.title!r}"
        if not sheet.header:
            raise InputError(f"{place}: is empty. It needs a header, then a row for each record.")
        body = [cells for _, cells in sheet.body]
        table = Table(sheet.header, body, expect, f"{place}, row {sheet.header_row}")
    except InputError:
        book.close()
        raise
    rows = settle_totals(_records(book, sheet, table, place, expect))
    return Source(name, "table", rows, None, table.columns)


class _Sheet:
    """A sheet that has been read as far as needed to find its header."""

    def __init__(self, book: Workbook, title: str, expect: Sequence[str]) -> None:
        self.title = title
        self.rest = _without_gaps(book.rows(title))
        sample = list(islice(self.rest, SAMPLE_ROWS))
        index = find_header([cells for _, cells in sample], expect)
        self.header_row, self.header = (0, []) if index is None else sample[index]
        self.body = [row for row in sample[(index or 0) + 1 :] if row[1]]
        is_table = bool(self.body) and sum(map(bool, self.header)) > 1
        self.fit = (count_expected(self.header, expect), is_table, bool(self.header))


def _without_gaps(rows: SheetRows) -> SheetRows:
    """One empty row for each run of them, whether the file stores them or not."""
    previous = 0
    for number, cells in rows:
        if cells:
            if number > previous + 1:
                yield number - 1, []
            previous = number
            yield number, cells


def _choose(book: Workbook, name: str, title: str | None, expect: Sequence[str]) -> _Sheet:
    if title is not None:
        named = [t for t in book.sheets if t == title] or [
            t for t in book.sheets if fold(t) == fold(title)
        ]
        if len(named) != 1:
            titles = ", ".join(map(repr, book.sheets))
            raise InputError(f"{name}: has no sheet {title!r}. Give --sheet one of {titles}.")
        return _Sheet(book, named[0], expect)
    sheets = [_Sheet(book, title, expect) for title in book.sheets if title not in book.hidden]
    if not sheets:
        raise InputError(f"{name}: has no visible sheet of cells. Name one with --sheet.")
    best = max(sheet.fit for sheet in sheets)
    rivals = [sheet for sheet in sheets if sheet.fit == best]
    if len(rivals) > 1 and rivals[0].header:
        titles = ", ".join(repr(sheet.title) for sheet in rivals)
        raise InputError(f"{name}: the data could be on any of {titles}. Choose with --sheet.")
    return rivals[0]


def _records(
    book: Workbook, sheet: _Sheet, table: Table, place: str, expect: Sequence[str]
) -> Iterator[Outcome]:
    names, first = table.names, table.columns[0]
    needed = frozenset(expect or table.columns)
    with closing(book):
        rows = (row for row in chain(sheet.body, sheet.rest) if row[1])
        for number, cells in _fill_merged(rows, book.merged(sheet.title)):
            row = dict(zip(names, cells + [""] * (len(names) - len(cells)), strict=False))
            row.pop("", None)
            if BadCell in map(type, cells) and (bad := _bad_cell(row, needed)):
                sure = {name: cell for name, cell in row.items() if type(cell) is not BadCell}
                yield RejectedRow(f"{place}, row {number}: {bad}.", [sure])
            elif row[first] not in table.odd_starts:
                yield row
            elif (outcome := table.sift(row, f"{place}, row {number}")) is not None:
                yield outcome


def _bad_cell(row: dict[str, str], needed: frozenset[str]) -> str | None:
    for name, cell in row.items():
        if name in needed and isinstance(cell, BadCell):
            return f"the column {name!r} {cell.cause}"
    return None


def _fill_merged(rows: SheetRows, merged: dict[int, list[tuple[int, int]]]) -> SheetRows:
    """Cells merged downwards show one value for all their rows, but store it in the first."""
    spans: list[tuple[int, int, str]] = []
    for number, cells in rows:
        spans = [span for span in spans if span[1] >= number]
        for column, _, cell in spans:
            cells += [""] * (column + 1 - len(cells))
            cells[column] = cell
        spans += [(at, last, cells[at]) for at, last in merged.get(number, ()) if at < len(cells)]
        yield number, cells

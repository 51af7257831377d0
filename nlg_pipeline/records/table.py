"""The rows under a header, in delimited text or on a sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from nlg_pipeline.records.header import Sample, fold, is_figure, name_columns
from nlg_pipeline.records.source import RejectedRow

_TOTALS = ("total", "totals", "grand total", "subtotal", "sub total", "sub-total")
_MAX_SHIFT = 8  # readings of a ragged row are tried this far out of line
_UNIT = re.compile(r"[^\w]{1,3}|[(\[][^\d]{1,20}[)\]]|USD|EUR|GBP|CNY|JPY|[kcm]?[gml]|°[CF]|units")

Outcome = dict[str, str] | RejectedRow


class _TotalIfLast(dict[str, str]):
    def __init__(self, row: dict[str, str], rejection: RejectedRow) -> None:
        super().__init__(row)
        self.rejection = rejection


class Table:
    """Turns a list of cells into a row, and tells rows from what else stands among them."""

    def __init__(self, header: Sequence[str], body: Sample, expect: Sequence[str], place: str):
        self.names = name_columns(header, expect, place)
        while not self.names[-1]:
            self.names.pop()
        self.columns = tuple(filter(None, self.names))
        self._header = [fold(name) for name in self.names]
        # Exports pad every row, or end each with a delimiter. One row that is longer than the
        # others is different: a stray delimiter has shifted its cells.
        width = len(self.names)
        lengths = Counter(len(cells) for cells in body if len(cells) >= width)
        usual = [length for length, count in lengths.items() if count >= 0.9 * lengths.total()]
        self.lengths = {width, len(header), *usual}
        self._units = self._units_row(body)
        first = self.columns[0]
        typed = header[self.names.index(first)].strip()
        totals = [case(word) for word in _TOTALS for case in (str.title, str.capitalize, str.upper)]
        units = (self._units or {}).get(first, "")
        # A row whose first cell is none of these is surely data: see `sift`.
        self.odd_starts = frozenset(
            ["", units, typed, f"\ufeff{typed}", f'\ufeff"{typed}"']
            + [total + end for total in totals for end in ("", ":")]
        )

    def sift(self, row: dict[str, str], place: str) -> Outcome | None:
        """The row, or None if it is empty, gives units, or repeats the header."""
        filled = [cell for cell in row.values() if cell]
        if not filled:
            return None
        if [fold(cell).strip('"') for cell in row.values()] == list(filter(None, self._header)):
            return None
        if row == self._units:
            return None
        is_total = fold(filled[0]).removesuffix(":") in _TOTALS
        if is_total and len(filled) > 1 and all(map(is_figure, filled[1:])):
            reason = f"{place}: looks like a row of totals. Remove it or, if it is a record, "
            nobody = [dict.fromkeys(self.columns, "")]
            if len(filled) < len(row):
                return RejectedRow(reason + "fill its empty cells.", nobody)
            return _TotalIfLast(row, RejectedRow(reason + "move it up.", nobody))
        return row

    def _units_row(self, body: Sample) -> dict[str, str] | None:
        """The first row, if it only gives units such as "$" or "(kg)" for the figures below."""
        rows = [dict(zip(self.names, map(str.strip, cells), strict=False)) for cells in body[:10]]
        if len(rows) < 2:
            return None
        units = {name: rows[0].get(name, "") for name in self.columns}
        for name, cell in units.items():
            above_figures = any(is_figure(row.get(name, "")) for row in rows[1:])
            if cell and not (above_figures and _UNIT.fullmatch(cell)):
                return None
        return units

    def readings(self, cells: Sequence[str], delimiter: str) -> list[dict[str, str]]:
        """What a row with too many or too few cells may have meant."""
        names = self.names
        cells = [cell.strip('"') for cell in cells[: len(names) + _MAX_SHIFT]]
        extra = len(cells) - len(names)
        ways = [cells]
        if extra > 0:  # some cell held the delimiter
            for at in range(len(names)):
                end = at + extra + 1
                ways += [
                    [*cells[:at], joint.join(cells[at:end]), *cells[end:]]
                    for joint in (delimiter, f"{delimiter} ")
                ]
            ways += [cells[shift:] for shift in range(1, extra)]
        else:  # some cells were left out
            ways += [[""] * shift + cells for shift in range(1, min(-extra, _MAX_SHIFT) + 1)]
        if len(cells) == 1 and len(names) > 2:
            ways.insert(0, cells + [""] * -extra)  # a footnote, which is in no group
        return [dict(zip(names, map(str.strip, way), strict=False)) for way in ways[:100]]


def settle_totals(outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
    """A full row that begins "Total" is a company's or a category's, unless it is the last."""
    for outcome in outcomes:
        while type(outcome) is _TotalIfLast:
            following = next(outcomes, None)
            if following is None:
                outcome = outcome.rejection
            else:
                yield dict(outcome)
                outcome = following
        yield outcome

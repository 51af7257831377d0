"""Which table rows of MERGEFIELDs repeat for the lines of a group, and with what values."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from nlg_pipeline.merge.template import Row
from nlg_pipeline.plan.errors import Rejected


class TableRow(NamedTuple):
    columns: tuple[str, ...]
    like_a_line: bool  # it is under a heading, and has no label such as "Total"


class Repeats:
    def __init__(self) -> None:
        self.table_rows: list[TableRow] = []
        self.listed_elsewhere = False  # whether a loop of the author's own lists the lines

    def lines(self, row: Row, number: int) -> Sequence[Row]:
        """An unmarked table row repeats if its values differ between the group's lines."""
        lines = row.get("rows")
        if not isinstance(lines, list | tuple) or len(lines) < 2:
            return [row]
        table_row = self.table_rows[number]
        if _differs(table_row, lines):
            return lines
        listed = self.listed_elsewhere or any(_differs(other, lines) for other in self.table_rows)
        if listed or not table_row.like_a_line:
            return [row]
        # The same item bought twice must still be listed twice.
        if sum(other.like_a_line for other in self.table_rows) == 1:
            return lines
        raise Rejected(
            "the group's lines are alike, so it is not clear which table row lists them; "
            "put the fields TableStart:rows and TableEnd:rows in that row"
        )


def _differs(table_row: TableRow, lines: Sequence[Row]) -> bool:
    first = lines[0]
    return any(line.get(name) != first.get(name) for name in table_row.columns for line in lines)


def region(row: Row, name: str) -> list[dict[str, Any]]:
    """The items between TableStart:name and TableEnd:name. Each can read the row around it."""
    key = next((key for key in row if key.casefold() == name.casefold()), "rows")
    items = row.get(key)
    if not isinstance(items, list | tuple) or not all(isinstance(i, Mapping) for i in items):
        raise Rejected(f"TableStart:{name} needs a list of records named {name}, or --group-by")
    outer = {column: value for column, value in row.items() if column != key}
    return [{**outer, **item} for item in items]

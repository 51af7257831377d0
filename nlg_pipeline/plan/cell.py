"""A spreadsheet cell: the text that the sheet shows, and the value behind it."""

from typing import Self


class Cell(str):
    """Prints as the sheet shows it, while filters work on the exact `value`."""

    value: object

    def __new__(cls, shown: str, value: object = None) -> Self:
        cell = super().__new__(cls, shown)
        cell.value = value
        return cell

"""An opened input, as every command sees it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True, slots=True)
class Source:
    """Either one JSON `document`, or `rows` that are read as they are needed.

    A row is a dict, or a `Rejected` error standing where one line could not be read.
    """

    name: str  # for messages: the path, or "standard input"
    kind: Literal["document", "table", "stream"]  # JSON; CSV, XLSX, a frame...; JSON Lines
    rows: Iterable[Any]  # of a document: its array's items, or the one object
    document: Any = None
    columns: tuple[str, ...] = ()  # a table's header

"""What a merge asks of a template, whatever its file type."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

Row = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Setting:
    """The job's choices that bear on how values are printed."""

    filters: Mapping[str, Callable[..., Any]]
    functions: Mapping[str, Callable[..., Any]]
    lang: str = "en"  # of the output
    locale: str | None = None  # of the input's numbers and dates
    optional: frozenset[str] = frozenset()  # columns that may be empty
    folder: Path = Path()  # the only place that images may come from
    null_is_text: bool = False  # whether the user has said that NULL is an ordinary word


class Template(Protocol):
    """Parsed once, then rendered for every letter. It keeps nothing between letters."""

    columns: frozenset[str]  # the data must have these
    branches: Mapping[int, str]  # each conditional branch, and where it stands
    rows_per_letter: int  # above 1 with Word's NEXT field

    def render(self, rows: Sequence[Row], taken: set[int] | None = None) -> bytes:
        """One letter, or `Rejected`. The branches that it used are added to `taken`."""

    def combine(self, letters: Iterable[Sequence[Row]], target: Path) -> None:
        """Write the letters as one file for printing."""

"""Python statements that add pieces to a list, and note which of them are not yet strings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nlg_pipeline.authoring.vocabulary import Vocabulary


class _Shifted(dict[int, tuple[int, ...]]):
    """Offsets in a run of pieces as positions in their list, by the list's length so far."""

    def __init__(self, offsets: list[int]) -> None:
        self.offsets = offsets

    def __missing__(self, start: int) -> tuple[int, ...]:
        return self.setdefault(start, tuple(start + offset for offset in self.offsets))


class Emitter:
    """The generated code calls the pieces `o` and their slots `s`, with `depth` after each.

    The clause's mentions, at any depth, are `m`.
    """

    def __init__(
        self, vocabulary: Vocabulary, lines: list[str] | None = None, depth: int = 0
    ) -> None:
        self.vocabulary, self.depth = vocabulary, depth
        self.lines = [] if lines is None else lines
        self.pieces, self.slots = f"o{depth or ''}", f"s{depth or ''}"
        self.indent = ""
        self._text = ""  # neighbouring literals become one piece
        self._run: list[str] = []  # added in one statement
        self._offsets: list[int] = []

    def text(self, text: str) -> None:
        self._text += text

    def strings(self, python: str) -> None:
        """Any number of strings."""
        self._end_text()
        self._run.append(f"*{python}")

    def slot(self, python: str) -> None:
        """One piece that a later stage may have to turn into words."""
        self._end_text()
        if any(code.startswith("*") for code in self._run):  # its offset would not be known
            self.flush()
        self._offsets.append(len(self._run))
        self._run.append(python)

    def statement(self, python: str) -> None:
        self.flush()
        self.lines.append(self.indent + python)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.statement(header)
        start, self.indent = len(self.lines), self.indent + " "
        yield
        self.flush()
        if len(self.lines) == start:
            self.statement("pass")
        self.indent = self.indent[:-1]

    def nested(self, fill: Callable[["Emitter"], None]) -> str:
        """Fills a list of its own, and gives its name."""
        inner = Emitter(self.vocabulary, self.lines, self.depth + 1)
        self.statement(f"{inner.pieces} = []; {inner.slots} = []")
        inner.indent = self.indent
        fill(inner)
        inner.flush()
        return inner.pieces

    def flush(self) -> None:
        self._end_text()
        if self._offsets:
            shifted = self.vocabulary.program.constant(_Shifted(self._offsets))
            self.lines.append(f"{self.indent}{self.slots} += {shifted}[len({self.pieces})]")
        if len(self._run) == 1 and self._run[0].startswith("*"):
            self.lines.append(f"{self.indent}{self.pieces} += {self._run[0][1:]}")
        elif len(self._run) == 1:
            self.lines.append(f"{self.indent}{self.pieces}.append({self._run[0]})")
        elif self._run:  # a tuple is the cheaper to make, unless it is unpacked into
            brackets = "[{}]" if any(code[0] == "*" for code in self._run) else "({})"
            self.lines.append(
                f"{self.indent}{self.pieces} += {brackets.format(', '.join(self._run))}"
            )
        self._run, self._offsets = [], []

    def _end_text(self) -> None:
        if self._text:
            self._run.append(self.vocabulary.word(self._text))
            self._text = ""

"""The finished text, and the spans that tie it to the data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from nlg_pipeline.plan.clauses import Figure, Sentence, Word
from nlg_pipeline.plan.messages import Paragraph
from nlg_pipeline.plan.tracing import CONTEXT, Traced

PARAGRAPH_GAP = "\n\n"


class Span(NamedTuple):
    """Code-point offsets into the text, and JSON Pointers to the fields behind them."""

    start: int
    end: int
    sources: tuple[str, ...]
    context: tuple[str, ...] = ()  # pointers into a context that is not the input itself

    def as_json(self) -> dict[str, Any]:
        span = {"start": self.start, "end": self.end, "sources": list(self.sources)}
        return {**span, "context": list(self.context)} if self.context else span


class Realised(Struct):
    """One sentence as the strings that make it up, beside the plan that it came from."""

    plan: Sentence
    strings: list[str]

    @property
    def text(self) -> str:
        return "".join(self.strings)

    @property
    def pattern(self) -> str:
        """The sentence with its names and figures masked."""
        return "".join(string if _is_own(string) else "_" for string in self.strings)


@dataclass(slots=True)
class Document:
    sentences: list[Realised]
    space: str = " "  # between the sentences of a paragraph

    def strings(self) -> list[str]:
        strings: list[str] = []
        paragraph = None
        for sentence in self.sentences:
            if paragraph:
                strings.append(
                    self.space if sentence.plan.paragraph is paragraph else PARAGRAPH_GAP
                )
            strings += sentence.strings
            paragraph = sentence.plan.paragraph
        return strings

    def paragraphs(self) -> list[tuple[Paragraph, str]]:
        texts: dict[Paragraph, list[str]] = {}
        for sentence in self.sentences:
            texts.setdefault(sentence.plan.paragraph, []).append(sentence.text)
        return [(paragraph, self.space.join(parts)) for paragraph, parts in texts.items()]

    def without_plan(self) -> "Document":
        bare = [
            Realised(
                Sentence(s.plan.paragraph), [Word(x) if _is_own(x) else str(x) for x in s.strings]
            )
            for s in self.sentences
        ]
        return Document(bare, self.space)

    def spans(self) -> Iterator[Span]:
        """Empty unless the document was written from traced values."""
        start = 0
        for string in self.strings():
            end = start + len(string)
            if string and isinstance(string, Traced) and string.sources:
                pointers = sorted(string.sources)
                own = tuple(p for p in pointers if not p.startswith(CONTEXT))
                context = tuple(p.removeprefix(CONTEXT) for p in pointers if p not in own)
                yield Span(start, end, own, context)
            start = end


def _is_own(string: str) -> bool:
    return isinstance(string, Word) and not isinstance(string, Figure)

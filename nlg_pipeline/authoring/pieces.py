"""What compiled wordings call to turn values into pieces."""

import datetime
import functools
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from nlg_pipeline.language import Language
from nlg_pipeline.language.figures import whole
from nlg_pipeline.language.filters import filters
from nlg_pipeline.language.parsing import to_decimal
from nlg_pipeline.plan.clauses import Figure, Mention, Phrase, Piece, Reference, Word
from nlg_pipeline.plan.facts import Entity
from nlg_pipeline.plan.features import Function
from nlg_pipeline.plan.tracing import derive

MAX_CACHED = 2_000  # values for each use of a filter

# Filters whose text is the language's own. Any other filter's result is data.
SPELLING = (
    *("words", "figure", "ordinal", "nth", "count", "number"),
    *("money", "percent", "compact", "date", "weekday"),
)


class PieceMaker:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.filters: dict[str, Callable[..., Any]] = {**filters(language), "nth": self._nth}
        self.separators = functools.lru_cache(64)(self._separators)
        self._spellers: dict[object, Callable[[Any], Sequence[Piece]]] = {}

    def _nth(self, value: object) -> str:
        return self.language.ordinal(whole(to_decimal(value)))

    def _separators(self, count: int) -> list[Word]:
        return [Word(separator) for separator in self.language.separators(count)]

    def say(
        self, value: Any, function: Function | None = None, form: Reference | None = None
    ) -> Sequence[Piece]:
        if isinstance(value, Entity):
            return (Mention(value, function, form),)
        if function:
            several = isinstance(value, list) and len(value) > 1
            return (Phrase(function, list(self.say(value, None, form)), several),)
        if type(value) is int:
            return (str(value),)
        if isinstance(value, str):
            return (value,)
        if isinstance(value, list):
            return self.listed([self.say(item, None, form) for item in value])
        return (derive(self._text(value), value),)

    def _text(self, value: object) -> str:
        if isinstance(value, datetime.date):
            return Figure(self.language.date(value))
        if isinstance(value, float | Decimal):
            return self.language.number(value)
        if isinstance(value, int) and not isinstance(value, bool):
            return str(value)
        if value is None:
            raise ValueError("a value that it prints is missing")
        raise ValueError(f"it prints a {type(value).__name__}, which has no wording")

    def listed(self, items: Sequence[Sequence[Piece]]) -> list[Piece]:
        if not items:
            raise ValueError("a list that it prints is empty")
        pieces = list(items[0])
        for separator, item in zip(self.separators(len(items)), items[1:], strict=True):
            pieces.append(separator)
            pieces += item
        return pieces

    def spell(self, name: str, value: Any, *args: Any, **kwargs: Any) -> Sequence[Piece]:
        """A value through one of the SPELLING filters, item by item if it is a list."""
        if isinstance(value, list):
            return self.listed([self.spell(name, item, *args, **kwargs) for item in value])
        if name == "count":  # in two, so that the span covers the figure alone
            figure, noun = self.language.quantity(to_decimal(value), *args)
            return derive(Figure(figure), value), Word(noun)
        return (derive(Figure(self.filters[name](value, *args, **kwargs)), value),)

    def speller(self, name: str, *args: Any, **kwargs: Any) -> Callable[[Any], Sequence[Piece]]:
        """`spell` with constant arguments, remembering its results."""
        known: dict[object, Sequence[Piece]] = {}

        def spell(value: Any) -> Sequence[Piece]:
            # Other types have equal values that print differently, or carry sources.
            if type(value) is int or type(value) is datetime.date:
                pieces = known.get(value)
                if pieces is None:
                    if len(known) > MAX_CACHED:
                        known.clear()
                    pieces = known[value] = self.spell(name, value, *args, **kwargs)
                return pieces
            if isinstance(value, list):
                return self.listed(list(map(spell, value)))
            return self.spell(name, value, *args, **kwargs)

        return self._spellers.setdefault(repr((name, args, kwargs)), spell)


def is_several(value: object) -> bool:
    return isinstance(value, list) and len(value) > 1


def is_plural(count: object) -> bool:
    return is_several(count) if isinstance(count, list) else count != 1


_SPACE = Word(" ")


def spaced(before: list[Piece], after: list[Piece]) -> list[Piece]:
    return [*before, _SPACE, *after] if before and after else before or after

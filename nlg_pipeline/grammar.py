"""Single English sentences from typed clauses, with no domain.

>>> Grammar().sentence(Clause("Okoro", "score", Noun("goal", "a", adjectives=["early"])))
'Okoro scored an early goal.'

A plain string is data: it is never inflected, looked up or capitalised. Wrap your own text
in `Word` to let it take a capital.
"""

from typing import Any, get_args

from nlg_pipeline.language import Style, load_language
from nlg_pipeline.plan.clauses import Piece, Word
from nlg_pipeline.plan.errors import NlgError
from nlg_pipeline.plan.features import Tense
from nlg_pipeline.realisers.grammar import GrammarRealiser
from nlg_pipeline.realisers.grammar.composing import Composer, asks
from nlg_pipeline.realisers.grammar.phrases import (
    And,
    Clause,
    Name,
    Noun,
    Or,
    Part,
    Preposition,
    Pronoun,
    Wh,
)

__all__ = [
    "And",
    "Clause",
    "Grammar",
    "Name",
    "Noun",
    "Or",
    "Part",
    "Preposition",
    "Pronoun",
    "Style",
    "Wh",
    "Word",
]


class Grammar:
    """Safe to share between threads, and picklable. Keep one: it remembers its verbs."""

    def __init__(self, lang: str = "en", *, tense: Tense = "past", style: Style | None = None):
        if tense not in get_args(Tense):
            raise NlgError(f"the tense is {tense!r}. Choose from {', '.join(get_args(Tense))}.")
        self._realiser = GrammarRealiser(load_language(lang, style or Style()), tense)

    def sentence(self, part: Part) -> str:
        """With its capital, and its full stop or question mark."""
        pieces = self._compose(part)
        strings = self._strings([*pieces, Word("?")] if asks(part) else pieces)
        return "".join(self._realiser.orthography.finish(strings, False, False))

    def phrase(self, part: Part) -> str:
        """As it would stand inside a sentence."""
        return "".join(self._strings(self._compose(part)))

    def _compose(self, part: Part) -> list[Piece]:
        return Composer(self._realiser.syntax, self._realiser.tense).whole(part)

    def _strings(self, pieces: list[Piece]) -> list[str]:
        parts: list[Any] = []
        self._realiser.pieces(pieces, self._realiser.tense, "finite", False, parts)
        return self._realiser.orthography.settle(parts)

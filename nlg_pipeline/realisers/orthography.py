"""Articles, commas, capital and full stop, settled piece by piece. Data is never altered."""

import functools
from typing import Any

from nlg_pipeline.language import Language
from nlg_pipeline.plan.clauses import Mark, Word
from nlg_pipeline.plan.memo import Memo
from nlg_pipeline.plan.tracing import Traced, derive


class Orthography:
    def __init__(self, language: Language) -> None:
        cached = functools.lru_cache(4096, typed=True)
        self.language = language
        self.comma = "," if language.space else "，"
        self.possessive = cached(
            lambda owner, plural: Word(language.possessive_mark(owner, plural))
        )
        self.full_stops = Memo(lambda ending: Word(language.full_stop(ending)))
        self.capital = cached(lambda word: type(word)(language.capitalise(word)))
        self.articles = Memo(self._article)

    def _article(self, following: str) -> Word:
        article = self.language.article(following)
        return Word(article and article + self.language.space)

    def finish(self, parts: list[Any], marked: bool, headline: bool) -> list[str]:
        """One sentence's strings. `marked` says that there are marks among `parts`."""
        strings: list[str] = self.settle(parts) if marked else parts
        while strings and not strings[0]:
            del strings[0]
        if not strings:
            return strings
        first = strings[0]
        if type(first) is not str and isinstance(first, Word):
            if isinstance(first, Traced):
                strings[0] = derive(type(first)(self.language.capitalise(first)), first)
            else:
                strings[0] = self.capital(first)
        if not headline:
            strings.append(self.full_stops[strings[-1]])
        return strings

    def settle(self, parts: list[Any]) -> list[str]:
        """From the end, so that what follows a mark is already text."""
        kinds = list(map(type, parts))
        kinds.reverse()
        position = len(parts)
        for _ in range(kinds.count(Mark)):
            position = len(parts) - 1 - kinds.index(Mark, len(parts) - position)
            following = "".join(parts[position + 1 : position + 4])
            if parts[position] is Mark.ARTICLE:
                parts[position] = self.articles[following]
            else:
                self.place_comma(parts, position, following)
        return parts

    def place_comma(self, parts: list[Any], position: int, following: str) -> None:
        """An aside's comma gives way to the sentence's edges and to other punctuation."""
        after = following.lstrip()[:1]
        if position == 0 or not after or after in ",.;:!?)，。；：！？）、":
            parts[position] = Word("")
            return
        space = "" if following.startswith(" ") else self.language.space
        parts[position] = Word(self.comma + space)
        before = parts[position - 1]
        if type(before) is Word:
            parts[position - 1] = Word(before.rstrip(" " + self.comma))

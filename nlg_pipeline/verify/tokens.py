"""Text as tokens, the same whether it was typed normally or split by a tokenizer beforehand.

Every mark, figure and Chinese character is a token of its own. So the tokens of a text are those
of its pieces, which is what lets a wording be matched piece by piece.
"""

import functools
import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import Any

MAX_SENTENCE = 300  # tokens. A longer one is read in parts, since the work grows with the square

_HAN = "\u3400-\u9fff"
_LETTERS = rf"(?:[^\W\d_{_HAN}]|[\u0300-\u036f])+"
_TOKEN = re.compile(
    r"\b(?:[A-Z]\.){2,}"  # initials
    r"|\d+ers(?![a-z])"  # a name, as in "49ers"
    r"|\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?"
    rf"|['’]s\b|n['’]t\b|{_LETTERS}?(?=n['’]t\b)|{_LETTERS}|\S"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_PLAIN = str.maketrans("’‘–—−‑øłđı", "''----oldi")
_SAME = {"n't": "not", "an": "a"}
_ENDS = frozenset(".!?。")
_CLOSERS = frozenset("\"”')」")


@functools.lru_cache(50_000)
def fold(word: str) -> str:
    """A word without the differences that change no claim: case, accents, the style of a dash."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    bare = bare.casefold().translate(_PLAIN)
    if len(bare) > 2 and bare[0].isalpha():
        bare = bare.replace(".", "")
    return _SAME.get(bare, bare) or word


@functools.cache
def tokenizer() -> Any:
    import spacy
    from spacy.attrs import NORM  # type: ignore[import-not-found]
    from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]

    vocab: Any = spacy.blank("xx").vocab
    vocab.lex_attr_getters[NORM] = fold
    return Tokenizer(vocab, infix_finditer=_TOKEN.finditer)


@functools.lru_cache(20_000)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(token.norm_ for token in tokenizer()(str(text)) if not token.is_space)


def is_han(word: str) -> bool:
    return "\u3400" <= word[0] <= "\u9fff"


class Tokens:
    """`words` are folded, and end with "" so that a look one token ahead needs no test."""

    def __init__(self, text: str) -> None:
        self.text = text
        # With one kind of space and no runs of it, the document holds no space as a token.
        text = _SURROGATE.sub("\ufffd", text)  # spaCy cannot store half of a character
        self.doc = tokenizer()(" ".join(text.split()))
        self.words: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        end = 0
        for token in self.doc:
            typed = token.text
            start = text.index(typed, end)
            end = start + len(typed)
            self.words.append(token.norm_)
            self.starts.append(start)
            self.ends.append(end)
        self.count = len(self.words)
        self.words.append("")
        self.cased = text != text.lower()

    def span(self, first: int, last: int) -> tuple[int, int]:
        """The offsets of the tokens from `first` up to, and without, `last`."""
        return self.starts[first], self.ends[last - 1]

    def typed(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.ends[last - 1]]

    def is_capital(self, position: int) -> bool:
        if not 0 <= position < self.count:
            return False
        first = self.text[self.starts[position]]
        return first.isupper() or (first.isdecimal() and self.words[position][-1] == "s")

    def is_attached(self, position: int) -> bool:
        """Whether no space stands before this token."""
        return 0 < position < self.count and self.starts[position] == self.ends[position - 1]

    def sentences(
        self, abbreviations: Collection[str], in_names: Collection[int]
    ) -> Iterator[tuple[int, int]]:
        """A full stop inside a name or after an abbreviation ends nothing."""
        words, first, closing = self.words, 0, False
        for position in range(self.count):
            word, following = words[position], words[position + 1]
            if word in _ENDS:
                shortened = word == "." and words[position - 1] in abbreviations
                closing = position not in in_names and not shortened
            if (
                closing
                and position - first < MAX_SENTENCE
                and (
                    following in _ENDS or (following in _CLOSERS and self.is_attached(position + 1))
                )
            ):
                continue
            too_long = position + 1 - first >= MAX_SENTENCE
            if closing or not following or too_long or self._ends_block(position, first):
                yield first, position + 1
                first, closing = position + 1, False

    def _ends_block(self, position: int, first: int) -> bool:
        """A blank line ends a sentence. One line break does so only after a headline."""
        breaks = self.text.count("\n", self.ends[position], self.starts[position + 1])
        if breaks != 1:
            return breaks > 1
        last = self.text[self.starts[position]]
        return not first and not last.islower() and last != "," and self.is_capital(position + 1)

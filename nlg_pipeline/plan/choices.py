"""The choice among wordings that mean the same."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

Option = tuple[int, int]  # a wording's position, and a bit for each word that it uses


class Synonyms(NamedTuple):
    modulus: int  # its own, so that editing one group of wordings reshuffles no other
    rotations: tuple[tuple[Option, ...], ...]

    @classmethod
    def of(cls, name: str, options: Sequence[Option]) -> "Synonyms":
        turns = (tuple(options[n:]) + tuple(options[:n]) for n in range(len(options)))
        return cls(zlib.crc32(name.encode()) % 30_000 * 2 + 1_001, tuple(turns) or ((),))


class Chooser:
    """Picks by the record's hash, but passes over words and patterns that were just used."""

    __slots__ = ("current", "earlier", "opening", "previous", "variant")

    def __init__(self, variant: int) -> None:
        self.variant = variant
        self.current = self.previous = self.earlier = 0  # the words used, by sentence
        self.opening = True  # whether the clause being worded starts its sentence

    def next_sentence(self) -> None:
        self.earlier |= self.current
        self.previous = self.current
        self.current = 0

    def pick(self, synonyms: Synonyms) -> int:
        """The position of the chosen wording, or -1 if there is none."""
        modulus, rotations = synonyms
        used = self.current | self.earlier
        best, best_words, least = -1, 0, 1_000
        for position, words in rotations[self.variant % modulus % len(rotations)]:
            repeats = words & used
            if not repeats:
                self.current |= words
                return position
            cost = 1 + (words & self.previous).bit_count() + 2 * (words & self.current).bit_count()
            if cost < least:
                best, best_words, least = position, words, cost
        self.current |= best_words
        return best

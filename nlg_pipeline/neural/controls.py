"""Changes to a step's scores: n-gram blocking, the repetition penalty and the rare-word boost."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from nlg_pipeline.neural.options import Decoding
from nlg_pipeline.neural.scorer import Path, Scorer, Scores


def adjusted(row: ArrayLike, path: Path, scorer: Scorer, options: Decoding) -> Scores:
    """The scorer's own row is never changed: it may be cached."""
    scores: Scores = np.asarray(row)
    if options.repetition_penalty != 1:
        scores = scores * (1 + (options.repetition_penalty - 1) * _used(scorer, path, len(scores)))
    if options.rare_boost:
        scores = scores + options.rare_boost * np.asarray(scorer.rarity(path))
    if options.block_ngrams:
        allowed = scores.astype(float)
        allowed[_repeating(scorer, path, options.block_ngrams)] = -np.inf
        # A text that must repeat itself is better than none.
        if allowed.max() > -np.inf:
            return allowed
    return scores


def _used(scorer: Scorer, path: Path, size: int) -> Scores:
    """For each next step, the share of its words that the text already has."""
    choices = scorer.next_words(path)
    if choices is None:
        used = np.zeros(size)
        used[list(path)] = 1
        return used
    said = set(scorer.words(path))
    return np.array([sum(w in said for w in words) / max(len(words), 1) for words in choices])


def _repeating(scorer: Scorer, path: Path, n: int) -> list[int]:
    """The next steps that would repeat an n-gram."""
    choices = scorer.next_words(path)
    if choices is None:
        ending = path[len(path) - n + 1 :]
        return [path[i + n - 1] for i in range(len(path) - n + 1) if path[i : i + n - 1] == ending]
    said = tuple(scorer.words(path))
    seen, ending_words = set(ngrams(said, n)), said[max(len(said) - n + 1, 0) :]
    added = (ngrams((*ending_words, *words), n) for words in choices)
    return [step for step, new in enumerate(added) if len(set(new) - seen) < len(new)]


def ngrams(words: Sequence[Hashable], n: int) -> list[tuple[Hashable, ...]]:
    return [tuple(words[i : i + n]) for i in range(len(words) - n + 1)]

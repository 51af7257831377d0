"""Runs a search over a scorer, and ranks what it finds."""

from collections.abc import Callable, Sequence
from itertools import islice

from numpy.typing import ArrayLike

from nlg_pipeline.neural.controls import adjusted
from nlg_pipeline.neural.options import Decoding
from nlg_pipeline.neural.sampling import sampling
from nlg_pipeline.neural.scorer import Hypothesis, Path, Scorer, Scores, Search
from nlg_pipeline.neural.searches import START, beam, greedy, normalised, viterbi

__all__ = ["Decoding", "Hypothesis", "Path", "Scorer", "decode", "decode_batch"]

# Scores paths of several sources in one call. Each comes as (the index of its scorer, the path).
BatchScores = Callable[[list[tuple[int, Path]]], Sequence[ArrayLike]]


def decode(scorer: Scorer, options: Decoding, seed: int = 0) -> list[Hypothesis]:
    """Up to `options.n_best` finished paths, best first; none if every way is forbidden."""
    return decode_batch(
        [scorer], lambda asked: scorer.scores([p for _, p in asked]), options, [seed]
    )[0]


def decode_batch(
    scorers: Sequence[Scorer], scores: BatchScores, options: Decoding, seeds: Sequence[int]
) -> list[list[Hypothesis]]:
    """A search for each scorer, in step with each other, so that a model can run on a batch."""
    searches = [_search(*pair, options) for pair in zip(scorers, seeds, strict=True)]
    found: list[list[Hypothesis]] = [[] for _ in searches]
    waiting: dict[int, list[Path]] = {}

    def advance(n: int, rows: list[Scores] | None) -> None:
        try:
            waiting[n] = next(searches[n]) if rows is None else searches[n].send(rows)
        except StopIteration as stop:
            found[n] = _ranked(stop.value, scorers[n], options)
            waiting.pop(n, None)

    for n in range(len(searches)):
        advance(n, None)
    while waiting:
        answers = iter(scores([(n, path) for n, paths in waiting.items() for path in paths]))
        for n, paths in list(waiting.items()):
            own = zip(islice(answers, len(paths)), paths, strict=True)
            advance(n, [adjusted(row, path, scorers[n], options) for row, path in own])
    return found


def _search(scorer: Scorer, seed: int, options: Decoding) -> Search:
    if options.name == "greedy" or scorer.finished(START.path):
        return greedy(scorer)
    if options.name == "beam":
        return beam(scorer, options)
    if options.name == "viterbi":
        return viterbi(scorer, options)
    return sampling(scorer, options, seed)


def _ranked(found: list[Hypothesis], scorer: Scorer, options: Decoding) -> list[Hypothesis]:
    if options.mmi_weight and found:
        priors = scorer.priors([hypothesis.path for hypothesis in found])
        found = [
            Hypothesis(path, score - options.mmi_weight * prior)
            for (path, score), prior in zip(found, priors, strict=True)
        ]
    ranked = [Hypothesis(h.path, normalised(h, scorer, options)) for h in found]
    return sorted(ranked, key=lambda hypothesis: -hypothesis.score)[: options.n_best]

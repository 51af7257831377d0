"""Seeded sampling: pure, with a temperature, top-k and top-p. Random search is several at once."""

import numpy as np
from numpy.typing import NDArray

from nlg_pipeline.neural.options import Decoding
from nlg_pipeline.neural.scorer import Hypothesis, Scorer, Scores, Search
from nlg_pipeline.neural.searches import START, best_steps, extended


def sampling(scorer: Scorer, options: Decoding, seed: int) -> Search:
    """Each sample has its own random numbers, so that asking for more leaves the first alone."""
    alive = [(START, np.random.default_rng([seed % 2**64, n])) for n in range(options.width)]
    done: list[Hypothesis] = []
    while alive:
        paths = list(dict.fromkeys(hypothesis.path for hypothesis, _ in alive))
        rows = dict(zip(paths, (yield paths), strict=True))
        drawn = [
            (extended(hypothesis, _draw(scores, options, random), scores), random)
            for hypothesis, random in alive
            if (scores := rows[hypothesis.path]).max() > -np.inf
        ]
        done += (hypothesis for hypothesis, _ in drawn if scorer.finished(hypothesis.path))
        alive = [pair for pair in drawn if not scorer.finished(pair[0].path)]
    return list(dict.fromkeys(done))


def distribution(scores: Scores, options: Decoding) -> tuple[NDArray[np.intp], Scores]:
    """The steps that may be drawn, and their probabilities: temperature first, then k, then p."""
    if options.top_k or options.top_p:
        steps = best_steps(scores, options.top_k or len(scores))
    else:
        steps = np.flatnonzero(scores > -np.inf)
    weights = np.exp((scores[steps].astype(float) - scores.max()) / (options.temperature or 1))
    if options.top_p:
        size = np.searchsorted(weights.cumsum(), options.top_p * weights.sum()) + 1
        steps, weights = steps[:size], weights[:size]
    return steps, weights / weights.sum()


def _draw(scores: Scores, options: Decoding, random: np.random.Generator) -> int:
    steps, probabilities = distribution(scores, options)
    return int(random.choice(steps, p=probabilities))

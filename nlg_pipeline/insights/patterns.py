"""Tests for a pattern in a short run of numbers. They know nothing of tables or calendars."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import correlation, fmean, linear_regression, median
from typing import NamedTuple

MIN_TREND = 6  # points; with fewer, chance alone puts them in order too often
MIN_NEIGHBOURS = 7
MIN_TAU = 0.6
MIN_Z = 2.2
MIN_SWING = 0.1  # of a cycle, against the usual size of its values


class Cycle(NamedTuple):
    """Positions within a cycle, counted from that of the first value given."""

    peak: int | None  # None for a plateau, whose highest point is chance
    trough: int | None


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


def trend(values: Sequence[float]) -> int:
    """1 or -1 for a strong trend by the Mann-Kendall test, if its ends agree; otherwise 0."""
    size = len(values)
    if size < MIN_TREND:
        return 0
    score = sum((later > earlier) - (later < earlier) for earlier, later in combinations(values, 2))
    tau = score / math.comb(size, 2)
    z = (abs(score) - 1) / math.sqrt(size * (size - 1) * (2 * size + 5) / 18)
    # The net move must be most of the range, or the ends would tell another story.
    net = (values[-1] - values[0]) * sign(score)
    strong = abs(tau) >= MIN_TAU and z >= MIN_Z and net >= (max(values) - min(values)) / 2
    return sign(score) if strong else 0


def run_length(values: Sequence[float]) -> int:
    """How many of the last changes went the same way as the very last."""
    moves = [sign(later - earlier) for earlier, later in pairwise(values)]
    return next((n for n, move in enumerate(reversed(moves)) if move != moves[-1]), len(moves))


def stands_out(value: float, others: Sequence[float]) -> int:
    """1 or -1 if `value` is further from all the others than they are from one another."""
    if len(others) < MIN_NEIGHBOURS:
        return 0
    low, high = min(others), max(others)
    margin = max(1.5 * (high - low), 0.2 * abs(median(others)))
    return (value > high + margin) - (value < low - margin)


def cycle(values: Sequence[float], length: int) -> Cycle | None:
    """The shape that every one of at least two whole cycles shares, once their trend is removed."""
    turns = [values[start : start + length] for start in range(0, len(values), length)]
    if len(values) < 2 * length or len(values) % length:
        return None
    means = [fmean(turn) for turn in turns]
    # A slope through whole cycles' means cannot be tilted by the season itself.
    slope = linear_regression(range(len(means)), means).slope / length
    shapes = [
        [value - mean - slope * (at - (length - 1) / 2) for at, value in enumerate(turn)]
        for turn, mean in zip(turns, means, strict=True)
    ]
    profile = [fmean(column) for column in zip(*shapes, strict=True)]
    if max(profile) - min(profile) <= MIN_SWING * fmean(map(abs, values)):
        return None
    agreements = [
        _agreement(
            shape, [len(turns) * mean - own for mean, own in zip(profile, shape, strict=True)]
        )
        for shape in shapes
    ]
    # The fewer the values, the more alike two shapes can be by chance.
    needed = (
        0.9 if len(values) <= 12 else 0.8 if len(values) <= 24 else 0.6 if len(values) < 48 else 0.5
    )
    if fmean(agreements) < needed or min(agreements) < needed / 2:
        return None
    # Smooth growth bends every cycle alike, but only a season turns back within each.
    if any(run_length(turn) == length - 1 for turn in turns) and run_length(values) > length:
        return None
    found = Cycle(_summit(profile), _summit([-value for value in profile]))
    if found == (None, None):
        found = Cycle(_highest(profile), profile.index(min(profile)))
    if len(turns) == 2:  # then both must also peak at about the same place
        ends = shapes if found.peak is not None else [[-x for x in shape] for shape in shapes]
        apart = abs(_highest(ends[0]) - _highest(ends[1]))
        return found if min(apart, length - apart) <= length // 6 else None
    return found


def _highest(shape: list[float]) -> int:
    return shape.index(max(shape))


def _summit(shape: list[float]) -> int | None:
    near = max(shape) - 0.12 * (max(shape) - min(shape))
    return (
        _highest(shape) if sum(value >= near for value in shape) <= max(2, len(shape) / 3) else None
    )


def _agreement(one: Sequence[float], other: Sequence[float]) -> float:
    return correlation(one, other) if len(set(one)) > 1 and len(set(other)) > 1 else 0

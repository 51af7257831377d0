"""Seeded tables with gaps, ties, zeros and losses: all that is said of them must be true."""

import datetime
import math
import random

import pytest

from nlg_pipeline import describe
from nlg_pipeline.insights import patterns


def made_up(seed):
    chance = random.Random(seed)
    step, count = chance.choice([1, 1, 2, 7, 30]), chance.choice([1, 2, 5, 14, 40, 70])
    start = datetime.date(2023, 1, 1) + datetime.timedelta(chance.randrange(500))
    regions = ["North", "South", "East", "West", "Coast", "Hills", None][: chance.randint(1, 7)]
    low, high = chance.choice([(0, 3), (0, 900), (-50, 60), (99_990, 100_010), (10**6, 10**8)])
    gaps, slope = chance.choice([0, 0, 0.1, 0.4]), chance.choice([0, 0, 0.2])
    rows = [
        {
            "date": start + datetime.timedelta(n * step),
            "region": region,
            "sales": None
            if chance.random() < gaps / 4
            else round(
                chance.randint(low, high) / chance.choice([1, 1, 100]) + slope * high * n, 2
            ),
            "visits": chance.randint(0, 9),
        }
        for n in range(count)
        for region in regions
        if chance.random() >= gaps
    ]
    options = {"measure": "sales", "time": "date", "by": ["region"]}
    options |= chance.choice(
        [
            {"aggregate": "sum", "unit": "USD"},
            {"aggregate": "sum", "better": "higher", "target": high},
            {"aggregate": "mean", "target": low},
            {"aggregate": "last"},
            {"aggregate": "last", "across": "sum"},
            {"ratio": "sales/visits"},
        ]
    )
    if period := chance.choice([None, "week", "month", "month", "quarter", "year"]):
        options["period"] = period
    if chance.random() < 0.3:
        options["as_of"] = start + datetime.timedelta(chance.randrange(count * step + 20))
    return rows, options


@pytest.mark.parametrize("block", range(4))
def test_everything_said_is_true(audit, block):
    for seed in range(block * 30, block * 30 + 30):
        rows, options = made_up(seed)
        audit(rows, **options)
    assert audit.figures > 300


def test_the_order_of_rows_changes_nothing():
    for seed in range(15):
        rows, options = made_up(seed)
        shuffled = random.Random(seed).sample(rows, len(rows))
        assert describe(shuffled, **options).text == describe(rows, **options).text


def noise(chance, size):
    return [chance.gauss(100, 20) for _ in range(size)]


def walk(chance, size):
    values = [100.0]
    while len(values) < size:
        values.append(values[-1] + chance.gauss(0, 8))
    return values


@pytest.mark.parametrize("size", [24, 36, 60])
@pytest.mark.parametrize("series", [noise, walk])
def test_chance_is_seldom_taken_for_a_season(series, size):
    chance = random.Random(0)
    assert sum(bool(patterns.cycle(series(chance, size), 12)) for _ in range(300)) <= 9


@pytest.mark.parametrize("size", [6, 8, 12, 24])
def test_noise_is_seldom_taken_for_a_trend(size):
    chance = random.Random(0)
    assert sum(bool(patterns.trend(noise(chance, size))) for _ in range(300)) <= 12


@pytest.mark.parametrize("size", [24, 36, 60])
def test_a_season_is_found_under_noise_and_growth(size):
    chance = random.Random(0)

    def series():
        return [100 + n + 30 * math.sin(n * math.pi / 6) + chance.gauss(0, 5) for n in range(size)]

    assert sum(bool(patterns.cycle(series(), 12)) for _ in range(100)) >= 90


def test_smooth_growth_is_no_season():
    assert not patterns.cycle([1.2**n for n in range(36)], 12)
    assert not patterns.cycle([(n - 18) ** 2 + 5 for n in range(36)], 12)

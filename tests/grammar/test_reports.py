"""Whole reports, through the pipeline."""

import pickle
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from nlg_pipeline import Pipeline
from nlg_pipeline.realisers.grammar import shapes

MATCH = {
    "team1": "Ashby",
    "team2": "Brell",
    "date": "2024-03-02",
    "score": {"ft": [2, 1]},
    "goals1": [{"name": "van Dijk", "minute": 12}, {"name": "Ada Okoro", "minute": 67}],
    "goals2": [{"name": "E0012152", "minute": 30}],
}
TELLINGS = [
    {"tense": tense, "aspect": aspect}
    for tense in ("past", "present", "future")
    for aspect in ("simple", "perfect", "progressive")
]


def grammar(**options):
    return Pipeline.load("football", realiser="grammar", **options)


def traced(report):
    return Counter((report.text[span.start : span.end], span.sources) for span in report.spans)


@pytest.mark.parametrize("telling", TELLINGS)
def test_every_telling_has_the_template_realisers_spans(telling):
    expected = traced(Pipeline.load("football").generate(MATCH))
    assert {"van Dijk", "E0012152"} <= {text for text, _ in expected}
    assert traced(grammar(**telling).generate(MATCH)) == expected


def test_the_tellings_differ():
    assert len({grammar(**telling).generate(MATCH).text for telling in TELLINGS}) == len(TELLINGS)


def test_it_survives_pickling():
    pipeline = grammar(tense="present", aspect="perfect")
    assert (
        pickle.loads(pickle.dumps(pipeline)).generate(MATCH).text == pipeline.generate(MATCH).text
    )


def test_threads_that_start_cold_agree():
    expected = [grammar(**telling).generate(MATCH).text for telling in TELLINGS] * 4
    pipelines = [grammar(**telling) for telling in TELLINGS] * 4
    shapes.lay_out.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda p: p.generate(MATCH).text, pipelines)) == expected


def test_on_real_matches_only_the_passive_differs_from_the_template_realiser(corpora):
    path = corpora / "football" / "openfootball" / "worldcup_2014.json"
    plain = Pipeline.load("football").generate_many(path)
    turned = 0
    for template, ours in zip(plain, grammar().generate_many(path), strict=True):
        if ours.text != template.text:
            turned += 1
            assert re.search(r"\bwere \w+ .*\bby ", ours.text)
            assert traced(ours.report) == traced(template.report)
    assert 2 <= turned <= 24

import functools
import gzip
import json

import pytest

from nlg_pipeline import Pipeline


@pytest.fixture(scope="session")
def load():
    return functools.cache(functools.partial(Pipeline.load, "basketball", as_of="2026-05-02"))


@pytest.fixture(scope="session")
def games(corpora):
    """Every shared RotoWire game, in both of the layouts that they come in."""
    folder = corpora / "basketball"
    with gzip.open(folder / "rotowire_fg/games.jsonl.gz", "rt", encoding="utf-8") as lines:
        found = [json.loads(line) for line in lines]
    lines = (folder / "accuracy_task/shared_task.jsonl").read_text("utf-8").splitlines()
    return found + [json.loads(line) for line in lines]

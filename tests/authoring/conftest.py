import itertools
import textwrap

import pytest

from nlg_pipeline import Pipeline


@pytest.fixture
def folder(tmp_path):
    """Writes a domain's files, given as `domain=` and `en=`, to a new folder."""
    numbers = itertools.count()

    def write(**files):
        path = tmp_path / f"domain{next(numbers)}"
        path.mkdir()
        for name, text in files.items():
            content = textwrap.dedent(text).lstrip("\n")
            (path / f"{name}.yaml").write_text(content, encoding="utf-8")
        return path

    return write


@pytest.fixture
def say(folder):
    """The text of one wording, for a record whose fields are not declared."""

    def text(wording, more="", lang="en", **record):
        quoted = wording.replace("'", "''")
        words = f"say:\n  it: '{quoted}'\n{textwrap.dedent(more)}"
        path = folder(domain="messages: {it: {}}", **{lang: words})
        return Pipeline.load(path, lang=lang).generate(record).text

    return text

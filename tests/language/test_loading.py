import pickle
import subprocess
import sys

import pytest

from nlg_pipeline.language import ENTRY_POINTS, Style, load_language
from nlg_pipeline.language.filters import filters
from nlg_pipeline.plan.errors import NlgError


def test_spellings_of_a_code():
    codes = ["en", "en-US", "en_GB", "EN-gb", "zh", "zh-CN"]
    assert [load_language(c).code for c in codes] == ["en", "en", "en-GB", "en-GB", "zh", "zh"]


@pytest.mark.parametrize("code", ["fr", "zh-TW", ""])
def test_unknown_code_never_falls_back(code):
    with pytest.raises(NlgError, match="choose one of en, en-GB, zh"):
        load_language(code)


def test_style_follows_the_locale_unless_it_is_set():
    us, gb = load_language("en"), load_language("en-GB")
    assert (us.collective_plural, us.separators(3)) == (False, (", ", ", and "))
    assert (gb.collective_plural, gb.separators(3)) == (True, (", ", " and "))
    house = load_language("en", Style(words_below=21, serial_comma=False, collective="plural"))
    assert (house.collective_plural, house.separators(3)) == (True, (", ", " and "))
    assert (house.figure(12), house.ordinal(12)) == ("twelve", "twelfth")
    assert (us.ordinal(4), us.ordinal(12), us.separators(1)) == ("fourth", "12th", ())


@pytest.mark.parametrize("field", Style._fields)
def test_bad_style(field):
    with pytest.raises(NlgError, match=field):
        load_language("en", Style(**{field: "ten"}))


def test_filters_reach_a_worker_with_their_language():
    copy = pickle.loads(pickle.dumps(filters(load_language("en-GB"))))
    assert copy["past"]("cancel") == "cancelled"


def test_another_package_adds_a_language(tmp_path, monkeypatch):
    (tmp_path / "nlg_irish.py").write_text("def load(style):\n    return ('ga', style)\n")
    metadata = tmp_path / "nlg_irish-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: nlg-irish\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[{ENTRY_POINTS}]\nga-IE = nlg_irish:load\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert load_language("ga_ie", Style(5)) == ("ga", Style(5))
    with pytest.raises(NlgError, match="ga-IE"):
        load_language("fr")


def test_running_text_needs_no_babel():
    script = """
import datetime, sys
from nlg_pipeline.language import load_language
for language in map(load_language, ("en", "zh")):
    language.weekday(datetime.date.min), language.ordinal(4), language.quantity(1200.5, "goal")
    language.past("win"), language.separators(3), language.article("hour"), language.percent(0.5)
sys.exit("babel" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)

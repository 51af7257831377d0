"""simplenlg's layouts, and what it is allowed to see."""

import itertools
import subprocess
import sys

import pytest
import simplenlg

from nlg_pipeline.grammar import Clause, Grammar
from nlg_pipeline.language import load_language
from nlg_pipeline.plan.features import Inflection
from nlg_pipeline.realisers.grammar import shapes
from nlg_pipeline.realisers.grammar.syntax import Syntax

BOTH = (False, True)


@pytest.mark.parametrize(
    "lemma", ["beat", "be", "have", "do", "send off", "narrowly miss out", "be due", "also be"]
)
def test_every_verb_group_agrees_with_the_languages_own_rules(lemma):
    english = load_language("en")
    syntax = Syntax(english)
    for features in itertools.product(
        ("past", "present", "future"),
        BOTH,
        ("simple", "perfect", "progressive"),
        ("finite", "infinitive", "gerund"),
        (False,) if "be" in lemma.split() else BOTH,
        BOTH,
        (None, "can", "should"),
    ):
        inflection = Inflection(*features)
        assert str(syntax.verb_group(lemma, inflection)) == english.conjugate(lemma, inflection)


def test_simplenlg_runs_once_for_a_shape_and_sees_no_word_of_ours(monkeypatch):
    runs, looked_up = [], set()
    realise, look_up = simplenlg.Realiser.realise, simplenlg.Lexicon.lookupWord
    monkeypatch.setattr(simplenlg.Realiser, "realise", lambda *a: runs.append(1) or realise(*a))
    monkeypatch.setattr(
        simplenlg.Lexicon, "lookupWord", lambda *a: looked_up.add(a[1]) or look_up(*a)
    )
    shapes.lay_out.cache_clear()
    said = [Grammar().sentence(Clause("E0012152", verb, "goals")) for verb in ("net", "overcome")]
    assert said == ["E0012152 netted goals.", "E0012152 overcame goals."]
    assert len(runs) == 1
    assert looked_up and not looked_up & {"E0012152", "goals", "net", "overcome"}


def test_simplenlg_loads_on_first_use():
    code = (
        "import sys; from nlg_pipeline import Pipeline\n"
        "for name in ('template', 'grammar'):\n"
        "    Pipeline.load('football', realiser=name); print('simplenlg' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout.split() == ["False", "True"], result.stderr

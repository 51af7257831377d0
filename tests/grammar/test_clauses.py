"""The public clause API."""

import doctest
import pickle
from pathlib import Path

import pytest

from nlg_pipeline import NlgError
from nlg_pipeline.grammar import (
    And,
    Clause,
    Grammar,
    Name,
    Noun,
    Or,
    Preposition,
    Pronoun,
    Wh,
    Word,
)

US, GB = Grammar(), Grammar("en-GB")
ASHBY = Name("Ashby", plural=True)
PENALTY, HEADER = Noun("penalty", "a"), Noun("header", "a")


def beat(subject="Okoro", beaten="Brell", **features):
    return Clause(subject, "beat", beaten, **features)


def test_the_article_follows_the_adverb():
    assert US.phrase(Noun("goal", "a", adjectives=["unusually late"])) == "an unusually late goal"


def test_joining_two_facts_keeps_both():
    facts = And(Clause("Okoro", "score", PENALTY), Clause("Okoro", "score", HEADER))
    assert US.sentence(facts) == "Okoro scored a penalty and a header."


def test_realising_twice_gives_the_same_text():
    teams = And("Ashby", "Brell", "Corwen")
    assert [GB.phrase(teams), GB.phrase(teams)] == ["Ashby, Brell and Corwen"] * 2
    assert US.phrase(teams) == "Ashby, Brell, and Corwen"


def test_the_plural_does_not_spread_to_the_owner():
    invoices = Noun("invoice", owner="Mira Tolland", count=3)
    assert US.phrase(invoices) == "Mira Tolland's three invoices"


def test_two_asides_share_a_comma():
    dunmere = Name("Dunmere", asides=["unbeaten since May", "and top of the table"])
    assert (
        US.sentence(Clause(dunmere, "win", modifiers=["again"]))
        == "Dunmere, unbeaten since May, and top of the table, won again."
    )


def test_protected_text_is_kept():
    site = Preposition("at", "pay.example.org")
    get = Clause(None, "get", "7.05", modifiers=[site], form="imperative")
    assert US.sentence(get) == "Get 7.05 at pay.example.org."


def test_a_capitalised_noun_takes_its_plural():
    assert US.phrase(Noun("Penalty", count=2)) == "two Penalties"


@pytest.mark.parametrize(
    "data", ["E0012152", "goals", "van Dijk", "iPhone", "3.5", "a@b.org", "SUBJECT", "a  , b", "he"]
)
def test_data_is_never_altered(data):
    assert US.sentence(Clause(data, "replace", data)) == f"{data} replaced {data}."


SENTENCES = {
    # Tense, aspect, voice, negation and modals.
    "Okoro will not have beaten Brell.": beat(tense="future", aspect="perfect", negated=True),
    "Okoro does not beat Brell.": beat(tense="present", negated=True),
    "Okoro cannot beat Brell.": beat(modal="can", negated=True),
    "Okoro could beat Brell.": beat(modal="can", tense="past"),
    "Okoro should have beaten Brell.": beat(modal="should", tense="past"),
    "Ashby were being beaten by Okoro.": beat(beaten=ASHBY, passive=True, aspect="progressive"),
    "Brell was beaten.": beat(None, passive=True),
    "They were beaten by her.": beat(Pronoun.SHE, Pronoun.THEY, passive=True),
    "Ashby were given the lead by Okoro.": Clause("Okoro", "give", ASHBY, "the lead", passive=True),
    "Okoro has also sent off Brell.": Clause(
        "Okoro", "send off", "Brell", adverb="also", tense="present", aspect="perfect"
    ),
    "Okoro was also fit.": Clause("Okoro", "be", "fit", adverb="also"),
    "Okoro will also be fit.": Clause("Okoro", "be", "fit", adverb="also", tense="future"),
    "Do not be late.": Clause(None, "be", "late", form="imperative", negated=True),
    "On Friday, Okoro beat Brell.": beat(front=Word("on Friday")),
    # Agreement.
    "I am late.": Clause(Pronoun.I, "be", "late", tense="present"),
    "I was late.": Clause(Pronoun.I, "be", "late"),
    "I win.": Clause(Pronoun.I, "win", tense="present"),
    "You were late.": Clause(Pronoun.YOU, "be", "late"),
    "We have won.": Clause(Pronoun.WE, "win", tense="present", aspect="perfect"),
    "they were late.": Clause("they", "be", "late"),
    "There were two goals.": Clause(Pronoun.THERE, "be", Noun("goal", count=2)),
    "She and I are late.": Clause(And(Pronoun.SHE, Pronoun.I), "be", "late", tense="present"),
    "Ashby or Okoro was late.": Clause(Or(ASHBY, "Okoro"), "be", "late"),
    "Okoro or Ashby were late.": Clause(Or("Okoro", ASHBY), "be", "late"),
    "These invoices were due.": Clause(Noun("invoice", "this", plural=True), "be due"),
    "An 18th-minute goal counted.": Clause(Noun("goal", "a", adjectives=["18th-minute"]), "count"),
    "Okoro and Brell's goal counted.": Clause(Noun("goal", owner=And("Okoro", "Brell")), "count"),
    "The Bulls' runners-up won.": Clause(
        Noun("runner-up", owner=Noun("Bull", "the", plural=True), plural=True), "win"
    ),
    # Questions.
    "Did Okoro beat Brell?": beat(question="yes/no"),
    "Has Okoro beaten Brell?": beat(question="yes/no", tense="present", aspect="perfect"),
    "Why was Brell not beaten by Okoro?": beat(question="why", passive=True, negated=True),
    "Can Okoro not beat Brell?": beat(question="yes/no", modal="can", negated=True),
    "Am I late?": Clause(Pronoun.I, "be", "late", question="yes/no", tense="present"),
    "Who beat Brell?": beat(Wh.WHO),
    "Who did Okoro not beat?": beat(beaten=Wh.WHO, negated=True),
    "Who was Brell beaten by?": beat(Wh.WHO, passive=True),
    "Who was beaten by Okoro?": beat(beaten=Wh.WHO, passive=True),
    "Whose side did Okoro beat?": beat(beaten=Noun("side", owner=Wh.WHO)),
    "Did Okoro beat Brell, the holder?": beat(
        beaten=Name("Brell", asides=["the holder"]), question="yes/no"
    ),
    "Corwen asked who Okoro beat.": Clause("Corwen", "ask", beat(beaten=Wh.WHO)),
    "Corwen asked whether Okoro beat Brell.": Clause("Corwen", "ask", beat(question="yes/no")),
    # Relative and other subordinate clauses.
    "Ashby, who were late, lost.": Clause(
        Name("Ashby", plural=True, asides=[Clause(Wh.WHO, "be", "late")]), "lose"
    ),
    "The sides that Okoro beat were tired.": Clause(
        Noun("side", "the", plural=True, after=[beat(beaten=Wh.THAT)]), "be", "tired"
    ),
    "Okoro, whose goals were late, won.": Clause(
        Name("Okoro", asides=[Clause(Noun("goal", owner=Wh.WHO, plural=True), "be", "late")]), "win"
    ),
    "Okoro beat Brell to win.": beat(modifiers=[Clause(None, "win", form="infinitive")]),
    "Okoro beat Brell despite not being picked.": beat(
        modifiers=Preposition(
            "despite", Clause(None, "pick", form="gerund", passive=True, negated=True)
        )
    ),
    # Coordinated clauses.
    "Okoro will beat Brell and retire.": And(
        beat(tense="future"), Clause("Okoro", "retire", tense="future")
    ),
    "Okoro beat Brell and was booked.": And(beat(), Clause(None, "book", "Okoro", passive=True)),
    "Okoro was fit and was happy.": And(Clause("Okoro", "be fit"), Clause("Okoro", "be", "happy")),
    "Okoro did not beat Brell and did not beat Corwen.": And(
        beat(negated=True), beat(beaten="Corwen", negated=True)
    ),
    "A penalty and a header were scored by Okoro.": And(
        *(Clause("Okoro", "score", goal, passive=True) for goal in (PENALTY, HEADER))
    ),
    "A player beat Brell and a player beat Corwen.": And(
        *(beat(Noun("player", "a"), name) for name in ("Brell", "Corwen"))
    ),
    "Okoro said that Brell left and Okoro scored.": And(
        Clause("Okoro", "say", Preposition("that", Clause("Brell", "leave"))),
        Clause("Okoro", "score"),
    ),
}


@pytest.mark.parametrize("expected", SENTENCES)
def test_sentences(expected):
    assert US.sentence(SENTENCES[expected]) == expected


@pytest.mark.parametrize(
    ("part", "message"),
    [
        (beat(tense="pluperfect"), "past, present, future"),
        (beat(modal="gonna"), "can, could"),
        (beat(None), "has no subject"),
        (beat(beaten=None, passive=True), "has no object"),
        (beat(form="infinitive"), "no place for a subject"),
        (beat(Wh.WHO, question="why"), "already asks"),
        (beat(beaten=["Brell", "Corwen"]), "put several in And"),
        (Clause("Okoro", "be", "fit", passive=True), "no passive"),
        (Clause("Okoro", " "), "base form"),
        (And(), "is empty"),
    ],
)
def test_mistakes_name_their_remedy(part, message):
    with pytest.raises(NlgError, match=message):
        US.sentence(part)


def test_chinese_is_refused():
    with pytest.raises(NlgError, match="English only"):
        Grammar("zh")


def test_a_grammar_and_its_clauses_survive_pickling():
    grammar, clause = Grammar("en-GB", tense="present"), Clause(And("A", "B", "C"), "level")
    grammar, clause = pickle.loads(pickle.dumps((grammar, clause)))
    assert grammar.sentence(clause) == "A, B and C level."


def test_the_manuals_examples():
    manual = Path(__file__).parents[2] / "docs" / "grammar.md"
    failed, tried = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert tried and not failed

"""Generated matches: whatever happens in one, the report is true, whole and traceable."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from matches import assert_result, assert_tidy, assert_traced, body, football, match

from nlg_pipeline import Held, Rejected

SQUADS = (["Tom Okoro", "Ines Dace", "Orlo", "Jan van Berg"], ["Kest", "Ned Imbert", "Sami Varga"])
ROUNDS = [{}, {"round": "Matchday 4"}, {"group": "B"}, {"competition": "FA Cup", "round": "Final"}]


@st.composite
def played(draw):
    fields = draw(st.sampled_from(ROUNDS))
    length = draw(st.sampled_from([90, 90, 120])) if "competition" in fields else 90
    goals = ([], [])
    for minute in sorted(draw(st.sets(st.integers(1, length), max_size=9))):
        if minute > 90 and len({sum(g["minute"] <= 90 for g in side) for side in goals}) > 1:
            break
        side, kind = (
            draw(st.integers(0, 1)),
            draw(st.sampled_from(["", "", "", "penalty", "owngoal"])),
        )
        name = draw(st.sampled_from(SQUADS[1 - side if kind == "owngoal" else side]))
        added = {"offset": draw(st.integers(0, 6))} if minute in (45, 90) else {}
        goals[side].append(
            {"name": name, "minute": minute, **added, **({kind: True} if kind else {})}
        )
    half, regular, final = (
        [sum(g["minute"] <= end for g in side) for side in goals] for end in (45, 90, 120)
    )
    score = {"ft": regular, **({"ht": half} if draw(st.booleans()) else {})}
    if length == 120 and regular[0] == regular[1]:
        score["et"] = final
        if final[0] == final[1]:
            score["p"] = draw(st.sampled_from([[5, 4], [2, 4]]))
    listed = (
        [draw(st.permutations(side)) for side in goals] if draw(st.integers(0, 4)) else ([], [])
    )
    return match(*listed, score=score, **fields)


@settings(max_examples=600)
@given(played(), st.integers(0, 3))
def test_any_match_is_told_truly(record, seed):
    report = football(seed=seed).generate(record)
    text, score = report.text, record["score"]
    final, goals = score.get("et", score["ft"]), record["goals1"] + record["goals2"]
    assert not report.warnings
    assert_result(text, "Ashby", "Brell", final, score.get("p"))
    assert_tidy(text)
    assert_traced(report, record)
    assert all(scored["name"] in body(text) for scored in goals)
    assert body(text).count("own goal") >= min(1, sum("owngoal" in g for g in goals))
    assert ("penalty" in text) == any("penalty" in g and "owngoal" not in g for g in goals)
    assert bool(re.search("extra.time", text, re.I)) == ("et" in score)
    for minute in re.findall(r"(\d+)(?:st|nd|rd|th) minute(?! of stoppage)", text):
        assert int(minute) in [scored["minute"] for scored in goals]
    if goals:
        assert_scores_were_real(text, record)
        treble = any(
            sum(g["name"] == name and "owngoal" not in g for g in goals) >= 3
            for squad in SQUADS
            for name in squad
        )
        assert treble or "hat-trick" not in text


def assert_scores_were_real(text, record):
    sides = [[g["minute"] for g in record[side]] for side in ("goals1", "goals2")]
    states = [[sum(m <= minute for m in side) for side in sides] for minute in range(121)]
    real = {frozenset(state) for state in (*states, record["score"].get("p", [0]))}
    for pair in re.findall(r"(\d+)-(\d+)", text):
        assert frozenset(map(int, pair)) in real, text
    if re.search(r"from behind|goals? down|overturn", text):
        final = states[-1]
        signs = {(a > b) - (a < b) for a, b in states}
        assert final[0] == final[1] or signs >= {1, -1}, text


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 130) | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["ft", "ht", "et", "p", "name", "minute", "home"]), inner)
    ),
    max_leaves=6,
)
FIELDS = ["team1", "score", "goals1", "date", "round", "group", "ground", "status", "note", "city"]


@settings(max_examples=600)
@given(played(), st.sampled_from(FIELDS), JSON)
def test_a_damaged_match_is_written_held_or_rejected(record, field, value):
    try:
        report = football().generate({**record, field: value})
    except (Held, Rejected) as refusal:
        assert isinstance(refusal, Held) or re.search(r"field|expected", refusal.reason)
    else:
        assert report.spans

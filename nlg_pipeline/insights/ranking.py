"""Gathers the findings, drops those that repeat another, and ranks the rest."""

from collections.abc import Callable

from nlg_pipeline.insights.caveats import caveats, nothing_to_tell
from nlg_pipeline.insights.figures import Finding
from nlg_pipeline.insights.level import level_findings
from nlg_pipeline.insights.members import member_findings
from nlg_pipeline.insights.series import series_findings
from nlg_pipeline.insights.study import Study

LEAD = 89  # from here up, a finding belongs to the opening sentence or is a caveat
STORY = 50  # the least that a brief report tells; domain.yaml holds the same number
MINOR = 30  # the least that may fill a brief report that has little else to say
ROOM = 3  # further points in a brief report

# Findings that are told together, and so stand or fall together.
_TOGETHER = {"offset": "driver", "counter_mover": "mover"}


def _same_dimension(one: Finding, other: Finding) -> bool:
    return bool(one["dimension"] == other["dimension"])


# (finding, the one that says as much): when the first adds nothing.
_REPEATS: dict[tuple[str, str], Callable[[Finding, Finding], bool]] = {
    ("record", "outlier"): lambda _, outlier: outlier["latest"],
    ("record", "streak"): lambda record, streak: record["passed"] <= streak["length"].value,
    ("trend", "turning_point"): lambda _trend, _turn: True,
    ("trend", "streak"): lambda _, streak: streak["direction"] == "flat",
    ("year_change", "streak"): lambda a, b: a["direction"] == b["direction"] == "flat",
    ("trend", "outlier"): lambda _, outlier: outlier["latest"],
    ("trend", "year_change"): lambda a, b: a.facts.get("against") == b["against"],
    ("year_change", "turning_point"): lambda a, b: a["against"] == b["against"],
    ("streak", "turning_point"): lambda streak, turn: streak["since"] == turn["against"],
    ("mix", "driver"): lambda a, b: _same_dimension(a, b) and a["member"] == b["member"],
    ("mover", "reversal"): _same_dimension,
    ("counter_mover", "reversal"): _same_dimension,
    ("climber", "leader"): lambda a, b: _same_dimension(a, b) and a["member"] in b["names"],
    ("concentration", "leader"): lambda a, b: (
        _same_dimension(a, b) and b["share"] is not None and b["share"].value > 0.5
    ),
}


def ranked_findings(study: Study) -> list[Finding]:
    if not study.has_data or study.cell.value is None:
        return list(nothing_to_tell(study))
    findings = [] if study.separate else [*level_findings(study), *series_findings(study)]
    if study.separate and study.options.target is not None:
        study.warnings.append("the members share no total, so the target is not told.")
    if study.options.by:
        findings += member_findings(study)
    findings.sort(key=lambda found: -found.importance)
    _drop_repeats(findings)
    _make_room(findings)
    findings += caveats(study, [found for found in findings if not found.redundant])
    return sorted(findings, key=lambda found: (found.redundant, -found.importance))


def _group(found: Finding) -> tuple[str, object]:
    return _TOGETHER.get(found.kind, found.kind), found.facts.get("dimension")


def _drop_repeats(findings: list[Finding]) -> None:
    """Each kind is told for one dimension only: the rest cut the same total another way."""
    best: dict[str, object] = {}
    main = next((found["dimension"] for found in findings if _group(found)[1]), None)
    # The story keeps to its main dimension, unless another has news.
    for found in sorted(findings, key=lambda f: -f.importance - 10 * (_group(f)[1] == main)):
        kind, dimension = _group(found)
        found.redundant = best.setdefault(kind, dimension) != dimension
    for found in findings:
        for other in findings:
            repeats = _REPEATS.get((found.kind, other.kind))
            if repeats and not other.redundant and repeats(found, other):
                found.redundant = True


def _make_room(findings: list[Finding]) -> None:
    """Moves findings across STORY, so that a brief report has neither too many nor too few."""
    live = [found for found in findings if not found.redundant and found.importance < LEAD]
    groups = list(dict.fromkeys(_group(found) for found in live if found.importance >= STORY))
    of_members = [group for group in groups if group[1] is not None]
    reversed_in = [found["dimension"] for found in findings if found.kind == "reversal"]
    of_members[:0] = [_group(f) for f in live if f.kind == "mix" and f["dimension"] in reversed_in]
    of_members = list(dict.fromkeys(of_members))
    of_time = [group for group in groups if group[1] is None]
    kept = [*of_members[:1], *of_time, *of_members[1:2]][:ROOM]
    minor = dict.fromkeys(_group(found) for found in live if MINOR <= found.importance < STORY)
    kept += list(minor)[: max(0, ROOM - 1 - len(kept))]
    for found in live:
        if (found.importance >= STORY) != (_group(found) in kept):
            found.importance = round(
                STORY - (_group(found) not in kept) + found.importance / 100, 2
            )

"""What the words round a claim do to it: another occasion, a period, a denial or a hedge."""

from collections.abc import Container
from typing import Literal, NamedTuple

from nlg_pipeline.verify.discourse import Discourse

NEGATION_REACH = 4  # units from "not" to what it may deny
PERIOD_REACH = 7  # words from a claim to a period that is surely its own
_BOUNDS = ("at_least", "more_than", "at_most", "less_than", "about")

Period = tuple[str | None, range]  # None is the whole event; then the units that name it
WHOLE: Period = (None, range(0))


class Doubt(NamedTuple):
    """A stretch that is about another occasion, or may be."""

    why: Literal["elsewhere", "vague"]
    units: range
    cue: int


class Scope:
    def __init__(self, discourse: Discourse) -> None:
        self.discourse, self.passage = discourse, discourse.passage
        passage, glossary = self.passage, discourse.glossary
        self.idioms = {at for span in passage.cue("idiom").items() for at in range(*span)}
        self.periods: list[tuple[str, range]] = []
        self.in_periods: set[int] = set()
        for name, pattern in glossary.periods.items():
            for match in pattern.finditer(passage.letters):
                units = range(*match.span())
                if self.idioms.isdisjoint(units) and self.in_periods.isdisjoint(units):
                    self.periods.append((name, units))
                    self.in_periods.update(units)
        self._bounds = {end: name for name in _BOUNDS for end in passage.cue(name).values()}
        self._marks = "".join(glossary.alphabet.words[mark] for mark in ",;:")
        day = glossary.day(discourse.facts) if glossary.day else None
        self._day = day.weekday() if day else None
        self._doubts = [self._find_doubts(sentence) for sentence in range(len(passage.bounds))]

    def bound(self, at: int) -> str | None:
        return "at_least" if self.passage.cues("or_more", at + 1, at + 3) else self._bounds.get(at)

    def negation(self, start: int, at: int, sentence: int) -> range | None:
        """The words that deny a claim at `at`, whose pattern begins at `start`."""
        passage = self.passage
        for begin in passage.cues("negation", self.discourse.clause(at, sentence)[0], at):
            end = passage.cue("negation")[begin]
            if end <= at and start - end < NEGATION_REACH and not passage.cues("joiner", end, at):
                return range(begin, end)
        return None

    def doubt(self, at: int, sentence: int, own: Container[int] = ()) -> str | None:
        """A vague word inside the claim's `own` pattern has been made clear by it."""
        for doubt in self._doubts[sentence]:
            if at in doubt.units and (doubt.why == "elsewhere" or doubt.cue not in own):
                return doubt.why
        return None

    def _find_doubts(self, sentence: int) -> list[Doubt]:
        passage, clause = self.passage, self.discourse.clause
        start, end = passage.bounds[sentence]
        doubts = []
        for at in passage.cues("elsewhere", start, end):
            if at not in self.in_periods:
                first, last = clause(at, sentence)
                turn = min(passage.cues("contrast", last, end), default=end)
                doubts.append(Doubt("elsewhere", range(first, last), at))
                doubts.append(Doubt("vague", range(last, turn), at))
        vague = [at for at in passage.cues("vague", start, end) if at not in self.in_periods]
        # Past the opening, another weekday is likelier to be another occasion than a mistake.
        for at in range(start, end) if self._day is not None and sentence else ():
            numeral = passage.units[at].numeral
            if numeral and numeral.sort == "weekday" and numeral.value != self._day:
                vague.append(at)
        doubts += (Doubt("vague", range(*clause(at, sentence)), at) for at in vague)
        return sorted(doubts, key=lambda doubt: doubt.why)

    def periods_at(self, at: int, sentence: int, periodic: bool) -> list[Period]:
        """The parts of the event that a claim may be about, the likeliest first."""
        start, end = self.passage.bounds[sentence]
        near: list[Period] = [period for period in self.periods if start <= period[1].start < end]
        if not near:
            return [WHOLE]
        clause = range(*self.discourse.clause(at, sentence))

        def distance(period: Period) -> tuple[bool, bool, int]:
            there = period[1].start
            between = self.passage.letters[min(at, there) : max(at, there)]
            apart = any(mark in between for mark in self._marks)
            return there not in clause, apart, len(between) * (1 + (there < at))

        near.sort(key=distance)
        other_clause, apart, _ = distance(near[0])
        if other_clause or (apart and not periodic):
            return [WHOLE, *near]
        if apart:
            return [*near, WHOLE]
        # "Had 12 points in the third" is not supported by a total of 12.
        follows = near[0][1].start > at and not self.passage.cues("joiner", at, near[0][1].start)
        own = [period for period in near if period[1].start in clause]
        if periodic:  # "won 3-1 with two goals after the break"
            between = self.passage.units[at : near[0][1].start]
            words = sum(not (unit.numeral or unit.mention) for unit in between)
            sure = (
                between
                and words <= PERIOD_REACH
                and not self.passage.cues("manner", at, near[0][1].start)
            )
            return own[:1] if sure else [*own, WHOLE]
        return own if follows else [WHOLE, *own]

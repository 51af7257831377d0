"""Finds the claims of a text in the words that a domain's verify files give."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from nlg_pipeline.plan.facts import Entity
from nlg_pipeline.verify.discourse import Discourse, Owner
from nlg_pipeline.verify.findings import Claim, Mark
from nlg_pipeline.verify.glossary import Meaning, Phrasing
from nlg_pipeline.verify.judge import Judge, Judged, Statement
from nlg_pipeline.verify.passage import Mention

NEGATION_REACH = 4  # units from "not" to what it may deny
SURE_NEGATION = 2  # and to what it surely does
_BOUNDS = ("at_least", "more_than", "at_most", "less_than", "about")


@dataclass(slots=True)
class Found:
    """What one sentence was found to claim."""

    marks: list[Mark] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    explained: set[int] = field(default_factory=set)  # units
    vouched: list[Mark] = field(default_factory=list)  # figures and people that are surely right


class ClaimReader:
    def __init__(self, discourse: Discourse) -> None:
        self.discourse, self.passage = discourse, discourse.passage
        passage = self.passage
        self.judge = Judge(discourse)
        self.starts = [start for start, _ in passage.bounds]
        self.found = [Found() for _ in passage.bounds]
        self.idioms = {at for span in passage.cue("idiom").items() for at in range(*span)}
        self.taken = set(self.idioms)  # figures that have a meaning already
        self.worded: set[int] = set()  # where a defined word begins
        self.figures: dict[Mention, list[tuple[Statement, Judged]]] = {}  # by their owner
        self.periods: list[tuple[int, int, str]] = []
        for name, pattern in passage.glossary.periods.items():
            for match in pattern.finditer(passage.letters):
                if self.taken.isdisjoint(range(*match.span())):
                    self.periods.append((*match.span(), name))
                    self.taken.update(range(*match.span()))
        self.in_periods = self.taken - self.idioms
        self.bounds = {end: name for name in _BOUNDS for end in passage.cue(name).values()}
        self.marks = "".join(passage.glossary.alphabet.words[mark] for mark in ",;:()")

    def read(self) -> list[Found]:
        self._doubts = [self._doubted(sentence) for sentence in range(len(self.starts))]
        for phrasing in self.passage.glossary.phrasings:
            for match in phrasing.pattern.finditer(self.passage.letters):
                self._take(phrasing, match)
        for mention, judged in self.figures.items():
            self._blame_name(mention, judged)
        for sentence, found in enumerate(self.found):
            self._mark_the_rest(sentence, found)
        return self.found

    def _take(self, phrasing: Phrasing, match: re.Match[str]) -> None:
        meaning, groups = phrasing.meaning, match.groupdict()
        slots = {slot: match.start(slot) for slot in meaning.figures if groups.get(slot)}
        own = match.span("own") if groups.get("own") else match.span()
        if meaning.holds:
            if meaning.kind == "word" and own[0] in self.worded:
                return
        elif not slots or not self.taken.isdisjoint(slots.values()):
            return
        sentence = bisect_right(self.starts, match.start()) - 1
        at = min(slots.values(), default=own[0])
        it, other = (
            self.passage.units[match.start(role)].mention if groups.get(role) else None
            for role in ("it", "other")
        )
        if it:
            owner = Owner(it, it.entities, it.sure)
        elif meaning.of:
            owner = self.discourse.owner(match.start(), sentence, meaning.of)
        else:
            owner = Owner(None, (), True)
        doubt = None if meaning.timeless else self._doubt(at, sentence, range(*match.span()))
        denial = self._denial(match.start() if it is None else at, at, sentence)
        if slots and (denial or 0) > 1:  # "not a double-double, with 12 points"
            denial = None
        statement = Statement(
            meaning, slots, own, owner, other, self._periods(meaning, at, sentence),
            before=self.discourse.before(it.at if it else at, sentence),
            bound=self._bound(at) if slots else None,
            negated=denial is not None,
            elsewhere=doubt == "elsewhere",
            tentative=phrasing.tentative or doubt is not None or (denial or 0) > SURE_NEGATION,
        )  # fmt: skip
        found = self.found[sentence]
        for one in self._distributed(statement, phrasing, sentence):
            judged = self.judge(one)
            if judged is None or (phrasing.tentative and judged.claim.verdict != "supported"):
                continue
            if meaning.kind == "word":
                self.taken.update(one.slots.values() or range(*own))
                self.worded.update(() if slots else own[:1])
            elif one.negated or judged.claim.verdict != "contradicted":
                continue  # a claim of another kind only watches for a fault
            if one.slots and one.owner.mention and not (meaning.timeless or one.sharing):
                self.figures.setdefault(one.owner.mention, []).append((one, judged))
            found.marks += judged.marks
            found.claims.append(judged.claim)
            found.explained.update(range(*match.span()), judged.period_units)
            if judged.claim.verdict == "supported" and not phrasing.tentative:
                found.vouched += judged.marks
                mention = one.owner.mention
                if mention and mention.last and not self.discourse.is_group(mention):
                    span = self.passage.tokens.span(mention.first, mention.last)
                    found.vouched.append(Mark(*span, "name", "supported"))

    def _blame_name(self, mention: Mention, judged: list[tuple[Statement, Judged]]) -> None:
        """Several wrong figures that are all right for someone else show a wrong name."""
        marks = [mark for _, one in judged for mark in one.marks]
        wrong = sum(mark.verdict == "contradicted" for mark in marks)
        least = 2 if self.discourse.is_group(mention) else 3
        if wrong < 2 or len(marks) < least or mention.pronoun or len(judged) < 2:
            return
        for entity in self.passage.cast.entities:
            if entity.kind != mention.entities[0].kind:
                continue
            owner = Owner(mention, [entity], True)
            again = (self.judge(statement._replace(owner=owner)) for statement, _ in judged)
            if all(one and one.claim.verdict == "supported" for one in again):
                found = self.found[bisect_right(self.starts, mention.at) - 1]
                span = self.passage.tokens.span(mention.first, mention.last)
                found.marks = [mark for mark in found.marks if mark not in marks]
                found.marks += (m._replace(verdict="supported", expected=None) for m in marks)
                found.marks.append(
                    Mark(*span, "name", "contradicted", self.passage.cast.name(entity))
                )
                found.vouched = [mark for mark in found.vouched if mark[:2] != span]
                return

    def _distributed(
        self, statement: Statement, phrasing: Phrasing, sentence: int
    ) -> Iterator[Statement]:
        """One statement for each of several owners, or for each figure of a list."""
        mention, slots = statement.owner.mention, statement.slots
        listed = self._listed(slots["n"]) if slots.keys() == {"n"} else []
        members = mention.members if mention else []
        if members and len(listed) == len(members):
            for at, member in zip(listed, members, strict=True):
                yield statement._replace(slots={"n": at}, owner=_alone(member))
        elif members and slots and self._has("respectively", *self.passage.bounds[sentence]):
            # "20 points and 15 points, respectively": the matches are dealt out in order.
            start, end = self.passage.bounds[sentence]
            matches = list(phrasing.pattern.finditer(self.passage.letters, start, end))
            turn = sum(match.end() <= min(slots.values()) for match in matches)
            if len(matches) == len(members):
                yield statement._replace(owner=_alone(members[turn]))
            else:
                yield statement._replace(sharing="any")
        elif members:
            clause = self.discourse.clause(statement.own[0], sentence)
            cues = [(at, name) for name in ("together", "each") for at in self.passage.cue(name)]
            near = [
                (at > statement.own[0], abs(at - statement.own[0]), name)
                for at, name in cues
                if clause[0] <= at < clause[1]
            ]
            yield statement._replace(sharing=min(near)[2] if near else "any")
        else:
            if slots and self._has("together", self.starts[sentence], statement.own[0]):
                statement = statement._replace(tentative=True)
            yield statement
            if len(listed) > 1 and self.judge.takes_several(statement):
                yield from (statement._replace(slots={"n": at}) for at in listed[:-1])

    def _listed(self, last: int) -> list[int]:
        """The figures of a list that ends at `last`: "12, 9 and 20"."""
        units, listed = self.passage.units, [last]
        joiners = {end: start for start, end in self.passage.cue("joiner").items()}
        while (at := joiners.get(listed[0], 0) - 1) >= 0 and at not in self.taken:
            numeral, final = units[at].numeral, units[last].numeral
            if not numeral or not final or numeral.sort != final.sort:
                break
            listed.insert(0, at)
        return listed

    def _has(self, cue: str, start: int, end: int) -> bool:
        return any(start <= at < end for at in self.passage.cue(cue))

    def _bound(self, at: int) -> str | None:
        return "at_least" if self._has("or_more", at + 1, at + 3) else self.bounds.get(at)

    def _denial(self, start: int, at: int, sentence: int) -> int | None:
        """How many units before a claim's pattern a negation ends, if one governs it."""
        first = self.discourse.clause(at, sentence)[0]
        for begin, end in self.passage.cue("negation").items():
            if begin >= first and end <= at and start - end < NEGATION_REACH:
                between = range(end, at)
                if not any(unit in self.passage.cue("joiner") for unit in between):
                    return max(start - end, 0)
        return None

    def _doubted(self, sentence: int) -> list[tuple[int, int, str, int]]:
        """Stretches that may be about another occasion, or about someone the record lacks."""
        start, end = self.passage.bounds[sentence]
        doubts = []
        for at in self.passage.cue("elsewhere"):
            if start <= at < end and at not in self.in_periods:
                first, last = self.discourse.clause(at, sentence)
                turns = (turn for turn in self.passage.cue("contrast") if last <= turn < end)
                doubts += [
                    (first, last, "elsewhere", at),
                    (last, min(turns, default=end), "vague", at),
                ]
        for at in self.passage.cue("vague"):
            if start <= at < end and at not in self.in_periods:
                doubts.append((*self.discourse.clause(at, sentence), "vague", at))
        day = self.passage.glossary.day and self.passage.glossary.day(self.discourse.facts)
        for at in range(start, end) if day and sentence else ():
            numeral = self.passage.units[at].numeral
            if numeral and numeral.sort == "weekday" and numeral.value != day.weekday():
                doubts.append((*self.discourse.clause(at, sentence), "vague", at))
        return sorted(doubts, key=lambda doubt: doubt[2])

    def _doubt(self, at: int, sentence: int, own: range = range(0)) -> str | None:
        """A vague word that is part of the claim's `own` pattern has been made clear by it."""
        for start, end, why, cue in self._doubts[sentence]:
            if start <= at < end and (why == "elsewhere" or cue not in own):
                return why
        return None

    def _periods(self, meaning: Meaning, at: int, sentence: int) -> list[tuple[str | None, range]]:
        """The parts of the event that a claim may be about, likeliest first. None is the whole."""
        start, end = self.passage.bounds[sentence]
        near = [period for period in self.periods if start <= period[0] < end]
        if not near or meaning.timeless:
            return [(None, range(0))]
        first, last = self.discourse.clause(at, sentence)

        def distance(period: tuple[int, int, str]) -> tuple[bool, bool, int]:
            between = self.passage.letters[min(at, period[0]) : max(at, period[0])]
            apart = any(mark in between for mark in self.marks)
            return not first <= period[0] < last, apart, len(between) * (1 + (period[0] < at))

        near.sort(key=distance)
        options: list[tuple[str | None, range]] = [(name, range(a, b)) for a, b, name in near]
        other_clause, apart, _ = distance(near[0])
        if not other_clause and not apart and meaning.periodic:
            return [o for o, p in zip(options, near, strict=True) if first <= p[0] < last]
        if other_clause or not meaning.periodic:
            return [(None, range(0)), *options]
        return [*options, (None, range(0))]

    def _mark_the_rest(self, sentence: int, found: Found) -> None:
        """Figures, names and remarks that no claim took can be neither supported nor denied."""
        passage = self.passage
        start, end = passage.bounds[sentence]
        for first, last in passage.cue("remark").items():
            if start <= first < end:
                mark = passage.mark(first, last, "word", "unchecked")
                if all(m.verdict == "unchecked" or not m.overlaps(mark) for m in found.marks):
                    found.marks.append(mark)
        # "Over his last two games" only says what another claim is about.
        if any(mark.verdict == "unchecked" for mark in found.marks):
            for first, last in passage.cue("elsewhere").items():
                if start <= first < end:
                    self.taken.update(
                        at
                        for at in range(first, last)
                        if passage.units[at].numeral and passage.units[at].numeral.sort != "weekday"
                    )
        for at in range(start, end):
            unit = passage.units[at]
            if unit.numeral and at not in self.taken:
                is_day = unit.numeral.sort == "weekday"
                found.marks.append(
                    passage.mark(at, at + 1, "name" if is_day else "number", "unchecked")
                )
            elif unit.mention and (unit.mention.entities or unit.mention.pronoun):
                found.explained.add(at)
                if self._is_named_elsewhere(unit.mention, sentence):
                    found.marks.append(passage.mark(at, at + 1, "name", "unchecked"))
            elif unit.mention and at not in self.taken:
                found.marks.append(passage.mark(at, at + 1, "name", "unchecked"))

    def _is_named_elsewhere(self, mention: Mention, sentence: int) -> bool:
        """The record cannot say who the next opponent is, even if it is the same one."""
        aside = all(mention is not holder for _, holder in self.discourse.holders[sentence])
        if not aside or mention.pronoun or mention.possessive:
            return False
        return self.discourse.is_group(mention) and self._doubt(mention.at, sentence) == "elsewhere"


def _alone(member: Mention) -> Owner:
    entities: list[Entity] = member.entities
    return Owner(member, entities, member.sure)

"""The goals and red cards in order, with what each did to the match."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from nlg_pipeline.plan.errors import Held
from nlg_pipeline.plan.facts import Entity
from nlg_pipeline.plan.tracing import derive, remembered

from .names import folded, surname
from .people import Player, Team
from .record import Event, Pair
from .result import shown

BY_CLOCK = attrgetter("clock")


class Incident:
    """A goal or a red card. Those of a match with no sure order keep the defaults from `number` on."""

    __slots__ = (
        *(
            "added",
            "clock",
            "in_burst",
            "follows",
            "gap",
            "last",
            "lead",
            "minute",
            "nth",
            "number",
        ),
        *("own_goal", "penalty", "player", "restores", "rival", "score", "substitute", "team"),
    )

    def __init__(self, event: Event, team: Team, rival: Team, player: Player) -> None:
        self.team, self.rival, self.player = team, rival, player
        minute, added = event.get("minute"), event.get("added") or 0
        if isinstance(minute, str):
            minute, spelled = _split_minute(minute)
            added = added or spelled
        if minute is not None and added and minute not in (45, 90, 105, 120):
            minute, added = minute + added, 0
        # No match has a minute 0, so that is a feed's way to say that it does not know.
        self.minute: int = minute or 0
        self.added: int = added
        self.clock = self.minute + added / 100
        self.penalty, self.own_goal = event.get("penalty"), event.get("own_goal")
        self.substitute = event.get("substitute")
        self.number = 0  # among the match's goals
        self.nth = 0  # among the scorer's
        self.score: Pair = (0, 0)  # after it, the scoring side's first
        self.lead = 0
        self.restores = False  # the side had been this far ahead before
        self.follows = False  # the incident before it was a goal for the same side
        self.gap = 0  # minutes since the goal before, if nothing came between
        self.last = self.in_burst = False

    @property
    def origin(self) -> object:
        return self.player.name

    def __repr__(self) -> str:
        return f"{self.player.name} {self.minute}{f'+{self.added}' if self.added else ''}'"


@dataclass(slots=True)
class Share:
    """One player's part in a list of goals."""

    player: Player
    goals: int
    own_goal: bool
    minutes: list[int]  # empty unless all are known

    def __repr__(self) -> str:
        return f"{self.player.name} ({self.goals})"


@dataclass(slots=True)
class Burst:
    team: Team
    goals: int
    first: Incident
    last: Incident
    shares: list[Share]

    def __repr__(self) -> str:
        return f"{self.first} to {self.last}"


@remembered
def _split_minute(text: str) -> tuple[int, int]:
    minute, added, *_ = (*map(int, re.findall(r"\d+", text)), 0)
    return minute, added


def incidents(
    events: Sequence[Event], home: Team, away: Team, cast: dict[object, Entity]
) -> list[Incident]:
    found = []
    for event in events:
        team, rival = (home, away) if event["team"] == "home" else (away, home)
        side = rival if event.get("own_goal") else team
        name = event["player"]
        key = (side, event.get("id") or folded(name), event.get("number"))
        player = cast.get(key)
        if not isinstance(player, Player):
            player = cast[key] = Player("player", name)
            player.team, player.number, player.gender = side, key[2], event.get("gender")
            player.short = event.get("short") or surname(name)
        found.append(Incident(event, team, rival, player))
    return found


def check_scorers(events: Sequence[Event], score: Pair) -> None:
    home = 0
    for event in events:
        home += event["team"] == "home"
    listed = (home, len(events) - home)
    if listed != score:
        raise Held(f"the scorers make it {shown(listed)}, but the score is {shown(score)}")


def put_in_order(goals: list[Incident], extra_time: bool) -> bool:
    """False if the order cannot be known: a minute is missing, or both sides scored in one."""
    for goal in goals:
        if not goal.minute:
            return False
        if goal.minute > 90 and not extra_time:  # stoppage time, counted on from 90
            goal.clock = 90 + (goal.minute + goal.added - 90) / 100
    goals.sort(key=BY_CLOCK)
    before = None
    for goal in goals:
        if before and before.clock == goal.clock and before.team is not goal.team:
            return False
        before = goal
    return True


def score_by(goals: Sequence[Incident], minute: int, home: Team) -> Pair:
    """The score at the end of a period."""
    ours = theirs = 0
    for goal in goals:
        if goal.minute <= minute:
            if goal.team is home:
                ours += 1
            else:
                theirs += 1
    return derive((ours, theirs), goals)


def follow(goals: list[Incident], cards: Sequence[Incident], home: Team) -> None:
    """Works out what each goal did. `goals` are in order."""
    ours = theirs = most = least = 0  # from the home side's view
    before = None
    for number, goal in enumerate(goals, 1):
        if goal.team is home:
            ours += 1
            goal.score, lead = (ours, theirs), ours - theirs
            goal.restores, most = 0 < lead <= most, max(most, lead)
        else:
            theirs += 1
            goal.score, lead = (theirs, ours), theirs - ours
            goal.restores, least = 0 < lead <= least, max(least, lead)
        goal.number, goal.lead = number, lead
        if lead > goal.rival.deficit:
            goal.rival.deficit = lead
        if not goal.own_goal:
            goal.nth = goal.player.goals = goal.player.goals + 1
        if before and not (cards and any(before.clock <= c.clock <= goal.clock for c in cards)):
            goal.follows = before.team is goal.team
            if _same_spell(before, goal):
                goal.gap = goal.minute - before.minute
        before = goal
    goals[-1].last = True


def _same_spell(first: Incident, second: Incident) -> bool:
    """Whether the minutes between two goals are sure: no break or stoppage time lies between."""
    if first.added or second.added:
        return False
    start, end = first.minute, second.minute
    return end <= 45 or 45 < start <= end <= 90 or 90 < start <= end <= 105 or start > 105


def note_sources(goals: Sequence[Incident]) -> None:
    """Counts have no arithmetic to carry their sources, so they are named here."""
    for position, goal in enumerate(goals, 1):
        so_far = goals[:position]
        goal.score, goal.lead = derive(goal.score, so_far), derive(goal.lead, so_far)
        own = [other for other in goals if other.player is goal.player and not other.own_goal]
        goal.nth, goal.player.goals = derive(goal.nth, own), derive(goal.player.goals, own)
        goal.rival.deficit = derive(goal.rival.deficit, goals)


def find_bursts(goals: Sequence[Incident], fewest: int, longest_gap: int) -> list[Burst]:
    """Runs of goals from open play by one side, each soon after the last."""
    bursts = []
    run: list[Incident] = []
    for goal in (*goals, None):
        plain = goal and not (goal.penalty or goal.own_goal or goal.substitute or goal.number == 1)
        if goal and plain and run and goal.follows and 0 < goal.gap <= longest_gap:
            run.append(goal)
            continue
        if len(run) >= fewest:
            for member in run:
                member.in_burst = True
            bursts.append(Burst(run[0].team, derive(len(run), run), run[0], run[-1], shares(run)))
        run = [goal] if goal and plain else []
    return bursts


def shares(goals: Sequence[Incident]) -> list[Share]:
    by_player: dict[tuple[Player, bool], list[Incident]] = {}
    for goal in goals:
        by_player.setdefault((goal.player, bool(goal.own_goal)), []).append(goal)
    return [
        Share(
            player,
            derive(len(own), own),
            own_goal,
            [goal.minute for goal in own] if all(g.minute and not g.added for g in own) else [],
        )
        for (player, own_goal), own in by_player.items()
    ]

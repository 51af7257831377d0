"""What stands out in a game. The thresholds, and every word that judges, are in domain.yaml."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from nlg_pipeline.plan.facts import Situation
from nlg_pipeline.plan.tracing import derive

from .feed_filters import FILTERS
from .game import Game
from .periods import Period, quarters_of
from .players import Player
from .record import FIGURES, Record
from .teams import Team

__all__ = ["FILTERS", "Analysis", "Record"]

_POINTS = FIGURES.index("points")
_BESIDES_POINTS = ("rebounds", "assists", "steals", "blocks")
_WEIGHED = [FIGURES.index(name) for name in ("points", *_BESIDES_POINTS)]


class Edge(NamedTuple):
    """A team statistic in which `side` did clearly better."""

    size: float  # the gap, as a multiple of the least that is worth telling
    statistic: str
    side: Team
    other: Team
    ours: int
    theirs: int


class Analysis(Game):
    periods: Sequence[Period]  # the four quarters, or none
    halftime: Period | None
    deficit: Any  # the winner's largest at the end of a quarter
    edges: Sequence[Edge]
    leaders: list[Player]  # each side's highest scorers among those listed, the winner's first
    supporting: list[Player]  # the others who mattered most
    star: Player | None  # the winner's best all-round player

    def __init__(self, record: Record, situation: Situation) -> None:
        Game.__init__(self, record, situation)
        self.periods = self.edges = ()
        self.leaders, self.supporting = [], []
        self.halftime = self.star = None
        self.deficit = 0
        if self.played:
            self._follow_score()
            self._compare_teams(situation.settings)
            self._pick_players(situation.settings)

    def _follow_score(self) -> None:
        team, rival = self.team, self.rival
        if team.quarters:
            self.periods = quarters_of(team, rival)
            self.halftime = self.periods[1]
            for period in self.periods:
                if period.leader is rival and period.lead > self.deficit:
                    self.deficit = period.lead
        elif team.half is not None:
            self.halftime = Period(2, team, rival, team.half, rival.half)

    def _compare_teams(self, settings: dict[str, Any]) -> None:
        team, rival, edges = self.team, self.rival, []
        for statistic, least in settings["edge_gaps"].items():
            ours, theirs = getattr(team, statistic), getattr(rival, statistic)
            if ours is None or theirs is None:
                continue
            size = (ours - theirs) / least  # a negative gap means that fewer is better
            if size >= 1:
                edges.append(Edge(size, statistic, team, rival, ours, theirs))
            elif size <= -1:
                edges.append(Edge(-size / 2, statistic, rival, team, theirs, ours))
        self.edges = sorted(edges, key=attrgetter("size"), reverse=True)[: settings["most_edges"]]

    def _pick_players(self, settings: dict[str, Any]) -> None:
        """Each side's top scorers and its next best, then the best of the rest."""
        assured, rest = [], []
        for team in (self.team, self.rival):
            points: Any = team.columns["figures"][_POINTS]
            ranked = _by_merit(team, settings["merit"])
            top = max(points, default=0)
            others, first = [], len(self.leaders)
            for entry in ranked:
                if top and points[entry[1]] == top:
                    self._introduce(entry, self.leaders, settings)
                elif entry[0] >= settings["least_merit"]:
                    others.append(entry)
            if team.introduced > 1:
                for player in self.leaders[first:]:
                    player.level = True
            assured += others[: settings["assured_support"]]
            rest += others[settings["assured_support"] :]
            _count_double_figures(team, points)
        rest.sort(key=lambda entry: -entry[0])
        room = settings["most_players"] - len(self.leaders) - len(assured)
        for entry in (*assured, *rest[: max(room, 0)]):
            self._introduce(entry, self.supporting, settings)

    def _introduce(
        self, entry: tuple[float, int, Team], group: list[Player], settings: dict[str, Any]
    ) -> None:
        merit, row, team = entry
        player = self.player(team, row)
        if player.points is None or (not team.complete and _listed_twice(player)):
            return
        others = []
        for name, least in settings["worth_telling"].items():
            value = getattr(player, name)
            if value and value >= least:
                others.append((name, value))
        if len(others) > 1 and others[1][1] > 9 > others[0][1] - 1:
            others[:2] = others[1], others[0]  # the figure that makes a double-double comes first
        if not (player.points or others):
            return
        player.merit, player.others = merit, others
        player.line = [("points", player.points), *others]
        player.follows, player.level = team.introduced > 0, False
        team.introduced += 1
        group.append(player)
        if team is self.winner and (self.star is None or merit > self.star.merit):
            self.star = player


def _by_merit(team: Team, weights: dict[str, float]) -> list[tuple[float, int, Team]]:
    rebound, assist, steal, block = map(weights.__getitem__, _BESIDES_POINTS)
    lines = enumerate(zip(*map(team.columns["figures"].__getitem__, _WEIGHED), strict=True))
    ranked = [
        ((p or 0) + rebound * (r or 0) + assist * (a or 0) + steal * (s or 0) + block * (b or 0), n, team)
        for n, (p, r, a, s, b) in lines
    ]
    ranked.sort(reverse=True)
    return ranked


def _count_double_figures(team: Team, points: list[int]) -> None:
    if team.complete:
        starters = [s for n, s in zip(points, team.columns["starters"], strict=True) if n > 9]
        team.double_figures = derive(len(starters), points)
        team.starters_in_double_figures = derive(starters.count(True), points)


def _listed_twice(player: Player) -> bool:
    return player.team.columns["names"].count(player.name) > 1

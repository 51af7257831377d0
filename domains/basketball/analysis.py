"""What stands out in a game. The thresholds, and every word that judges, are in domain.yaml."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from operator import attrgetter, itemgetter
from typing import Any

from nlg_pipeline.plan.facts import Situation
from nlg_pipeline.plan.tracing import derive

from . import budget
from .budget import Settings
from .feed_filters import FILTERS
from .game import Game
from .periods import Period, quarters_of
from .players import Player
from .record import FIGURES, POINTS, Record
from .teams import Team

__all__ = ["FILTERS", "Analysis", "Record"]

Candidate = tuple[float, str, int, Team]  # a player's merit, name, row and team

_BESIDES_POINTS = ("rebounds", "assists", "steals", "blocks")
_weighed_columns = itemgetter(POINTS, *map(FIGURES.index, _BESIDES_POINTS))
_besides_points = itemgetter(*_BESIDES_POINTS)
_merit = itemgetter(0)


@dataclass(slots=True)
class Edge:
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
    supporting: list[Player]  # the others who mattered most, as many as there is room for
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

    def _compare_teams(self, settings: Settings) -> None:
        team, rival, edges = self.team, self.rival, []
        for statistic, least in settings["edge_gaps"].items():
            ours, theirs = getattr(team, statistic), getattr(rival, statistic)
            if ours is None or theirs is None:
                continue
            if statistic == "three_made" and "three_pct" in team.misrounded + rival.misrounded:
                continue  # the sentence on shooting gives these counts
            size = (ours - theirs) / least
            if size >= 1:
                edges.append(Edge(size, statistic, team, rival, ours, theirs))
            elif (size := -size / settings["losing_edge_factor"]) >= 1:
                edges.append(Edge(size, statistic, rival, team, theirs, ours))
        edges.sort(key=attrgetter("size"), reverse=True)
        self.edges = edges[: settings["most_edges"]]

    def _pick_players(self, settings: Settings) -> None:
        """Each side's top scorers and its next best, then the best of the rest while they fit."""
        self._worth_telling = _besides_points(settings["worth_telling"])
        assured: list[Candidate] = []
        rest: list[Candidate] = []
        for team in (self.team, self.rival):
            others = self._pick_leaders(team, settings)
            assured += others[: settings["assured_support"]]
            rest += others[settings["assured_support"] :]
        rest.sort(key=_merit, reverse=True)
        assured.sort(key=_merit, reverse=True)
        fringe = bisect_right(rest, -settings["least_merit"], key=lambda player: -player[0])
        room = self._room(settings)
        room -= self._add(assured, room + settings["words"]["overrun"], settings)
        room -= self._add(rest[:fringe], room, settings)
        room -= self._add_shooting(room, settings)
        self._add(rest[fringe:], room, settings)
        self.supporting.sort(key=attrgetter("points"), reverse=True)
        for player in (*self.leaders, *self.supporting):
            team = player.team
            player.turn = team.picked
            team.picked += 1
            if not player.turn:
                team.first_tens = player.tens
        if self.star and self.star.turn:  # with the leaders, the only one who is named twice
            self.shorten(self.star)

    def _add(self, candidates: list[Candidate], room: float, settings: Settings) -> float:
        """Takes the players in turn while most of one would fit. Returns the words used."""
        words, used = settings["words"], 0.0
        for candidate in candidates:
            if room - used < words["spare"]:
                break
            if player := self._introduce(candidate):
                self.supporting.append(player)
                used += budget.support_cost(player, words)
        return used

    def _add_shooting(self, room: float, settings: Settings) -> float:
        """What the best players shot is worth more than a fringe player's line."""
        used = 0.0
        best = sorted(self.supporting, key=attrgetter("points"), reverse=True)
        for player in best[: settings["most_shooting_lines"]]:
            if used < room and player.fg_attempts and not budget.shooting_stands_out(player):
                player.shots_told = True
                used += budget.shots_cost(player)
        return used

    def _pick_leaders(self, team: Team, settings: Settings) -> list[Candidate]:
        """Returns the team's other candidates, best first."""
        points: Any = team.columns["figures"][POINTS]
        top, least, others = max(points, default=0), settings["fringe_merit"], []
        level = []
        for candidate in _by_merit(team, settings["merit"]):
            if top and points[candidate[2]] == top:
                if player := self._introduce(candidate):
                    level.append(player)
            elif candidate[0] >= least:
                others.append(candidate)
        for player in level:
            player.level = len(level) > 1
            self.shorten(player)
        self.leaders += level
        if team.complete:
            tens = [starts for n, starts in zip(points, team.columns["starters"]) if n > 9]  # noqa: B905
            team.double_figures = derive(len(tens), points)
            team.starters_in_double_figures = derive(tens.count(True), points)
        return others

    def _room(self, settings: Settings) -> float:
        """The words that the game, the teams and the top scorers leave for the others."""
        used = budget.quarters_cost(self, self.periods, settings)
        used += budget.teams_cost(self, [edge.side for edge in self.edges], settings)
        for player in self.leaders:
            used += budget.leader_cost(player, settings)
        return float(settings["words"]["to_share"] - used)

    def _introduce(self, candidate: Candidate) -> Player | None:
        merit, _, row, team = candidate
        player = self.player(team, row)
        if player.points is None or (not team.complete and _listed_twice(player)):
            return None
        rebounds, assists, steals, blocks = self._worth_telling
        others = []
        if (value := player.rebounds) and value >= rebounds:
            others.append(("rebounds", value))
        if (value := player.assists) and value >= assists:
            others.append(("assists", value))
            if value > (player.rebounds or 0):
                others.reverse()
        if (value := player.steals) and value >= steals:
            others.append(("steals", value))
        if (value := player.blocks) and value >= blocks:
            others.append(("blocks", value))
        if player.tens > 1:
            others.sort(key=_below_ten)  # those that make a double-double come first
        if not (player.points or others):
            return None
        player.merit, player.others, player.short_line = merit, others, len(others) < 2
        player.line = [("points", player.points), *others]
        player.level = player.shots_told = False
        star = self.star
        if team is self.winner and (not star or (player.tens, merit) > (star.tens, star.merit)):
            self.star = player
        return player


def _by_merit(team: Team, weights: dict[str, float]) -> list[Candidate]:
    rebound, assist, steal, block = _besides_points(weights)
    columns = _weighed_columns(team.columns["figures"])
    if not team.all_figures:
        columns = tuple([figure or 0 for figure in column] for column in columns)
    lines = zip(count(), team.columns["names"], *columns)
    ranked = [
        (pts + rebound * reb + assist * ast + steal * stl + block * blk, name, row, team)
        for row, name, pts, reb, ast, stl, blk in lines
    ]
    ranked.sort(reverse=True)  # names settle ties, so the order of the rows does not matter
    return ranked


def _below_ten(figure: tuple[str, int]) -> bool:
    return figure[1] < 10


def _listed_twice(player: Player) -> bool:
    return player.team.columns["names"].count(player.name) > 1

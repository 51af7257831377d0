"""A match's facts. What counts as a rout or a comeback is decided in domain.yaml."""

import datetime
from collections.abc import Sequence

from nlg_pipeline.plan.errors import Held
from nlg_pipeline.plan.facts import Situation
from nlg_pipeline.plan.tracing import derive

from .feed_filters import FILTERS
from .people import Player, Team
from .play import Play
from .record import Pair, Record, Side, Standing
from .result import Result, settle, shown
from .season import Campaign, History, Season

__all__ = ["FILTERS", "Analysis", "History", "Record"]

LEGS_APART = 60  # days, at most


class Analysis(Play):
    """Adds what the match meant: for the tie, and for the season."""

    status: str
    played: bool
    leg: int | None
    one_leg: bool  # a tie that is known to be settled in this match
    through: Team | None  # the side that is known to have won the tie
    marksmen: Sequence[Player]  # the scorers with the highest known tally
    last_meeting: Pair | None  # in this league season, `team`'s goals first

    def __init__(self, record: Record, situation: Situation) -> None:
        Play.__init__(self, record, situation)
        result = settle(record, self.dated, situation.as_of, self.warnings)
        self.status, self.played = result.status, result.status == "finished"
        self.leg = self.through = self.last_meeting = None
        self.marksmen, self.one_leg = (), False
        self.read_score(result)
        score = result.score if self.played else None
        if self.round.knockout or record.get("first_leg"):
            self._read_tie(record, score)
        elif self.shoot_out and self.winner and self.round.kind:
            raise Held(f"there is a shoot-out, though {self.winner.name} won the match")
        # The first-named team is the host only where the format makes it so.
        neutral = record.get("neutral")
        if neutral is None:
            neutral = self.tournament or not (self.round.kind in ("league", "phase") or self.leg)
        if not neutral:
            self.home.at_home, self.away.at_home = True, False
        if score:
            regular = self._after_90_minutes(result) if self.extra_time else result.regular
            self.read_play(record, score, regular)
            self.read_statistics(record)
            if self.season and self.dated:
                self._read_season(record, self.season, self.dated)
            if self.through and not self.winner:  # a drawn second leg is the aggregate winner's
                self.team = self.through
                self.rival = self.away if self.through is self.home else self.home
            if standings := record.get("standings"):
                self._read_standings(standings)

    def _after_90_minutes(self, result: Result) -> Pair | None:
        regular = result.regular
        if self.one_leg and regular and regular[0] != regular[1]:
            self.leave_out(
                f"the score after 90 minutes, {shown(regular)}, would have ended the tie"
            )
            return None
        return regular

    def _read_standings(self, standings: dict[Side, Standing]) -> None:
        if len(standings) == 2:
            above, below = sorted(standings.values(), key=lambda standing: standing["position"])
            if above["position"] == below["position"] or above["points"] < below["points"]:
                self.leave_out("the standing of one team contradicts the other's")
                return
        for side, standing in standings.items():
            team = self.home if side == "home" else self.away
            team.position, team.points = standing["position"], standing["points"]

    def _read_tie(self, record: Record, score: Pair | None) -> None:
        first_leg, legs = record.get("first_leg"), record.get("legs")
        self.leg = 2 if first_leg else self.round.leg
        self.one_leg = not self.leg and self._has_one_leg(legs)
        if not first_leg and legs != 1 and not self.round.replay and self.season and self.dated:
            first_leg = self._find_other_leg(record, self.season, self.dated)
        if score:
            self._decide_tie(score, first_leg)

    def _find_other_leg(self, record: Record, season: Season, day: datetime.date) -> Pair | None:
        """The return fixture outranks what the competition's name suggests. Gives a first leg."""
        others = [
            other
            for other in season.meetings.get((record["away"], record["home"]), ())
            if other.round.same_as(self.round) and not other.round.replay
            if abs(other.day - day).days < LEGS_APART
        ]
        if not others:
            return None
        second = others[0].day < day
        earlier = others[0].score_for(record["home"]) if second else None
        drawn = (earlier and earlier[0] == earlier[1]) if second else not self.winner
        if drawn and not self.leg and (self.one_leg or self.round.kind == "numbered"):
            self.one_leg = True  # a draw and its replay
            return None
        self.one_leg = False
        if self.tournament or len(others) > 1:  # such ties have been settled on points
            return None
        self.leg = 2 if second else 1
        return earlier

    def _has_one_leg(self, legs: int | None) -> bool:
        if legs or self.round.replay or self.round.kind == "third place":
            return legs != 2
        settings = self.situation.settings
        if self.tournament or self.family in settings["one_leg_cups"]:
            return True
        return self.round.final and self.family in settings["one_leg_finals"]

    def _decide_tie(self, score: Pair, first_leg: Pair | None) -> None:
        decider = score if self.one_leg else None
        if first_leg:
            decider = (score[0] + first_leg[0], score[1] + first_leg[1])
            self.home.aggregate, self.away.aggregate = decider
        if self.shoot_out:
            if decider and decider[0] != decider[1]:
                raise Held(f"there is a shoot-out, though the tie stood at {shown(decider)}")
            self.through = self.team
        elif decider and decider[0] != decider[1]:
            self.through = self.home if decider[0] > decider[1] else self.away

    def _read_season(self, record: Record, season: Season, day: datetime.date) -> None:
        kind, home, away = self.round.kind, self.home, self.away
        for label, team, rival in ((record["home"], home, away), (record["away"], away, home)):
            campaign = season.campaigns.get(label)
            position = campaign.reaches(day, self.round) if campaign else None
            if campaign is None or position is None:
                continue
            if kind in ("league", "phase", "group") and not self.shoot_out:
                team.form = campaign.form(position, day, (team.goals or 0, rival.goals or 0))
            if team.goals and len(self.cast) > 2 and (self.tournament or kind == "league"):
                self._count_tallies(team, campaign, day)
            if season.table and self.listed:
                team.position, team.points = season.table.standing(label, day)
        if kind == "league" and self.listed and self.team.form and self.team.form.played:
            earlier = season.meetings.get((record["away"], record["home"]), ())
            if len(earlier) == 1 and earlier[0].day < day and self._hosts_once(record, season):
                label = record["home"] if self.team is home else record["away"]
                score = earlier[0].score_for(label)
                self.last_meeting = score and (
                    derive(score[0], home.name, away.name),
                    derive(score[1], home.name, away.name),
                )

    def _hosts_once(self, record: Record, season: Season) -> bool:
        return len(season.meetings[record["home"], record["away"]]) == 1

    def _count_tallies(self, team: Team, campaign: Campaign, day: datetime.date) -> None:
        for player in self.cast.values():
            if type(player) is not Player or player.team is not team or not player.goals:
                continue
            if earlier := campaign.earlier_goals(player.name, day):
                player.tally = tally = earlier + player.goals
                best = self.marksmen[0].tally if self.marksmen else None
                if tally == best:
                    self.marksmen = [*self.marksmen, player]
                elif tally > (best or 0):
                    self.marksmen = [player]

"""A match's facts. What counts as a rout or a comeback is decided in domain.yaml."""

import datetime
from collections.abc import Sequence

from nlg_pipeline.plan.errors import Held, Rejected
from nlg_pipeline.plan.facts import Facts, Situation
from nlg_pipeline.plan.tracing import TRACING, derive

from . import timeline
from .feed_filters import FILTERS
from .names import split_ground, team_name
from .people import Player, Team
from .record import Pair, Record
from .result import Result, match_days, settle, shown, verdict
from .rounds import Round, group_name, parse_round, without_season
from .season import Campaign, Fixture, History, Season
from .timeline import Burst, Incident, Share

__all__ = ["FILTERS", "Analysis", "History", "Record"]


class Occasion(Facts):
    """Who, where and when."""

    home: Team
    away: Team
    sides: list[Team]
    day: datetime.date | None  # local
    dated: datetime.date | None  # perhaps UTC: for comparing, never for printing
    competition: str | None = None
    tournament: bool = False  # national teams, at one host
    round: Round
    group: str | None = None
    venue: str | None
    city: str | None
    note: str | None

    def __init__(self, record: Record, situation: Situation) -> None:
        super().__init__(record, situation)
        self._name_teams(record)
        self.day, self.dated = match_days(record, situation)
        self.note = record.get("note")
        self.season = (
            situation.history.season(record.get("competition")) if situation.history else None
        )
        self.listed = self._find_listing(record) if self.season else None
        self._name_competition(record)
        self._name_place(record)

    def _name_teams(self, record: Record) -> None:
        aliases = self.situation.settings["aliases"]
        first, second = record["home"], record["away"]
        if first == second:
            raise Held(f"{first} is given as both teams")
        home, away = team_name(first, aliases), team_name(second, aliases)
        if home == away:  # the labels differ only in what would be dropped
            home, away = first, second
        self.sides = [Team("team", home), Team("team", away)]
        self.cast["home"], self.cast["away"] = self.home, self.away = self.sides

    def _find_listing(self, record: Record) -> Fixture | None:
        for fixture in self.season.meetings.get((record["home"], record["away"]), ()):
            if fixture.day == self.dated:
                return fixture  # type: ignore[no-any-return]
        return None

    def _name_competition(self, record: Record) -> None:
        label, group = record.get("round"), record.get("group")
        if label is None and self.listed:  # some files name the round outside the match
            label = self.listed.record.get("round")
        self.round = parse_round(label, bool(group), record.get("league"))
        if self.round.kind == "group":
            self.group = group_name(group, label)
        self.family = None
        if title := record.get("competition"):
            settings = self.situation.settings
            bare = without_season(title)
            self.family = settings["aliases"].get(bare, bare)
            named = title if self.family in settings["named_with_year"] else self.family
            self.competition = derive(named, title)
            self.tournament = self.family in settings["tournaments"]

    def _name_place(self, record: Record) -> None:
        self.venue, self.city = record.get("venue"), record.get("city")
        if self.venue and not self.city:
            self.venue, self.city = split_ground(self.venue)
            if self.venue in self.situation.settings["cities"]:
                self.venue, self.city = None, self.venue


class Analysis(Occasion):
    status: str
    played: bool
    winner: Team | None = None  # on goals, in this match
    loser: Team | None = None
    margin: int = 0
    total: int = 0
    extra_time: bool = False
    shoot_out: bool = False
    team: Team  # the side that the story is told from: the victor, or the one that drew level
    rival: Team
    leg: int | None = None
    through: Team | None = None  # the side that is known to have won the tie
    halves: bool = False  # whether the half-time score is known, and sure
    goals: Sequence[Incident] = ()  # empty unless their order is sure
    bursts: Sequence[Burst] = ()
    cards: Sequence[Incident] = ()
    scorers: Sequence[Player] = ()
    shares: Sequence[tuple[Team, list[Share]]] = ()  # the scorers, where there is no order
    stars: Sequence[Player] = ()  # `team`'s top scorers in the match
    marksmen: Sequence[Player] = ()  # the scorers with the highest known tally
    last_meeting: Pair | None = None  # in this league season, `team`'s goals first

    def __init__(self, record: Record, situation: Situation) -> None:
        super().__init__(record, situation)
        result = settle(record, self.dated, situation.as_of, self.warnings)
        self.status, self.played = result.status, result.status == "finished"
        self.team, self.rival = self.home, self.away
        if result.score:
            self._read_score(result)
        if self.round.knockout or record.get("first_leg"):
            self._read_tie(record, result)
        self._place_teams(record)
        if self.played and result.score:
            self._read_play(record, result, result.score)
            self._read_statistics(record)
            if self.season and self.dated:
                self._read_season(record, self.season, self.dated)
            if standings := record.get("standings"):
                for side, standing in standings.items():
                    team = self.home if side == "home" else self.away
                    team.position, team.points = standing["position"], standing["points"]

    def _read_score(self, result: Result) -> None:
        home, away = self.home, self.away
        home.goals, away.goals = ours, theirs = result.score or (0, 0)
        self.total, self.margin, self.extra_time = (
            ours + theirs,
            abs(ours - theirs),
            result.extra_time,
        )
        if ours != theirs:
            self.winner, self.loser = (home, away) if ours > theirs else (away, home)
            self.team, self.rival = self.winner, self.loser
        if result.penalties:
            self.shoot_out = True
            home.kicks, away.kicks = ours, theirs = result.penalties
            self.team, self.rival = (home, away) if ours > theirs else (away, home)

    def _read_tie(self, record: Record, result: Result) -> None:
        settings, legs = self.situation.settings, record.get("legs")
        final = self.round[:2] == ("ladder", 2)
        self.leg, first_leg = self.round.leg, record.get("first_leg")
        one_leg = legs == 1 or self.round.replay or self.round.kind == "third place"
        if legs is None and not self.leg and not first_leg:
            one_leg |= self.tournament or self.family in settings["one_leg_cups"]
            one_leg |= final and self.family in settings["one_leg_finals"]
        if first_leg:
            self.leg = 2
        elif not one_leg and self.season and self.dated:
            for other in self.season.meetings.get((record["away"], record["home"]), ()):
                if other.round[:2] == self.round[:2] and abs((other.day - self.dated).days) < 60:
                    self.leg = 1 if other.day > self.dated else 2
                    first_leg = other.score_for(record["home"]) if self.leg == 2 else None
        if self.played and result.score:
            self._decide_tie(result.score, first_leg, one_leg)

    def _decide_tie(self, score: Pair, first_leg: Pair | None, one_leg: bool) -> None:
        decider = score if one_leg else None
        if first_leg:
            decider = (score[0] + first_leg[0], score[1] + first_leg[1])
            self.home.aggregate, self.away.aggregate = decider
        if self.shoot_out:
            if decider and decider[0] != decider[1]:
                raise Held(f"there is a shoot-out, though the tie stood at {shown(decider)}")
            self.through = self.team
        elif decider and decider[0] != decider[1]:
            self.through = self.home if decider[0] > decider[1] else self.away

    def _place_teams(self, record: Record) -> None:
        """The first-named team is the host only where the format makes it so."""
        neutral = record.get("neutral")
        if neutral is None:
            by_turns = self.round.kind in ("league", "phase") or self.leg
            neutral = self.tournament or not by_turns
        if not neutral:
            self.home.at_home, self.away.at_home = True, False

    def _read_play(self, record: Record, result: Result, score: Pair) -> None:
        home, away = self.home, self.away
        half, regular = self._half_time(record, result.regular or score), result.regular
        goals: list[Incident] = []
        if events := record.get("goals"):
            timeline.check_scorers(events, score)
            goals = timeline.incidents(events, home, away, self.cast)
            self.scorers = [one for one in self.cast.values() if isinstance(one, Player)]
        if cards := record.get("red_cards"):
            self.cards = timeline.incidents(cards, home, away, self.cast)
        if goals:
            self._notice_extra_time(goals)
            if timeline.put_in_order(goals, self.extra_time):
                half, regular = self._periods(goals, half, regular, record)
                self._read_goals(goals)
            else:
                self._read_scorers(goals)
        if regular:
            home.regular, away.regular = regular
        if half:
            self.halves = True
            home.half, away.half = half
            behind = home if half[0] < half[1] else away
            behind.deficit = max(behind.deficit, abs(half[0] - half[1]))
            if regular:
                home.second, away.second = regular[0] - half[0], regular[1] - half[1]
            if not self.goals and not self.winner and not self.shoot_out and away.deficit:
                self.team, self.rival = away, home
        if goals:
            most = (
                max(player.goals for player in self.scorers if player.team is self.team)
                if any(player.team is self.team for player in self.scorers)
                else 0
            )
            self.stars = [p for p in self.scorers if p.team is self.team and p.goals == most > 1]

    def _half_time(self, record: Record, later: Pair) -> Pair | None:
        half, leader = record.get("half_time"), record.get("half_time_leader")
        if half and (half[0] > later[0] or half[1] > later[1]):
            self._leave_out(
                f"the half-time score, {shown(half)}, is above the later {shown(later)}"
            )
        elif half and leader and leader != verdict(half):
            self._leave_out(f"the half-time score, {shown(half)}, is marked as '{leader}'")
        else:
            return half
        return None

    def _leave_out(self, doubt: str) -> None:
        self.warnings.append(f"{doubt}; it is left out")

    def _notice_extra_time(self, goals: Sequence[Incident]) -> None:
        """Some feeds put the result after extra time where the 90-minute one belongs."""
        if self.extra_time or self.round.kind in ("league", "phase", "group"):
            return
        latest = max(goal.minute for goal in goals)
        if latest > 90:
            ours, theirs = timeline.score_by(goals, 90, self.home)
            # Minute 92 could be stoppage time, unless this record writes that as 90+2.
            if ours == theirs and (latest > 105 or any(g.minute == 90 and g.added for g in goals)):
                self.extra_time = self.inferred = True
                self.warnings.append(
                    f"no extra time is recorded, but a goal in minute {latest} shows it"
                )

    inferred = False

    def _periods(
        self, goals: Sequence[Incident], half: Pair | None, regular: Pair | None, record: Record
    ) -> tuple[Pair | None, Pair | None]:
        """The scores at the breaks, checked against the goals or counted from them."""
        counted = timeline.score_by(goals, 45, self.home)
        if half and half != counted:
            if not self.winner and half == counted[::-1]:
                raise Held(
                    f"the half-time score, {shown(half)}, puts the scorers under the wrong teams"
                )
            self._leave_out(
                f"the half-time score is {shown(half)}, but the goals make it {shown(counted)}"
            )
            half = None
        # A feed may write 45+2 as 47, so goals just after the break leave the score unsure.
        elif not record.get("half_time") and not any(45 < goal.minute <= 50 for goal in goals):
            half = counted
        if self.extra_time:
            counted = timeline.score_by(goals, 90, self.home)
            if regular and regular != counted and not self.inferred:
                self._leave_out(
                    f"the score after 90 minutes is {shown(regular)}, but the goals make it {shown(counted)}"
                )
                return half, None
            regular = counted if self.inferred or not regular else regular
        return half, regular

    def _read_goals(self, goals: list[Incident]) -> None:
        timeline.follow(goals, self.cards, self.home)
        if TRACING.get():
            timeline.note_sources(goals)
        self.goals = goals
        fewest = self.situation.settings["burst_goals"]
        if len(goals) > fewest:
            self.bursts = timeline.find_bursts(goals, fewest, self.situation.settings["burst_gap"])
        if not self.winner and not self.shoot_out:
            self.team, self.rival = goals[-1].team, goals[-1].rival

    def _read_scorers(self, goals: Sequence[Incident]) -> None:
        by_side = ((side, [g for g in goals if g.team is side]) for side in (self.team, self.rival))
        self.shares = [(side, timeline.shares(scored)) for side, scored in by_side if scored]
        for _, shares in self.shares:
            for share in shares:
                if not share.own_goal:
                    share.player.goals = share.goals

    def _read_statistics(self, record: Record) -> None:
        home, away = self.home, self.away
        if (sent_off := record.get("sent_off")) and not self.cards:
            home.sent_off, away.sent_off = sent_off
        if possession := record.get("possession"):
            if 99 <= sum(possession) <= 101:
                home.possession, away.possession = possession
            else:
                self._leave_out(f"the possession, {shown(possession)}, does not add up to 100")
        shots, on_target = record.get("shots"), record.get("shots_on_target")
        if not shots or not (any(shots) or not self.total) or shots == (0, 0):
            return
        if on_target and (on_target[0] > shots[0] or on_target[1] > shots[1]):
            self._leave_out(
                f"the count of shots, {shown(shots)}, is below those on target, {shown(on_target)}"
            )
            return
        home.shots, away.shots = shots
        if on_target:
            home.on_target, away.on_target = on_target

    def _read_season(self, record: Record, season: Season, day: datetime.date) -> None:
        in_table = self.round.kind in ("league", "phase", "group") and not self.shoot_out
        table = season.table.by_day.get(day, {}) if season.table and self.listed else {}
        for label, team, rival in (
            (record["home"], self.home, self.away),
            (record["away"], self.away, self.home),
        ):
            campaign = season.campaigns.get(label)
            position = campaign.reaches(day, self.round) if campaign else None
            if campaign is None or position is None:
                continue
            if in_table:
                team.form = campaign.form(position, day, (team.goals or 0, rival.goals or 0))
            if self.scorers and (self.tournament or self.round.kind == "league"):
                self._count_tallies(team, campaign, day)
            if label in table:
                team.position, team.points = table[label]
        if self.round.kind == "league" and self.team.form and self.team.form.played:
            earlier = season.meetings.get((record["away"], record["home"]), ())
            if len(earlier) == 1 and earlier[0].day < day and self.listed:
                label = record["home"] if self.team is self.home else record["away"]
                self.last_meeting = earlier[0].score_for(label)

    def _count_tallies(self, team: Team, campaign: Campaign, day: datetime.date) -> None:
        for player in self.scorers:
            if player.team is team and player.goals:
                if earlier := campaign.earlier_goals(player.name, day):
                    tally = player.tally = earlier + player.goals
                    best = self.marksmen[0].tally or 0 if self.marksmen else 0
                    if tally >= best:
                        self.marksmen = [*self.marksmen, player] if tally == best else [player]

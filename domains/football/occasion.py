"""Who played, where, when and in what."""

import datetime

from nlg_pipeline.plan.errors import Held
from nlg_pipeline.plan.facts import Facts, Situation
from nlg_pipeline.plan.tracing import derive

from .names import split_ground, team_forms
from .people import Team
from .record import Record
from .result import match_days
from .rounds import Round, group_name, is_cup, parse_round, without_season
from .season import Fixture, Season


class Occasion(Facts):
    home: Team
    away: Team
    sides: list[Team]
    day: datetime.date | None  # local
    dated: datetime.date | None  # perhaps UTC: for comparing, never for printing
    competition: str | None
    family: str | None  # the competition without its year
    tournament: bool  # national teams, at one host
    round: Round
    group: str | None
    venue: str | None
    city: str | None
    note: str | None

    def __init__(self, record: Record, situation: Situation) -> None:
        Facts.__init__(self, record, situation)
        settings = situation.settings
        self._name_teams(record["home"], record["away"], settings["aliases"])
        self.day, self.dated = match_days(record, situation)
        self.note = record.get("note")
        title, label, group = record.get("competition"), record.get("round"), record.get("group")
        self.season: Season | None = situation.history and situation.history.season(title)
        self.listed: Fixture | None = self.season and self.season.listing(record, self.dated)
        if self.listed and label is None:  # some files name the round outside the match
            label = self.listed.record.get("round")
        self.round = parse_round(record, label)
        if self.season:
            if not self.listed and not self.season.could_hold(record, self.dated):
                self.season = title = None
            elif self.season.pools and any(map(self.round.same_as, self.season.pools)):
                self.round = Round()
        if title and self.round.knockout and not is_cup(title):
            title = None  # "the Championship final" would be taken for the title decider
        self.group = group_name(group, label) if self.round.kind == "group" else None
        self.competition = self.family = None
        self.tournament = False
        if title:
            self._name_competition(title)
        self.venue, self.city = record.get("venue"), record.get("city")
        if self.venue and not self.city:
            self.venue, self.city = split_ground(self.venue)
            if not self.city and self.venue in settings["cities"]:
                self.venue, self.city = None, self.venue

    def _name_teams(self, first: str, second: str, aliases: dict[str, str]) -> None:
        if first == second:
            raise Held(f"{first} is given as both teams")
        home, away = _display_name(first, aliases), _display_name(second, aliases)
        if home == away:  # the labels differ only in what would be dropped
            home, away = first, second
        self.cast["home"] = self.home = Team(home)
        self.cast["away"] = self.away = Team(away)
        self.sides = [self.home, self.away]

    def _name_competition(self, title: str) -> None:
        settings = self.situation.settings
        bare = without_season(title)
        self.family = settings["aliases"].get(bare, bare)
        self.competition = derive(
            title if self.family in settings["named_with_year"] else self.family, title
        )
        self.tournament = self.family in settings["tournaments"]


def _display_name(label: str, aliases: dict[str, str]) -> str:
    """The alias table comes first: it knows the labels that no rule could mend."""
    forms = team_forms(label)
    for form in forms:
        if form in aliases:
            return derive(aliases[form], label)
    return forms[-1]

"""The entities of a match. What the record does not give stays None, and so fails a condition."""

from nlg_pipeline.plan.facts import Entity
from nlg_pipeline.plan.features import Gender

from .form import Form


class Team(Entity):
    at_home: bool | None  # None at a neutral ground, and wherever it is not known
    goals: int | None
    half: int | None  # goals at half-time
    second: int | None  # goals in the second half
    regular: int | None  # goals after 90 minutes
    deficit: int  # the furthest behind that it is known to have been
    form: Form | None
    aggregate: int | None
    shots: int | None
    on_target: int | None
    possession: int | None
    sent_off: int  # where the cards are only counted
    position: int | None
    kicks: int | None = None  # in a shoot-out
    points: int | None = None

    def __init__(self, name: str) -> None:
        self.kind, self.name = "team", name
        self.deficit = self.sent_off = 0
        self.short = self.gender = self.plural = self.at_home = self.form = None
        self.goals = self.half = self.second = self.regular = self.aggregate = None
        self.shots = self.on_target = self.possession = self.position = None


class Player(Entity):
    tally: int | None = None  # in the competition, with this match

    def __init__(
        self, name: str, short: str | None, team: Team, number: int | None, gender: Gender | None
    ) -> None:
        self.kind, self.name, self.short = "player", name, short
        self.team, self.number, self.gender = team, number, gender
        self.plural = None
        self.goals = 0  # in this match, without own goals

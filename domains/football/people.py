"""The entities of a match."""

from typing import TYPE_CHECKING

from nlg_pipeline.plan.facts import Entity

if TYPE_CHECKING:
    from .form import Form


class Team(Entity):
    # What the record does not give stays None, and so fails every condition.
    at_home: bool | None = None  # None at a neutral ground, and wherever that is not known
    goals: int | None = None
    half: int | None = None  # goals at half-time
    second: int | None = None  # goals in the second half
    regular: int | None = None  # goals after 90 minutes
    kicks: int | None = None  # in a shoot-out
    aggregate: int | None = None
    shots: int | None = None
    on_target: int | None = None
    possession: int | None = None
    sent_off: int = 0  # where the cards are only counted
    deficit: int = 0  # the furthest behind that it is known to have been
    form: "Form | None" = None
    position: int | None = None
    points: int | None = None


class Player(Entity):
    team: Team
    goals: int = 0  # in this match, without own goals
    number: int | None = None
    tally: int | None = None  # in the competition, with this match

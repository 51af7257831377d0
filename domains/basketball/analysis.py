"""A game's facts. What counts as a rout, a rally or a team-high is decided in domain.yaml."""

from .feed_filters import FILTERS
from .game import Game
from .record import Record

__all__ = ["FILTERS", "Analysis", "Record"]


class Analysis(Game):
    pass

"""What the user asks of a realiser."""

from typing import NamedTuple

from nlg_pipeline.plan.features import Aspect, Tense


class Telling(NamedTuple):
    """How the user wants the story told."""

    tense: Tense = "past"
    aspect: Aspect = "simple"
    written: Tense = "past"  # the tense that the domain's author had in mind

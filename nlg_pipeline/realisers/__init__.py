"""Realisers: interchangeable ways from resolved clauses to text."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from nlg_pipeline.language import Language
from nlg_pipeline.plan.errors import NlgError
from nlg_pipeline.plan.features import Aspect, Tense
from nlg_pipeline.plan.stages import Realisation
from nlg_pipeline.realisers.template import TemplateRealiser


class Telling(NamedTuple):
    """How the user wants the story told."""

    tense: Tense = "past"
    aspect: Aspect = "simple"


def _template(language: Language, telling: Telling) -> Realisation:
    if telling.aspect != "simple":
        raise NlgError(f"the {telling.aspect} aspect needs `--realiser grammar`.")
    return TemplateRealiser(language, telling.tense)


REALISERS: Mapping[str, Callable[[Language, Telling], Realisation]] = {"template": _template}

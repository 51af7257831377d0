"""Realisers: interchangeable ways from resolved clauses to text."""

from collections.abc import Callable, Mapping

from nlg_pipeline.language import Language
from nlg_pipeline.plan.errors import NlgError
from nlg_pipeline.plan.stages import Realisation
from nlg_pipeline.realisers.telling import Telling
from nlg_pipeline.realisers.template import TemplateRealiser

__all__ = ["REALISERS", "Telling"]


def _template(language: Language, telling: Telling) -> Realisation:
    if telling.aspect != "simple":
        raise NlgError(f"the {telling.aspect} aspect needs `--realiser grammar`.")
    return TemplateRealiser(language, telling.tense)


def _grammar(language: Language, telling: Telling) -> Realisation:
    from nlg_pipeline.realisers.grammar import GrammarRealiser  # loads simplenlg

    return GrammarRealiser(language, *telling)


REALISERS: Mapping[str, Callable[[Language, Telling], Realisation]] = {
    "template": _template,
    "grammar": _grammar,
    # These two start from the template's text. The pipeline adds their models.
    "neural": _template,
    "rewrite": _template,
}

"""Decodes the lattices of several records in step with each other."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from nlg_pipeline.authoring.domain import Domain
from nlg_pipeline.neural import Decoding
from nlg_pipeline.neural.decoding import Hypothesis, decode_batch
from nlg_pipeline.neural.models import Model, load_model
from nlg_pipeline.plan.errors import Held, NlgError, Rejected
from nlg_pipeline.realisers.neural.lattice import Lattice
from nlg_pipeline.realisers.writer import Run, Written

DEFAULT_MODEL = "distilbert/distilgpt2"
DEFAULT_MODEL_LANGUAGE = "en"


@dataclass(frozen=True)
class LatticeSearch:
    model: Model
    decoding: Decoding
    any_order: frozenset[str]

    @classmethod
    def load(
        cls, domain: Domain, model: str | os.PathLike[str] | None, decoding: Decoding | None
    ) -> Self:
        lang = domain.lexicon.language.code
        if model is None and lang.partition("-")[0] != DEFAULT_MODEL_LANGUAGE:
            raise NlgError(
                f"the default model, {DEFAULT_MODEL}, knows only English, so it cannot judge "
                f"text in {lang}. Give --model one that can, or use --realiser template."
            )
        loaded = load_model(DEFAULT_MODEL if model is None else model)
        # Only now, so that a missing torch is reported with its remedy.
        from nlg_pipeline.realisers.neural.likelihood import check_model

        check_model(loaded)
        messages = domain.spec.messages.items()
        any_order = frozenset(str(kind) for kind, spec in messages if spec.any_order)
        return cls(loaded, decoding or Decoding(), any_order)

    def __call__(self, runs: Sequence[Run], /) -> list[Written | Held | Rejected]:
        lattices = list(map(self._lattice, runs))
        found = iter(self._decode([one for one in lattices if isinstance(one, Lattice)]))
        return [_written(one, next(found)) if isinstance(one, Lattice) else one for one in lattices]

    def _lattice(self, run: Run) -> Lattice | Held | Rejected:
        try:
            return Lattice(run, self.any_order)
        except (Held, Rejected) as error:
            return error

    def _decode(self, lattices: list[Lattice]) -> list[list[Hypothesis]]:
        from nlg_pipeline.realisers.neural.likelihood import Likelihood
        from nlg_pipeline.realisers.neural.scoring import LatticeScorer, score_together

        likelihood = Likelihood(self.model)
        scorers = [LatticeScorer(lattice, likelihood, self.decoding) for lattice in lattices]
        return decode_batch(
            scorers,
            lambda asked: score_together([(scorers[n], path) for n, path in asked]),
            self.decoding,
            [lattice.seed for lattice in lattices],
        )


def _written(lattice: Lattice, found: list[Hypothesis]) -> Written:
    best, *others = (lattice.write(hypothesis.path) for hypothesis in found)
    return best._replace(alternatives=["".join(one.document.strings()) for one in others])

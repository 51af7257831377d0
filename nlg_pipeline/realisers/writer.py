"""What a realiser with a model needs of the pipeline: several records at once, each many times."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from nlg_pipeline.plan.document import Document
from nlg_pipeline.plan.errors import Held, Rejected
from nlg_pipeline.plan.stages import Scene, Stages

# Changes the stages or the scene for one run.
Steer = Callable[[Stages, Scene], tuple[Stages, Scene]]
# Takes one record through the stages afresh, and gives its document and warnings.
Run = Callable[[Steer], tuple[Document, list[str]]]


class Written(NamedTuple):
    document: Document
    warnings: list[str]
    again: Steer  # gives the same text without the model, which is how spans are found
    alternatives: Sequence[str] = ()  # the texts that came next best


class Writer(Protocol):
    def __call__(self, runs: Sequence[Run], /) -> list[Written | Held | Rejected]: ...

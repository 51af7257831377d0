"""The six stages. Any callable that fits a protocol can replace the built-in one.

A stage keeps nothing between records, and given the same input it gives the same output: spans
are found by running a record through again.
"""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from nlg_pipeline.plan.clauses import Sentence
from nlg_pipeline.plan.document import Document
from nlg_pipeline.plan.facts import Facts
from nlg_pipeline.plan.messages import DocumentPlan, Message, SentencePlan


@dataclass(slots=True)
class Scene:
    """What every stage may consult."""

    facts: Facts
    variant: int  # a stable hash of the record and the seed, to choose among equals


class ContentDetermination(Protocol):
    def __call__(self, scene: Scene, /) -> list[Message]: ...


class TextStructuring(Protocol):
    def __call__(self, messages: list[Message], scene: Scene, /) -> DocumentPlan: ...


class Aggregation(Protocol):
    def __call__(self, plan: DocumentPlan, scene: Scene, /) -> list[SentencePlan]: ...


class Lexicalisation(Protocol):
    def __call__(self, plans: list[SentencePlan], scene: Scene, /) -> list[Sentence]: ...


class ReferringExpressions(Protocol):
    def __call__(self, sentences: list[Sentence], scene: Scene, /) -> list[Sentence]: ...


class Realisation(Protocol):
    def __call__(self, sentences: list[Sentence], scene: Scene, /) -> Document: ...


class Stages(NamedTuple):
    content: ContentDetermination
    structure: TextStructuring
    aggregation: Aggregation
    lexicalisation: Lexicalisation
    reference: ReferringExpressions
    realiser: Realisation

"""Makes the ordinary stages write one route through the lattice.

A route only settles what the stages already treat as equal, so no route can change a fact.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from nlg_pipeline.plan.choices import Chooser, Option
from nlg_pipeline.plan.clauses import Mention, Sentence, mentions_in
from nlg_pipeline.plan.messages import DocumentPlan, Node, SentencePlan
from nlg_pipeline.plan.stages import Scene, Stages


class Turn(NamedTuple):
    """How to say one planned sentence. The default is the template's way."""

    draw: int = 0  # each number is another roll of the dice among wordings and connectives
    reverse: bool = False  # its clauses, if the domain says that their order means nothing
    named: bool = False  # names, where there could be pronouns or descriptions
    framed: bool = False  # the draw leaves its first choice, the main wording, as it was


Route = tuple[Turn, ...]  # sentences past its end take the default


@dataclass(slots=True)
class SteeredScene(Scene):
    route: Route = ()
    # Filled in by aggregation.
    plans: list[SentencePlan] = field(default_factory=list)
    steps: dict[int, int] = field(default_factory=dict)  # by the id of a message, its plan's place

    def turn(self, message: object) -> Turn:
        step = self.steps.get(id(message), len(self.route))
        return self.route[step] if step < len(self.route) else Turn()


class _Dice(Chooser):
    """Makes one choice by `variant`, and the rest of the sentence's by `later`."""

    later = 0

    def pick(self, options: Sequence[Option]) -> int:
        self.variant = self.later
        return super().pick(options)


class Wording(Protocol):
    def word(self, plans: list[SentencePlan], scene: Scene, chooser: Chooser) -> list[Sentence]: ...


@dataclass(frozen=True)
class SteeredLexicaliser:
    """The built-in stage, with the route's draw for each sentence. It can be wrapped as usual."""

    stage: Wording

    def __call__(self, plans: list[SentencePlan], scene: Scene, /) -> list[Sentence]:
        if not isinstance(scene, SteeredScene):
            return self.stage.word(plans, scene, Chooser(scene.variant))
        sentences, chooser = [], _Dice(scene.variant)
        for number, plan in enumerate(plans):
            turn = scene.turn(plan[0].message) if plan else Turn()
            roll = zlib.crc32(f"{scene.variant}|{number}|{turn.draw}".encode()) >> 2
            chooser.later = roll if turn.draw else scene.variant
            chooser.variant = scene.variant if turn.framed else chooser.later
            sentences += self.stage.word([plan], scene, chooser)
        return sentences


@dataclass
class Steering:
    """Wraps whichever stages are in use, so that a user's own are honoured on every route."""

    route: Route
    any_order: frozenset[str]  # kinds of message
    scene: SteeredScene = field(init=False)  # of the latest run

    def __call__(self, stages: Stages, scene: Scene) -> tuple[Stages, Scene]:
        self.scene = steered = SteeredScene(scene.facts, scene.variant, self.route)

        def aggregation(plan: DocumentPlan, scene: Scene, /) -> list[SentencePlan]:
            plans = list(stages.aggregation(plan, scene))
            for step, turn in enumerate(self.route[: len(plans)]):
                if turn.reverse and self.reversible(plans[step]):
                    plans[step] = _reversed(plans[step])
            steered.plans = plans
            steered.steps = {id(n.message): step for step, p in enumerate(plans) for n in p}
            return plans

        def reference(sentences: list[Sentence], scene: Scene, /) -> list[Sentence]:
            for sentence in sentences:
                if sentence.clauses and steered.turn(sentence.clauses[0].message).named:
                    _prefer_names(sentence)
            return stages.reference(sentences, scene)

        return stages._replace(aggregation=aggregation, reference=reference), steered

    def reversible(self, plan: SentencePlan) -> bool:
        kinds = {node.message.kind for node in plan}
        return len(plan) == 2 and len(kinds) == 1 and kinds <= self.any_order


def _reversed(plan: Sequence[Node]) -> SentencePlan:
    """The messages change places, and the relation between them stays where it was."""
    pairs = zip(plan, reversed(plan), strict=True)
    return [Node(other.message, node.paragraph, node.relation) for node, other in pairs]


def _prefer_names(sentence: Sentence) -> None:
    """The reference stage still decides which name is clear. None is said twice in a sentence."""
    seen = set()
    for mention in mentions_in(sentence.clauses):
        if isinstance(mention, Mention):
            if mention.form is None and mention.entity not in seen:
                mention.form = "short"
            seen.add(mention.entity)

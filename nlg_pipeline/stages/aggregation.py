"""Aggregation: merges neighbouring messages, and groups them into sentences. None is dropped."""

from dataclasses import dataclass

from nlg_pipeline.authoring.domain import Domain
from nlg_pipeline.authoring.rules import Collect
from nlg_pipeline.plan.facts import Facts
from nlg_pipeline.plan.messages import Collected, DocumentPlan, Message, Node, SentencePlan
from nlg_pipeline.plan.stages import Scene

WORDS_PER_ITEM = 2.5  # what each further item adds to a collected role


@dataclass
class Aggregator:
    domain: Domain

    def __post_init__(self) -> None:
        spec = self.domain.spec.aggregate
        self.max_words, self.max_items = spec.max_words, spec.max_items
        self.subordinate = frozenset(map(str, spec.subordinate))
        # The earlier a relation is listed, the stronger its claim on a clause that two could take.
        self.strength: dict[str | None, int] = {
            str(relation): len(spec.coordinate) - rank
            for rank, relation in enumerate(spec.coordinate)
        }

    def __call__(self, plan: DocumentPlan, scene: Scene, /) -> list[SentencePlan]:
        nodes, sizes = self.collect(plan, scene.facts)
        sentences: list[SentencePlan] = []
        sentence: SentencePlan = []
        words, coordinated = 0.0, False
        for position, node in enumerate(nodes):
            relation = node.relation
            words += sizes[position]
            if relation and words <= self.max_words and sentence:
                if relation in self.subordinate and sentence[-1].relation != relation:
                    sentence.append(node)
                    continue
                if not coordinated and self.claims(nodes, position):
                    coordinated = True
                    sentence.append(node)
                    continue
            sentence = [node]
            sentences.append(sentence)
            words, coordinated = sizes[position], False
        return sentences

    def claims(self, nodes: DocumentPlan, position: int) -> bool:
        """Whether this clause belongs with the one before it more than with the one after."""
        strength = self.strength.get(nodes[position].relation, 0)
        following = nodes[position + 1].relation if position + 1 < len(nodes) else None
        return strength > 0 and strength >= self.strength.get(following, 0)

    def collect(self, plan: DocumentPlan, facts: Facts) -> tuple[DocumentPlan, list[float]]:
        """Runs of messages that differ only in collected roles become one message each."""
        collects, usual = self.domain.rules.collects, self.domain.lexicon.sizes
        nodes: DocumentPlan = []
        sizes = []
        start, count = 0, len(plan)
        while start < count:
            node, end = plan[start], start + 1
            kind = node.message.kind
            size = usual[kind]
            if end < count and plan[end].message.kind == kind:
                for rule in collects.get(kind, ()):
                    run = self.run(plan, start, rule, facts)
                    if len(run) > 1:
                        node, end = (
                            Node(_merged(run, rule), node.paragraph, node.relation),
                            start + len(run),
                        )
                        size += WORDS_PER_ITEM * (len(run) - 1)
                        break
            nodes.append(node)
            sizes.append(size)
            start = end
        return nodes, sizes

    def run(self, plan: DocumentPlan, start: int, rule: Collect, facts: Facts) -> list[Message]:
        first = plan[start]
        run: list[Message] = []
        for node in plan[start : start + self.max_items]:
            message = node.message
            if message.kind != first.message.kind or node.paragraph is not first.paragraph:
                break
            if not rule.applies(facts, message.roles) or (run and not _merges(run, message, rule)):
                break
            run.append(message)
        return run


def _merges(run: list[Message], message: Message, rule: Collect) -> bool:
    roles = message.roles
    if any(roles[role] != run[0].roles[role] for role in rule.same):
        return False
    # A value that came twice would be read as one, or would put paired lists out of step.
    return not any(roles[role] == other.roles[role] for role in rule.roles for other in run)


def _merged(run: list[Message], rule: Collect) -> Message:
    first = run[0]
    collected = {role: Collected([message.roles[role] for message in run]) for role in rule.roles}
    return Message(first.kind, first.roles | collected, first.importance, first.order)

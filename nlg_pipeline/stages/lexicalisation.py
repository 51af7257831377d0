"""Lexicalisation: a wording for each message, and a connective for each relation."""

from dataclasses import dataclass

from nlg_pipeline.authoring.domain import Domain
from nlg_pipeline.authoring.lexicon import Connectives, Links
from nlg_pipeline.plan.choices import Chooser
from nlg_pipeline.plan.clauses import Clause, Mention, Phrase, Sentence, Word
from nlg_pipeline.plan.messages import SentencePlan
from nlg_pipeline.plan.stages import Scene


@dataclass
class Lexicaliser:
    domain: Domain

    def __call__(self, plans: list[SentencePlan], scene: Scene, /) -> list[Sentence]:
        return self.word(plans, scene, Chooser(scene.variant))

    def word(self, plans: list[SentencePlan], scene: Scene, chooser: Chooser) -> list[Sentence]:
        """`chooser` makes every choice among synonyms."""
        say, connect = self.domain.lexicon.say, self.domain.lexicon.connectives
        facts = scene.facts
        sentences = []
        for plan in plans:
            chooser.next_sentence()
            sentence = None
            for node in plan:
                message = node.message
                chooser.opening = sentence is None
                wording, pieces = say[message.kind](facts, chooser, message.roles)
                clause = Clause(message, wording, pieces)
                connectives = connect.get(node.relation) if node.relation else None
                if connectives:
                    if sentence and _attach(clause, sentence, connectives, chooser):
                        continue
                    if connectives.open:
                        _link(clause, connectives.open, chooser)
                # Also reached when the language has no way to join these two: no fact is lost.
                sentence = Sentence(node.paragraph, [clause])
                sentences.append(sentence)
        return sentences


def _attach(clause: Clause, sentence: Sentence, connectives: Connectives, chooser: Chooser) -> bool:
    host = sentence.clauses[-1]
    subject = clause.pieces[0] if clause.pieces else None
    if type(subject) is Mention and subject.function == "subject":
        if connectives.relative is not None and _embed(clause, subject, host, connectives.relative):
            return True
        shared = _last_subject(host)
        if connectives.shared and type(shared) is Mention and shared.entity is subject.entity:
            _drop_subject(clause, shared)
            _link(clause, connectives.shared, chooser)
            sentence.clauses.append(clause)
            return True
    if connectives.join:
        _link(clause, connectives.join, chooser)
        sentence.clauses.append(clause)
    return connectives.join is not None


def _link(clause: Clause, links: Links, chooser: Chooser) -> None:
    clause.connective, clause.form = links.options[chooser.pick(links.synonyms)]


def _last_subject(clause: Clause) -> Mention | Phrase | None:
    for piece in reversed(clause.pieces):
        if (type(piece) is Mention or type(piece) is Phrase) and piece.function == "subject":
            return piece
    return clause.shares


def _drop_subject(clause: Clause, shared: Mention) -> None:
    clause.shares = shared
    pieces = clause.pieces
    del pieces[0]
    if pieces and type(pieces[0]) is Word and pieces[0].startswith(" "):
        pieces[0] = Word(pieces[0][1:])


def _embed(clause: Clause, subject: Mention, host: Clause, pronoun: Word) -> bool:
    """Makes `clause` a relative clause after its subject's mention in `host`, if there is one."""
    for position, piece in enumerate(host.pieces):
        if (
            type(piece) is Mention
            and piece.entity is subject.entity
            and piece.function != "possessive"
        ):
            _drop_subject(clause, piece)
            clause.connective = pronoun
            piece.form = piece.form or "short"  # "they, who ..." is no English
            host.pieces.insert(position + 1, Phrase("aside", [clause]))
            return True
    return False

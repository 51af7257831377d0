"""Referring expressions: the words for each mention, given what the reader has seen."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from nlg_pipeline.authoring.domain import Domain
from nlg_pipeline.authoring.lexicon import Lexicon, Referring, Trait
from nlg_pipeline.authoring.schema import NameSpec
from nlg_pipeline.plan.choices import Chooser
from nlg_pipeline.plan.clauses import Clause, Mention, Phrase, Piece, Sentence, Word
from nlg_pipeline.plan.facts import Entity, Facts
from nlg_pipeline.plan.features import Function, Gender
from nlg_pipeline.plan.stages import Scene
from nlg_pipeline.plan.tracing import TRACING, derive

_NO_ENTRY = NameSpec.model_construct()


class Naming(NamedTuple):
    """What an entity can be called in one language."""

    name: str
    short: str | None
    article: tuple[Word, ...]
    plural: bool
    pronouns: dict[Function | None, Word]  # empty when any would assume a gender
    agreement: object  # entities that share it could be taken for each other
    again: tuple[str, ...]
    referring: Referring


@dataclass
class Referrer:
    domain: Domain

    def __call__(self, sentences: list[Sentence], scene: Scene, /) -> list[Sentence]:
        discourse = _Discourse(scene, self.namings(scene.facts))
        paragraph = None
        for sentence in sentences:
            if sentence.paragraph is not paragraph:
                discourse.next_paragraph(sentence.paragraph.headline)
                paragraph = sentence.paragraph
            discourse.next_sentence()
            for clause in sentence.clauses:
                discourse.resolve(clause.pieces)
        return sentences

    def namings(self, facts: Facts) -> dict[Entity, Naming]:
        lexicon = self.domain.lexicon
        name: Any = _naming.__wrapped__ if TRACING.get() else _naming
        return {
            e: name(lexicon, e.kind, e.name, e.short, e.gender, e.plural)
            for e in facts.cast.values()
        }


@functools.lru_cache(8192)
def _naming(
    lexicon: Lexicon,
    kind: str,
    given: str,
    short: str | None,
    gender: Gender | None,
    plural: bool | None,
) -> Naming:
    language = lexicon.language
    referring = lexicon.referring.get(kind) or lexicon.referring[""]
    spec, entry = referring.spec, referring.names.get(given, _NO_ENTRY)
    name = entry.name or (spec.countries and language.country(given)) or given
    # A short name that came with the data does not shorten a name from the table.
    short = entry.short or (short if name == given else None)
    plural = next(
        p
        for p in (entry.plural, plural, spec.collective and language.collective_plural)
        if p is not None
    )
    gender = entry.gender or gender or spec.gender or ("neuter" if spec.collective else None)
    pronouns: dict[Function | None, Word] = {}
    functions: tuple[Function, ...] = ("subject", "object", "possessive")
    for function in functions:
        if pronoun := language.pronoun(gender, plural, function):
            pronouns[function] = Word(pronoun)
    article = (Word(entry.article + language.space),) if entry.article else ()
    name, short = derive(name, given), derive(short, given)
    agreement = "plural" if plural else gender
    return Naming(name, short, article, plural, pronouns, agreement, tuple(spec.again), referring)


class _Discourse:
    """What the reader has been told so far."""

    __slots__ = (
        *("current", "facts", "headline", "last", "names", "namings", "previous"),
        *("sentence", "subject", "topic", "variant"),
    )

    def __init__(self, scene: Scene, namings: dict[Entity, Naming]) -> None:
        self.facts, self.variant, self.namings = scene.facts, scene.variant, namings
        self.names = [naming.name for naming in namings.values()]
        self.headline = False
        self.last: dict[Entity, tuple[int, str | None]] = {}  # its latest sentence and form
        self.sentence = 0
        self.previous: list[tuple[Entity | None, object]] = []  # mentions, with their agreement
        self.current: list[tuple[Entity | None, object]] = []
        self.subject: Entity | None = None  # the latest
        self.topic: Entity | None = None  # the latest when this sentence began

    def next_paragraph(self, headline: bool) -> None:
        if self.headline:  # the text must read whole without it
            self.last = {}
        self.headline, self.subject, self.current = headline, None, []

    def next_sentence(self) -> None:
        self.sentence += 1
        self.previous, self.current = self.current, []
        self.topic, self.subject = self.subject, None

    def resolve(self, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            kind = type(piece)
            if kind is Word:
                continue
            if kind is Mention:
                self.refer(piece)  # type: ignore[arg-type]
            elif isinstance(piece, Phrase):
                self.resolve(piece.pieces)
                if piece.function == "subject":
                    self.subject = None
                    self.current.append((None, "plural" if piece.plural else "neuter"))
            elif kind is Clause:
                self.resolve(piece.pieces)  # type: ignore[union-attr]

    def refer(self, mention: Mention) -> None:
        entity = mention.entity
        naming = self.namings[entity]
        last = self.last.get(entity)
        mention.plural = naming.plural
        if mention.form == "pronoun" and naming.pronouns:
            mention.words = (naming.pronouns[mention.function],)
        elif self.headline and mention.form != "name" and self.short_is_clear(naming):
            mention.form, mention.words = "short", (naming.short,)  # type: ignore[assignment]
        elif last is None or mention.form == "name" or not self.again(mention, naming, last):
            mention.form = "name"
            mention.words = (naming.name,) if self.headline else (*naming.article, naming.name)
            if self.names.count(naming.name) > 1:
                mention.words += self.distinguish(entity, naming)
        self.last[entity] = self.sentence, mention.form
        self.current.append((entity, naming.agreement))
        if mention.function == "subject":
            self.subject = entity

    def again(self, mention: Mention, naming: Naming, last: tuple[int, str | None]) -> bool:
        """Gives a later mention the first of the domain's forms that cannot be misread."""
        for form in naming.again:
            if form == "short":
                if self.short_is_clear(naming):
                    mention.form, mention.words = "short", (*naming.article, naming.short)  # type: ignore[assignment]
                    return True
            elif mention.form:
                continue
            elif form == "pronoun":
                if last[1] != "pronoun" and self.pronoun_is_clear(mention, naming):
                    mention.form, mention.words = "pronoun", (naming.pronouns[mention.function],)
                    return True
            # A description only relieves a name that the reader has just seen.
            elif last[1] != "description" and self.sentence - last[0] <= 1:
                if words := self.describe(mention.entity, naming):
                    mention.form, mention.words = "description", words
                    return True
        return False

    def short_is_clear(self, naming: Naming) -> bool:
        short = naming.short
        if not short:
            return False
        alike = 0
        for other in self.namings.values():
            if short in other.name or short == other.short:
                alike += 1
        return alike == 1

    def pronoun_is_clear(self, mention: Mention, naming: Naming) -> bool:
        """It must continue the subject, with nothing else near that it could stand for."""
        entity, function = mention.entity, mention.function
        if function == "subject" and entity is (self.subject or self.topic):
            near = self.current if self.subject else self.previous + self.current
        elif function == "possessive" and entity is self.subject:
            near = self.current
        else:
            return False
        if not naming.pronouns:
            return False
        for other, agreement in near:
            # Someone of unknown gender could be "he" or "she".
            rival = agreement == naming.agreement or (agreement is None and not naming.plural)
            if rival and other is not entity:
                return False
        return True

    def describe(self, entity: Entity, naming: Naming) -> tuple[str, ...]:
        """The first description that is true of this entity and of no other of its kind."""
        facts = self.facts
        for trait in naming.referring.descriptions:
            if trait.of(facts, entity):
                for other in self.namings:
                    if other.kind == entity.kind and other is not entity and trait.of(facts, other):
                        break
                else:
                    return self.words(trait, entity)
        return ()

    def distinguish(self, entity: Entity, naming: Naming) -> tuple[str, ...]:
        """Dale and Reiter's incremental algorithm: add each trait that rules out a namesake."""
        distractors = [
            other
            for other, its in self.namings.items()
            if other is not entity and other.kind == entity.kind and its.name == naming.name
        ]
        words: tuple[str, ...] = ()
        for trait in naming.referring.distinguishing:
            value = trait.of(self.facts, entity)
            remaining = [other for other in distractors if trait.of(self.facts, other) == value]
            if value is not None and len(remaining) < len(distractors):
                words += self.words(trait, entity)
                distractors = remaining
        return words

    def words(self, trait: Trait, entity: Entity) -> tuple[str, ...]:
        words: list[str] = []
        for piece in trait.words(self.facts, Chooser(self.variant), entity):
            if isinstance(piece, Mention):
                naming = self.namings[piece.entity]
                words += (*naming.article, naming.name)
            elif isinstance(piece, str):
                words.append(piece)
            else:
                raise ValueError("a description takes only words, values and names")
        return tuple(words)

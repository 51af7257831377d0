"""The values of the clause API. They are immutable, so one can be realised any number of times."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import Literal, TypeAlias

from nlg_pipeline.plan.features import Aspect, Tense

Modal = Literal["can", "could", "may", "might", "must", "should", "would"]
Question = Literal["yes/no", "how", "when", "where", "why"]
ClauseForm = Literal["finite", "infinitive", "gerund", "imperative"]


class Pronoun(Enum):
    """Each with its forms as subject, object and owner."""

    I = "I me my"  # noqa: E741
    YOU = "you you your"
    HE = "he him his"
    SHE = "she her her"
    IT = "it it its"
    WE = "we us our"
    THEY = "they them their"
    THERE = "there there there"  # "there were two goals"


class Wh(Enum):
    """A subject or object that is asked about, or that a relative clause takes from its noun."""

    WHO = "who"
    WHAT = "what"
    WHICH = "which"
    THAT = "that"


@dataclass(frozen=True)
class Name:
    """Data, like a plain string, but with a number and modifiers."""

    text: str
    _: KW_ONLY
    plural: bool = False
    after: Sequence["Part"] = ()  # restrictive: no commas
    asides: Sequence["Part"] = ()


@dataclass(frozen=True)
class Noun:
    """A common noun, given in the singular."""

    head: str
    determiner: str | None = None  # "a" becomes "an" by sound
    _: KW_ONLY
    adjectives: Sequence[str] = ()
    count: int | None = None
    plural: bool = False
    owner: "Part | None" = None
    after: Sequence["Part"] = ()
    asides: Sequence["Part"] = ()


@dataclass(frozen=True)
class Preposition:
    """Also a conjunction before a clause: `Preposition("because", clause)`."""

    word: str
    object: "Part"


@dataclass(frozen=True, init=False)
class Coordination:
    items: tuple["Part", ...]

    def __init__(self, *items: "Part") -> None:
        object.__setattr__(self, "items", items)


class And(Coordination):
    """Phrases or clauses. Neighbouring clauses say what they have in common once."""


class Or(Coordination):
    """As `And`. A verb agrees with the last item."""


@dataclass(frozen=True)
class Clause:
    """Subject and object are those of the active voice, even when `passive` is set."""

    subject: "Part | None"
    verb: str
    object: "Part | None" = None
    complement: "Part | None" = None  # "the lead" in "gave Ashby the lead"
    _: KW_ONLY
    modifiers: Sequence["Part"] = ()
    front: "Part | None" = None  # set off by a comma
    adverb: str | None = None
    tense: Tense | None = None  # None takes the grammar's
    aspect: Aspect = "simple"
    passive: bool = False
    negated: bool = False
    modal: Modal | None = None
    question: Question | None = None
    form: ClauseForm = "finite"

    @property
    def surface(self) -> tuple["Part | None", "Part | None"]:
        """What stands before the verb, then the other of subject and object."""
        return (self.object, self.subject) if self.passive else (self.subject, self.object)

    @property
    def asks(self) -> bool:
        return self.question is not None or any(map(is_wh, self.surface))


Part: TypeAlias = str | Name | Noun | Pronoun | Wh | Preposition | Coordination | Clause


def is_wh(part: Part | None) -> bool:
    """True of "who" and of "whose goal"."""
    return isinstance(part, Wh) or (isinstance(part, Noun) and is_wh(part.owner))


def several(parts: Sequence[Part] | Part) -> Sequence[Part]:
    """One modifier given without its list is not read letter by letter."""
    return parts if isinstance(parts, Sequence) and not isinstance(parts, str) else (parts,)

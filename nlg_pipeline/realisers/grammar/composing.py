"""The clause API's values as the pieces of a plan."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from nlg_pipeline.plan.clauses import Figure, Mark, Phrase, Piece, Word
from nlg_pipeline.plan.errors import NlgError
from nlg_pipeline.plan.features import Aspect, Function, Inflection, Tense
from nlg_pipeline.realisers.grammar.phrases import (
    And,
    Clause,
    ClauseForm,
    Coordination,
    Modal,
    Name,
    Noun,
    Or,
    Part,
    Preposition,
    Pronoun,
    Question,
    Wh,
    is_wh,
    several,
)
from nlg_pipeline.realisers.grammar.shapes import Mood, Person, Slot
from nlg_pipeline.realisers.grammar.sharing import Said, in_common, merged
from nlg_pipeline.realisers.grammar.syntax import Skeleton, Syntax, fill, spaced

_CHOICES = {
    "tense": (None, *get_args(Tense)),
    "aspect": get_args(Aspect),
    "modal": (None, *get_args(Modal)),
    "question": (None, *get_args(Question)),
    "form": get_args(ClauseForm),
}
_PERSONS: dict[object, Person] = {Pronoun.I: 1, Pronoun.WE: 1, Pronoun.YOU: 2}
_DEMONSTRATIVES = {"this": "these", "that": "those"}


class Agreement(NamedTuple):
    plural: bool = False
    person: Person = 3


class Composer:
    def __init__(self, syntax: Syntax, tense: Tense) -> None:
        self.syntax, self.language, self.tense = syntax, syntax.language, tense

    def whole(self, part: Part) -> list[Piece]:
        if isinstance(part, Clause):
            return self.clause(part, main=True)
        if isinstance(part, Coordination):
            return self.coordination(part, "subject", main=True)
        return self.part(part, "subject")

    def part(self, part: Part | None, function: Function = "object") -> list[Piece]:
        match part:
            case None | "":
                return []
            case str():
                return [part]
            case Pronoun():
                return [Word(part.value.split()[get_args(Function).index(function)])]
            case Wh():
                return [Word(part.value)]
            case Name():
                return self.modified([part.text], part)
            case Noun():
                return self.modified(self.noun(part), part)
            case Preposition():
                return spaced([[Word(part.word)], self.part(part.object)])
            case Coordination():
                return self.coordination(part, function)
            case Clause():
                return self.clause(part)
        raise NlgError(
            f"{part!r} cannot be part of a sentence. Give a string, or a value from "
            "nlg_pipeline.grammar; put several in And(...)."
        )

    def noun(self, noun: Noun) -> list[Piece]:
        plural = agreement(noun).plural
        words = [Word(word) for word in several(noun.adjectives)]
        words.append(Word(self.language.plural(noun.head) if plural else noun.head))
        if noun.count is not None:
            words.insert(0, Figure(self.language.figure(noun.count)))
        rest = spaced([word] for word in words)
        determiner = noun.determiner or ""
        if noun.owner is not None:
            return spaced([self.owner(noun.owner), rest])
        if determiner in ("a", "an"):
            return rest if plural or noun.count is not None else [Mark.ARTICLE, *rest]
        if plural:
            determiner = _DEMONSTRATIVES.get(determiner, determiner)
        return spaced([[Word(determiner)] if determiner else [], rest])

    def owner(self, owner: Part) -> list[Piece]:
        if isinstance(owner, Pronoun):
            return self.part(owner, "possessive")
        if isinstance(owner, Wh):
            return [Word("whose")]
        if not isinstance(owner, Coordination):
            return [Phrase("possessive", self.part(owner), agreement(owner).plural)]
        # One mark serves names that own a thing together, but not "her and Brell's".
        *others, last = _items(owner)
        joint = isinstance(owner, And) and not any(type(i) is Pronoun for i in owner.items)
        marked = map(self.part if joint else self.owner, others)
        return self.listed([*marked, self.owner(last)], owner)

    def modified(self, head: list[Piece], part: Name | Noun) -> list[Piece]:
        pieces = spaced([head, *(self.modifier(item, part) for item in several(part.after))])
        asides = (self.modifier(aside, part) for aside in several(part.asides))
        return pieces + [Phrase("aside", aside) for aside in asides if aside]

    def modifier(self, modifier: Part, host: Part) -> list[Piece]:
        if isinstance(modifier, Clause):
            return self.clause(modifier, host)
        if isinstance(modifier, Coordination):
            return self.coordination(modifier, "object", host)
        return self.part(modifier)

    def coordination(
        self, whole: Coordination, function: Function, host: Part | None = None, main: bool = False
    ) -> list[Piece]:
        items = merged(_items(whole)) if isinstance(whole, And) else _items(whole)
        said = []
        for before, item in zip((None, *items), items, strict=False):
            if isinstance(item, Clause):
                said.append(self.clause(item, host, main, in_common(before, item)))
            else:
                said.append(self.part(item, function))
        return self.listed(said, whole)

    def listed(self, items: Sequence[list[Piece]], whole: Coordination) -> list[Piece]:
        pieces = list(items[0])
        for separator, item in zip(self.language.separators(len(items)), items[1:], strict=True):
            word = separator.replace("and", "or") if isinstance(whole, Or) else separator
            pieces += [Word(word), *item]
        return pieces

    def clause(
        self, clause: Clause, host: Part | None = None, main: bool = False, said: Said = None
    ) -> list[Piece]:
        """`host` is a relative clause's noun. Only a `main` clause inverts to ask a question."""
        _check(clause)
        slots = (Slot.SUBJECT, Slot.OBJECT)
        first, second = reversed(slots) if clause.passive else slots
        subject, other = clause.surface
        parts: dict[Slot, Sequence[Piece]] = {
            first: self.part(subject, "subject"),
            second: self.part(other),
            Slot.COMPLEMENT: self.part(clause.complement),
            Slot.ADVERB: [Word(clause.adverb)] if clause.adverb else [],
        }
        opening: Sequence[Piece] = ()
        if is_wh(other):
            opening, parts[second] = parts[second], ()
        elif clause.question == "yes/no":
            opening = () if main else (Word("whether"),)
        elif clause.question:
            opening = (Word(clause.question),)
        mood: Mood = "question" if main and clause.asks and not is_wh(subject) else "statement"
        skeleton = self.skeleton(clause, host if host and type(subject) is Wh else subject, mood)
        if is_wh(other):  # "by" stays behind: "Who were Ashby beaten by?"
            skeleton = tuple(Word("by") if part is Slot.BY else part for part in skeleton)
        if said and not opening:
            skeleton = _without(skeleton, first, said == "auxiliaries")
        modifiers = map(self.part, several(clause.modifiers))
        pieces = spaced([opening, fill(skeleton, parts), *modifiers])
        front = self.part(clause.front)
        return [*front, Mark.COMMA, *pieces] if front else pieces

    def skeleton(self, clause: Clause, subject: Part | None, mood: Mood) -> Skeleton:
        # "There were two goals."
        plural, person = agreement(clause.object if subject is Pronoun.THERE else subject)
        inflection = Inflection(
            clause.tense or ("present" if clause.modal else self.tense),
            plural,
            clause.aspect,
            "finite" if clause.form == "imperative" else clause.form,
            clause.passive,
            clause.negated,
            clause.modal,
        )
        mood = "command" if clause.form == "imperative" else mood
        return self.syntax.skeleton(clause.verb, inflection, person, mood)


def agreement(part: Part | None) -> Agreement:
    match part:
        case "I" | "you" | "we" | "they":  # printed as given, but never "they was"
            return agreement(Pronoun[str(part).upper()])
        case Pronoun():
            return Agreement(part in (Pronoun.WE, Pronoun.THEY), _PERSONS.get(part, 3))
        case Noun(count=count) if count is not None:
            return Agreement(abs(count) != 1)
        case Noun() | Name():
            return Agreement(part.plural)
        case And() if len(part.items) > 1:
            return Agreement(plural=True)
        case Coordination():
            return agreement(_items(part)[-1])
    return Agreement()


def asks(part: Part) -> bool:
    """Whether a sentence made of this ends in a question mark."""
    if isinstance(part, Coordination):
        return asks(_items(part)[-1])
    return isinstance(part, Clause) and part.asks


def _without(skeleton: Skeleton, subject: Slot, auxiliaries: bool) -> Skeleton:
    verb = skeleton[skeleton.index(Slot.ADVERB) :]
    if auxiliaries and any(isinstance(part, Word) for part in verb):  # "is" alone must stay
        return verb
    return tuple(part for part in skeleton if part is not subject)


def _items(whole: Coordination) -> Sequence[Part]:
    if not whole.items:
        raise NlgError(f"{type(whole).__name__}() is empty. Give it at least one item.")
    return whole.items


def _check(clause: Clause) -> None:
    if not isinstance(clause.verb, str) or not clause.verb.strip():
        raise NlgError(f"a clause's verb is {clause.verb!r}. Give its base form, such as 'score'.")
    where = f"the clause with the verb '{clause.verb}'"
    for name, valid in _CHOICES.items():
        if getattr(clause, name) not in valid:
            listed = ", ".join(filter(None, valid))
            raise NlgError(f"{where}: {name} is {getattr(clause, name)!r}. Choose from {listed}.")
    subject = clause.surface[0]
    if clause.passive and clause.verb.split()[0] == "be":
        raise NlgError(f"{where} has no passive. Leave `passive` out.")
    if clause.form == "finite" and subject in (None, ""):
        missing = "object, which the passive puts first" if clause.passive else "subject"
        raise NlgError(f"{where} has no {missing}. Give one, or set `form`.")
    if clause.form != "finite" and (subject or clause.question or clause.modal):
        raise NlgError(
            f"{where} is {clause.form}, so it has no place for a subject, a modal or a question. "
            "Leave them out, or leave `form` out."
        )
    if clause.question and any(map(is_wh, clause.surface)):
        raise NlgError(f"{where} already asks who or what. Leave `question` out.")

"""The order of a clause's parts and its auxiliaries, from simplenlg, once for each shape.

This is the only module that calls simplenlg. A shape holds no word of the clause, so neither data
nor the author's verbs can reach a lexicon that would misread them.
"""

import functools
from enum import Enum
from typing import Any, Literal, NamedTuple

import simplenlg
from simplenlg import Feature, LexicalCategory, LexicalFeature

from nlg_pipeline.plan.features import Inflection

MAX_SHAPES = 2048

Person = Literal[1, 2, 3]
Mood = Literal["statement", "question", "command"]


class Slot(Enum):
    """A placeholder. SUBJECT and OBJECT are those of the active clause."""

    SUBJECT = "SUBJECT"
    OBJECT = "OBJECT"
    COMPLEMENT = "COMPLEMENT"
    ADVERB = "ADVERB"
    MODAL = "MODAL"
    BY = "by"
    PARTICLE = "PARTICLE"  # what follows "be" in a lemma such as "be due"
    BASE = "BASE"
    THIRD = "THIRD"
    PAST = "PAST"
    PARTICIPLE = "PARTICIPLE"
    GERUND = "GERUND"


class Shape(NamedTuple):
    inflection: Inflection  # its modal is Slot.MODAL's value, if it has one
    copula: bool = False
    person: Person = 3  # of whatever the verb agrees with
    mood: Mood = "statement"


Layout = tuple[Slot | str, ...]  # the strings are auxiliaries, "not" and "to"

_SLOTS = {slot.value: slot for slot in Slot}
_FEATURES = (
    LexicalFeature.PRESENT3S,
    LexicalFeature.PAST,
    LexicalFeature.PAST_PARTICIPLE,
    LexicalFeature.PRESENT_PARTICIPLE,
)
_FORMS = {
    "BASE": ("THIRD", "PAST", "PARTICIPLE", "GERUND"),
    "have": ("has", "had", "had", "having"),
    "do": ("does", "did", "done", "doing"),
    "be": (None, None, "been", "being"),  # simplenlg has rules for the rest
}


class _Placeholders(simplenlg.Lexicon):  # type: ignore[misc]
    """Stands in for simplenlg's own lexicon, which takes 0.1 s to load."""

    def getWords(self, base: str, category: Any = None) -> list[Any]:
        if base not in _FORMS:
            return []
        word = simplenlg.WordElement(base, LexicalCategory.VERB)
        for feature, form in zip(_FEATURES, _FORMS[base], strict=True):
            word.setFeature(feature, form)
        return [word]

    def getWordsByID(self, identifier: str) -> list[Any]:
        return []

    def getWordsFromVariant(self, variant: str, category: Any = None) -> list[Any]:
        return []


@functools.lru_cache(MAX_SHAPES)
def lay_out(shape: Shape) -> Layout:
    inflection = shape.inflection
    if shape.mood == "question":
        return _inverted(shape)
    if shape.mood == "command":
        infinitive = Inflection(form="infinitive", passive=inflection.passive)
        _, *bare = lay_out(Shape(infinitive, shape.copula))
        return ("do", "not", *bare) if inflection.negated else tuple(bare)
    if inflection.form == "finite":
        return _realise(shape)
    # simplenlg negates these as it does finite verbs: "to do not win".
    plain = _realise(shape._replace(inflection=inflection._replace(negated=False)))
    subject = Slot.OBJECT if inflection.passive else Slot.SUBJECT
    return ("not",) * inflection.negated + tuple(part for part in plain if part is not subject)


def _inverted(shape: Shape) -> Layout:
    """A denial has the auxiliary that a question needs.

    simplenlg's own questions go wrong in the perfect and the passive: "does Ashby has won".
    """
    denial = shape._replace(inflection=shape.inflection._replace(negated=True), mood="statement")
    subject, auxiliary, *rest = lay_out(denial)
    if not shape.inflection.negated:
        rest.remove("not")
    return auxiliary, subject, *rest


def _realise(shape: Shape) -> Layout:
    """Realising changes simplenlg's objects, so each call makes its own: threads share none."""
    lexicon = _Placeholders()
    factory = simplenlg.NLGFactory(lexicon)
    inflection = shape.inflection
    clause = factory.createClause()
    clause.setVerb("be" if shape.copula else Slot.BASE.value)
    subject, object_ = _noun_phrase(factory, Slot.SUBJECT), _noun_phrase(factory, Slot.OBJECT)
    agreeing = object_ if inflection.passive else subject
    # "You" takes the plural's forms, and simplenlg says "you was".
    agreeing.setPlural(inflection.plural or shape.person == 2)
    first = shape.person == 1
    agreeing.setFeature(Feature.PERSON, simplenlg.Person.FIRST if first else simplenlg.Person.THIRD)
    clause.setSubject(subject)
    if shape.copula:
        # The adverb follows "is", but comes before "be" and "been".
        simple = (inflection.form, inflection.aspect, inflection.modal) == (
            "finite",
            "simple",
            None,
        )
        alone = simple and inflection.tense != "future"
        place = clause.addPostModifier if alone else clause.addPreModifier
        place(factory.createStringElement(Slot.ADVERB.value))
        after = [Slot.PARTICLE, Slot.OBJECT, Slot.COMPLEMENT]
    else:
        clause.addPreModifier(factory.createStringElement(Slot.ADVERB.value))
        clause.setObject(object_)
        after = [Slot.COMPLEMENT]
    for slot in after:
        clause.addPostModifier(factory.createStringElement(slot.value))
    for feature, value in _features(inflection).items():
        clause.setFeature(feature, value)
    text = simplenlg.Realiser(lexicon).realise(clause).getRealisation()
    return tuple(_SLOTS.get(word, word) for word in text.split())


def _noun_phrase(factory: Any, slot: Slot) -> Any:
    noun = simplenlg.WordElement(slot.value, LexicalCategory.NOUN)
    noun.setFeature(LexicalFeature.PLURAL, slot.value)
    return factory.createNounPhrase(noun)


def _features(inflection: Inflection) -> dict[str, object]:
    features: dict[str, object] = {
        Feature.PERFECT: inflection.aspect == "perfect",
        Feature.PROGRESSIVE: inflection.aspect == "progressive" and inflection.form != "gerund",
        Feature.PASSIVE: inflection.passive,
        Feature.NEGATED: inflection.negated,
        Feature.SUPPRESS_GENITIVE_IN_GERUND: True,
    }
    if inflection.form == "gerund":
        return {**features, Feature.FORM: simplenlg.Form.GERUND}
    if inflection.form == "infinitive":  # as a modal, since its own gives "to be beat"
        return {**features, Feature.MODAL: "to"}
    features[Feature.TENSE] = simplenlg.Tense[inflection.tense.upper()]
    if inflection.modal:
        features[Feature.MODAL] = inflection.modal
    return features

"""Grammatical features, shared by the plan and the languages."""

from typing import Literal, NamedTuple

Tense = Literal["past", "present", "future"]
Aspect = Literal["simple", "perfect", "progressive"]
Form = Literal["finite", "infinitive", "gerund"]
Gender = Literal["masculine", "feminine", "neuter"]
Function = Literal["subject", "object", "possessive"]


class Inflection(NamedTuple):
    """What decides the words of a third-person verb group."""

    tense: Tense = "past"
    plural: bool = False
    aspect: Aspect = "simple"
    form: Form = "finite"
    passive: bool = False
    negated: bool = False
    modal: str | None = None

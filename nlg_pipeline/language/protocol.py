"""What the engine asks of a language, and the house style that tunes it."""

import datetime
from decimal import Decimal
from typing import Literal, NamedTuple, Protocol

from nlg_pipeline.plan.features import Function, Gender, Inflection

Number = int | float | Decimal


class Style(NamedTuple):
    """House style. `None` leaves the choice to the locale."""

    words_below: int = 10
    serial_comma: bool | None = None
    collective: Literal["singular", "plural"] | None = None  # "Arsenal is" or "Arsenal are"


class Language(Protocol):
    """Word forms, figures and punctuation. Immutable, picklable and safe across threads."""

    code: str
    style: Style
    space: str  # between words, and between sentences
    collective_plural: bool  # whether a team or a company takes a plural verb

    def conjugate(self, lemma: str, inflection: Inflection) -> str:
        """The whole verb group: "routed", "were not beaten", "to reach"."""

    def past(self, lemma: str) -> str: ...

    def participle(self, lemma: str) -> str: ...

    def plural(self, noun: str) -> str: ...

    def article(self, following: str) -> str:
        """The indefinite article for the text that follows it, or "" if there is none."""

    def possessive_mark(self, owner: str, plural: bool = False) -> str:
        """What follows an owner's name: "'s", "'" or "的"."""

    def pronoun(self, gender: Gender | None, plural: bool, function: Function) -> str | None:
        """`None` when choosing one would assume a gender."""

    def quantity(self, number: Number, noun: str) -> tuple[str, str]:
        """A counted noun as its figure and the rest: ("two", " penalties"), ("两", "个点球")."""

    def figure(self, number: Number) -> str:
        """A number in running text, by house style: "four", "12", "1,200"."""

    def ordinal(self, number: int) -> str:
        """A rank in running text, by house style: "fourth", "22nd", "第4"."""

    def ordinal_digits(self, number: int) -> str: ...

    def ordinal_words(self, number: int) -> str: ...

    def words(self, number: Number) -> str: ...

    def money_words(self, amount: Number, currency: str) -> str: ...

    def number(self, number: Number, decimals: int | None = None) -> str: ...

    def money(self, amount: Number, currency: str) -> str: ...

    def percent(self, fraction: Number, decimals: int | None = None) -> str: ...

    def compact(self, number: Number, decimals: int | None = None) -> str: ...

    def date(self, day: datetime.date, pattern: str = "long") -> str:
        """`pattern` is short, medium, long, full or a CLDR pattern."""

    def weekday(self, day: datetime.date) -> str: ...

    def country(self, english_name: str) -> str | None:
        """This language's name for a country, or `None` to keep the name as it is given."""

    def separators(self, count: int) -> tuple[str, ...]:
        """The `count - 1` texts between the items of an "and" list."""

    def capitalise(self, words: str) -> str:
        """The author's words as they open a sentence. Data is never passed to this."""

    def full_stop(self, ending: str) -> str:
        """What closes a sentence that ends so: nothing after "Jr." or a question mark."""

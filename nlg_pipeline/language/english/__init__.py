"""American and British English."""

import datetime
import re

from nlg_pipeline.language.english import articles, nouns, numerals, verbs
from nlg_pipeline.language.figures import Figures, readable, whole
from nlg_pipeline.language.parsing import to_decimal
from nlg_pipeline.language.parsing.dates import WEEKDAYS
from nlg_pipeline.language.protocol import Number, Style
from nlg_pipeline.plan.features import Function, Gender, Inflection

_PRONOUNS: dict[str | None, dict[Function, str]] = {
    "masculine": {"subject": "he", "object": "him", "possessive": "his"},
    "feminine": {"subject": "she", "object": "her", "possessive": "her"},
    "neuter": {"subject": "it", "object": "it", "possessive": "its"},
    "plural": {"subject": "they", "object": "them", "possessive": "their"},
}
# An opening word in lower case, unless it is spelt that way on purpose: iPhone, pay.example.org.
_OPENING = re.compile(r"""[\s"'“‘(\[]*([^\W\d_])(?![^\W\d_]*(?:[A-Z]|://)|\S*(?:@|\.\w\w))""")
_CLOSED = re.compile(r"""[.?!…。？！]["'”’]*\s*$""")


class English(Figures):
    space = " "
    scales = ((3, " thousand"), (6, " million"), (9, " billion"), (12, " trillion"))

    def __init__(self, style: Style, british: bool = False) -> None:
        self.style = style
        self.british = british
        self.code = "en-GB" if british else "en"
        self.locale = "en_GB" if british else "en_US"
        self.collective_plural = style.collective == "plural" if style.collective else british
        self._serial_comma = not british if style.serial_comma is None else style.serial_comma

    def conjugate(self, lemma: str, inflection: Inflection) -> str:
        return verbs.verb_group(lemma, inflection, self.british)

    def past(self, lemma: str) -> str:
        return verbs.inflect(lemma, "past", self.british)

    def participle(self, lemma: str) -> str:
        return verbs.inflect(lemma, "participle", self.british)

    def plural(self, noun: str) -> str:
        return nouns.plural(noun)

    def article(self, following: str) -> str:
        return articles.article(following, self.british)

    def possessive_mark(self, owner: str, plural: bool = False) -> str:
        return nouns.possessive_mark(owner, plural)

    def pronoun(self, gender: Gender | None, plural: bool, function: Function) -> str | None:
        forms = _PRONOUNS.get("plural" if plural else gender)
        return forms[function] if forms else None

    def quantity(self, number: Number, noun: str) -> tuple[str, str]:
        figure = self.figure(number)
        return figure, " " + (noun if figure in ("one", "1", "-1") else nouns.plural(noun))

    def figure(self, number: Number) -> str:
        exact = number if type(number) is int else readable(to_decimal(number))
        if 0 <= exact < self.style.words_below and exact == int(exact):
            return numerals.cardinal(int(exact))
        return self.number(exact)

    def ordinal(self, number: int) -> str:
        if 0 < number < self.style.words_below:
            return self.ordinal_words(number)
        return self.ordinal_digits(number)

    def ordinal_digits(self, number: int) -> str:
        return numerals.ordinal_digits(whole(number))

    def ordinal_words(self, number: int) -> str:
        return numerals.ordinal_words(whole(number))

    def words(self, number: Number) -> str:
        return numerals.words(number)

    def money_words(self, amount: Number, currency: str) -> str:
        return numerals.money(amount, currency)

    def weekday(self, day: datetime.date) -> str:
        return WEEKDAYS[day.weekday()]

    def country(self, english_name: str) -> str | None:
        return None

    def separators(self, count: int) -> tuple[str, ...]:
        if count < 2:
            return ()
        return (", ",) * (count - 2) + (", and " if count > 2 and self._serial_comma else " and ",)

    def capitalise(self, words: str) -> str:
        opening = _OPENING.match(words)
        if not opening:
            return words
        return words[: opening.start(1)] + opening[1].upper() + words[opening.end(1) :]

    def full_stop(self, ending: str) -> str:
        return "" if _CLOSED.search(ending[-8:]) else "."

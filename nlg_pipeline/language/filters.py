"""The filters that domain wordings and merge templates share."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sized
from typing import Any

from nlg_pipeline.language.figures import currency_code, whole
from nlg_pipeline.language.parsing import check_locale, to_amount, to_date, to_datetime, to_decimal
from nlg_pipeline.language.parsing.cells import wrong_kind
from nlg_pipeline.language.protocol import Language
from nlg_pipeline.plan.errors import Rejected

MAX_PHRASE = 200
_NOTHING = frozenset(("None", "nan", "NaN", "NaT", "<NA>"))  # how empty cells of a frame print
NAMES = (
    *("a", "plural", "count", "past", "participle", "possessive", "listing"),
    *("words", "figure", "ordinal", "number", "money", "percent", "compact", "date", "weekday"),
)


def filters(language: Language, locale: str | None = None) -> dict[str, Callable[..., Any]]:
    """Filters that write `language`, and read text cells as `locale` spells them."""
    if locale:
        check_locale(locale)
    bound = _Filters(language, locale)
    return {name: getattr(bound, name) for name in NAMES}


class _Filters:
    def __init__(self, language: Language, locale: str | None) -> None:
        self._language = language
        self._locale = locale

    def a(self, value: object) -> str:
        text = _text(value)
        article = self._language.article(text)
        return article + self._language.space + text if article else text

    def plural(self, value: object, count: object = None) -> str:
        """With a count, the noun agrees with it."""
        if count is not None and to_decimal(count, self._locale).copy_abs() == 1:
            return _text(value)
        return self._language.plural(_phrase(value))

    def count(self, value: object, noun: object = None) -> str | int:
        """A list counts as its length. With no noun that is all, as in Jinja's own `count`."""
        if isinstance(value, Sized) and not isinstance(value, str):
            if noun is None:
                return len(value)
            value = len(value)
        if noun is None:
            raise Rejected("count needs a noun, as in count('invoice')")
        return "".join(self._language.quantity(to_decimal(value, self._locale), _phrase(noun)))

    def past(self, value: object) -> str:
        return self._language.past(_phrase(value))

    def participle(self, value: object) -> str:
        return self._language.participle(_phrase(value))

    def possessive(self, value: object, plural: bool = False) -> str:
        owner = _text(value)
        return owner + self._language.possessive_mark(owner, plural)

    def listing(self, value: object) -> str:
        if isinstance(value, str):  # one item, not its letters
            return _text(value)
        if not isinstance(value, Iterable) or isinstance(value, Mapping | bytes):
            raise wrong_kind(value, "a list")
        items = [_text(item) for item in value]
        if not items:
            raise Rejected("the list is empty; fill it in or put the sentence under a condition")
        if isinstance(value, set | frozenset):
            items.sort()
        separators = (*self._language.separators(len(items)), "")
        return "".join(item + after for item, after in zip(items, separators, strict=True))

    def words(self, value: object, currency: object = None) -> str:
        if currency is not None:
            return self.money(value, currency, words=True)
        return self._language.words(to_decimal(value, self._locale))

    def figure(self, value: object) -> str:
        return self._language.figure(to_decimal(value, self._locale))

    def ordinal(self, value: object, words: bool = False) -> str:
        rank = whole(to_decimal(value, self._locale))
        return self._language.ordinal_words(rank) if words else self._language.ordinal_digits(rank)

    def number(self, value: object, decimals: int | None = None) -> str:
        return self._language.number(to_decimal(value, self._locale), decimals)

    def money(self, value: object, currency: object = None, words: bool = False) -> str:
        if currency is None:
            raise Rejected("money needs a currency, as in money('USD')")
        code = currency_code(currency)
        write = self._language.money_words if words else self._language.money
        return write(to_amount(value, code, self._locale), code)

    def percent(self, value: object, decimals: int | None = None) -> str:
        return self._language.percent(to_decimal(value, self._locale), decimals)

    def compact(self, value: object, decimals: int | None = None) -> str:
        return self._language.compact(to_decimal(value, self._locale), decimals)

    def date(self, value: object, pattern: str = "long", timezone: str | None = None) -> str:
        day = self._local_day(value, timezone) if timezone else to_date(value, self._locale)
        return self._language.date(day, str(pattern))

    def weekday(self, value: object, timezone: str | None = None) -> str:
        return self._language.weekday(self._local_day(value, timezone))

    def _local_day(self, value: object, timezone: str | None) -> datetime.date:
        moment = to_datetime(value, self._locale)
        if moment.tzinfo is None:
            return moment.date()
        if timezone:
            return moment.astimezone(time_zone(timezone)).date()
        # A zone with a name was declared by someone; a bare UTC stamp says nothing of the place.
        if moment.tzname() == "UTC" and not hasattr(moment.tzinfo, "key"):
            raise Rejected(
                f"{str(value)!r} is a UTC time, so its local day is not known; "
                "name the zone, as in weekday(timezone='America/New_York')"
            )
        return moment.date()


def time_zone(name: str) -> datetime.tzinfo:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError, TypeError):
        raise Rejected(f"{name!r} is not a time zone; give a name such as Europe/London") from None


def _phrase(value: object) -> str:
    text = _text(value)
    if len(text) > MAX_PHRASE:
        raise wrong_kind(text, f"a word or phrase of up to {MAX_PHRASE} characters")
    return text


def _text(value: object) -> str:
    """A value as words. Nothing, a truth value or a container would print as Python does."""
    if type(value) is str:
        text = value.strip()
    elif isinstance(value, bool | bytes | list | tuple | set | dict):
        raise wrong_kind(value, "text")
    else:
        text = str(value).strip()
        if text in _NOTHING and not isinstance(value, str):
            text = ""
    if not text:
        raise wrong_kind(None, "text")
    return text

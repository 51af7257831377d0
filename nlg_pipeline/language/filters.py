"""The filters that domain wordings and merge templates share."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from nlg_pipeline.language.figures import currency_code, whole
from nlg_pipeline.language.parsing import check_locale, to_amount, to_date, to_datetime, to_decimal
from nlg_pipeline.language.parsing.cells import wrong_kind
from nlg_pipeline.language.protocol import Language
from nlg_pipeline.plan.errors import Rejected

NAMES = (
    *("a", "plural", "count", "past", "participle", "possessive", "listing"),
    *("words", "figure", "ordinal", "number", "money", "percent", "compact", "date", "weekday"),
)


def filters(language: Language, locale: str | None = None) -> dict[str, Callable[..., str]]:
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
        return self._language.plural(_text(value))

    def count(self, value: object, noun: object) -> str:
        return "".join(self._language.quantity(to_decimal(value, self._locale), _text(noun)))

    def past(self, value: object) -> str:
        return self._language.past(_text(value))

    def participle(self, value: object) -> str:
        return self._language.participle(_text(value))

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
        return _date(self._language, day, str(pattern))

    def weekday(self, value: object, timezone: str | None = None) -> str:
        return self._language.weekday(self._local_day(value, timezone))

    def _local_day(self, value: object, timezone: str | None) -> datetime.date:
        moment = to_datetime(value, self._locale)
        if moment.tzinfo is None:
            return moment.date()
        if timezone:
            return moment.astimezone(_zone(timezone)).date()
        # A zone with a name was declared by someone; a bare UTC stamp says nothing of the place.
        if moment.tzname() == "UTC" and not hasattr(moment.tzinfo, "key"):
            raise Rejected(
                f"{str(value)!r} is a UTC time, so its local day is not known; "
                "name the zone, as in weekday(timezone='America/New_York')"
            )
        return moment.date()


@lru_cache(maxsize=4096)
def _date(language: Language, day: datetime.date, pattern: str) -> str:
    return language.date(day, pattern)


def _zone(name: str) -> datetime.tzinfo:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError, TypeError):
        raise Rejected(f"{name!r} is not a time zone; give a name such as Europe/London") from None


def _text(value: object) -> str:
    """A value as a word. Nothing, a truth value or a container would print as Python does."""
    if not isinstance(value, str):
        if value is None or isinstance(value, bool | bytes | list | tuple | set | Mapping):
            raise wrong_kind(value, "text")
        if value != value:  # NaN is a frame's empty cell
            raise wrong_kind(None, "text")
    text = str(value).strip()
    if not text:
        raise wrong_kind(None, "text")
    return text

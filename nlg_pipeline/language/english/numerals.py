"""Numbers and amounts in English words."""

import re

from nlg_pipeline.language.english.nouns import plural
from nlg_pipeline.language.figures import currency_code, currency_format, rounded, split_digits
from nlg_pipeline.language.lexicon import Lexicon
from nlg_pipeline.language.parsing import to_decimal
from nlg_pipeline.language.protocol import Number
from nlg_pipeline.plan.errors import Rejected

_WORDS = Lexicon(__file__, "numerals.txt")


def cardinal(number: int) -> str:
    if number < 100:
        names = _WORDS["cardinals"]
        return (
            names.get(str(number))
            or f"{names[str(number - number % 10)]}-{names[str(number % 10)]}"
        )
    power = 2 if number < 1000 else (len(str(number)) - 1) // 3 * 3
    if str(power) not in _WORDS["powers"]:
        raise Rejected("the number is too large to write in words; use the number filter")
    count, rest = divmod(number, 10**power)
    head = f"{cardinal(count)} {_WORDS['powers'][str(power)]}"
    if not rest:
        return head
    return head + (" and " if rest < 100 else " ") + cardinal(rest)


def words(number: Number) -> str:
    negative, units, fraction = split_digits(number)
    text = "minus " * negative + cardinal(units)
    if fraction:
        text += " point " + " ".join(cardinal(int(digit)) for digit in fraction)
    return text


def ordinal_digits(number: int) -> str:
    last = 0 if 11 <= number % 100 <= 13 else number % 10
    return f"{number:,}" + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def ordinal_words(number: int) -> str:
    text = cardinal(number)
    last = re.split("[ -]", text)[-1]
    regular = last[:-1] + "ieth" if last.endswith("y") else last + "th"
    return text.removesuffix(last) + _WORDS["ordinals"].get(last, regular)


def money(amount: Number, currency: str) -> str:
    code = currency_code(currency)
    decimals = currency_format(code, "en_US")[1]
    negative, units, fraction = split_digits(rounded(to_decimal(amount), decimals))
    minor = int(fraction.ljust(decimals, "0") or 0)
    major_name, _, minor_name = _WORDS["currencies"].get(code, "").partition(" / ")
    if not major_name or (minor and not minor_name):
        return "minus " * negative + _cheque_form(units, minor, decimals, code)
    parts = [_counted(units, major_name)] if units or not minor else []
    if minor:
        parts.append(_counted(minor, minor_name))
    return "minus " * negative + " and ".join(parts)


def _counted(count: int, name: str) -> str:
    one, _, many = name.partition("|")
    return f"{cardinal(count)} {one if count == 1 else many or plural(one)}"


def _cheque_form(units: int, minor: int, decimals: int, code: str) -> str:
    """For a currency whose small unit we cannot name: "five and 250/1000 Kuwaiti dinars"."""
    from babel.numbers import get_currency_name

    name = get_currency_name(code, 2 if minor else units, "en_US")
    fraction = f" and {minor:0{decimals}}/{10**decimals}" if minor else ""
    return f"{cardinal(units)}{fraction} {name}"

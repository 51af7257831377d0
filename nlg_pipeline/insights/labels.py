"""What the text calls the measure, its unit and the dimensions."""

import re
from typing import Any

from nlg_pipeline.insights.options import Options, in_language
from nlg_pipeline.insights.units import currency_of, percent_kind
from nlg_pipeline.language import Language

_QUALIFIER = re.compile(r" (?:per|of|in|by|for|on|from|to|with) | ?\(")
_SYMBOL = re.compile("[b-df-hj-np-tv-xz]+|(sq|cu)(ft|km|mi|in|yd)|[mkunp](mol|cal|bar)|each")
_CURRENCY = re.compile(r"(?i)(?:(?<=\w) in)? \(?(usd|eur|gbp|cny|jpy)\)?$")


def measure_record(
    options: Options, language: Language, rate: bool, combined: bool
) -> dict[str, Any]:
    name = in_language(options.name, language.code)
    if not name and options.measure and options.measure not in (options.ratio or ()):
        name = _name(options.measure, options, language)
    parts = [_name(column, options, language) for column in options.ratio or ()]
    plural = bool(name and _is_plural(name, language))
    return {
        "name": name,
        "plural": plural if options.plural is None else options.plural,
        "aggregation": options.aggregation,
        "averaged": combined and "mean" in (options.aggregation, options.across),
        "additive": options.additive,
        "numerator": parts[0] if parts else None,
        "denominator": parts[1] if parts else None,
        "rate": rate,
        **_unit(in_language(options.unit, language.code), name, language),
        "step": _step(options, language),
    }


def dimension_record(column: str, options: Options, language: Language) -> dict[str, str]:
    name = _name(column, options, language)
    if not in_language(
        options.names.get(column), language.code
    ):  # the members of `productName` are products
        name = re.sub(r"(?i)(?<=\w) (name|id|code)$", "", name)
    return {"column": column, "name": name}


def _name(column: str, options: Options, language: Language) -> str:
    """`shipCountry` and `Ship_Country` are "ship country". GDP and iPhone keep their capitals."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|_", " ", column).split()
    words = " ".join(word.lower() if word.istitle() else word for word in spaced)
    words = _CURRENCY.sub(lambda code: f" ({code[1].upper()})", words)
    return in_language(options.names.get(column), language.code) or words or column


def _is_plural(name: str, language: Language) -> bool:
    head = _QUALIFIER.split(name)[0].lower().split() or [name]
    if re.search(r"\b[A-Z]{2,}s$", name):  # DAUs
        return True
    while len(head) > 1 and re.search("(ed|sold|paid|sent|made|lost|won)$", head[-1]):
        head.pop()  # "units shipped"
    word = head[-1]
    return word in ("people", "children") or (word[-1] == "s" and language.plural(word) == word)


def _unit(unit: str | None, name: str | None, language: Language) -> dict[str, str | None]:
    """A word, after many and after one. A symbol such as kg never changes."""
    if not unit or currency_of(unit) or percent_kind(unit):
        return {"unit": None, "unit_of_one": None}
    many = one = unit
    if re.fullmatch("[a-z]{4,}|day|ton|box|car|bed|job", unit) and not _SYMBOL.fullmatch(unit):
        many = language.plural(unit)
        stems = (unit[:-3] + "y", unit[:-1], unit[:-2])
        one = next((stem for stem in stems if language.plural(stem) == unit), unit)
    if name and name.lower().rpartition(" ")[2] in (many, one):  # "orders were 110 orders"
        return {"unit": None, "unit_of_one": None}
    return {"unit": many, "unit_of_one": one}


def _step(options: Options, language: Language) -> str | None:
    """What a numbered period is called, if anything says."""
    name = _name(options.time, options, language) if options.time else ""
    known = re.search(r"(?i)\b(day|week|month|quarter|year|round)\b|[周月季年天]", name)
    return known[0].lower() if known else options.period

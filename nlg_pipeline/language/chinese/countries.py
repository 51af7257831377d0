"""Chinese names for countries and national teams, from their English names."""

import re
import unicodedata
from functools import cache

from nlg_pipeline.language.lexicon import Lexicon

_WORDS = Lexicon(__file__, "countries.txt")


def chinese_name(english_name: str) -> str | None:
    return _names().get(_key(english_name))


def _key(name: str) -> str:
    """The same for "St. Kitts & Nevis" and "Saint Kitts and Nevis"."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"\w+", plain.lower())
    return "".join(
        "saint" if word == "st" else word for word in words if word not in ("and", "the")
    )


@cache
def _names() -> dict[str, str]:
    from babel import Locale

    english, chinese = Locale("en").territories, Locale("zh").territories
    names = {name: chinese[code] for code, name in english.items() if code in chinese}
    return {_key(name): written for name, written in (names | _WORDS["names"]).items()}

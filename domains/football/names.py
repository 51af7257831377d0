"""Display names for teams, places and players."""

import functools
import re
import unicodedata
from pathlib import Path

from nlg_pipeline.plan.tracing import remembered

_COUNTRY = re.compile(r"\s\([A-Z]{3}\)$")
# Not after a German adjective, as in Chemnitzer FC.
_LEGAL_FORM = re.compile(r"(?<=\w\w)(?<!cher|tzer|rger|rter)\s(FC|AFC|CF)$")
_PARTICLES = {
    "da",
    "de",
    "del",
    "den",
    "der",
    "di",
    "do",
    "dos",
    "la",
    "le",
    "lo",
    "ten",
    "ter",
    "van",
    "von",
}
_SUFFIXES = {"filho", "jr", "jr.", "junior", "neto", "senior", "sr", "sr.", "ii", "iii"}
_INITIALS = re.compile(r"(\w\.-?)+")


@remembered
def team_forms(label: str) -> tuple[str, ...]:
    """From "Liverpool FC (ENG)" down to "Liverpool"."""
    plain = _COUNTRY.sub("", label)
    typed = unicodedata.normalize("NFKC", plain).replace("’", "'")  # as the alias table spells it
    return (*dict.fromkeys((label, plain, typed)), _LEGAL_FORM.sub("", plain))


@remembered
def split_ground(ground: str) -> tuple[str | None, str | None]:
    """The stadium and the city, from "Stadium, City" or "Region (City)"."""
    if found := re.fullmatch(r"([^,]+), *([^,(]+?) *([,(].*)?", ground):
        return found[1], found[2]
    if (found := re.fullmatch(r"(.+?) \((.+)\)", ground)) and not re.search(
        "Stad|Arena|Park", found[1]
    ):
        return None, found[2]
    return ground, None


@functools.lru_cache(8192)
def folded(name: str) -> str:
    """Feeds spell one player with and without accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@functools.cache
def _given_names() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("given_names.txt").read_text("utf-8").split())


@remembered
def player_forms(name: str) -> tuple[str, str | None]:
    return folded(name), surname(name)


def surname(name: str) -> str | None:
    """What a player is called after the first mention, or `None` to repeat the name.

    The name must be a known given name or initials, then one more word that is no given name,
    with any particles before it. That leaves Son Heung Min, Kolo Muani and David Luiz whole.
    """
    given, *rest = name.split()
    if not rest or not (_INITIALS.fullmatch(given) or folded(given) in _given_names()):
        return None
    *particles, last = map(folded, rest)
    if not _PARTICLES.issuperset(particles) or last in _SUFFIXES or len(last.rstrip(".")) < 2:
        return None
    return None if last in _given_names() and not particles else " ".join(rest)

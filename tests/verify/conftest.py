import functools
import re

import pytest

from nlg_pipeline import Verifier


@functools.cache
def _verifier(domain, lang):
    return Verifier.load(domain, lang=lang, as_of="2026-06-01")


@pytest.fixture(scope="session")
def verifier():
    return lambda domain, lang="en": _verifier(str(domain), lang)


@pytest.fixture(scope="session")
def marked():
    """A text with its marks drawn in: [wrong>right] and {unchecked}."""

    def draw(verification):
        text = verification.text
        for mark in reversed(verification.marks):
            words = text[mark.start : mark.end]
            drawn = {"contradicted": f"[{words}>{mark.expected}]", "unchecked": f"{{{words}}}"}
            text = text[: mark.start] + drawn.get(mark.verdict, words) + text[mark.end :]
        return text

    return draw


@pytest.fixture(scope="session")
def plain():
    """The text of a drawing."""
    return lambda drawn: re.sub(r"\[([^>]*)>[^\]]*\]|\{([^}]*)\}", lambda m: m[1] or m[2], drawn)


@pytest.fixture
def match():
    return {
        "home": "Ashby Town",
        "away": "Brell Rovers",
        "competition": "Premier League",
        "round": "Matchday 5",
        "date": "2024-09-15",
        "score": [3, 1],
        "half_time": [1, 1],
        "shots": [17, 9],
        "shots_on_target": [7, 3],
        "goals": [
            {"team": "away", "player": "Dejan Kest", "minute": 12},
            {"team": "home", "player": "Tom Okoro", "minute": 34, "penalty": True},
            {"team": "home", "player": "Kai Quill", "minute": 67},
            {"team": "home", "player": "Tom Okoro", "minute": "90+3"},
        ],
        "red_cards": [{"team": "away", "player": "Luis Muñoz", "minute": 71}],
    }


def _line(name, starter, made, threes, free, rebounds, assists):
    return {
        "name": name,
        "starter": starter,
        "minutes": 40,
        "points": 2 * made + threes + free,
        "fg_made": made,
        "fg_attempts": 2 * made + 1,
        "three_made": threes,
        "three_attempts": threes + 2,
        "ft_made": free,
        "ft_attempts": free + 1,
        "rebounds": rebounds,
        "assists": assists,
        "steals": 1,
        "blocks": 0,
    }


@pytest.fixture
def game():
    """The Herons win 100-90 at home on a Friday. Dace and Orlo have 21 each, and Imbert 26."""
    herons = [
        ("Ray Dace", True, 8, 2, 3, 9, 4),
        ("Sam Orlo", True, 9, 0, 3, 12, 2),
        ("Lee Varn", True, 7, 1, 3, 3, 8),
        ("Tom Quill", True, 6, 0, 2, 5, 1),
        ("Ned Quill", True, 4, 0, 1, 6, 3),
        ("Abe Stroud", False, 7, 3, 0, 2, 5),
    ]
    foxes = [
        ("Jon Imbert", True, 10, 2, 4, 4, 6),
        ("Max Perrin", True, 8, 0, 3, 11, 2),
        ("Hal Tusk", True, 6, 1, 2, 5, 3),
        ("Ian Rook", True, 5, 0, 2, 7, 1),
        ("Val Senn", True, 4, 0, 0, 2, 7),
        ("Gus Marl", False, 4, 1, 1, 3, 0),
    ]
    return {
        "league": "NBA",
        "date": "2026-03-06",
        "home": {
            **{"city": "Dunmere", "nickname": "Herons", "score": 100, "wins": 32, "losses": 18},
            "quarters": [20, 28, 30, 22],
            "players": [_line(*line) for line in herons],
        },
        "away": {
            **{"city": "Calder", "nickname": "Foxes", "score": 90, "wins": 17, "losses": 36},
            "quarters": [25, 21, 19, 25],
            "players": [_line(*line) for line in foxes],
        },
    }

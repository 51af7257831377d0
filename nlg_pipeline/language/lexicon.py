"""Word lists: text files in named sections, read on first use."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path


class Lexicon:
    """A file of `[section]` headings, each over entries that commas or line ends separate.

    An entry is a word, or a word and its forms: `go = went gone`. `#` starts a comment.
    """

    def __init__(self, beside: str, name: str) -> None:
        self._path = Path(beside).with_name(name)

    def __getitem__(self, section: str) -> dict[str, str]:
        return self._sections[section]

    @cached_property
    def _sections(self) -> dict[str, dict[str, str]]:
        sections: dict[str, dict[str, str]] = {}
        entries: dict[str, str] = {}
        for line in self._path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                entries = sections.setdefault(line.strip("[]"), {})
                continue
            for entry in line.partition("#")[0].split(","):
                word, _, forms = entry.partition("=")
                if word.strip():
                    entries[word.strip()] = forms.strip()
        return sections


def longest_ending(word: str, table: dict[str, str]) -> str | None:
    """The entry for a word: the word itself, or else the longest `-ending` that it has."""
    if word in table:
        return word
    return next((key for key in _endings(word) if key in table), None)


def _endings(word: str) -> Iterable[str]:
    return ("-" + word[start:] for start in range(max(0, len(word) - 20), len(word)))


def longest_beginning(word: str, table: dict[str, str]) -> int:
    """How many letters of a word the table covers, by the word itself or a `beginning-`."""
    if word in table:
        return len(word) + 1
    return next((end for end in range(min(len(word), 20), 0, -1) if word[:end] + "-" in table), 0)


def match_case(form: str, word: str) -> str:
    """A lower-case `form` of `word`, in the word's own capitals: iPhones, Men, GOALS."""
    if word.islower():
        return form
    if word.isupper() and len(word) > 1:
        return form.upper()
    shared = next(
        (i for i, (old, new) in enumerate(zip(word, form, strict=False)) if old.lower() != new),
        min(len(word), len(form)),
    )
    if shared == 0 and re.match("[A-Z]", word):
        return form.capitalize()
    return word[:shared] + form[shared:]

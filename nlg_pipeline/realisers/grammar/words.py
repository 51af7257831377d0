"""The classes of English words that syntax depends on."""

from nlg_pipeline.language.lexicon import Lexicon

WORDS = Lexicon(__file__, "words.txt")


def any_of(section: str) -> str:
    """A regular expression for one word of a section."""
    return f"(?:{'|'.join(sorted(WORDS[section], key=len, reverse=True))})"

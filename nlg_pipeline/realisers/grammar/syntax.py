"""A clause's layout, filled with this language's verb forms and the caller's pieces."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from nlg_pipeline.language import Language
from nlg_pipeline.plan.clauses import Piece, Word
from nlg_pipeline.plan.errors import NlgError
from nlg_pipeline.plan.features import Inflection
from nlg_pipeline.realisers.grammar.shapes import Mood, Person, Shape, Slot, lay_out

MAX_VERBS = 4096

SPACE = Word(" ")
Skeleton = tuple[Slot | Word, ...]


class Lemma(NamedTuple):
    """The parts of a verb such as "narrowly miss out"."""

    adverbs: str
    head: str
    particles: str


class VerbGroup(NamedTuple):
    auxiliaries: tuple[str, ...]  # with "not" and "to"
    main: str

    def __str__(self) -> str:
        return " ".join((*self.auxiliaries, self.main)).strip()


class Syntax:
    def __init__(self, language: Language) -> None:
        if language.code.partition("-")[0] != "en":
            raise NlgError(
                f"the grammar realiser writes English only, not '{language.code}'. "
                "Use `--realiser template` for this language, or `--lang en`."
            )
        self.language = language
        self.lemma = functools.lru_cache(MAX_VERBS)(self._lemma)
        self.skeleton = functools.lru_cache(MAX_VERBS)(self._skeleton)
        self.verb_group = functools.lru_cache(MAX_VERBS)(self._verb_group)

    def _lemma(self, lemma: str) -> Lemma:
        """The head is the word that inflects."""
        words, inflected = lemma.split() or [""], self._gerund(lemma).split()
        pairs = enumerate(zip(words, inflected, strict=False))
        at = next((n for n, (word, form) in pairs if word != form), 0)
        return Lemma(" ".join(words[:at]), words[at], " ".join(words[at + 1 :]))

    def _gerund(self, lemma: str) -> str:
        return self.language.conjugate(lemma, Inflection(form="gerund"))

    def _skeleton(
        self, lemma: str, inflection: Inflection, person: Person = 3, mood: Mood = "statement"
    ) -> Skeleton:
        """The clause with its verb in words. Only the slots for its other parts are left."""
        adverbs, head, particles = self.lemma(lemma)
        modal = inflection.modal or ""
        if modal:
            if inflection.tense == "past" and self.language.past(modal) != modal:
                # "Can" has a past of its own. The others borrow the perfect: "should have won".
                modal, inflection = self.language.past(modal), inflection._replace(tense="present")
            inflection = inflection._replace(modal=Slot.MODAL.value)
        verb = f"{head} {particles}".rstrip()
        words = {
            Slot.MODAL: modal,
            Slot.PARTICLE: particles,
            Slot.BASE: verb,
            Slot.THIRD: self.language.conjugate(verb, Inflection("present")),
            Slot.PAST: self.language.past(verb),
            Slot.PARTICIPLE: self.language.participle(verb),
            Slot.GERUND: self._gerund(verb),
        }
        skeleton: list[Slot | Word] = []
        for part in lay_out(Shape(inflection, head == "be", person, mood)):
            word = part if isinstance(part, str) else words.get(part)
            if word == "not" and skeleton[-1:] == ["can"]:
                skeleton[-1] = Word("cannot")
            elif word:
                skeleton.append(Word(word))
            elif word is None and isinstance(part, Slot):
                skeleton += [part, Word(adverbs)] if part is Slot.ADVERB and adverbs else [part]
        return tuple(skeleton)

    def _verb_group(self, lemma: str, inflection: Inflection) -> VerbGroup:
        skeleton = self.skeleton(lemma, inflection)
        split = skeleton.index(Slot.ADVERB)
        return VerbGroup(_words(skeleton[:split]), " ".join(_words(skeleton[split:])))


def _words(parts: Iterable[Slot | Word]) -> tuple[str, ...]:
    return tuple(part for part in parts if isinstance(part, Word))


def fill(skeleton: Iterable[Slot | Word], parts: Mapping[Slot, Sequence[Piece]]) -> list[Piece]:
    """A slot that has no pieces is left out, and "by" goes with its agent."""
    by = (Word(Slot.BY.value),) if parts.get(Slot.SUBJECT) else ()
    given = {**parts, Slot.BY: by}
    return spaced(given.get(part, ()) if isinstance(part, Slot) else (part,) for part in skeleton)


def spaced(groups: Iterable[Sequence[Piece]]) -> list[Piece]:
    pieces: list[Piece] = []
    for group in groups:
        pieces += (SPACE, *group) if pieces and group else group
    return pieces

"""The template realiser: keeps the author's word order, and adds agreement and punctuation."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nlg_pipeline.language import Language
from nlg_pipeline.plan.clauses import Clause, Mark, Mention, Phrase, Piece, Sentence, Verb, Word
from nlg_pipeline.plan.document import Document, Realised
from nlg_pipeline.plan.features import Form, Inflection, Tense
from nlg_pipeline.plan.stages import Scene
from nlg_pipeline.realisers.orthography import Orthography


@dataclass
class TemplateRealiser:
    language: Language
    tense: Tense = "past"

    def __post_init__(self) -> None:
        self.orthography = Orthography(self.language)
        self.conjugate = functools.lru_cache(4096)(self._conjugate)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.language, self.tense)

    def __call__(self, sentences: list[Sentence], scene: Scene, /) -> Document:
        realised = []
        for sentence in sentences:
            headline = sentence.paragraph.headline
            tense: Tense = "present" if headline and self.tense == "past" else self.tense
            strings: list[Any] = []
            marked = False
            for clause in sentence.clauses:
                marked |= self.clause(clause, tense, strings)
            realised.append(Realised(sentence, self.orthography.finish(strings, marked, headline)))
        return Document(realised, self.language.space)

    def clause(self, clause: Clause, tense: Tense, out: list[Any]) -> bool:
        if clause.connective:
            out.append(clause.connective)
        plural = clause.shares is not None and clause.shares.plural
        return self.pieces(clause.pieces, tense, clause.form, plural, out)

    def pieces(
        self, pieces: Sequence[Piece], tense: Tense, form: Form, plural: bool, out: list[Any]
    ) -> bool:
        """Appends strings to `out`. True if it also got marks, which depend on their neighbours."""
        marked = False
        for piece in pieces:
            if isinstance(piece, str):
                out.append(piece)
            elif type(piece) is Mention:
                out += piece.words or (piece.entity.name,)
                if piece.function == "subject":
                    plural, form = piece.plural, "finite"
                elif piece.function == "possessive" and piece.form != "pronoun":
                    out.append(self.orthography.possessive(out[-1], piece.plural))
            elif type(piece) is Verb:
                out.append(self.conjugate(piece, tense, form, plural))
            elif type(piece) is Phrase:
                marked |= self.phrase(piece, tense, plural, out)
                if piece.function == "subject":
                    plural, form = piece.plural, "finite"
            elif type(piece) is Clause:
                marked |= self.clause(piece, tense, out)
            else:
                out.append(piece)
                marked = True
        return marked

    def phrase(self, phrase: Phrase, tense: Tense, plural: bool, out: list[Any]) -> bool:
        aside = phrase.function == "aside"
        if aside:
            out.append(Mark.COMMA)
        marked = self.pieces(phrase.pieces, tense, "finite", plural, out)
        if aside:
            out.append(Mark.COMMA)
        elif phrase.function == "possessive":
            out.append(self.orthography.possessive(out[-1], phrase.plural))
        return marked or aside

    def _conjugate(self, verb: Verb, tense: Tense, form: Form, plural: bool) -> Word:
        features = Inflection(
            verb.tense or tense, plural, verb.aspect, form, verb.passive, verb.negated, verb.modal
        )
        return Word(self.language.conjugate(verb.lemma, features))

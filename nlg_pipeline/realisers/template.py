"""The template realiser: keeps the author's word order, and adds agreement and punctuation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nlg_pipeline.language import Language
from nlg_pipeline.plan.clauses import Clause, Mark, Mention, Phrase, Piece, Sentence, Verb, Word
from nlg_pipeline.plan.document import Document, Realised
from nlg_pipeline.plan.features import Form, Inflection, Tense
from nlg_pipeline.plan.memo import Memo
from nlg_pipeline.plan.stages import Scene
from nlg_pipeline.realisers.orthography import Orthography


@dataclass
class TemplateRealiser:
    language: Language
    tense: Tense = "past"

    def __post_init__(self) -> None:
        self.orthography = Orthography(self.language)
        self.verb_groups = Memo(lambda key: self._conjugate(*key))
        self.headline_tense: Tense = "present" if self.tense == "past" else self.tense

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.language, self.tense)

    def __call__(self, sentences: list[Sentence], scene: Scene, /) -> Document:
        realised = []
        finish = self.orthography.finish
        for sentence in sentences:
            headline = sentence.paragraph.headline
            tense = self.headline_tense if headline else self.tense
            strings: list[Any] = []
            marked = False
            for clause in sentence.clauses:
                if self.clause(clause, tense, strings):
                    marked = True
            realised.append(Realised(sentence, finish(strings, marked, headline)))
        return Document(realised, self.language.space)

    def clause(self, clause: Clause, tense: Tense, out: list[Any]) -> bool:
        if clause.connective:
            out.append(clause.connective)
        pieces = clause.pieces
        plural = clause.shares is not None and clause.shares.plural
        slots = clause.slots if clause.indexed == len(pieces) else None
        return self.pieces(pieces, tense, clause.form, plural, out, slots)

    def pieces(
        self,
        pieces: Sequence[Piece],
        tense: Tense,
        form: Form,
        plural: bool,
        out: list[Any],
        slots: Sequence[int] | None = None,
    ) -> bool:
        """Appends strings to `out`. True if it also got marks, which depend on their neighbours."""
        marked, start = False, len(out)
        out += pieces
        for slot in range(len(pieces)) if slots is None else slots:
            piece: Any = pieces[slot]
            words: Sequence[Any]
            kind = type(piece)
            if kind is Mention:
                words = piece.words or (piece.entity.name,)
                if function := piece.function:
                    if function == "subject":
                        plural, form = piece.plural, "finite"
                    elif function == "possessive" and piece.form != "pronoun":
                        words = (*words, self.orthography.possessive(words[-1], piece.plural))
            elif kind is Verb:
                out[start + slot] = self.verb_groups[piece, tense, form, plural]
                continue
            elif isinstance(piece, str):
                continue
            elif kind is Phrase:
                words = []
                marked |= self.phrase(piece, tense, plural, words)
                if piece.function == "subject":
                    plural, form = piece.plural, "finite"
            elif kind is Clause:
                words = []
                marked |= self.clause(piece, tense, words)
            else:
                marked = True
                continue
            if len(words) == 1:
                out[start + slot] = words[0]
            else:
                out[start + slot : start + slot + 1] = words
                start += len(words) - 1
        return marked

    def phrase(self, phrase: Phrase, tense: Tense, plural: bool, out: list[Any]) -> bool:
        marked = self.pieces(phrase.pieces, tense, "finite", plural, out)
        if phrase.function == "aside":
            out[:] = (Mark.COMMA, *out, Mark.COMMA)
            return True
        if phrase.function == "possessive":
            out.append(self.orthography.possessive(out[-1], phrase.plural))
        return marked

    def _conjugate(self, verb: Verb, tense: Tense, form: Form, plural: bool) -> Word:
        features = Inflection(
            verb.tense or tense, plural, verb.aspect, form, verb.passive, verb.negated, verb.modal
        )
        return Word(self.language.conjugate(verb.lemma, features))

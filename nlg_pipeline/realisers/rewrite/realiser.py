"""Offers each sentence of the template's draft to a model, and keeps what passes the gate."""

import zlib
from collections import Counter
from collections.abc import Sequence
from typing import Any

from nlg_pipeline.authoring.domain import Domain
from nlg_pipeline.neural.models import load_model, require_extra
from nlg_pipeline.neural.options import Decoding
from nlg_pipeline.neural.task import Task, Writer
from nlg_pipeline.plan.clauses import Sentence
from nlg_pipeline.plan.document import Document, Realised
from nlg_pipeline.plan.stages import Scene
from nlg_pipeline.realisers.rewrite.fronting import openings
from nlg_pipeline.realisers.rewrite.gate import Gate, Judges
from nlg_pipeline.realisers.rewrite.masking import Mask
from nlg_pipeline.realisers.rewrite.outline import words_of
from nlg_pipeline.realisers.rewrite.refusal import Refusal
from nlg_pipeline.realisers.rewrites import Retold, Rewrite, RewrittenDocument
from nlg_pipeline.realisers.telling import Telling
from nlg_pipeline.realisers.template import TemplateRealiser

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
MAX_CHARACTERS = 600  # in a sentence, and twice this in an answer

# The examples show the changes that the gate can check: other words, and a time put first.
TASK = Task(
    "Reword each text in its own language. Keep every fact, name and number, and add nothing.",
    (
        (
            "Denby beat Elton 6-2 away from home in the Farley Union on Friday.",
            "On Friday, Denby defeated Elton 6-2 away from home in the Farley Union.",
        ),
        ("Hale and Weston overcome Irwin 5-4", "Hale and Weston defeat Irwin 5-4"),
        (
            "Selby were ahead at the break, but Garton got two goals without reply after it.",
            "At the break, Selby were in front, but Garton scored two goals without reply "
            "after it.",
        ),
        (
            "Mensah had 12 points, 15 rebounds and six assists.",
            "Mensah recorded 12 points, 15 rebounds and six assists.",
        ),
        (
            "Novak claimed a win for Tilton in the third period to decide the match.",
            "In the third period, Novak earned a victory for Tilton to decide the game.",
        ),
    ),
)


class RewriteRealiser:
    def __init__(
        self,
        domain: Domain,
        telling: Telling,
        model: str | None = None,
        endpoint: str | None = None,
        decoding: Decoding | None = None,
        writer: Writer | None = None,
    ) -> None:
        """`writer` is a back end of the caller's own, in place of the three options before it."""
        self._arguments = domain, telling, model, endpoint, decoding, writer
        self.writer = writer or _writer(model, endpoint, decoding)
        self.language = domain.lexicon.language
        self.template = TemplateRealiser(self.language, telling.tense)
        self.judges = Judges(domain)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def __call__(self, sentences: list[Sentence], scene: Scene, /) -> RewrittenDocument:
        drafts = self.template(sentences, scene).sentences
        if isinstance(scene, Retold):
            return self._retold(drafts, scene.earlier)
        document = RewrittenDocument(list(drafts), self.language.space)
        for n, draft in enumerate(drafts):
            if not 0 < len(draft.text) <= MAX_CHARACTERS:
                reason = f"the sentence is empty or has over {MAX_CHARACTERS} characters"
                document.rewrites.append(Rewrite(draft.text, draft.text, False, reason))
                continue
            gate = self.gate(drafts, n, scene)
            around = [*document.sentences[max(n - 1, 0) : n], *drafts[n + 1 : n + 2]]
            strings, rewrite = self._rewritten(draft, gate, scene, around)
            document.sentences[n] = Realised(draft.plan, strings)
            document.rewrites.append(rewrite)
        return document

    def many(self, jobs: Sequence[tuple[list[Sentence], Scene]]) -> list[Document]:
        return [self(*job) for job in jobs]

    def gate(self, drafts: Sequence[Realised], n: int, scene: Scene) -> Gate:
        """The gate for the nth sentence."""
        plan, template = drafts[n].plan, self.template
        earlier = (draft for draft in drafts[:n] if draft.plan.paragraph is plan.paragraph)
        before = "".join(draft.text + self.language.space for draft in earlier)
        tense = template.headline_tense if plan.paragraph.headline else template.tense
        mask = Mask(drafts[n], self.language)
        return Gate(self.judges, scene.facts, plan, tense, mask, before)

    def _rewritten(
        self, draft: Realised, gate: Gate, scene: Scene, around: Sequence[Realised]
    ) -> tuple[list[str], Rewrite]:
        """The first answer that passes. If none does, the reason given is that for the first."""
        masked = gate.mask.text
        kept = Rewrite(draft.text, draft.text, False)
        if not self.writer.spells(masked):
            return draft.strings, kept._replace(reason="the model's tokenizer cannot spell it")
        seed = zlib.crc32(masked.encode(), scene.variant)
        for given in self.writer.write(
            masked, seed, openings(masked, self.judges.outline.connectives)
        ):
            answer = _tidied(given[: 2 * MAX_CHARACTERS], masked)
            try:
                strings = gate.admit(answer)
                self._check_style(masked, answer, around)
                return strings, Rewrite(draft.text, "".join(strings), True, None, answer)
            except Refusal as refusal:
                kept = kept if kept.reason else kept._replace(reason=str(refusal), answer=answer)
        return draft.strings, kept._replace(reason=kept.reason or "the model gave no answer")

    def _check_style(self, draft: str, answer: str, around: Sequence[Realised]) -> None:
        """The draft's synonyms were chosen not to repeat each other; a model sees one sentence."""
        words = Counter(words_of(answer))
        nearby = words + Counter(words_of(" ".join(other.pattern for other in around)))
        for word in words - Counter(words_of(draft)):
            if nearby[word] > 1 and word[1:].isalpha() and word not in self.judges.function_words:
                raise Refusal(f"the rewrite repeats '{word}'")

    def _retold(self, drafts: list[Realised], earlier: list[Rewrite]) -> RewrittenDocument:
        """The same text from traced values. If the record has changed, the report will notice."""
        sentences = list(drafts)
        for n, (draft, rewrite) in enumerate(zip(drafts, earlier, strict=False)):
            if rewrite.rewritten and rewrite.answer and rewrite.draft == draft.text:
                strings = Mask(draft, self.language).unmask(rewrite.answer)
                sentences[n] = Realised(draft.plan, strings)
        return RewrittenDocument(sentences, self.language.space, earlier)


def _tidied(answer: str, draft: str) -> str:
    """Without what a model adds out of habit: quotation marks, and a stop after a headline."""
    answer = answer.encode(errors="replace").decode().strip()
    if len(answer) > 1 and answer[0] + answer[-1] in ('""', "“”") and draft[0] != answer[0]:
        answer = answer[1:-1]
    answer = answer if "’" in draft else answer.replace("’", "'")
    return answer if draft.endswith((".", "。")) else answer.rstrip(".。")


def _writer(model: str | None, endpoint: str | None, decoding: Decoding | None) -> Writer:
    if endpoint is not None:
        require_extra("httpx")
        from nlg_pipeline.neural.server import ServerWriter

        return ServerWriter(endpoint, model, TASK, decoding)
    require_extra()
    from nlg_pipeline.neural.local import LocalWriter

    return LocalWriter(load_model(DEFAULT_MODEL if model is None else model), TASK, decoding)

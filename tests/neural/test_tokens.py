"""Local models, token for token against transformers."""

import math
import random

import pytest

pytest.importorskip("torch")

import torch
from neural.tiny import END, PAD, WORDS

from nlg_pipeline.neural import Decoding
from nlg_pipeline.neural.decoding import decode
from nlg_pipeline.neural.local import LocalWriter
from nlg_pipeline.neural.task import Task
from nlg_pipeline.neural.tokens import Prompt, TokenScorer, continuation
from nlg_pipeline.plan.errors import NlgError

LIMIT = 12
PROMPTS = [random.Random(n).choices(range(3, 3 + len(WORDS)), k=4 + n) for n in range(6)]
TASK = Task("won", (("ashby beat brell", "ashby edged brell"),))


def theirs(model, prompt, **options):
    tokens = torch.tensor([prompt], device=model.device)
    rows = model.network.generate(
        tokens, attention_mask=torch.ones_like(tokens), max_new_tokens=LIMIT, **options
    )
    rows = rows[:, 1 if model.encoder_decoder else len(prompt) :].tolist()
    return [tuple(row[: row.index(END) + 1] if END in row else row) for row in rows]


def ours(model, prompt, options, **more):
    scorer = TokenScorer(Prompt(model, prompt), LIMIT, **more)
    return [found.path for found in decode(scorer, options)]


def test_greedy_matches_transformers(model):
    expected = [theirs(model, prompt) for prompt in PROMPTS]
    assert [ours(model, prompt, Decoding()) for prompt in PROMPTS] == expected
    assert len({paths[0] for paths in expected}) > 2


@pytest.mark.parametrize(("size", "penalty"), [(2, 1.0), (4, 0.0), (5, 2.0)])
def test_beam_matches_transformers(model, size, penalty):
    options = Decoding("beam", beam_size=size, n_best=size, length_penalty=penalty)
    for prompt in PROMPTS:
        expected = theirs(
            model, prompt, num_beams=size, num_return_sequences=size, length_penalty=penalty
        )
        assert ours(model, prompt, options, guess=prompt) == expected


def test_blocking_and_the_penalty_match_transformers(model):
    class Endless(TokenScorer):
        """Long enough to repeat itself, and never the prompt's token, which transformers counts."""

        def scores(self, paths):
            return [[-math.inf, -math.inf, *row[2:]] for row in super().scores(paths)]

    def beam(**controls):
        options = Decoding("beam", beam_size=3, **controls)
        return [found.path for found in decode(Endless(Prompt(model, [PAD]), LIMIT), options)]

    same = {"num_beams": 3, "suppress_tokens": [PAD, END]}
    assert beam(block_ngrams=2) == theirs(model, [PAD], no_repeat_ngram_size=2, **same)
    assert beam(repetition_penalty=3) == theirs(model, [PAD], repetition_penalty=3.0, **same)
    assert beam() not in (beam(block_ngrams=2), beam(repetition_penalty=3))


@pytest.mark.parametrize("name", ["greedy", "top-p", "random"])
def test_no_guess_changes_the_result(model, name):
    for prompt in PROMPTS[:3]:
        (plain,) = ours(model, prompt, Decoding(name))
        for guess in (plain, plain[::-1], (*plain[:3], 5, 5, *plain[4:]), prompt):
            assert ours(model, prompt, Decoding(name), guess=guess) == [plain]


def test_a_good_guess_saves_passes(model):
    prompt = max(PROMPTS, key=lambda prompt: len(theirs(model, prompt)[0]))
    (answer,) = theirs(model, prompt)
    plain, guessing = (TokenScorer(Prompt(model, prompt), LIMIT, guess=g) for g in ((), answer))
    decode(plain, Decoding())
    decode(guessing, Decoding())
    assert guessing.passes <= 2 < len(answer) == plain.passes


def test_the_guess_is_taken_up_again_after_a_change():
    assert continuation((1, 9, 3), [1, 2, 3, 4, 5]) == (4, 5)
    assert continuation((1, 2, 3, 7, 2), [1, 2, 3, 4, 2, 5]) == (5,)
    assert continuation((9,), [1, 2]) == ()


def test_a_shared_opening_changes_nothing_and_is_not_changed(model):
    opening = Prompt(model, [5, 6, 7])
    for prompt in ([5, 6, 7, 8], [5, 6, 7], [5, 9, 9, 9], [4], [5, 6, 7, 8]):
        (found,) = decode(TokenScorer(Prompt(model, prompt, opening), LIMIT), Decoding())
        assert [found.path] == theirs(model, prompt)


def test_a_prior_is_the_texts_probability_after_the_blank_prompt(model):
    (found,) = decode(TokenScorer(Prompt(model, [4]), LIMIT), Decoding(length_penalty=0))
    scorer = TokenScorer(Prompt(model, PROMPTS[0]), LIMIT, blank=Prompt(model, [4]))
    assert scorer.priors([found.path]) == pytest.approx([found.score], abs=1e-3)


def test_the_boost_brings_rarer_tokens(model):
    def mean_rank(boost):
        tokens = [t for p in PROMPTS for t in ours(model, p, Decoding(rare_boost=boost))[0]]
        return sum(tokens) / len(tokens)

    assert mean_rank(30) > mean_rank(0)


@pytest.mark.parametrize(
    "options", [None, Decoding("beam", n_best=2, mmi_weight=0.5), Decoding("top-k")]
)
def test_an_answer_does_not_depend_on_what_was_written_before(model, options):
    texts = ["ashby beat brell at home", "brell won on sunday", "the lead"]
    one, other = LocalWriter(model, TASK, options), LocalWriter(model, TASK, options)
    forwards = [list(one.write(text, 3)) for text in texts]
    assert forwards == [list(other.write(text, 3)) for text in texts[::-1]][::-1]
    assert all(forwards)


def test_edits_follow_the_answer_only_by_default(model):
    text = "ashby beat brell at home"
    answer, *edits = LocalWriter(model, TASK).write(text, 0)
    assert list(LocalWriter(model, TASK, Decoding()).write(text, 0)) == [answer]
    assert len(edits) > 5
    for edit in edits:
        assert edit != text and len(edit.split()) in (4, 5)
        assert len(set(edit.split()) - set(text.split())) <= 1


def test_a_writer_offers_every_beam_and_can_be_started_off(model):
    assert len(list(LocalWriter(model, TASK, Decoding("beam")).write("ashby won", 0))) == 4
    *_, last = LocalWriter(model, TASK).write("ashby won on sunday", 0, ["on sunday ,"])
    assert last.startswith("on sunday ,")


def test_a_writer_knows_what_its_tokenizer_would_damage(model):
    writer = LocalWriter(model, TASK)
    assert writer.spells("ashby won") and not writer.spells("Muñoz won")


def test_viterbi_is_refused_before_any_work(model):
    with pytest.raises(NlgError, match="Choose --decoding beam"):
        LocalWriter(model, TASK, Decoding("viterbi"))

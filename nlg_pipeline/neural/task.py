"""What a model is asked to do to a text, and what every back end offers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol


class Task(NamedTuple):
    """An instruction with worked examples, set out as each kind of model expects."""

    instruction: str
    examples: tuple[tuple[str, str], ...] = ()

    def as_chat(self, text: str) -> list[dict[str, str]]:
        """No system message: some chat templates refuse one."""
        turns = [*(turn for example in self.examples for turn in example), text]
        turns[0] = f"{self.instruction}\n\n{turns[0]}"
        return [
            {"role": "assistant" if n % 2 else "user", "content": turn}
            for n, turn in enumerate(turns)
        ]

    def as_document(self, text: str) -> str:
        """For a causal model that was not trained to chat."""
        shown = "".join(f"Text: {given}\nRewrite: {wanted}\n\n" for given, wanted in self.examples)
        return f"{self.instruction}\n\n{shown}Text: {text}\nRewrite:"

    def as_command(self, text: str) -> str:
        """For an encoder-decoder, which would have to read the examples again for every text."""
        return f"{self.instruction} {text}"


class Writer(Protocol):
    def spells(self, text: str) -> bool:
        """Whether the model can read and write this text without damage."""

    def write(self, text: str, seed: int, openings: Sequence[str] = ()) -> Iterator[str]:
        """Answers, best first, each made only when asked for. Raises `ModelError`.

        `openings` are ways to begin an answer, for a back end that can start a model off.
        """

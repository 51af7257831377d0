"""A team's run of results."""

from collections.abc import Sequence

from nlg_pipeline.plan.tracing import derive

from .record import Pair

RECENT = 5
# One letter a match. A capital marks a clean sheet.
_WON, _DRAWN, _LOST = "Ww", "Dd", "l"


def letter(scored: int, conceded: int) -> str:
    mark = "w" if scored > conceded else "d" if scored == conceded else "l"
    return mark if conceded else mark.upper()


class Form:
    """Runs up to and including a match, or for `was_`, up to it. One whose start is unseen is 0."""

    def __init__(self, results: str, from_start: bool, scores: Sequence[Pair] = ()) -> None:
        """`results` has a letter for every match since the last gap in what is known."""

        def run(marks: str, skipped: int = 0) -> int:
            counted = results[: len(results) - skipped]
            rest = counted.rstrip(marks)
            length = len(counted) - len(rest) if rest or from_start else 0
            return derive(length, scores[-(length + skipped + 1) :])

        self.played = derive(len(results) if from_start else 0, scores)
        self.wins, self.losses, self.clean_sheets = run(_WON), run(_LOST), run("WD")
        self.unbeaten, self.winless = run(_WON + _DRAWN), run(_DRAWN + _LOST)
        self.was_winning = run(_WON, 1)
        self.was_unbeaten, self.was_winless = run(_WON + _DRAWN, 1), run(_DRAWN + _LOST, 1)
        recent = results[-RECENT:].lower() if len(results) >= RECENT else ""
        self.recent, self.recent_wins, self.recent_losses = derive(
            (len(recent), recent.count("w"), recent.count("l")), scores[-RECENT:]
        )

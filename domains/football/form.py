"""A team's run of results."""

from collections.abc import Sequence

from nlg_pipeline.plan.tracing import TRACING, derive

from .record import Pair

# One letter a match. A capital marks a clean sheet.
_WON, _DRAWN, _LOST = "Ww", "Dd", "l"


def letter(scored: int, conceded: int) -> str:
    mark = "w" if scored > conceded else "d" if scored == conceded else "l"
    return mark if conceded else mark.upper()


class Form:
    """Counted up to and including a match. A run whose start cannot be seen is 0."""

    __slots__ = (
        *("clean_sheets", "losses", "played", "recent_losses", "recent_wins", "season_wins"),
        *("unbeaten", "was_unbeaten", "was_winless", "was_winning", "winless", "wins"),
    )

    def __init__(self, results: str, from_start: bool, scores: Sequence[Pair] = ()) -> None:
        """`results` has a letter for every match since the last gap in what is known."""

        def run(results: str, marks: str) -> int:
            rest = results.rstrip(marks)
            return len(results) - len(rest) if rest or from_start else 0

        before, recent = results[:-1], results[-5:].lower() if len(results) >= 5 else ""
        self.played = len(results) if from_start else 0
        self.season_wins = results.lower().count("w") if from_start else 0
        self.wins, self.losses = run(results, _WON), run(results, _LOST)
        self.unbeaten, self.winless = run(results, _WON + _DRAWN), run(results, _DRAWN + _LOST)
        self.clean_sheets = run(results, "WD")
        self.was_winning = run(before, _WON)
        self.was_unbeaten, self.was_winless = (
            run(before, _WON + _DRAWN),
            run(before, _DRAWN + _LOST),
        )
        self.recent_wins, self.recent_losses = recent.count("w"), recent.count("l")  # of five
        if TRACING.get():
            for name in self.__slots__:
                count = getattr(self, name)
                matches = (
                    5 if name.startswith("recent") else len(scores) if "season" in name else count
                )
                setattr(
                    self, name, derive(count, scores[-(matches + 1 + name.startswith("was")) :])
                )

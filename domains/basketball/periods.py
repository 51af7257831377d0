"""The state of a game at each break, which is all that quarter scores can show."""

from typing import Any

from .teams import Team


class Period:
    """One quarter: who won it, and who led before and after it."""

    __slots__ = (
        *("number", "side", "other", "won", "lost", "swing"),
        *("leader", "trailer", "ahead", "behind", "lead", "was", "was_lead", "turned"),
    )

    side: Team  # the team that scored more in it; the first of the two if it was even
    other: Team
    swing: int  # by how many
    leader: Team | None  # at its end
    trailer: Team | None
    was: Team | None  # the leader at its start
    was_lead: int
    turned: bool  # the team that led at its start did not lead at its end

    def __init__(self, number: int, team: Team, rival: Team, ours: Any, theirs: Any) -> None:
        """`ours` and `theirs` are the totals at its end."""
        self.number, self.side, self.other, self.swing = number, team, rival, 0
        self.won = self.lost = self.leader = self.trailer = self.was = None
        self.was_lead, self.turned, self.ahead, self.behind = 0, False, ours, theirs
        if ours > theirs:
            self.leader, self.trailer = team, rival
        elif theirs > ours:
            self.leader, self.trailer, self.ahead, self.behind = rival, team, theirs, ours
        self.lead = self.ahead - self.behind


def quarters_of(team: Team, rival: Team) -> list[Period]:
    periods: list[Period] = []
    ours = theirs = 0
    won: Any
    lost: Any
    for number, (won, lost) in enumerate(zip(team.quarters, rival.quarters, strict=True), 1):
        ours, theirs = ours + won, theirs + lost
        period = Period(number, team, rival, ours, theirs)
        if lost > won:
            period.side, period.other, won, lost = rival, team, lost, won
        period.won, period.lost, period.swing = won, lost, won - lost
        if periods:
            period.was, period.was_lead = periods[-1].leader, periods[-1].lead
            period.turned = period.was is not None and period.was is not period.leader
        periods.append(period)
    return periods

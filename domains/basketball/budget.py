"""Roughly how many English words each part of a recap takes, before any of it is worded.

The costs are under `settings.words`. The conditions follow the messages in domain.yaml loosely:
one that drifts changes a recap's length, never what it claims.
"""

from collections.abc import Sequence
from typing import Any

from .game import Game
from .periods import Period
from .players import Player
from .teams import ON_COURT, Team

Settings = dict[str, Any]
Words = dict[str, float]

COLD, HOT = 27, 65  # per cent from the field


def quarters_cost(game: Game, periods: Sequence[Period], settings: Settings) -> float:
    words: Words = settings["words"]
    notable, close = settings["notable_swing"], settings["close_margin"]
    cost = words["overtime"] * game.overtime
    if not periods:
        return cost
    first, second, third, fourth = periods
    cost += words["quarters"]
    if first.swing >= settings["big_swing"]:
        cost += words["first_quarter"]
    if second.turned or second.swing >= notable:
        cost += words["second_quarter"]
    still_open = third.leader is not game.winner or third.lead <= close or game.margin <= close
    if third.turned or third.swing >= notable:
        cost += words["third_quarter"]
    elif still_open or fourth.swing < notable:
        cost += words["third_break"]
    if third.leader is not game.winner or game.margin <= close:
        cost += words["close_finish"]
    elif still_open or fourth.swing >= notable:
        cost += words["fourth_quarter"]
    return cost


def teams_cost(game: Game, edges: Sequence[Team], settings: Settings) -> float:
    """`edges` has the side that had the better of each team statistic that is told."""
    words: Words = settings["words"]
    team, rival = game.team, game.rival
    cost = words["edge"] * len(edges) + words["concession"] * (rival in edges)
    cost += words["series"] * game.series
    if team.fg_pct and rival.fg_pct:
        gap = team.fg_pct - rival.fg_pct
        threes = team.three_pct and rival.three_pct and abs(team.three_pct - rival.three_pct)
        if gap <= -settings["shooting_gap"]:
            cost += words["outshot"]
        elif rival.fg_pct < 40 and gap >= 6:
            cost += words["held"]
        else:
            cost += words["threes" if (threes or 0) >= settings["three_gap"] else "field_goals"]
    for side in game.sides:
        cost += words["name"] * (side.short or side.name).count(" ")
        cost += words["city"] * side.name.count(" ")
        balanced = (side.double_figures or 0) >= settings["balanced"]
        if balanced or side.starters_in_double_figures == ON_COURT:
            cost += words["balance"]
    return cost


def leader_cost(player: Player, settings: Settings) -> float:
    words: Words = settings["words"]
    points, attempts = player.points or 0, player.fg_attempts or 0
    cost = words["figure"] * len(player.others)
    if player.level:
        return cost + words["level_leader"]
    cost += words["leader"] + words["bench_leader"] * (player.starter is False)
    cost += words["careless"] * ((player.turnovers or 0) > 5)
    threes, free = player.three_made or 0, player.ft_made or 0
    cold = attempts >= 14 and (player.fg_pct or 0) <= 35
    many = threes >= settings["many_threes"] or free >= settings["many_free_throws"]
    if attempts and (points >= settings["prolific"] or many or cold):
        cost += words["shooting"] + words["both_splits"] * (threes > 1 and free > 7)
    if points >= settings["big_night"] or player.tens > 2:
        cost += words["feat"]
    return cost


def support_cost(player: Player, words: Words) -> float:
    cost = words["player"] + words["figure"] * len(player.others)
    if player.tens > 1:
        cost += words["double"]
    elif shooting_stands_out(player):
        cost += words["hot" if (player.fg_pct or 0) > COLD else "misses"]
    elif player.team.double_figures == 2 and (player.points or 0) > 9:
        cost += words["only_other"]
    elif player.short_line:
        cost += words["minutes"]
    return cost + words["bench"] if player.starter is False else cost


def shooting_stands_out(player: Player) -> bool:
    """Then the player's own sentence is likely to give it."""
    attempts, percent = player.fg_attempts, player.fg_pct
    if not attempts or attempts < 8 or percent is None or player.tens > 1:
        return False
    if percent <= COLD:
        return attempts >= 12
    return player.starter is not False and (percent >= HOT or (player.three_made or 0) > 3)


def shots_cost(player: Player) -> int:
    """Of "(6-12 FG, 2-4 3Pt, 1-2 FT)"."""
    return 2 + 2 * bool(player.three_attempts) + 2 * bool(player.ft_attempts)

# What each claim about a game means. verify.en.yaml and verify.zh.yaml give the words.
# A value of `none` means that the record does not say.
version: 1
day: day

entities:
  team:
    opposite: visitors if it == hosts else hosts

periods: {first: 0, second: 1, third: 2}

claims:
  won: {of: team, when: it != other, holds: it == winner if played else none}
  lost: {of: team, when: it != other, holds: it == loser if played else none}
  tied: {of: team, holds: not winner if played else none}
  opponent: {of: team, kind: name, holds: it != other, right: visitors if it == hosts else hosts, timeless: true}
  score:
    of: team
    n: it.goals if period is none else periods[period].home if it == hosts else periods[period].away
    m: other.goals if period is none else periods[period].away if it == hosts else periods[period].home
    either_way: period is not none or it != winner
  # The score at the end of a period.
  standing: {of: team, n: "play[period].high", m: "play[period].low", either_way: "true"}
  ahead: {of: team, holds: "play[period].leader == it"}
  behind: {of: team, holds: "play[period].leader == other"}
  outscored: {of: team, holds: "play[period].side == it"}
  # A shoot-out's goal is in the score, but may be left out of the goals that a team scored.
  goals:
    of: team
    n: >-
      [it.goals, it.goals - 1] if shoot_out and it == winner and period is none
      else it.goals if period is none else periods[period].home if it == hosts else periods[period].away
  margin: {of: team, n: margin}
  scoreless: {holds: "not play[period].scored"}
  shutout: {of: team, holds: other.goals == 0 if played else none}
  went_to_overtime: {holds: true if overtime or shoot_out else false if regulation_known else none}
  went_to_shoot_out: {holds: true if shoot_out else false if regulation_known else none}
  at_home: {of: team, holds: it.at_home}
  on_the_road: {of: team, holds: not it.at_home if it.at_home is not none else none}
  weekday: {n: day}

style: {collective: plural, serial_comma: false}

# Words that may come again soon without jarring.
repeatable: [minute, minutes, goal, goals, with, from, their, into, have, time, half]

names:
  team:
    Netherlands: {article: the}
    USA: {article: the}
    United States: {article: the}
    Czech Republic: {article: the}
    Soviet Union: {article: the}
    United Arab Emirates: {article: the}
    Dutch East Indies: {article: the}
    Republic of Ireland: {article: the}
    Faroe Islands: {article: the}
    Philippines: {article: the}
    Dominican Republic: {article: the}
    Aston Villa: {short: Villa}
    Brighton & Hove Albion: {short: Brighton}
    Crystal Palace: {short: Palace}
    Ipswich Town: {short: Ipswich}
    Leeds United: {short: Leeds}
    Leicester City: {short: Leicester}
    Luton Town: {short: Luton}
    Newcastle United: {short: Newcastle}
    Norwich City: {short: Norwich}
    Nottingham Forest: {short: Forest}
    Tottenham Hotspur: {short: Tottenham}
    West Bromwich Albion: {short: West Brom}
    West Ham United: {short: West Ham}
    Wolverhampton Wanderers: {short: Wolves}
    Atlético Madrid: {short: Atlético}
    Atletico Madrid: {short: Atletico}
    Celta Vigo: {short: Celta}
    Rayo Vallecano: {short: Rayo}
    Real Betis: {short: Betis}
    Bayer Leverkusen: {short: Leverkusen}
    Bayern Munich: {short: Bayern}
    Bayern München: {short: Bayern}
    Borussia Dortmund: {short: Dortmund}
    Eintracht Frankfurt: {short: Frankfurt}
    RB Leipzig: {short: Leipzig}
    VfB Stuttgart: {short: Stuttgart}
    VfL Wolfsburg: {short: Wolfsburg}
    Paris Saint-Germain: {short: PSG}
    Red Bull Salzburg: {short: Salzburg}
    Shakhtar Donetsk: {short: Shakhtar}
    FC Porto: {short: Porto}
  city:
    München: Munich
    Köln: Cologne
    Nürnberg: Nuremberg

refer:
  team:
    collective: true
    again: [pronoun, description, short]
    descriptions:
      - {when: it.at_home, text: the hosts}
      - {when: it.at_home == false, text: the visitors}
  player:
    distinguish:
      it.team: " of {{ it.team }}"
      it.number: " (No. {{ it.number }})"

connect:
  background: {join: " as "}
  purpose: {shared: {text: " ", form: infinitive}, join: ", and "}
  elaboration: {relative: "who "}
  consequence: {join: ", and ", shared: " and "}
  contrast: {join: ", but ", shared: " but "}
  addition: {join: [", and ", " before "], shared: " and "}
  comparison: {join: ", while "}
  sequence: {join: [" before ", ", and "], shared: [" and then ", " and "]}

phrases:
  score: "{{ team.goals }}-{{ rival.goals }}"
  kicks: "{{ team.kicks }}-{{ rival.kicks }}"
  pair: "{{ it[0] }}-{{ it[1] }}"
  title: "{{ competition|named('competition') }}"
  the_title: >-
    {% if competition is matching('(Cup|League|Championship|Pokal|Trophy|Division|liga|divisie)$|^Co[pu]')
    %}the {% endif %}{{ title() }}

  # Where, in what and when. Each comes with its own preposition, or is empty.
  day:
    - {when: day, text: "on {{ day|weekday }}"}
    - text: ""
  full_date:
    - {when: day, text: "on {{ day|date('full') }}"}
    - text: ""
  place:
    - {when: city, text: "in {{ city|named('city') }}"}
    - {when: venue, text: "at {{ venue }}"}
    - text: ""
  stage:
    - {when: round.kind == 'third place', text: third-place match}
    - {when: round.kind == 'play-off', text: play-off}
    - {when: round.number == 4, text: semi-final}
    - {when: round.number == 8, text: quarter-final}
    - text: "last-{{ round.number }} tie"
  tie:
    - when: round.kind == 'numbered'
      text: "{{ round.number|nth }}-round {{ 'replay' if round.replay else 'tie' }}"
    - when: round.kind == 'ladder' and round.number == 2
      text: "final {{ 'replay' if round.replay }}"
    - text: "{{ stage() }} {{ 'replay' if round.replay }}"
  event:
    - when: group
      text: "their {{ title() if competition }} Group {{ group }} match"
    - when: leg and round.knockout and not through
      text: >-
        the {{ 'first' if leg == 1 else 'second' }} leg of their {{ title() if competition }} {{ tie() }}
    - when: round.kind == 'ladder' and round.number == 2
      text: "the {{ title() if competition }} {{ tie() }}"
    - when: round.knockout and (competition or round.kind != 'numbered')
      text: "their {{ title() if competition }} {{ tie() }}"
    - text: "{{ the_title() }}"
  occasion:
    # The clause on who went through names the round and the competition.
    - {when: progress_told, text: ""}
    - when: competition or group or (round.knockout and round.kind != 'numbered')
      text: "{{ 'at' if tournament and not group and not round.knockout else 'in' }} {{ event() }}"
    - text: ""
  backdrop:
    - {when: home.at_home, text: "{{ occasion() }} {{ day() }}"}
    - text: "{{ occasion() }} {{ place() }} {{ day() }}"
  # It says who was at home, so that "the hosts" can follow.
  setting:
    - {when: team.at_home, text: "at home {{ backdrop() }}"}
    - {when: rival.at_home, text: "away from home {{ backdrop() }}"}
    - text: "{{ backdrop() }}"
  result_noun: "{{ score() }} {{ one_of('win', 'victory') }}"
  how_late:
    - {when: it.minute > 90 and extra_time, text: extra-time}
    - {when: it.added, text: stoppage-time}
    - text: late

  # When an incident happened.
  moment:
    - {when: not it.minute, text: ""}
    - {when: it.added and it.minute == 45, text: in first-half stoppage time}
    - when: it.added and it.minute == 90
      text:
        - "in the {{ it.added|nth }} minute of stoppage time"
        - "{{ it.added|count('minute') }} into stoppage time"
    - {when: it.added and it.minute == 105, text: at the end of the first period of extra time}
    - {when: it.added, text: in stoppage time at the end of extra time}
    - text:
        - "in the {{ it.minute|nth }} minute"
        - when: 0 < it.gap <= 12 and (opening or not it.follows)
          text: "{{ it.gap|count('minute') }} later"
        - when: it.number == 1 and 1 < it.minute < 40
          text: "after {{ it.minute|count('minute') }}"
        - when: halves and 40 <= it.minute < 45
          text: "{{ (45 - it.minute)|count('minute') }} before the break"
        - when: halves and 45 < it.minute <= 55
          text: "{{ (it.minute - 45)|count('minute') }} into the second half"
        - {when: it.minute == 60, text: on the hour}
        - when: 78 <= it.minute < 90 and not extra_time
          text: "{{ (90 - it.minute)|count('minute') }} from time"
        - when: 90 < it.minute <= 100 and extra_time and home.regular is not none
          text: "{{ (it.minute - 90)|count('minute') }} into extra time"
  manner:
    - when: it.penalty and not it.own_goal
      text: ["from the penalty spot {{ it|moment }}", "with a penalty {{ it|moment }}"]
    - text: "{{ it|moment }}"
  agent:
    - when: it.own_goal
      text: "{% filter subject %}an own goal by {{ it.player }}{% endfilter %}"
    - text: "{{ it.player|subject }}"
  for_side:
    - {when: it.follows, text: ""}
    - text: "for {{ it.team }}"
  times:
    - {when: it == 1, text: once}
    - {when: it == 2, text: twice}
    - text: "{{ it|figure }} times"
  share:
    - {when: it.own_goal, text: "{{ it.player }} ({{ 'own goal' if it.goals == 1 else it.goals|count('own goal') }})"}
    - {when: it.goals > 1, text: "{{ it.player }} ({{ it.goals|times }})"}
    - text: "{{ it.player }}"

  # What a run of results is counted in.
  scope:
    - {when: round.kind == 'league', text: league}
    - {when: round.kind == 'phase', text: league-phase}
    - text: group
  span:
    - {when: round.kind == 'league', text: the league season}
    - {when: round.kind == 'phase', text: the league phase}
    - text: the group stage
  outcome:
    - {when: not winner, text: draw}
    - {when: it == winner, text: [win, victory]}
    - text: [defeat, loss]
  next_round:
    - {when: round.number == 4, text: final}
    - {when: round.number == 8, text: semi-finals}
    - {when: round.number == 16, text: quarter-finals}
    - text: last 16
  on_aggregate:
    - when: through.aggregate and not shoot_out
      text: "{{ through.aggregate }}-{{ (away if through == home else home).aggregate }} on aggregate"
    - text: ""

say:
  headline:
    postponed:
      when: status in ('postponed', 'cancelled', 'abandoned', 'suspended')
      text:
        - "{{ home }} v {{ away }} {{ status }}"
        - "{{ home|possessive }} match against {{ away }} {{ status }}"
    awarded: {when: status == 'awarded', text: "{{ home }} v {{ away }} decided off the pitch"}
    live: {when: status == 'live', text: "{{ home }} v {{ away }} under way"}
    no_result:
      when: status == 'scheduled' and not (dated and dated >= as_of)
      text:
        - "{{ home }} v {{ away }}: no result yet"
        - "No result yet for {{ home }} v {{ away }}"
        - "Result awaited for {{ home }} v {{ away }}"
    scheduled:
      when: status == 'scheduled'
      text:
        - "{{ home|subject }} {{ verb('face', 'meet', 'take on') }} {{ away }}"
        - {when: home.at_home, text: "{{ home|subject }} {{ verb('host') }} {{ away }}"}
        - {when: home.at_home, text: "{{ away|subject }} {{ verb('visit') }} {{ home }}"}
    title:
      when: champions and competition and not leg
      text: >-
        {{ team|subject }} {{ verb('beat') }} {{ rival }}
        {{ 'on penalties' if shoot_out else score() }} to win {{ title() }}
    shoot_out:
      when: shoot_out
      text:
        - "{{ team|subject }} {{ verb('beat') }} {{ rival }} {{ kicks() }} on penalties"
        - "{{ team|subject }} {{ verb('win') }} shoot-out against {{ rival }}"
    through_in_defeat:
      when: won and through == loser
      text: "{{ through|subject }} {{ verb('win') }} tie despite {{ score() }} defeat by {{ team }}"
    through_on_draw:
      when: drawn and through
      text: "{{ through|subject }} {{ verb('win') }} tie after {{ score() }} draw with {{ away if through == home else home }}"
    hat_trick:
      when: feature == 'hat_trick' and won and stars|length == 1
      text: >-
        {{ stars[0]|subject }} {{ verb('hit', 'score') }}
        {{ 'hat-trick' if stars[0].goals == 3 else stars[0].goals|figure }} as {{ team|subject }}
        {% if rout %}{{ verb('rout') }}{% else %}{{ verb('beat') }}{% endif %} {{ rival }} {{ score() }}
    rout:
      when: rout
      text:
        - "{{ team|subject }} {{ verb('rout', 'thrash', 'crush') }} {{ rival|object }} {{ score() }}"
        - "{{ team|subject }} {{ verb('put') }} {{ team.goals|figure }} past {{ rival }}"
    late_winner:
      when: feature == 'late_winner'
      text:
        - "{{ closer.player|subject }} {{ verb('strike') }} {{ 'in extra time' if closer.minute > 90 and extra_time else 'late' }} as {{ team|subject }} {{ verb('beat') }} {{ rival }} {{ score() }}"
        - "{% filter subject %}{{ closer|how_late }} {{ closer.player }} goal{% endfilter %} {{ verb('give') }} {{ team }} {{ score() }} win over {{ rival }}"
    extra_time:
      when: won and extra_time
      text:
        - "{{ team|subject }} {{ verb('beat') }} {{ rival }} {{ score() }} after extra time"
        - {when: not leg, text: "{{ team|subject }} {{ verb('need') }} extra time to beat {{ rival }} {{ score() }}"}
    comeback:
      when: comeback
      text:
        - "{{ team|subject }} {{ verb('fight back', 'rally', 'recover') }} to beat {{ rival }} {{ score() }}"
        - "{{ team|subject }} {{ verb('come') }} from behind to beat {{ rival }} {{ score() }}"
    win:
      when: won
      text:
        - "{{ team|subject }} {{ verb('beat') }} {{ rival|object }} {{ score() }}"
        - "{{ team|subject }} {{ verb('defeat') }} {{ rival|object }} {{ score() }}"
        - "{{ team|subject }} {{ verb('claim', 'earn') }} {{ score() }} win over {{ rival }}"
        - {when: narrow, text: "{{ team|subject }} {{ verb('edge') }} {{ rival|object }} {{ score() }}"}
        - {when: narrow, text: "{{ team|subject }} {{ verb('edge') }} past {{ rival }} {{ score() }}"}
        - {when: margin > 1, text: "{{ team|subject }} {{ verb('see off') }} {{ rival }} {{ score() }}"}
        - {when: comfortable, text: "{{ team|subject }} {{ verb('sweep') }} past {{ rival }} {{ score() }}"}
        - {when: rival.at_home, text: "{{ team|subject }} {{ verb('win') }} {{ score() }} at {{ rival }}"}
        - {when: team.at_home, text: "{{ team|subject }} {{ verb('win') }} {{ score() }} at home to {{ rival }}"}
        - when: feature == 'brace' and stars|length == 1
          text: "{{ stars[0]|subject }} {{ verb('score') }} twice as {{ team|subject }} {{ verb('beat') }} {{ rival }} {{ score() }}"
        - when: decider and not decider.own_goal
          text: "{{ decider.player|subject }} {{ verb('give') }} {{ team }} {{ score() }} win over {{ rival }}"
    goalless:
      when: not total
      text:
        - "{{ [team, rival]|subject }} {{ verb('draw') }} {{ score() }}"
        - "{{ [team, rival]|subject }} {{ verb('play') }} out goalless draw"
        - "No goals between {{ [team, rival] }}"
        - "{{ team|subject }} {{ verb('draw') }} {{ score() }} with {{ rival }}"
    late_equaliser:
      when: feature == 'late_equaliser'
      text:
        - "{{ closer.player|subject }} {{ verb('rescue') }} {{ score() }} draw for {{ team }} against {{ rival }}"
        - "{{ team|subject }} {{ verb('snatch') }} {{ score() }} draw with {{ rival }}"
    draw:
      - "{{ [team, rival]|subject }} {{ verb('draw') }} {{ score() }}"
      - "{{ team|subject }} {{ verb('draw') }} {{ score() }} with {{ rival }}"
      - "{{ [team, rival]|subject }} {{ verb('share') }} {{ total|count('goal') }}"
      - "{{ [team, rival]|subject }} {{ verb('finish') }} level at {{ score() }}"
      - "Honours even between {{ [team, rival] }}"
      - {when: team.deficit, text: "{{ team|subject }} {{ verb('fight back') }} to draw {{ score() }} with {{ rival }}"}

  note:
    sentence: {when: "note is matching('^[^a-z]')", text: "{{ note }}"}
    fragment: "Of note: {{ note }}"

  fixture:
    called_off:
      when: status in ('postponed', 'cancelled')
      text:
        - "{% filter subject %}{{ home|possessive }} match against {{ away }}{% endfilter %} {{ verb('be') }} {{ status }}"
        - when: competition
          text: "{% filter subject %}the {{ title() }} match between {{ [home, away] }}{% endfilter %} {{ verb('be') }} {{ status }}"
        - when: home.at_home
          text: "{% filter subject %}{{ away|possessive }} visit to {{ home }}{% endfilter %} {{ verb('be') }} {{ status }}"
        - when: home.at_home
          text: "{% filter subject %}{{ home|possessive }} home game against {{ away }}{% endfilter %} {{ verb('be') }} {{ status }}"
    cut_short:
      when: status in ('abandoned', 'suspended')
      text: >-
        {% filter subject %}{{ home|possessive }} match against {{ away }} {{ day() }}{% endfilter %}
        {{ verb('be') }} {{ status }}
        {% if winner %}with {{ winner }} leading {{ score() }}{% elif total %}with the score at {{ score() }}{% endif %}
    awarded:
      when: status == 'awarded' and winner
      text: "{{ winner|subject }} {{ verb('award', passive=true) }} {{ score()|a }} win over {{ loser }}"
    awarded_unknown:
      when: status == 'awarded'
      text: "{% filter subject %}the match between {{ [home, away] }}{% endfilter %} {{ verb('decide', passive=true) }} off the pitch"
    live:
      when: status == 'live'
      text: >-
        {% filter subject %}the match between {{ [home, away] }}{% endfilter %} {{ verb('be', tense='present') }}
        under way{% if winner %}, with {{ winner }} leading {{ score() }}{% elif home.goals is not none %}, with the score at {{ score() }}{% endif %}
    to_come:
      when: dated and dated >= as_of
      text:
        - "{{ home|subject }} {{ verb('face', 'meet', 'play', 'take on', tense='present') }} {{ away }} {{ occasion() }} {{ place() }} {{ full_date() }}"
        - "{{ [home, away]|subject }} {{ verb('be', tense='present') }} due to meet {{ occasion() }} {{ place() }} {{ full_date() }}"
        - {when: home.at_home, text: "{{ home|subject }} {{ verb('host', tense='present') }} {{ away }} {{ occasion() }} {{ full_date() }}"}
        - {when: home.at_home, text: "{{ away|subject }} {{ verb('visit', 'travel to', tense='present') }} {{ home }} {{ occasion() }} {{ full_date() }}"}
    # The day has passed, so "will play" and "has not been played" could both be false.
    no_result:
      - "{{ home|subject }} {{ verb('be', tense='past') }} {{ one_of('due', 'scheduled') }} to {{ one_of('play', 'face') }} {{ away }} {{ occasion() }} {{ full_date() }}. No result has been recorded"
      - "No result has been recorded for {{ home|possessive }} match against {{ away }}{% if day %}, scheduled for {{ day|date('full') }}{% endif %}"
      - "{{ [home, away]|subject }} {{ verb('be', tense='past') }} due to meet {{ occasion() }} {{ full_date() }}. No result has been recorded"

  haul:
    brace:
      when: count == 2
      text: "{{ scorer|subject }} {{ 'each' if scorer is collected }} {{ verb('score', 'strike') }} twice"
    hat_trick:
      when: count == 3
      text: "{{ scorer|subject }} {{ 'each' if scorer is collected }} {{ verb('score', 'hit') }} a hat-trick"
    more: "{{ scorer|subject }} {{ 'each' if scorer is collected }} {{ verb('score') }} {{ count|count('goal') }}"

  late_goal: >-
    {{ scorer|subject }} {{ verb('score', 'strike', 'grab') }} {{ goal|how_late|a }}
    {{ 'winner' if won else 'equaliser' }}

  result:
    shoot_out_second_leg:
      when: shoot_out and winner
      text: >-
        {{ team|subject }} {{ verb('beat') }} {{ rival }} {{ kicks() }} on penalties {{ setting() }}
        after {{ 'winning' if team == winner else 'losing' }} the match {{ winner.goals }}-{{ loser.goals }}
    shoot_out:
      when: shoot_out
      text: >-
        {{ team|subject }} {{ verb('beat') }} {{ rival }} {{ kicks() }} on penalties after
        {{ score()|a }} draw {{ setting() }}
    own_goal:
      when: feature == 'own_goal'
      text: >-
        {{ team|subject }} {{ verb('beat') }} {{ rival }} {{ score() }} through an own goal by
        {{ decider.player }} {{ setting() }}
    extra_time:
      when: won and extra_time
      text: >-
        {{ team|subject }} {{ verb('beat', 'overcome') }} {{ rival|object }} {{ score() }}
        {{ 'after extra time' if feature != 'late_winner' or closer.minute <= 90 }} {{ setting() }}
    comeback:
      when: comeback
      text:
        - when: team.deficit > 1
          text: "{{ team|subject }} {{ verb('come') }} from {{ team.deficit|count('goal') }} down to beat {{ rival }} {{ score() }} {{ setting() }}"
        - when: team.deficit > 1
          text: "{{ team|subject }} {{ verb('overturn') }} {{ team.deficit|figure|a }}-goal deficit to beat {{ rival }} {{ score() }} {{ setting() }}"
        - when: team.deficit == 1
          text: "{{ team|subject }} {{ verb('come') }} from behind to {{ 'rout' if rout else 'beat' }} {{ rival }} {{ score() }} {{ setting() }}"
        - when: team.deficit == 1
          text: "{{ team|subject }} {{ verb('recover') }} from a goal down to {{ 'rout' if rout else 'beat' }} {{ rival }} {{ score() }} {{ setting() }}"
    rout:
      when: rout
      text:
        - "{{ team|subject }} {{ verb('rout', 'thrash', 'overwhelm') }} {{ rival|object }} {{ score() }} {{ setting() }}"
        - when: not progress_told
          text: "{{ team|subject }} {{ verb('sweep', 'storm') }} to {{ result_noun()|a }} over {{ rival }} {{ setting() }}"
    against_the_run:
      when: against_the_run and not progress_told
      text:
        - "{{ team|subject }} {{ verb('beat') }} {{ rival }} {{ score() }} {{ setting() }} despite being outshot"
        - "{{ team|subject }} {{ verb('outshoot', passive=true) }} but still {{ verb('beat') }} {{ rival }} {{ score() }} {{ setting() }}"
    win:
      when: won
      text:
        - "{{ team|subject }} {{ verb('beat') }} {{ rival|object }} {{ score() }} {{ setting() }}"
        - "{{ team|subject }} {{ verb('defeat') }} {{ rival|object }} {{ score() }} {{ setting() }}"
        - when: narrow
          text: "{{ team|subject }} {{ verb('edge') }} {{ rival|object }} {{ score() }} {{ setting() }}"
        - when: margin > 1
          text: "{{ team|subject }} {{ verb('see off') }} {{ rival }} {{ score() }} {{ setting() }}"
        - when: not progress_told
          text: "{{ team|subject }} {{ verb('claim', 'earn', 'secure') }} {{ result_noun()|a }} over {{ rival }} {{ setting() }}"
        - when: comfortable and not progress_told
          text: "{{ team|subject }} {{ verb('run') }} out {{ score() }} winners over {{ rival }} {{ setting() }}"
        - when: clean_sheet and margin > 1 and not feature and not progress_told
          text: "{{ team|subject }} {{ verb('keep') }} a clean sheet in {{ result_noun()|a }} over {{ rival }} {{ setting() }}"
        - when: rival.at_home
          text: "{{ team|subject }} {{ verb('win') }} {{ score() }} at {{ rival }} {{ backdrop() }}"
        - when: team.at_home
          text: "{{ team|subject }} {{ verb('win') }} {{ score() }} at home to {{ rival }} {{ backdrop() }}"
    goalless:
      when: not total
      text:
        - "{{ [team, rival]|subject }} {{ verb('draw') }} {{ score() }} {{ backdrop() }}"
        - "{{ [team, rival]|subject }} {{ verb('play') }} out {{ score()|a }} draw {{ backdrop() }}"
        - "{{ 'neither side'|subject }} {{ verb('score') }} as {{ team|subject }} {{ verb('draw') }} {{ score() }} with {{ rival }} {{ setting() }}"
        - when: team.at_home
          text: "{{ team|subject }} {{ verb('hold', passive=true) }} to {{ score()|a }} draw at home by {{ rival }} {{ backdrop() }}"
    fightback:
      when: team.deficit > 1 or (team.deficit and not goals)
      text:
        - when: team.deficit > 1
          text: "{{ team|subject }} {{ verb('come') }} from {{ team.deficit|count('goal') }} down to draw {{ score() }} with {{ rival }} {{ setting() }}"
        - "{{ team|subject }} {{ verb('come') }} from behind to draw {{ score() }} with {{ rival }} {{ setting() }}"
        - "{{ team|subject }} {{ verb('fight back', 'recover') }} to earn {{ score()|a }} draw with {{ rival }} {{ setting() }}"
    draw:
      - "{{ team|subject }} {{ verb('draw') }} {{ score() }} with {{ rival }} {{ setting() }}"
      - when: not feature
        text: "{{ [team, rival]|subject }} {{ verb('draw') }} {{ score() }} {{ backdrop() }}"
      - when: not feature
        text: "{{ [team, rival]|subject }} {{ verb('play') }} out {{ score()|a }} draw {{ backdrop() }}"
      - when: not feature and round.kind in ('league', 'phase', 'group')
        text: "{{ [team, rival]|subject }} {{ verb('share') }} the points in {{ score()|a }} draw {{ backdrop() }}"
      - when: rival.at_home
        text: "{{ team|subject }} {{ verb('draw') }} {{ score() }} at {{ rival }} {{ backdrop() }}"
      - when: team.at_home and not feature
        text: "{{ team|subject }} {{ verb('hold', passive=true) }} {{ score() }} at home by {{ rival }} {{ backdrop() }}"
      - when: team.deficit
        text: "{{ team|subject }} {{ verb('earn') }} {{ score()|a }} draw with {{ rival }} {{ setting() }}"

  progress:
    title:
      when: champions
      text: "{{ through|subject }} {{ verb('win') }} {{ the_title() if competition else 'the final' }} {{ on_aggregate() }}"
    third:
      when: round.kind == 'third place'
      text: >-
        {{ through|subject }} {{ verb('take') }} third place
        {% if competition %}{{ 'at' if tournament else 'in' }} {{ the_title() }}{% endif %}
    ladder:
      when: round.kind == 'ladder'
      text: "{{ through|subject }} {{ verb('reach') }} the {{ title() if competition }} {{ next_round() }} {{ on_aggregate() }}"
    numbered:
      when: round.kind == 'numbered'
      text: >-
        {{ through|subject }} {{ verb('reach') }} the next round
        {% if competition %}of {{ the_title() }}{% endif %} {{ on_aggregate() }}
    tie: >-
      {{ through|subject }} {{ verb('win') }} the {{ title() if competition }}
      {{ 'play-off' if round.kind == 'play-off' else 'tie' }} {{ on_aggregate() }}

  level_tie: "{{ 'the tie'|subject }} {{ verb('finish') }} {{ home.aggregate }}-{{ away.aggregate }} on aggregate"

  goal:
    several_scorers:
      when: scorer is collected
      text: "{{ scorer|subject }} {{ verb('add') }} goals in the {{ minute|nth }} minutes"
    several:
      when: goal is collected
      text: "{{ scorer|subject }} {{ verb('strike', 'score') }} in the {{ minute|nth }} minutes"
    only_goal_told:
      when: total == 1 and feature == 'own_goal'
      text: "{{ 'the goal'|subject }} {{ verb('come') }} {{ goal|moment }}"
    only_goal_late:
      when: total == 1 and feature
      text:
        - when: not extra_time
          text: "{{ 'the match'|subject }} {{ verb('be') }} goalless until {{ scorer|subject }} {{ verb('strike') }} {{ goal|manner }}"
        - "{{ scorer|subject }} {{ verb('break') }} the deadlock {{ goal|manner }}"
    only_goal:
      when: total == 1 and not goal.own_goal
      text:
        - "{{ scorer|subject }} {{ verb('score', 'get') }} {{ 'the only goal'|object }} {{ 'for ' ~ side if shoot_out }} {{ goal|manner }}"
        - when: decider
          text: "{{ scorer|subject }} {{ verb('settle') }} {{ 'the match'|object }} {{ goal|manner }}"
    early:
      when: goal.number == 1 and 1 < minute <= early_minute and not goal.own_goal and not goal.penalty
      text:
        - "{{ scorer|subject }} {{ verb('need') }} only {{ minute|count('minute') }} to put {{ side }} ahead"
        - "{{ scorer|subject }} {{ verb('give') }} {{ side }} the lead after just {{ minute|count('minute') }}"
        - "{{ scorer|subject }} {{ verb('give') }} {{ side }} an early lead in the {{ minute|nth }} minute"
    opener:
      when: goal.number == 1
      text:
        - "{{ goal|agent }} {{ verb('put') }} {{ side }} {{ one_of('ahead', 'in front') }} {{ goal|manner }}"
        - "{{ goal|agent }} {{ verb('give') }} {{ side }} the lead {{ goal|manner }}"
        - when: not goal.own_goal
          text: "{{ scorer|subject }} {{ verb('open') }} {{ 'the scoring'|object }} for {{ side }} {{ goal|manner }}"
        - when: minute > 50 and not goal.own_goal
          text: "{{ scorer|subject }} {{ verb('break') }} {{ 'the deadlock'|object }} for {{ side }} {{ goal|manner }}"
    hat_trick:
      when: goal.nth == 3 and goal.lead > 1
      text: "{{ scorer|subject }} {{ verb('complete') }} {{ 'the' if feature == 'hat_trick' and scorer in stars else 'a' }} hat-trick {{ goal|for_side }} {{ goal|manner }}"
    equaliser:
      when: goal.lead == 0
      text:
        - "{{ goal|agent }} {{ verb('bring', 'draw') }} {{ side }} level {{ goal|manner }}"
        - when: not goal.own_goal
          text: "{{ scorer|subject }} {{ verb('equalise') }} {{ goal|for_side }} {{ goal|manner }}"
        - when: not goal.own_goal
          text: "{{ scorer|subject }} {{ verb('level') }} {{ goal|for_side }} {{ goal|manner }}"
        - when: goal.number > 2
          text: "{{ goal|agent }} {{ verb('make') }} it {{ goal.score|pair }} {{ goal|for_side }} {{ goal|manner }}"
    winner:
      when: goal == decider
      text:
        - "{{ goal|agent }} {{ verb('win') }} it for {{ side }} {{ goal|manner }}"
        - when: not goal.own_goal and feature != 'late_winner'
          text: "{{ scorer|subject }} {{ verb('score', 'get') }} {{ 'the winner'|object }} {{ goal|manner }}"
        - when: not goal.restores and comeback
          text: "{{ goal|agent }} {{ verb('complete') }} {{ 'the comeback'|object }} {{ goal|manner }}"
        - "{{ goal|agent }} {{ verb('settle') }} {{ 'the match'|object }} {{ goal|manner }}"
    ahead_again:
      when: goal.lead == 1 and goal.restores
      text:
        - "{{ goal|agent }} {{ verb('restore') }} {{ side|possessive }} lead {{ goal|manner }}"
        - "{{ goal|agent }} {{ verb('put') }} {{ side }} back {{ one_of('ahead', 'in front') }} {{ goal|manner }}"
    ahead:
      when: goal.lead == 1
      text:
        - "{{ goal|agent }} {{ verb('put') }} {{ side }} {{ one_of('ahead', 'in front') }} {{ goal|manner }}"
        - "{{ goal|agent }} {{ verb('give') }} {{ side }} {{ goal.score|pair|a }} lead {{ goal|manner }}"
    consolation:
      when: >-
        goal.lead < 0 and goal.last and minute >= consolation_minute and not leg and not shoot_out
        and not goal.own_goal and (goal.lead < -1 or minute >= 90)
      text: "{{ scorer|subject }} {{ verb('score', 'get') }} {{ 'a consolation'|object }} for {{ side }} {{ goal|manner }}"
    reply:
      when: goal.lead < 0
      text:
        - "{{ goal|agent }} {{ verb('pull') }} {{ 'another' if goal.follows else 'one' }} back {{ goal|for_side }} {{ goal|manner }}"
        - when: not goal.own_goal and not goal.follows
          text: "{{ scorer|subject }} {{ verb('reply') }} for {{ side }} {{ goal|manner }}"
        - "{{ goal|agent }} {{ verb('cut') }} {% filter object %}{{ 'the' if goal.follows else side|possessive }} deficit{% endfilter %} to {{ goal.score[1] }}-{{ goal.score[0] }} {{ goal|manner }}"
    cushion:
      when: goal.restores and goal.lead == 2 and not goal.last
      text: "{{ goal|agent }} {{ verb('restore') }} {{ side|possessive }} two-goal lead {{ goal|manner }}"
    further:
      - when: goal.lead == 2 and goal.follows and not goal.restores
        text: "{{ goal|agent }} {{ verb('double') }} {{ one_of('the lead', 'the advantage') }} {{ goal|manner }}"
      - when: not goal.last and not (half_time_told and goal.number == first_half_goals)
        text: "{{ goal|agent }} {{ verb('make') }} it {{ goal.score|pair }} {{ goal|for_side }} {{ goal|manner }}"
      - when: goal.follows and goal.nth == 1
        text: "{{ scorer|subject }} {{ verb('add') }} {{ goal.score[0]|nth|a }} {{ goal|manner }}"
      - when: goal.nth > 1 and goal.follows
        text: "{{ scorer|subject }} {{ verb('strike', 'score') }} again {{ goal|manner }}"
      - when: not goal.own_goal and not goal.follows
        text: "{{ scorer|subject }} {{ verb('score', 'get') }} {% filter object %}{{ side|possessive }} {{ goal.score[0]|nth }}{% endfilter %} {{ goal|manner }}"
      - when: goal.last and goal.lead == 2 and minute >= 75 and not leg and not shoot_out
        text: "{{ goal|agent }} {{ verb('seal') }} {{ 'the win'|object }} {{ goal|manner }}"
      - when: goal.last and goal.lead > 2
        text: "{{ goal|agent }} {{ verb('complete') }} the {{ 'rout' if rout else 'scoring' }} {{ goal|manner }}"
      - when: goal.own_goal or (goal.lead > 2 and not goal.last)
        text: "{{ goal|agent }} {{ verb('extend') }} {% filter object %}{{ 'the' if goal.follows else side|possessive }} lead{% endfilter %} {{ goal|manner }}"

  substitute: "{{ scorer|subject }} {{ verb('come on', aspect='perfect') }} as a substitute"

  burst:
    more:
      when: burst.first.follows and burst.first.lead > 1
      text: >-
        {% filter subject(2) %}{{ burst.goals|figure }} more goals{% endfilter %} {{ verb('come') }}
        between the {{ burst.first.minute|nth }} and {{ burst.last.minute|nth }} minutes, from
        {{ burst.shares|share }}
    turn: >-
      {{ side|subject }} then {{ verb('score') }} {{ burst.goals|times }} between the
      {{ burst.first.minute|nth }} and {{ burst.last.minute|nth }} minutes, through
      {{ burst.shares|share }}{% if burst.last.lead > 0 %}, to lead {{ burst.last.score|pair }}{% endif %}

  scorers: >-
    {% filter subject(side.goals) %}{{ side|possessive }} {{ noun('goal', side.goals) }}{% endfilter %}
    {{ verb('come') }} from {{ shares|share }}

  red_card:
    - "{{ player|subject }} {{ verb('send off', passive=true) }} for {{ side }} {{ card|moment }}"
    - "{{ side|subject }} {{ verb('have') }} {{ player }} sent off {{ card|moment }}"

  half_time:
    goalless:
      when: not first_half_goals
      text: "{{ 'the first half'|subject }} {{ verb('be') }} goalless"
    level:
      when: side.half == other.half
      text:
        - "{{ 'it'|subject }} {{ verb('be') }} {{ side.half }}-{{ other.half }} at {{ one_of('half-time', 'the break') }}"
        - "{{ 'the sides'|subject(2) }} {{ verb('be') }} level at {{ side.half }}-{{ other.half }} at half-time"
    lead:
      - "{{ side|subject }} {{ verb('lead') }} {{ side.half }}-{{ other.half }} at half-time"
      - "{{ side|subject }} {{ verb('be') }} {{ side.half }}-{{ other.half }} {{ one_of('up', 'ahead') }} at {{ one_of('the break', 'the interval') }}"
      - when: not goals
        text: "{{ side|subject }} {{ verb('take') }} {{ (side.half, other.half)|pair|a }} lead into half-time"

  second_half:
    shared:
      when: side.second == other.second
      text: "{{ 'each side'|subject }} {{ verb('score') }} {{ side.second|times }} {{ one_of('in the second half', 'after the break') }}"
    both:
      when: other.second
      text: "{{ side|subject }} {{ verb('score') }} {{ side.second|figure }} of the {{ (side.second + other.second)|figure }} second-half goals"
    extended:
      when: side.half > other.half
      text:
        - "{{ side|subject }} {{ verb('add') }} {% if side.second == 1 %}another goal{% else %}{{ side.second|figure }} more goals{% endif %} {{ one_of('in the second half', 'after the break') }}"
        - "{{ side|subject }} {{ verb('score') }} {{ 'again' if side.second == 1 else side.second|figure ~ ' more' }} {{ one_of('in the second half', 'after the break') }}"
    pulled_back:
      when: side.regular < other.regular
      text: "{{ side|subject }} {{ verb('pull') }} {{ 'a goal' if side.second == 1 else side.second|count('goal') }} back {{ one_of('in the second half', 'after the break') }}"
    one:
      when: side.second == 1
      text:
        - "{{ side|subject }} {{ verb('score') }} the only goal of the second half"
        - when: side.regular == other.regular
          text: "{{ side|subject }} {{ verb('equalise') }} {{ one_of('in the second half', 'after the break') }}"
        - when: side.regular > other.regular and not leg
          text: "{{ side|subject }} {{ verb('find') }} the winner {{ one_of('in the second half', 'after the break') }}"
    unanswered: "{{ side|subject }} {{ verb('score') }} {{ side.second|times }} {{ one_of('in the second half', 'after the break') }} without reply"

  one_half: >-
    {% filter subject(total) %}{{ 'the only goal' if total == 1 else 'both goals' if total == 2
    else 'all ' ~ total|figure ~ ' goals' }}{% endfilter %} {{ verb('come') }}
    {{ one_of('in the first half', 'before half-time', 'before the break') if first_half_goals
    else one_of('in the second half', 'after half-time', 'after a goalless first half') }}

  extra_time:
    nothing_at_all:
      when: not total
      text: "{{ 'extra time'|subject }} {{ verb('fail') }} to separate the sides"
    nothing_more:
      when: total == home.regular + away.regular
      text: "{{ 'extra time'|subject }} {{ verb('bring', 'produce') }} no further goals"
    goalless:
      when: not home.regular and not away.regular
      text: "{{ 'neither side'|subject }} {{ verb('score') }} in normal time"
    level:
      when: not goals and home.regular == away.regular
      text: "{{ 'it'|subject }} {{ verb('be') }} {{ home.regular }}-{{ away.regular }} at the end of normal time"
    on: "{{ 'the match'|subject }} {{ verb('go') }} to extra time"

  sendings_off: >-
    {{ side|subject }} {{ 'each' if side is collected }} {{ verb('have') }}
    {{ 'a player' if count == 1 else count|count('player') }} sent off

  shots:
    even:
      when: side.shots == other.shots
      text: "{{ 'each side'|subject }} {{ verb('have') }} {{ side.shots|count('shot') }}"
    more:
      - "{{ side|subject }} {{ verb('have') }} {{ side.shots|count('shot') }} to {{ other|possessive }} {{ other.shots|figure }}"
      - "{{ side|subject }} {{ verb('have') }} {{ side.shots|figure }} of the {{ (side.shots + other.shots)|figure }} shots"
      - when: side.shots >= other.shots + other.shots and other.shots
        text: "{{ side|subject }} {{ verb('have') }} {{ side.shots|count('shot') }}, against just {{ other.shots|figure }} for {{ other }}"

  on_target:
    even:
      when: side.on_target == other.on_target
      text: "{{ 'both teams'|subject(2) }} {{ verb('put') }} {{ side.on_target|figure if side.on_target else 'none' }} on target"
    fewer:
      when: side.on_target < other.on_target
      text: "{{ other|subject }} {{ verb('put') }} more on target, {{ other.on_target|figure }} to {{ side.on_target|figure if side.on_target else 'none' }}"
    none_against:
      when: not other.on_target
      text: "{{ other|subject }} {{ verb('put', negated=true) }} one on target"
    more:
      - "{{ side|subject }} {{ verb('put') }} {{ side.on_target|figure }} on target"
      - "{{ side|subject }} {{ verb('hit') }} the target with {{ side.on_target|figure }}"

  possession: "{{ side|subject }} {{ verb('have') }} {{ side.possession }}% of the ball"

  form:
    first_win:
      when: story == 'first_win'
      text: "{{ side|subject }} {{ verb('go', aspect='perfect') }} {{ form.was_winless|count('match') }} without a win at the start of {{ span() }}"
    perfect:
      when: story in ('winning', 'losing') and (form.wins or form.losses) == form.played
      text: >-
        {% filter subject %}the {{ side|outcome }}{% endfilter %} {{ verb('be') }} {{ side|possessive }}
        {{ form.played|nth }} in as many {{ scope() }} games {{ 'this season' if round.kind == 'league' }}
    streak:
      when: story in ('winning', 'losing')
      text:
        - "{{ 'it'|subject }} {{ verb('be') }} {{ side|possessive }} {{ (form.wins or form.losses)|nth }} {{ scope() }} {{ side|outcome }} in a row"
        - "{{ side|subject }} {% if form.wins %}{{ verb('win') }}{% else %}{{ verb('lose') }}{% endif %} for the {{ (form.wins or form.losses)|nth }} {{ scope() }} game running"
        - "{% filter subject %}the result{% endfilter %} {{ verb('make') }} it {{ (form.wins or form.losses)|figure }} straight {{ scope() }} {{ 'wins' if form.wins else 'defeats' }} for {{ side }}"
    winless_ended:
      when: story == 'winless_ended'
      text:
        - "{{ side|subject }} {{ verb('go', aspect='perfect') }} {{ form.was_winless|figure }} {{ scope() }} games without a win"
        - "{{ 'it'|subject }} {{ verb('be') }} {{ side|possessive }} first win in {{ (form.was_winless + 1)|figure }} {{ scope() }} matches"
    unbeaten_start_ended:
      when: story == 'unbeaten_ended' and form.was_unbeaten + 1 == form.played
      text: "{{ 'it'|subject }} {{ verb('be') }} {{ side|possessive }} first defeat of {{ span() }}"
    unbeaten_ended:
      when: story == 'unbeaten_ended'
      text:
        - "{{ side|subject }} {{ verb('be', aspect='perfect') }} unbeaten in {{ form.was_unbeaten|figure }} {{ scope() }} games"
        - "{% filter subject %}the {{ side|outcome }}{% endfilter %} {{ verb('end') }} {{ side|possessive }} unbeaten run of {{ form.was_unbeaten|figure }} {{ scope() }} matches"
    winning_ended:
      when: story == 'winning_ended'
      text:
        - "{{ side|subject }} {{ verb('win', aspect='perfect') }} {{ side|their }} previous {{ form.was_winning|figure }} {{ scope() }} games"
        - when: form.was_winning + 1 != form.played
          text: "{% filter subject %}the {{ side|outcome }}{% endfilter %} {{ verb('end') }} a run of {{ form.was_winning|figure }} {{ scope() }} wins for {{ side }}"
    whole_season:
      when: story in ('unbeaten', 'winless') and form.played == (form.unbeaten if story == 'unbeaten' else form.winless)
      text: >-
        {{ side|subject }} {{ verb('remain') }} {{ 'unbeaten' if story == 'unbeaten' else 'without a win' }}
        after {{ form.played|count('game') }} of {{ span() }}
    unbeaten:
      when: story == 'unbeaten'
      text:
        - "{{ side|subject }} {{ verb('extend', 'stretch') }} {{ side|their }} unbeaten run to {{ form.unbeaten|figure }} {{ scope() }} games"
        - "{% filter subject %}the result{% endfilter %} {{ verb('leave') }} {{ side }} unbeaten in {{ form.unbeaten|figure }} {{ scope() }} matches"
    winless:
      when: story == 'winless'
      text:
        - "{% filter subject %}the result{% endfilter %} {{ verb('leave') }} {{ side }} without a win in {{ form.winless|figure }} {{ scope() }} matches"
        - "{% filter subject %}{{ side|possessive }} winless run{% endfilter %} {{ verb('stretch') }} to {{ form.winless|figure }} {{ scope() }} games"
    clean_sheets:
      when: story == 'clean_sheets'
      text: "{{ side|subject }} {{ verb('keep') }} {{ form.clean_sheets|nth|a }} straight {{ scope() }} clean sheet"
    recent: >-
      {{ 'it'|subject }} {{ verb('be') }} {{ side|possessive }}
      {{ (form.recent_wins if story == 'in_form' else form.recent_losses)|nth }} {{ side|outcome }} in five {{ scope() }} games

  standing: >-
    {{ side|subject }} {{ verb('stand') }} {{ side.position|nth }} on {{ side.points|count('point') }}

  tally:
    - "{{ scorer|subject }} {{ 'each' if scorer is collected }} {{ verb('move') }} to {{ count|count('goal') }} for the {{ 'tournament' if tournament else 'league season' }}"
    - "{{ scorer|subject }} now {{ verb('have', tense='present') }} {{ count|count('goal') }} {{ 'each' if scorer is collected }} {{ 'at the tournament' if tournament else 'in the league this season' }}"

  last_meeting:
    drawn:
      when: ours == theirs
      text: "{{ 'the sides'|subject(2) }} {{ verb('draw', aspect='perfect') }} {{ ours }}-{{ theirs }} earlier in the season"
    double:
      when: won and ours > theirs
      text: "{{ team|subject }} {{ verb('complete') }} a league double, having won the first meeting {{ ours }}-{{ theirs }}"
    won: >-
      {{ (team if ours > theirs else rival)|subject }} {{ verb('win', aspect='perfect') }} the reverse fixture
      {{ [ours, theirs]|max }}-{{ [ours, theirs]|min }}

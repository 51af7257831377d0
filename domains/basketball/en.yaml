style: {serial_comma: false}

# Words that may come again soon without jarring.
repeatable: [point, points, with, from, their, into, have, quarter, minutes, field, percent, bench,
  double, lead, three, first, team, high, game]

refer:
  team:
    article: the
    again: [pronoun, description, short]
    descriptions:
      - {when: it.at_home, text: the hosts}
      - {when: it.at_home == false, text: the visitors}
  club:
    collective: true
  player:
    distinguish:
      it.team: " of {{ it.team }}"

connect:
  background: {join: " as "}
  purpose: {shared: {text: " ", form: infinitive}, join: ", and "}
  contrast: {join: ", but ", shared: " but "}
  addition: {join: ", and ", shared: " and "}
  comparison: {join: [", while ", ", and "]}
  concession: {open: ["Despite the loss, ", "In defeat, "]}

phrases:
  score: "{{ team.score|number }}-{{ rival.score|number }}"
  standing:
    - {when: it.wins is not none and not series, text: "({{ it.wins|number }}-{{ it.losses|number }})"}
    - text: ""
  victors: "{{ team|subject }} {{ team|standing }}"
  vanquished: "{{ rival }} {{ rival|standing }}"
  extra_time:
    - {when: not overtime, text: ""}
    - {when: overtimes == 2, text: "in {{ overtimes|said('double') }} overtime"}
    - {when: overtimes == 3, text: "in {{ overtimes|said('triple') }} overtime"}
    - {when: overtimes and overtimes > 3, text: "in {{ overtimes|count('overtime') }}"}
    - text: in overtime
  # It says who was at home, so that "the hosts" can follow.
  setting: >-
    {% if team.at_home %}at home{% elif rival.at_home %}on the road{% endif %}
    {% if venue %}at {{ venue }}{% endif %} {% if day %}on {{ day|weekday }}{% endif %}
  full_date:
    - {when: day, text: "on {{ day|date('full') }}"}
    - text: ""

  # A quarter's own score, and the game's at its end.
  split: "{{ it.won|number }}-{{ it.lost|number }}"
  state: "{{ it.ahead|number }}-{{ it.behind|number }}"
  the_quarter: "the {{ 'second' if it.number == 2 else 'third' if it.number == 3 else 'fourth' }} quarter"
  took:
    - "{{ verb('outscore') }} {{ it.other }} {{ it|split }} in {{ it|the_quarter }}"
    - "{{ verb('win', 'take') }} {{ it|the_quarter }} {{ it|split }}"
    - {when: it.swing >= big_swing, text: "{{ verb('dominate') }} {{ it|the_quarter }} {{ it|split }}"}

  # A percentage that the feed has rounded wrongly gives way to the counts.
  field_goals:
    - {when: "'fg_pct' in it.misrounded", text: "{{ it|from_field }}"}
    - text: "{{ it.fg_pct|number }} percent"
  three_pointers:
    - {when: "'three_pct' in it.misrounded", text: "{{ it|from_deep }}"}
    - text: "{{ it.three_pct|number }} percent"
  from_field: "{{ it.fg_made|number }}-of-{{ it.fg_attempts|number }}"
  from_deep: "{{ it.three_made|number }}-of-{{ it.three_attempts|number }}"
  from_line: "{{ it.ft_made|number }}-of-{{ it.ft_attempts|number }}"
  the_arc: "{{ one_of('three-point range', 'beyond the arc', 'the three-point line') }}"

  stat:
    - {when: "it[0] == 'points'", text: "{{ it[1]|count('point') }}"}
    - {when: "it[0] == 'rebounds'", text: "{{ it[1]|count('rebound') }}"}
    - {when: "it[0] == 'assists'", text: "{{ it[1]|count('assist') }}"}
    - {when: "it[0] == 'steals'", text: "{{ it[1]|count('steal') }}"}
    - text: "{{ it[1]|count('block') }}"
  besides:
    - when: it.others
      text: "{{ one_of('to go along with', 'to go with', 'along with') }} {{ it.others|stat }}"
    - text: ""
  double: "{{ 'a double' if it.tens == 2 else 'a triple' if it.tens == 3 else 'a quadruple' if it.tens == 4 else 'a quintuple' }}-double"
  # How a line ends: a short one has room for the minutes.
  court_time:
    - {when: foul_limit and it.fouls == foul_limit, text: before fouling out}
    - {when: it.minutes and it.others|length < 2, text: "in {{ it.minutes|count('minute') }}"}
    - text: ""
  off_bench:
    - {when: it.starter == false, text: off the bench}
    - text: ""
  # The points, with the shooting where the rest of the line is short.
  scoring:
    - when: it.fg_attempts and it.others|length < 2
      text: "{{ it.points|count('point') }} on {{ it|from_field }} shooting"
    - text: "{{ it.points|count('point') }}"
  # From the field, then from three-point range or the line, whichever gave more.
  splits:
    - when: it.three_made and it.three_made >= 2 and it.ft_made and it.ft_made >= 8
      text: >-
        {{ it|from_field }} from the field, {{ it|from_deep }} from {{ the_arc() }} and
        {{ it|from_line }} from the free-throw line
    - when: it.ft_made and it.ft_made >= 4 and it.ft_made > (it.three_made or 0) + (it.three_made or 0)
      text: "{{ it|from_field }} from the field and {{ it|from_line }} from the free-throw line"
    - when: it.three_made
      text: "{{ it|from_field }} from the field and {{ it|from_deep }} from {{ the_arc() }}"
    - text: "{{ it|from_field }} from the field {% if it.minutes %}in {{ it.minutes|count('minute') }}{% endif %}"

say:
  headline:
    to_come:
      when: status == 'scheduled'
      text: "{{ home|subject }} {{ verb('host' ) if home.at_home else verb('face') }} {{ away }}"
    under_way: {when: status == 'live', text: "{{ home }} vs. {{ away }} in progress"}
    called_off:
      when: not played
      text: "{{ home }} vs. {{ away }} {{ 'canceled' if status == 'cancelled' else 'postponed' if status == 'postponed' else 'suspended' }}"
    tie: {when: not winner, text: "{{ home }} and {{ away }} tie at {{ home.score|number }}"}
    triple_double:
      when: feature == 'triple_double'
      text: "{{ featured|subject }} {{ verb('post', 'record') }} triple-double as {{ team|subject }} {{ verb('beat', 'top') }} {{ rival }} {{ score() }}"
    big_night:
      when: feature
      text: "{{ featured|subject }} {{ verb('score', 'pour in') }} {{ featured.points|number }} as {{ team|subject }} {{ verb('beat', 'top', 'down') }} {{ rival }} {{ score() }}"
    overtime:
      when: overtime
      text: "{{ team|subject }} {{ verb('outlast', 'beat', 'top') }} {{ rival }} {{ score() }} {{ extra_time() }}"
    rally: {when: rally, text: "{{ team|subject }} {{ verb('rally') }} past {{ rival }} {{ score() }}"}
    rout: {when: rout, text: "{{ team|subject }} {{ verb('rout', 'blow out', 'cruise past') }} {{ rival }} {{ score() }}"}
    narrow: {when: narrow, text: "{{ team|subject }} {{ verb('edge', 'slip past') }} {{ rival }} {{ score() }}"}
    other:
      - "{{ team|subject }} {{ verb('beat', 'top', 'down') }} {{ rival }} {{ score() }}"
      - when: top_scorer and top_scorer.points >= 20
        text: "{{ top_scorer|subject }} {{ verb('lead') }} {{ team }} past {{ rival }} {{ score() }}"

  note: "{{ note }}"
  fixture:
    to_come:
      when: status == 'scheduled' and dated and dated >= as_of
      text: >-
        {{ home|subject }} {{ verb('host', tense='future') if home.at_home else verb('face', tense='future') }}
        {{ away }} {{ full_date() }}
    no_result:
      when: status == 'scheduled'
      text: "there {{ verb('be', tense='present') }} no result yet for {{ home|possessive }} game against {{ away }} {{ full_date() }}"
    under_way:
      when: status == 'live'
      text: "{% filter subject %}{{ home|possessive }} game against {{ away }}{% endfilter %} {{ verb('be', tense='present') }} in progress"
    called_off: >-
      {% filter subject %}{{ home|possessive }} game against {{ away }} {{ full_date() }}{% endfilter %}
      {{ verb('be', tense='past') }}
      {{ 'canceled' if status == 'cancelled' else 'postponed' if status == 'postponed' else 'suspended' }}

  feat:
    triple_double:
      when: feature == 'triple_double'
      text: "{{ player|subject }} {{ verb('record', 'post', 'put up') }} a triple-double"
    big_night: "{{ player|subject }} {{ verb('score', 'pour in', 'erupt for') }} {{ player.points|count('point') }}"

  result:
    tie:
      when: not winner
      text: >-
        {{ sides|subject }} {{ verb('tie') }} at {{ home.score|number }}
        {% if day %}on {{ day|weekday }}{% endif %}
    win:
      - "{{ victors() }} {{ verb('defeat') }} {{ vanquished() }} {{ score() }} {{ extra_time() }} {{ setting() }}"
      - when: not (rout or rally or overtime)
        text: "{{ victors() }} {{ verb('beat', 'take down', 'get past') }} {{ vanquished() }} {{ score() }} {{ setting() }}"
      - when: not (feature or series or rout or rally or overtime)
        text: "{{ victors() }} {{ verb('pick up', 'earn', 'come away with') }} {{ score()|a }} {{ one_of('win', 'victory') }} over {{ vanquished() }} {{ setting() }}"
      - when: top_scorer and top_scorer.points >= 25 and not (feature or series)
        text: "{{ top_scorer|subject }} {{ verb('lead') }} {{ team }} {{ team|standing }} to {{ score()|a }} win over {{ vanquished() }} {{ extra_time() }} {{ setting() }}"
      - when: overtime
        text: "{{ victors() }} {{ verb('outlast') }} {{ vanquished() }} {{ score() }} {{ extra_time() }} {{ setting() }}"
      - when: rally and not feature and not series
        text: "{{ victors() }} {{ verb('rally', 'come from behind') }} to beat {{ vanquished() }} {{ score() }} {{ extra_time() }} {{ setting() }}"
      - when: rout
        text: "{{ victors() }} {{ verb('rout', 'blow out', 'cruise past') }} {{ vanquished() }} {{ score() }} {{ setting() }}"
      - when: narrow and not overtime
        text: "{{ victors() }} {{ verb('edge', 'slip past') }} {{ vanquished() }} {{ score() }} {{ setting() }}"

  series_score:
    won: {when: state == 'won', text: "{{ team|subject }} {{ verb('win') }} their playoff series {{ team.wins|number }}-{{ team.losses|number }}"}
    ahead:
      when: state == 'ahead'
      text: "{{ team|subject }} {{ verb('take') }} {% filter a %}{{ team.wins|number }}-{{ team.losses|number }}{% endfilter %} lead in their playoff series"
    level: {when: state == 'level', text: "{{ team|subject }} {{ verb('even') }} their playoff series at {{ team.wins|number }}-{{ team.losses|number }}"}
    behind: "{{ team|subject }} {{ verb('cut') }} the deficit in their playoff series to {{ team.losses|number }}-{{ team.wins|number }}"

  first_quarter:
    quick:
      when: quick_start
      text:
        - "{{ side|subject }} {{ verb('get') }} off to a quick start with {{ period|split|a }} first quarter"
        - "{{ side|subject }} {{ verb('jump') }} out to {{ period|state|a }} lead in the first quarter"
        - "{{ side|subject }} {{ verb('dominate') }} the first quarter {{ period|split }}"
    other:
      - "{{ side|subject }} {{ verb('lead') }} {{ period|state }} after the first quarter"
      - "{{ side|subject }} {{ verb('outscore') }} {{ period.other }} {{ period|split }} in the first quarter"
      - "{{ side|subject }} {{ verb('win') }} the opening quarter {{ period|split }}"

  quarter: >-
    {{ side|subject }} {{ period|took }}{% if change == 'levelled' %}
    to tie the game at {{ period.ahead|number }} {{ 'by halftime' if period.number == 2 }}
    {%- elif period.number == 2 %}{% if change == 'cut' %} but still {{ verb('trail') }} {{ period|state }} at halftime
    {%- elif change == 'took_lead' %} to take {{ period|state|a }} lead into halftime
    {%- else %} to {{ one_of('push', 'stretch', 'extend') }} their lead to {{ period|state }} at halftime{% endif %}
    {%- elif change == 'cut' %} to {{ one_of('cut', 'trim') }} the deficit to {{ period.lead|count('point') }}
    {%- elif change == 'took_lead' %} to {{ one_of('go ahead', 'move in front') }} {{ period|state }}
    {%- else %} to {{ one_of('push', 'stretch', 'extend') }} their lead to {{ period.lead|count('point') }}{% endif %}

  break_score:
    level:
      when: not side
      text: >-
        {{ 'the game'|subject }} {{ verb('be') }} tied at {{ period.ahead|number }}
        {{ 'at halftime' if period.number == 2 else 'after three quarters' }}
    half:
      when: period.number == 2
      text:
        - "{{ side|subject }} {{ verb('lead') }} {{ period|state }} at halftime"
        - "{{ side|subject }} {{ verb('hold') }} {{ period|state|a }} lead at halftime"
        - "{{ side|subject }} {{ verb('be') }} up {{ period|state }} at the half"
    third:
      - "{{ side|subject }} {{ verb('take', 'carry') }} {{ period|state|a }} lead into the fourth quarter"
      - "{{ side|subject }} {{ verb('be') }} ahead {{ period|state }} after three quarters"
      - "{{ side|subject }} {{ verb('enter') }} the fourth quarter with {{ period.lead|figure|a }}-point advantage"

  fourth_quarter:
    still_level:
      when: story == 'still_level'
      text: "{{ 'regulation'|subject }} {{ verb('end') }} with the score tied at {{ period.ahead|number }}"
    held_on:
      when: story == 'held_on'
      text: "{{ winner|subject }} {{ verb('hold') }} on to win by {{ margin|count('point') }}"
    pulled_away:
      when: story == 'pulled_away'
      text: "{{ side|subject }} {{ verb('pull') }} away in the final period, outscoring {{ period.other }} {{ period|split }}"
    other: >-
      {{ side|subject }} {{ period|took }}{% if story == 'forced_overtime' %} to force overtime
      {%- elif story == 'comeback' %} to complete the comeback
      {%- elif story == 'went_ahead' %} to {{ one_of('secure the victory', 'take the game') }}
      {%- elif story == 'held_off' %}, but {{ winner|subject }} {{ verb('hold') }} on
      {%- elif story == 'fell_short' %} but still {{ verb('finish') }} {{ margin|count('point') }} short{% endif %}

  extra_periods: >-
    {{ side|subject }} {{ verb('outscore') }} {{ loser }} {{ won|number }}-{{ lost|number }}
    {% if overtimes == 1 %}in the extra period{% elif overtimes %}over the {{ overtimes|figure }} extra periods{% else %}in overtime{% endif %}
  every_quarter: "{{ side|subject }} {{ verb('outscore') }} {{ loser }} in {{ one_of('every quarter', 'all four quarters') }}"

  shooting:
    outshot:
      when: story == 'outshot'
      text: >-
        {{ team|subject }} {{ verb('win') }} despite shooting {{ team|field_goals }} from the field,
        compared with {{ rival|field_goals }} for {{ rival }}
    held:
      when: story == 'held'
      text: >-
        {{ team|subject }} {{ verb('shoot') }} {{ team|field_goals }} from the field and {{ verb('hold') }}
        {{ rival }} to just {{ rival|field_goals }} shooting
    threes:
      when: threes
      text: >-
        {{ team|subject }} {{ verb('shoot') }} {{ team|field_goals }} from the field and
        {{ team|three_pointers }} from three-point range, while {{ rival|subject }} {{ verb('shoot') }}
        {{ rival|field_goals }} from the floor and {{ rival|three_pointers }} from beyond the arc
    other: >-
      {{ team|subject }} {{ verb('shoot') }} {{ team|field_goals }} from the field, while
      {{ rival|subject }} {{ verb('shoot') }} {{ rival|field_goals }}

  edge:
    rebounds:
      when: statistic == 'rebounds'
      text:
        - "{{ side|subject }} {{ verb('out-rebound') }} {{ other }} {{ ours|number }}-{{ theirs|number }}"
        - "{{ side|subject }} {{ verb('win') }} the rebounding battle {{ ours|number }}-{{ theirs|number }}"
        - {when: dominant, text: "{{ side|subject }} {{ verb('dominate') }} the boards {{ ours|number }}-{{ theirs|number }}"}
    assists:
      when: statistic == 'assists'
      text:
        - "{{ side|subject }} {{ verb('hand out') }} {{ ours|count('assist') }} to {{ other|possessive }} {{ theirs|figure }}"
        - "{{ side|subject }} {{ verb('have') }} {{ ours|number|a }}-{{ theirs|number }} advantage in assists"
    turnovers:
      when: statistic == 'turnovers'
      text:
        - "{{ side|subject }} {{ verb('commit') }} {{ ours|count('turnover') }} to {{ other|possessive }} {{ theirs|figure }}"
        - "{{ side|subject }} {{ verb('force') }} {{ theirs|count('turnover') }} while committing {{ ours|figure }}"
    threes:
      when: statistic == 'three_made'
      text: "{{ side|subject }} {{ verb('make', 'hit') }} {{ ours|count('three-pointer') }} to {{ other|possessive }} {{ theirs|figure }}"
    free_throws:
      when: statistic == 'ft_made'
      text: "{{ side|subject }} {{ verb('outscore') }} {{ other }} {{ ours|number }}-{{ theirs|number }} at the free-throw line"
    bench:
      - "{{ side|subject }} {{ verb('get') }} {{ ours|count('point') }} from their bench, compared with {{ theirs|figure }} for {{ other }}"
      - "{{ side|subject }} {{ verb('hold') }} {{ ours|number|a }}-{{ theirs|number }} edge in bench points"

  leader: &leader
    level:
      when: player is collected
      text: >-
        {{ player|subject }} each {{ verb('score') }} {{ points|count('point') }}
        {{ 'to lead' if high == 'shared' else 'for' }} {{ side|short }}
    unranked:
      when: high in ('unknown', 'shared')
      text: >-
        {{ player|subject }} {% if player.others %}{{ verb('have', 'finish with') }}{% else %}{{ verb('score') }}{% endif %}
        {{ player.line|stat }} for {{ side|short }}{% if player.tens > 1 and player != featured %}, {{ player|double }}{% endif %}
    points_told:
      when: player == featured and feature == 'big_night'
      text: >-
        {{ player|subject }} {{ verb('lead') }} all scorers
        {%- if player.tens > 1 %} and {{ verb('record') }} {{ player|double }} for {{ side|short }}, collecting {{ player.others|stat }}
        {%- elif player.others %} and also {{ verb('have') }} {{ player.others|stat }} for {{ side|short }}
        {%- elif player.minutes %} in {{ player.minutes|count('minute') }} for {{ side|short }}{% endif %}
    double:
      when: player.tens > 1 and player != featured
      text:
        - "{{ player|subject }} {{ verb('lead') }} {{ side|short }} with {{ player|double }} {{ player|off_bench }}, {{ one_of('finishing with', 'tallying') }} {{ player.line|stat }}"
        - "{{ player|subject }} {{ verb('record', 'post') }} {{ player|double }} {{ player|off_bench }} for {{ side|short }} with a {{ 'game' if high == 'game' else 'team' }}-high {{ player.line|stat }}"
    other:
      - "{{ player|subject }} {{ verb('lead') }} {{ side|short }} with {{ player.line|stat }} {{ player|off_bench }}"
      - "{{ player|subject }} {{ verb('lead') }} the way for {{ side|short }} with {{ player.line|stat }} {{ player|off_bench }}"
      - "{{ player|subject }} {{ verb('score') }} a {{ 'game' if high == 'game' else 'team' }}-high {{ points|count('point') }} {{ player|off_bench }} for {{ side|short }}{{ ',' if player.others }} {{ player|besides }}"
      - "{{ player|subject }} {{ verb('pace') }} {{ side|short }} with a {{ 'game' if high == 'game' else 'team' }}-high {{ points|count('point') }} {{ player|off_bench }}{{ ',' if player.others }} {{ player|besides }}"
  rival_leader: *leader

  detail: &detail
    level:
      when: player.level and player.others
      text: >-
        {{ player|subject }} {% if player.fg_attempts %}{{ verb('shoot', 'go') }} {{ player|from_field }} from the field and{% endif %}
        also {{ verb('have', 'collect') }} {{ player.others|stat }}{% if player.tens > 1 and player != featured %} for {{ player|double }}{% endif %}
    cold:
      when: cold
      text: "{{ player|subject }} {{ verb('shoot') }} just {{ player|splits }}"
    other: >-
      {{ player|subject }} {{ verb('go', 'shoot') }} {{ player|splits }}
      {%- if careless %} but {{ verb('commit') }} {{ player.turnovers|count('turnover') }}{% endif %}
  rival_detail: *detail

  support: &support
    unintroduced:
      when: story == 'unintroduced'
      text: "{{ player|subject }} {{ verb('have') }} {{ player.line|stat }} for {{ player.team|short }}"
    scoreless:
      when: story == 'scoreless'
      text: "{{ player|subject }} {{ verb('go') }} scoreless but {{ verb('have') }} {{ player.others|stat }}"
    double:
      when: story == 'double'
      text:
        - "{{ player|subject }} {{ verb('record', 'post', 'notch') }} {{ player|double }} {{ player|off_bench }} with {{ player.line|stat }}"
        - "{{ player|subject }} {{ verb('finish') }} with {{ player.line|stat }} {{ player|off_bench }} for {{ player|double }}"
        - "{{ player|subject }} {{ verb('turn in', 'produce') }} {{ player|double }} {{ player|off_bench }}, {{ one_of('tallying', 'totaling') }} {{ player.line|stat }}"
    cold:
      when: story == 'cold'
      text:
        - "{{ player|subject }} {{ verb('struggle') }} to {{ player|from_field }} shooting and {{ verb('finish') }} with {{ player.line|stat }} {{ player|off_bench }}"
        - "{{ player|subject }} {{ verb('have') }} {{ player.line|stat }} {{ player|off_bench }} but {{ verb('go') }} just {{ player|from_field }} from the field"
    bench:
      when: story == 'bench'
      text:
        - "{{ player|subject }} {{ verb('come') }} off the bench for {{ player.line|stat }} {{ player|court_time }}"
        - "{{ player|subject }} {{ verb('provide', 'supply', 'add') }} {{ player.line|stat }} off the bench"
        - when: player.minutes
          text: "{{ player|subject }} {{ verb('contribute', 'have', 'chip in') }} {{ player.line|stat }} in {{ player.minutes|count('minute') }} off the bench"
        - when: not player.others
          text: "{{ player|subject }} {{ verb('score') }} {{ player|scoring }} in a reserve role"
    threes:
      when: story == 'threes'
      text:
        - "{{ player|subject }} {{ verb('hit', 'knock down') }} {{ player.three_made|count('three-pointer') }} and {{ verb('finish') }} with {{ player.line|stat }}"
        - "{{ player|subject }} {{ verb('go') }} {{ player|from_deep }} from {{ the_arc() }} on the way to {{ player.line|stat }}"
    efficient:
      when: story == 'efficient'
      text:
        - "{{ player|subject }} {{ verb('score') }} {{ player.points|count('point') }} on {{ player|from_field }} shooting{{ ',' if player.others }} {{ player|besides }}"
        - "{{ player|subject }} {{ verb('shoot') }} an efficient {{ player|from_field }} from the field for {{ player.line|stat }}"
    plain:
      - "{{ player|subject }} {{ verb('add') }} {{ player.line|stat }} {{ player|court_time }}"
      - "{{ player|subject }} {{ verb('finish') }} with {{ player.line|stat }} {{ player|court_time }}"
      - "{{ player|subject }} {{ verb('tally', 'contribute', 'chip in', 'total') }} {{ player.line|stat }} {{ player|court_time }}"
      - "{{ player|subject }} {{ verb('score') }} {{ player|scoring }}{{ ',' if player.others|length == 1 }} {{ player|besides }}"
  rival_support: *support

  balance: &balance
    starters:
      when: side.starters_in_double_figures == 5 == side.double_figures
      text: "{% filter subject(5) %}all {{ side.double_figures|figure }} of {{ side|short|possessive }} starters{% endfilter %} {{ verb('score') }} in double figures"
    other:
      - "{{ side|short|subject }} {{ verb('have') }} {{ side.double_figures|count('player') }} score in double figures"
      - "in all, {% filter subject(2) %}{{ side.double_figures|count('player') }}{% endfilter %} {{ verb('reach') }} double figures for {{ side|short }}"
  rival_balance: *balance

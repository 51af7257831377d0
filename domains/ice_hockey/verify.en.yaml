# The words for each claim in verify.yaml. Earlier patterns take their figures first.
lists:
  beat: >-
    beat+ | defeat+ | edge+ (out | past)? | rout+ | thrash+ | crush+ | down+ | top+ | stun+ | upset+ | outlast+
    | overcome+ | overpower+ | blank+ | shut+ out | hold+ off | (get+ | roll+ | skate+ | cruise+) past
    | (prevail+ | win+) (over | against)
  fall: (lose+ | fall+) (to | against) | be+ (beaten | defeated | routed | edged | blanked | shut out) by
  win: win | victory | shutout
  loss: loss | defeat
  host: the? (host | visiting)?
  pair: <n> (\- | :) <m>
  figures: <number> (\- | :) <number>
  extra: (overtime | shootout | shoot out | home | road)?

cues:
  oblique: $beat | outscore+ | lead+ | trail+ | host+ | visit+ | face+
  elsewhere:
    - (next | last | previous | past) (<number> | few)? (games | game | meetings | meeting) | ^ next
    - (against | host+ | face+ | visit+ | play+) the? <stranger>
  vague: season | series | in a row | straight | consecutive | power play | at one point | midway | minutes | <stranger> (scored | had)
  remark: <ordinal> (straight | consecutive) | <ordinal> <word> <word>? in a row

periods:
  first: (first | opening) (period | frame | intermission) | (in | after) (the first | one)
  second: (second | middle) (period | frame | intermission) | after two (periods)? | (in | after) the second
  third: (third | final) (period | frame) | in the third

read:
  opponent: ($beat | $fall) $host [<other:team>]
  won:
    - <!(were | was | been | got | a) [$beat] $host <team>
    - <it> [win+] $figures
    - ~[$win] (over | against) $host <team>
  lost:
    - '[$fall] $host <team>'
    - <it> [lose+ | fall+] $figures
    - ~[$loss] (to | against) $host <team>
  shutout: <!(were | was | been | got) [blank+ | shut+ out] $host <team>
  went_to_overtime: <!(score+) (in | after | into | to | needed | $figures) [overtime]
  went_to_shoot_out: '[shootout | shoot out]'
  at_home:
    - ($beat $host <team> | $win | win+) $figures? [at home]
    - ~[at home]
  on_the_road:
    - ($beat $host <team> | $win | win+) $figures? [on the road | away from home]
    - ~[on the road | away from home]
  ahead: '[lead+] <team>? $figures? after'
  behind: '[trail+] <team>? $figures? after'
  outscored: <!(were | was | been | got) [outscore+] <team>
  scoreless: '[scoreless | goalless] (first | second | third | opening | middle)'
  standing:
    - (lead+ | trail+ | ahead | tied | up | down) <team>? $pair after
    - ~$pair (lead | tie)
  score:
    - ($beat | $fall | outscore+) $host <team> ,? $pair !(in (the | a) (shootout | shoot out))
    - (win+ | lose+ | fall+) $pair
    - $pair $extra ($win | $loss)
    - ~$pair
  margin: ~<n> goal ($win | $loss | margin)
  goals:
    - <it> (score+ | strike+) <n> (goals | times)? in
    - ~(score+ | strike+ | net+) <n>
  weekday:
    - ($beat | $fall | ($win | $loss) (over | against | to)) $host <team> ,? $figures? ... on <day>
    - ~<day>

instead:
  won: lost to
  lost: beat
  at_home: on the road
  on_the_road: at home
  ahead: did not lead
  behind: did not trail
  outscored: did not outscore
  went_to_overtime: no overtime
  went_to_shoot_out: no shoot-out

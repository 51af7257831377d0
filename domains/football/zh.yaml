# Keep each wording on one line: a line break would print as a space.
# A name may be in Latin letters or end in a digit, so a character always stands between a name
# and a figure or another name.

style: {words_below: 3} # 一球, 两球, 3球

repeatable: [以, 在, 比, 为, 与, 的, 和, 中, 分钟, 比赛, 主场, 客场, 场, 次, 球, 联赛]

refer:
  team:
    countries: true
    again: [zero, description, short]
    descriptions:
      - {when: it.at_home, text: 主队}
      - {when: it.at_home == false, text: 客队}
  player:
    distinguish:
      it.team: "（{{ it.team }}）"
      it.number: "（{{ it.number }}号）"

connect:
  background: {join: "，"}
  purpose: {join: "，", shared: "，"}
  elaboration: {join: ""}
  consequence: {join: "，", shared: "，"}
  contrast: {join: "，但", shared: "，但"}
  addition: {join: "，", shared: "，"}
  continuation: {join: "；"}
  again: {join: "；", shared: "，"}
  comparison: {join: "，"}
  sequence: {join: "；"}

phrases:
  # Every score is from the point of view of the side that is named before it.
  score: "{{ team.goals }}比{{ rival.goals }}"
  kicks: "{{ team.kicks }}比{{ rival.kicks }}"
  pair: "{{ it[0] }}比{{ it[1] }}"
  # A headline leaves out 以 where the score cannot run into the name.
  team_score:
    - when: team.name|named('team') is matching('[一-鿿]$') or (tournament and team.name is matching('[^0-9]$'))
      text: "{{ team|subject }}{{ score() }}"
    - text: "{{ team|subject }}以{{ score() }}"
  # The numeral in set phrases: 两连胜, 三战全胜, 12连胜.
  few:
    - {when: it == 2, text: "{{ it|said('两') }}"}
    - {when: it <= 10, text: "{{ it|words }}"}
    - text: "{{ it }}"

  # When, in what and where.
  title:
    - {when: not competition, text: "{{ '联赛' if round.kind == 'league' }}"}
    - {when: family|named('competition') != family, text: "{{ competition|said(family|named('competition')) }}"}
    - text: "{{ competition }}"
  stage:
    - {when: group, text: "小组赛{% if group is matching('[0-9]') %}第{% endif %}{{ group }}组"}
    - {when: round.kind == 'group', text: 小组赛}
    - {when: round.kind == 'phase', text: "联赛阶段{{ round.number|nth }}轮"}
    - {when: round.kind == 'league' and round.number and not tournament, text: "{{ round.number|nth }}轮"}
    - {when: round.kind == 'numbered', text: "{{ round.number|ordinal(words=true) }}轮"}
    - {when: round.kind == 'third place', text: 三四名决赛}
    - {when: round.kind == 'play-off', text: 附加赛}
    - {when: round.final, text: "{{ round.number|said('决赛') }}"}
    - {when: round.kind == 'ladder' and round.number == 4, text: "{{ round.number|said('半决赛') }}"}
    - {when: round.kind == 'ladder', text: "{{ (round.number // 2)|words }}分之一决赛"}
    - text: ""
  event: "{{ title() }}{{ stage() }}{% if round.replay %}重赛{% elif leg %}{{ '首' if leg == 1 else '次' }}回合{% endif %}"
  label: ["{{ title() }}", "{{ title() }}{{ stage() }}"]
  contest:
    - when: round.replay or (not leg and round.kind in ('ladder', 'third place', 'play-off'))
      text: "{{ event() }}"
    - {when: (round.kind == 'group' and not group) or (round.kind == 'league' and not competition and not round.number), text: "一场{{ event() }}{{ one_of('', '较量') }}"}
    - {when: round.kind == 'group' and group, text: "{{ title() }}{{ '的' if competition and family|named('competition') == family }}{% if group is matching('[0-9]') %}第{% endif %}{{ group }}组{{ one_of('比赛', '小组赛') }}"}
    - text: "{{ event() }}{{ one_of('比赛', '较量') if competition or round.kind else '比赛' }}"
  month_day: "{{ day|date('M月d日') }}"
  place:
    - {when: city, text: "{{ city|named('city') }}"}
    - text: "{{ venue }}"
  scene:
    - when: day and (city or venue) and not home.at_home
      text:
        - "当地时间{{ month_day() }}，在{{ place() }}{{ one_of('进行', '举行') }}的{{ contest() }}中，"
        - "{{ month_day() }}，{{ contest() }}在{{ place() }}{{ one_of('进行', '打响') }}，"
        - "在{{ month_day() }}于{{ place() }}{{ one_of('进行', '举行') }}的{{ contest() }}中，"
    - when: day and (competition or round.kind)
      text:
        - "当地时间{{ month_day() }}，在{{ contest() }}中，"
        - "在{{ month_day() }}进行的{{ contest() }}中，"
        - "在当地时间{{ day|weekday }}进行的{{ contest() }}中，"
        - {when: competition and round.kind, text: "{{ month_day() }}，{{ event() }}，"}
        - {when: not competition, text: "{{ month_day() }}的{{ contest() }}中，"}
    - {when: day, text: ["当地时间{{ month_day() }}，", "在{{ month_day() }}的比赛中，"]}
    - {when: (city or venue) and not home.at_home, text: "在{{ place() }}进行的{{ contest() }}中，"}
    - {when: competition or round.kind, text: "在{{ contest() }}中，"}
    - text: ""
  # The side that the story is told from. It says who was at home, so that 主队 can follow.
  ground:
    - {when: team.at_home, text: [主场, 在主场, 坐镇主场]}
    - {when: rival.at_home, text: [客场, 在客场]}
    - text: ""
  bare_ground: "{{ '主场' if team.at_home else '客场' if rival.at_home }}"
  opener:
    - {when: feature and feature != 'own_goal', text: ""} # the scorer's clause has set the scene
    - text: "{{ scene() }}"
  side_ground: "{{ opener() }}{{ team|subject }}{{ ground() }}"

  beat:
    - {when: rout, text: [大胜, 大胜, {when: clean_sheet, text: 横扫}, {when: margin > 4, text: 狂胜}]}
    - text:
        - 战胜
        - 击败
        - {when: margin <= 2 and total > 1, text: 力克}
        - {when: margin > 1, text: 拿下}
        - {when: narrow and total == 1, text: 小胜}
        - {when: narrow and total > 1, text: 险胜}
        - {when: clean_sheet and margin > 1 and not extra_time and not against_the_run, text: 完胜}
        - {when: comfortable, text: 大胜}
        - {when: clean_sheet and not extra_time, text: 零封}
  feat:
    - {when: it == 2, text: ["{{ it|said('梅开二度') }}", "{{ it|said('梅开二度') }}", "{{ it|said('独中两元') }}"]}
    - {when: it == 3, text: "上演{{ it|said('帽子戏法') }}"}
    - {when: it == 4, text: "上演{{ it|said('大四喜') }}"}
    - text: "独中{{ it|words }}元"
  # 绝杀 and 绝平 leave no time for a reply, which a goal early in extra time does.
  late_deed:
    - {when: closer.minute < 115 and extra_time, text: "{{ '打进制胜球' if won else '扳平比分' }}"}
    - {when: leg, text: 扳平比分}
    - text: "{{ '点球' if closer.penalty }}{{ '绝杀' if won else '绝平' }}"
  how_late:
    - {when: closer.minute > 90 and extra_time, text: 加时赛}
    - {when: closer.added, text: 补时}
    - text: "{{ closer.minute|nth }}分钟"
  on_aggregate:
    - when: through.aggregate and not shoot_out
      text: "以{{ through.aggregate }}比{{ (away if through == home else home).aggregate }}的总比分"
    - text: ""
  next_round:
    - {when: round.number == 4, text: "{{ round.number|said('决赛') }}"}
    - {when: round.number == 8, text: ["{{ round.number|said('四强') }}", "{{ round.number|said('半决赛') }}"]}
    - {when: round.number == 16, text: "{{ round.number|said('八强') }}"}
    - text: "{{ round.number // 2 }}强"

  # Matches without a result.
  fate:
    - {when: status == 'postponed', text: [延期, 推迟]}
    - {when: status == 'cancelled', text: 取消}
    - {when: status == 'abandoned', text: 中途终止}
    - text: 中断
  pairing:
    - "{{ home }}与{{ away }}的比赛"
    - "{{ home }}对阵{{ away }}的比赛"
    - {when: home.at_home, text: "{{ home }}主场迎战{{ away }}的比赛"}
    - {when: home.at_home, text: "{{ away }}客场挑战{{ home }}的比赛"}
  meeting:
    - {when: home.at_home, text: [在主场迎战, 坐镇主场对阵, 主场对阵]}
    - {when: city or venue, text: "在{{ place() }}{{ one_of('对阵', '迎战') }}"}
    - text: [对阵, 迎战]
  in_event:
    - {when: competition or round.kind, text: "{{ event() }}，"}
    - text: ""
  on_day:
    - {when: day, text: "于{{ day|date }}"}
    - text: ""
  no_result: "{{ one_of('目前', '但目前') }}{{ one_of('暂无赛果', '尚无比分记录', '还没有结果记录') }}"
  as_it_stands:
    - {when: winner, text: "{{ winner|short }}以{{ score() }}领先"}
    - text: "双方战成{{ score() }}"

  # When an incident happened.
  moment:
    - {when: it.added and it.minute == 45, text: "上半场{{ one_of('伤停补时', '补时') }}{{ it.added|nth }}分钟"}
    - {when: it.added and it.minute == 90, text: "下半场{{ one_of('伤停补时', '补时') }}{{ it.added|nth }}分钟"}
    - {when: it.added, text: "加时赛{{ '上' if it.minute == 105 else '下' }}半场补时{{ it.added|nth }}分钟"}
    - {when: it.minute > 90 and extra_time and home.regular is not none, text: "加时赛{{ it.minute|nth }}分钟"}
    - text: "{{ it.minute|nth }}分钟"
  cue:
    - {when: it.number == 1 and 1 < it.minute <= early_minute, text: "开场仅{{ it.minute|count('分钟') }}"}
    - {when: it.number == 1 and 1 < it.minute <= 15, text: ["开场{{ it.minute|count('分钟') }}", "{{ it|moment }}"]}
    - when: it.number == 1 and first_half_goals == 0 and it.minute <= 90 and total > 1
      text: "{{ one_of('上半场双方均无建树', '双方上半场互交白卷') }}，{{ it|moment }}"
    - {when: 0 < it.gap <= 3, text: ["仅仅{{ it.gap|count('分钟') }}后", "{{ it.gap|count('分钟') }}后"]}
    - {when: 0 < it.gap <= 9, text: ["{{ it.gap|count('分钟') }}后", "{{ it|moment }}"]}
    - when: 50 < it.minute <= 65 and first_half_goals and it.number == first_half_goals + 1
      text: "{{ one_of('易边再战，', '下半场') }}{{ it|moment }}"
    - text: "{{ it|moment }}"
  agent:
    - {when: it.own_goal, text: "{{ it.rival|short }}球员{{ it.player|subject }}"}
    - {when: it.substitute and it.nth == 1, text: "替补登场的{{ it.player|subject }}"}
    - text: "{{ it.player|subject }}"
  # The time comes first, except in a reply that follows 但.
  who_when:
    - {when: not it.minute, text: "{{ it|agent }}"}
    - {when: not opening and not it.follows and it.lead >= 0, text: "{{ it|agent }}在{{ it|moment }}"}
    - text: "{{ it|cue }}，{{ it|agent }}"
  strike:
    - {when: it.own_goal, text: [自摆乌龙, 打进乌龙球]}
    - {when: it.nth == 3 and it.player.goals == 3, text: "{{ '点球命中，' if it.penalty }}完成{{ it.nth|said('帽子戏法') }}"}
    - {when: it.nth == it.player.goals == 4, text: "{{ '点球命中，' if it.penalty }}完成{{ it.nth|said('大四喜') }}"}
    - {when: it.nth > 2, text: "{{ '点球' if it.penalty }}打进个人本场{{ it.nth|nth }}球"}
    - {when: it.penalty, text: [点球命中, 主罚点球命中, 点球破门]}
    - when: it.nth == 2
      text: [再度破门, 再入一球, {when: it.player.goals == 2 and it.player not in stars, text: "{{ it.nth|said('梅开二度') }}"}]
    - text: [破门, 破门得分, 建功]
  # Who scored and how, up to what the goal did.
  scored: "{{ it|who_when }}{{ it|strike }}，"
  # The same, where a plain goal needs no verb of its own.
  scoring:
    - {when: it.nth == 1 and not it.penalty, text: "{{ it|who_when }}"}
    - text: "{{ it|scored }}"
  for_side:
    - {when: it.own_goal, text: "{{ it.team|short|subject }}"}
    - {when: it.follows and not opening, text: ""}
    - text: "为{{ it.team }}"
  aiding:
    - {when: it.own_goal or (it.follows and not opening), text: "{{ it|for_side }}"}
    - text: "帮助{{ it.team }}"
  helping:
    - {when: it.own_goal, text: "{{ it.team|short|subject }}"}
    - text: ["帮助{{ it.team }}", "{{ it.team|subject }}"]
  share:
    - {when: it.own_goal, text: "对方球员{{ it.player }}的{{ it.goals|count('乌龙球') if it.goals > 1 else '乌龙球' }}"}
    - {when: it.goals > 1, text: "{{ it.player }}（{{ it.goals|count('球') }}）"}
    - text: "{{ it.player }}"
  # Feeds often fail to mark extra time, so in a cup tie no goal is put in 下半场.
  after_break:
    - {when: round.knockout, text: 易边再战后}
    - text: [下半场, 下半场, 易边再战后]
  every_goal:
    - {when: it == 1, text: "全场{{ it|said('唯一') }}进球"}
    - text: "全场{{ it|count('粒|进球') }}{{ one_of('均', '全部') }}"

  # What a run of results is counted in.
  scope:
    - {when: round.kind == 'league', text: 联赛}
    - {when: round.kind == 'phase', text: 联赛阶段}
    - text: 小组赛
  span: "{{ '本赛季' if round.kind == 'league' }}{{ scope() }}"
  games: "{{ it|count('场') }}{{ scope() }}{{ '比赛' if round.kind == 'phase' }}"
  in_turn: "{{ it|subject }}{{ '则' if winner and not opening }}"
  tally_span: "{{ '本届赛事' if tournament else '本赛季联赛' }}"

say:
  headline:
    called_off:
      when: status in ('postponed', 'cancelled', 'abandoned', 'suspended')
      text:
        - "{{ pairing() }}{{ fate() }}"
        - "{{ home }}与{{ away }}{{ one_of('之战', '一役', '的较量') }}{{ fate() }}"
        - {when: competition, text: "{{ title() }}：{{ pairing() }}{{ fate() }}"}
    awarded: {when: status == 'awarded' and winner, text: "{{ winner }}被判以{{ score() }}战胜{{ loser }}"}
    awarded_unknown: {when: status == 'awarded', text: "{{ pairing() }}结果由裁定产生"}
    live: {when: status == 'live', text: "{{ pairing() }}正在进行"}
    overdue:
      when: overdue
      text:
        - "{{ pairing() }}{{ one_of('暂无赛果', '尚无比分记录', '结果待更新') }}"
        - "{{ one_of('暂无赛果', '赛果待更新', '尚无比分', '比分待更新') }}：{{ home }}{{ one_of('对阵', '迎战') }}{{ away }}"
        - "{{ home }}与{{ away }}{{ one_of('之战', '一役', '的较量') }}{{ one_of('暂无赛果', '尚无比分记录', '结果待更新') }}"
        - {when: competition, text: "{{ title() }}：{{ home }}{{ meeting() }}{{ away }}，{{ one_of('暂无赛果', '赛果待更新') }}"}
    upcoming:
      when: upcoming
      text:
        - "{{ home }}将{{ meeting() }}{{ away }}"
        - "{{ home }}将与{{ away }}{{ one_of('交锋', '交手', '展开较量') }}"
        - "{{ one_of('前瞻', '赛事预告') }}：{{ home }}{{ meeting() }}{{ away }}"
        - {when: home.at_home, text: "{{ away }}将{{ one_of('客场挑战', '客场对阵', '客战') }}{{ home }}"}
    title:
      when: champions and competition and not leg
      text:
        - {when: shoot_out, text: "{{ team }}点球大战击败{{ rival }}，夺得{{ title() }}冠军"}
        - {when: not shoot_out, text: "{{ team_score() }}{{ '逆转' if comeback else beat() }}{{ rival }}，夺得{{ title() }}冠军"}
    shoot_out:
      when: shoot_out
      text:
        - "{{ team }}点球大战{{ kicks() }}{{ one_of('击败', '战胜') }}{{ rival }}"
        - {when: round.kind == 'ladder' and not round.final, text: "{{ team }}点球{{ kicks() }}淘汰{{ rival }}，晋级{{ next_round() }}"}
    through_in_defeat:
      when: won and through == loser
      text: "{{ through }}次回合{{ rival.goals }}比{{ team.goals }}不敌{{ team }}，仍{{ on_aggregate() }}胜出"
    through_on_draw:
      when: drawn and through
      text: "{{ through }}次回合{{ score() }}战平{{ away if through == home else home }}，{{ on_aggregate() }}胜出"
    hat_trick:
      when: feature == 'hat_trick' and won
      text: "{{ stars }}{{ '均' if stars|length > 1 }}{{ stars[0].goals|feat }}，{{ team_score() }}{{ beat() }}{{ rival }}"
    late_winner:
      when: feature == 'late_winner'
      text:
        - "{{ closer.player }}{{ how_late() }}{{ late_deed() }}，{{ team_score() }}{{ '逆转' if comeback else beat() }}{{ rival }}"
        - {when: not extra_time, text: "{{ closer.player }}{{ how_late() }}破门，{{ team_score() }}绝杀{{ rival }}"}
    extra_time:
      when: won and extra_time
      text:
        - "{{ team }}加时{{ score() }}{{ beat() }}{{ rival }}"
        - "鏖战至加时，{{ team_score() }}{{ beat() }}{{ rival }}"
    comeback:
      when: comeback
      text:
        - "{{ team_score() }}逆转{{ rival }}"
        - "{{ team }}后来居上，{{ score() }}{{ beat() }}{{ rival }}"
        - {when: team.deficit > 1, text: "一度落后{{ team.deficit|count('球') }}，{{ team_score() }}逆转{{ rival }}"}
        - {when: home.at_home, text: "{{ team }}{{ bare_ground() }}{{ score() }}逆转{{ rival }}"}
    win:
      when: won
      text:
        - "{{ team_score() }}{{ beat() }}{{ rival }}"
        - {when: home.at_home, text: "{{ team }}{{ bare_ground() }}{{ score() }}{{ beat() }}{{ rival }}"}
        - {when: competition, text: "{{ label() }}：{{ team_score() }}{{ beat() }}{{ rival }}"}
        - {when: rival.at_home, text: "{{ rival }}主场{{ rival.goals }}比{{ team.goals }}{{ one_of('不敌', '负于') }}{{ team }}"}
        - when: team.form and team.form.wins >= 3
          text: "{{ team_score() }}{{ beat() }}{{ rival }}，{{ one_of('取得', '迎来') }}{{ scope() }}{{ team.form.wins|few }}连胜"
        - when: team.form and team.form.was_winless >= 3
          text: "{{ team_score() }}{{ beat() }}{{ rival }}，结束{{ scope() }}{{ team.form.was_winless|count('场') }}不胜"
        - {when: total == 1 and not leg, text: "{{ total|said('一球') }}定胜负，{{ team_score() }}{{ one_of('战胜', '击败') }}{{ rival }}"}
        - {when: home.at_home, text: "{{ team }}{{ bare_ground() }}{{ one_of('告捷', '奏凯') }}，{{ score() }}{{ beat() }}{{ rival }}"}
        - {when: group, text: "{{ stage() }}：{{ team_score() }}{{ beat() }}{{ rival }}"}
        - {when: rout and team.goals > 4, text: "{{ team }}狂轰{{ team.goals|count('球') }}，{{ score() }}{{ beat() }}{{ rival }}"}
        - when: feature == 'brace' and stars|length == 1
          text: "{{ stars[0] }}{{ stars[0].goals|feat }}，{{ team_score() }}{{ beat() }}{{ rival }}"
        - when: decider and not decider.own_goal
          text: "{{ decider.player }}{{ one_of('一球制胜', '打进制胜球') if total == 1 else '打进制胜球' }}，{{ team_score() }}{{ beat() }}{{ rival }}"
        - when: through == team and round.kind == 'ladder' and not round.final
          text: "{{ team_score() }}{{ beat() }}{{ rival }}，晋级{{ next_round() }}"
    late_equaliser:
      when: feature == 'late_equaliser'
      text: "{{ closer.player }}{{ how_late() }}{{ late_deed() }}，{{ team_score() }}战平{{ rival }}"
    draw:
      - "{{ team_score() }}战平{{ rival }}"
      - "{{ team }}与{{ rival }}战成{{ score() }}"
      - "{{ team_score() }}与{{ rival }}握手言和"
      - {when: not leg, text: "未分胜负，{{ team_score() }}战平{{ rival }}"}
      - {when: competition, text: "{{ label() }}：{{ team_score() }}战平{{ rival }}"}
      - {when: home.at_home, text: "{{ team }}{{ bare_ground() }}{{ score() }}战平{{ rival }}"}
      - {when: not total, text: "{{ team }}与{{ rival }}{{ total|said('互交白卷') }}"}
      - {when: total > 4, text: "{{ team }}与{{ rival }}上演进球大战，{{ score() }}战平"}
      - {when: team.deficit, text: "{{ team_score() }}逼平{{ rival }}"}

  note: "{{ '备注：' if note is not matching('^[一-鿿]') }}{{ note }}"

  fixture:
    called_off:
      when: status in ('postponed', 'cancelled')
      text:
        - "{{ in_event() }}{% if day %}原定{{ on_day() }}进行的{% endif %}{{ pairing() }}{{ one_of('已', '已经') }}{{ fate() }}"
        - {when: day, text: "{{ in_event() }}{{ pairing() }}原定{{ on_day() }}{{ one_of('进行', '举行') }}，现已{{ fate() }}"}
    cut_short:
      when: status in ('abandoned', 'suspended')
      text: "{{ scene() }}{{ home }}与{{ away }}之战{{ fate() }}{% if total %}，当时{{ as_it_stands() }}{% endif %}"
    awarded:
      when: status == 'awarded' and winner
      text: "{{ in_event() }}{{ winner|subject }}被判以{{ score() }}战胜{{ loser }}"
    awarded_unknown:
      when: status == 'awarded'
      text: "{{ in_event() }}{{ pairing() }}结果由裁定产生"
    live:
      when: status == 'live'
      text: "{{ in_event() }}{{ pairing() }}正在进行{% if home.goals is not none %}，目前{{ as_it_stands() }}{% endif %}"
    upcoming:
      when: upcoming
      text:
        - "{{ in_event() }}{{ home|subject }}将{{ on_day() }}{{ meeting() }}{{ away }}"
        - "{{ in_event() }}{{ pairing() }}将{{ on_day() }}{{ one_of('进行', '打响') }}"
        - {when: home.at_home, text: "{{ in_event() }}{{ away|subject }}将{{ on_day() }}{{ one_of('客场挑战', '前往客场对阵') }}{{ home }}"}
    # The day has passed or is not known, so 将 and 未能进行 could both be false.
    overdue:
      - "{{ in_event() }}{{ home|subject }}{{ one_of('按赛程应', '按计划应') }}{{ on_day() }}{{ meeting() }}{{ away }}，{{ no_result() }}"
      - {when: day, text: "{{ in_event() }}{{ pairing() }}安排在{{ day|date }}，{{ no_result() }}"}
      - "{{ in_event() }}{{ pairing() }}已列入赛程，{{ no_result() }}"

  haul: "{{ scene() if stars[0] in (scorer if scorer is collected else [scorer]) }}{{ scorer|subject }}{% if scorer is collected %}{{ '双双' if scorer|length == 2 else '均' }}{% endif %}{{ count|feat }}"

  late_goal: "{{ scene() }}{{ scorer|subject }}{{ '在伤停补时阶段' if goal.added and goal.minute == 90 else '在' ~ goal|moment }}{{ '完成' if not (leg or goal.penalty or (goal.minute < 115 and extra_time)) }}{{ late_deed() }}"

  result:
    shoot_out_second_leg:
      when: shoot_out and winner
      text: "{{ side_ground() }}{{ '在次回合' if not leg }}以{{ score() }}{{ '战胜' if team == winner else '不敌' }}{{ rival }}，{% if team.aggregate is not none %}两回合总比分战成{{ team.aggregate }}比{{ rival.aggregate }}，{% endif %}{{ '随后' if team == winner else '但' }}{{ team|short|subject if team.aggregate is not none }}在点球大战中以{{ kicks() }}胜出"
    shoot_out:
      when: shoot_out
      text:
        - "{{ side_ground() }}与{{ rival }}战成{{ score() }}，最终在点球大战中以{{ kicks() }}胜出"
        - "{{ side_ground() }}以{{ score() }}战平{{ rival }}后，通过点球大战以{{ kicks() }}击败对手"
    own_goal:
      when: feature == 'own_goal'
      text: "{{ side_ground() }}凭借对方球员{{ decider.player }}的乌龙球，以{{ score() }}{{ beat() }}{{ rival }}"
    extra_time:
      when: won and extra_time
      text: "{{ side_ground() }}{% if feature != 'late_winner' or closer.minute <= 90 %}{{ one_of('经过加时赛', '通过加时赛') }}{% endif %}以{{ score() }}{{ '逆转' if comeback else beat() }}{{ rival }}"
    comeback:
      when: comeback
      text:
        - "{{ side_ground() }}以{{ score() }}逆转{{ one_of('战胜', '击败') }}{{ rival }}"
        - "{{ opener() }}{{ team|subject }}在{{ '一度' if goals else '半场' }}落后{{ team.deficit|count('球') }}的情况下，{{ bare_ground() }}以{{ score() }}逆转{{ rival }}"
        - {when: not feature, text: "{{ side_ground() }}上演逆转，以{{ score() }}{{ beat() }}{{ rival }}"}
    against_the_run:
      when: against_the_run and not progress_told
      text:
        - "{{ opener() }}{{ team|subject }}虽然射门次数明显少于对手，{{ '仍在' if home.at_home else '仍' }}{{ bare_ground() }}以{{ score() }}{{ beat() }}{{ rival }}"
        - "{{ opener() }}{{ team|subject }}在射门次数处于下风的情况下，{{ bare_ground() }}以{{ score() }}{{ beat() }}{{ rival }}"
    win:
      when: won
      text:
        - "{{ side_ground() }}以{{ score() }}{{ beat() }}{{ rival }}"
        - {when: home.at_home, text: "{{ side_ground() }}{{ score() }}{{ beat() }}{{ rival }}"}
        - {when: not feature and home.at_home, text: "{{ side_ground() }}{{ '迎战' if team.at_home else '挑战' }}{{ rival }}，最终以{{ score() }}{{ one_of('取胜', '获胜') }}"}
    fightback:
      when: team.deficit > 1 or (team.deficit and not goals)
      text:
        - "{{ opener() }}{{ team|subject }}在{{ '一度' if goals else '半场' }}落后{{ team.deficit|count('球') }}的情况下，{{ bare_ground() }}以{{ score() }}{{ one_of('逼平', '战平') }}{{ rival }}"
        - "{{ opener() }}一度落后的{{ team|subject }}{{ ground() }}以{{ score() }}{{ one_of('逼平', '战平') }}{{ rival }}"
    draw:
      - "{{ side_ground() }}以{{ score() }}战平{{ rival }}"
      - "{{ side_ground() }}与{{ rival }}战成{{ score() }}"
      - {when: not feature and not progress_told, text: "{{ side_ground() }}以{{ score() }}与{{ rival }}握手言和"}
      - {when: not total and not progress_told, text: "{{ side_ground() }}与{{ rival }}互交白卷，双方战成{{ score() }}"}
      - {when: team.at_home and not total and not progress_told, text: "{{ side_ground() }}被{{ rival }}以{{ score() }}逼平"}
      - {when: "not feature and round.kind in ('league', 'phase', 'group')", text: "{{ side_ground() }}与{{ rival }}战成{{ score() }}，双方各取一分"}

  progress:
    title:
      when: champions
      text: "{{ through|short|subject }}{{ on_aggregate() }}{{ one_of('夺得冠军', '捧起冠军奖杯') }}"
    third:
      when: round.kind == 'third place'
      text: "{{ through|short|subject }}{{ one_of('获得季军', '夺得第三名') }}"
    ladder:
      when: round.kind == 'ladder'
      text: "{{ through|short|subject }}{{ on_aggregate() }}{{ one_of('晋级', '挺进', '闯入') }}{{ next_round() }}"
    numbered:
      when: round.kind == 'numbered'
      text: "{{ through|short|subject }}{{ on_aggregate() }}{{ one_of('晋级', '闯入') }}下一轮"
    tie:
      - {when: not shoot_out, text: "{{ through|short|subject }}{{ on_aggregate() }}胜出"}
      - {when: shoot_out, text: "{{ through|short|subject }}赢得两回合较量"}

  level_tie: "{{ '双方'|subject(2) }}两回合总比分战成{{ home.aggregate }}比{{ away.aggregate }}"

  goal:
    several:
      when: goal is collected
      text:
        - {when: scorer is collected, text: "{{ minute|nth }}分钟，{{ scorer|subject }}{{ one_of('先后', '相继') }}为{{ side }}{{ one_of('破门', '建功') }}"}
        - {when: scorer is not collected, text: "{{ minute|nth }}分钟，{{ scorer|subject }}为{{ side }}连入{{ goal|length|count('球') }}"}
    only_goal:
      when: total == 1
      text:
        - {when: feature == 'own_goal', text: "这粒乌龙球出现在{{ goal|moment }}"}
        - {when: feature == 'late_winner' and opening, text: "僵局直到{{ goal|moment }}才被打破，{{ goal|agent }}{{ '点球' if goal.penalty }}为{{ side }}打进全场{{ total|said('唯一') }}进球"}
        - {when: feature != 'own_goal' and (feature != 'late_winner' or not opening), text: "{{ goal|scoring }}{{ goal|for_side }}{{ '收获' if goal.own_goal else one_of('打进', '攻入') }}全场{{ total|said('唯一') }}进球"}
    opener:
      when: goal.number == 1
      text:
        - "{{ goal|scored }}{{ goal|helping }}{{ one_of('取得领先', '率先取得领先') if goal.own_goal else '以' ~ goal.score|pair ~ '领先' }}"
        - {when: not goal.own_goal, text: "{{ goal|scoring }}为{{ side }}首开纪录"}
        - {when: not goal.own_goal, text: "{{ goal|scoring }}为{{ side }}{{ '打破僵局' if minute > 25 else '先下一城' }}"}
    equaliser:
      when: goal.lead == 0
      text:
        - "{{ goal|scoring }}{{ goal|for_side }}扳平比分"
        - "{{ goal|scored }}{{ goal|helping }}将比分{{ one_of('扳成', '追成') }}{{ goal.score|pair }}"
    winner:
      when: goal == decider
      text:
        - {when: not goal.own_goal, text: "{{ goal|scoring }}为{{ side }}{{ one_of('打进制胜球', '攻入制胜一球') }}"}
        - {when: comeback and not goal.restores, text: "{{ goal|scored }}{{ goal|helping }}以{{ goal.score|pair }}完成逆转"}
        - "{{ goal|scored }}{{ goal|helping }}将比分定格为{{ goal.score|pair }}"
    ahead_again:
      when: goal.lead == 1 and goal.restores
      text:
        - "{{ goal|scored }}{{ goal|helping }}{{ one_of('再度', '再次') }}取得领先"
        - "{{ goal|scored }}{{ goal|helping }}以{{ goal.score|pair }}再度领先"
    # A first lead that is not the first goal: the side has been behind.
    ahead:
      when: goal.lead == 1
      text:
        - "{{ goal|scored }}{{ goal|helping }}以{{ goal.score|pair }}反超"
        - "{{ goal|scored }}{{ goal|helping }}将比分反超为{{ goal.score|pair }}"
    reply:
      when: goal.lead < 0
      text:
        - "{{ goal|scoring }}{{ goal|for_side }}{{ '再' if goal.follows }}扳回一球"
        - "{{ goal|scored }}{{ goal|helping }}将比分追至{{ goal.score|pair }}"
        - when: goal.last and minute >= consolation_minute and goal.lead < -1 and (one_leg or not round.knockout) and not goal.own_goal
          text: "{{ goal|scoring }}为{{ side }}打进挽回颜面的一球"
    last:
      when: goal.last
      text:
        - "{{ goal|scoring }}{{ goal|aiding }}将比分{{ one_of('锁定为', '定格为') }}{{ goal.score|pair }}"
        - {when: goal.lead == 2 and minute >= 75 and not leg and not shoot_out, text: "{{ goal|scoring }}{{ goal|for_side }}锁定胜局"}
        - {when: goal.lead > 2 and goal.nth == 1 and not leg, text: "{{ goal|scoring }}{{ goal|for_side }}锦上添花"}
    further:
      - "{{ goal|scored }}{{ goal|helping }}{{ '再次拉开差距' if goal.restores else '扩大领先优势' }}"
      - when: not half_time_told or goal.number != first_half_goals
        text: "{{ goal|scoring }}{{ goal|aiding }}将比分{{ one_of('改写为', '扩大为') }}{{ goal.score|pair }}"
      - {when: goal.nth == 1 and not goal.penalty, text: "{{ goal|who_when }}为{{ side }}再下一城"}

  # Chinese puts this before the name, so `agent` has said it: 替补登场的.
  substitute: ""

  burst:
    solo:
      when: burst.shares|length == 1
      text: "{{ burst.first.minute|nth }}至{{ burst.last.minute|nth }}分钟，{{ burst.first.player|subject }}为{{ side }}连入{{ burst.goals|count('球') }}"
    several: "{{ burst.first.minute|nth }}至{{ burst.last.minute|nth }}分钟，{{ burst.shares|share }}先后破门，{{ side|subject }}连入{{ burst.goals|count('球') }}{% if not half_time_told or burst.last.number != first_half_goals %}，将比分改写为{{ burst.last.score|pair }}{% endif %}"

  scorers: "{{ side|possessive }}进球来自{{ shares|share }}"

  red_card: "{% if card.minute %}{{ card|moment }}，{% endif %}{{ side|short }}球员{{ player|subject }}{{ one_of('被红牌罚下', '染红离场') }}"

  half_time:
    goalless:
      when: not first_half_goals
      text: "上半场{{ '双方'|subject(2) }}均无建树"
    level:
      when: side.half == other.half
      text:
        - "上半场{{ '双方'|subject(2) }}战成{{ side.half }}比{{ other.half }}"
        - "{{ '两队'|subject(2) }}半场战成{{ side.half }}比{{ other.half }}平"
    after_goal:
      when: goals and not opening
      text: ["上半场以{{ side.half }}比{{ other.half }}结束", "半场比分为{{ side.half }}比{{ other.half }}"]
    lead:
      - "{{ side|subject }}{{ one_of('半场', '上半场') }}以{{ side.half }}比{{ other.half }}领先"
      - "{{ side|subject }}带着{{ side.half }}比{{ other.half }}的领先优势进入中场休息"
      - {when: opening, text: "半场结束时，{{ side|subject }}以{{ side.half }}比{{ other.half }}领先"}

  second_half:
    shared:
      when: side.second == other.second
      text: "{{ after_break() }}{{ '双方'|subject(2) }}各入{{ side.second|count('球') }}"
    both:
      when: other.second
      text: "{{ side|subject }}{{ after_break() }}{{ '又进' if side.half else '打进' }}{{ side.second|count('球') }}，{{ other|subject }}也有{{ other.second|count('球') }}入账"
    extended:
      when: side.half > other.half
      text:
        - "{{ side|subject }}{{ after_break() }}{{ one_of('再入', '又进') }}{{ side.second|count('球') }}"
        - {when: side.second == 1, text: "{{ side|subject }}{{ after_break() }}{{ side.second|said('再下一城') }}"}
    pulled_back:
      when: side.regular < other.regular
      text: "{{ side|subject }}{{ after_break() }}{{ one_of('扳回', '追回') }}{{ side.second|count('球') }}"
    levelled:
      when: side.regular == other.regular
      text: "{{ side|subject }}{{ after_break() }}{% if side.second > 1 %}连追{{ side.second|count('球') }}，{% endif %}{{ one_of('扳平比分', '将比分追平') }}"
    winner:
      when: side.second == 1 and not (leg or extra_time or shoot_out)
      text: "{{ side|subject }}{{ after_break() }}{{ one_of('打进', '攻入') }}制胜球"
    unanswered: "{{ side|subject }}{{ after_break() }}{{ '连入' if side.second > 1 else '打进' }}{{ side.second|count('球') }}{{ '，反超比分' if side.half < other.half }}"

  one_half:
    first:
      when: first_half_goals
      text:
        - "{{ total|every_goal }}{{ one_of('出现在', '诞生于') }}上半场"
        - {when: won and not goals, text: "{{ team|subject }}上半场便取得{{ score() }}的领先，此后双方均未再进球"}
    second:
      - "{{ total|every_goal }}出现在{{ '中场休息之后' if round.knockout else '下半场' }}"
      - when: clean_sheet
        text: "上半场双方均无建树，{{ team|subject }}{{ after_break() }}{{ '打破僵局' if total == 1 else '连入' ~ total|count('球') }}"

  extra_time:
    nothing_at_all:
      when: not total
      text: "{{ '双方'|subject(2) }}在常规时间和加时赛中均未能破门"
    nothing_more:
      when: total == home.regular + away.regular
      text: "加时赛中，{{ '双方'|subject(2) }}均未能{{ one_of('改写比分', '再取得进球') }}"
    goalless:
      when: not home.regular and not away.regular
      text: "常规时间内{{ '双方'|subject(2) }}均无建树"
    level:
      when: home.regular == away.regular and opening
      text: "常规时间{{ '双方'|subject(2) }}战成{{ home.regular }}比{{ away.regular }}，比赛进入加时"
    otherwise: "{{ '比赛'|subject }}随后进入加时"

  sendings_off: "{{ side|subject }}{{ '各' if side is collected else '此役' if opening }}有{{ count|count('人') }}{{ one_of('被红牌罚下', '染红离场') }}"

  shots:
    even:
      when: side.shots == other.shots
      text: "{{ '双方'|subject(2) }}全场各有{{ side.shots|count('射门') }}"
    more:
      - "{{ side|subject }}全场射门次数以{{ side.shots }}比{{ other.shots }}{{ one_of('领先', '占优') }}"
      - "{{ side|subject }}全场完成{{ side.shots|count('射门') }}，比对手多{{ (side.shots - other.shots)|count('次') }}"
      - when: side.shots >= other.shots + other.shots and side.shots >= other.shots + 10
        text: "{{ side|subject }}全场射门次数以{{ side.shots }}比{{ other.shots }}遥遥领先"

  on_target:
    even:
      when: side.on_target == other.on_target
      text: "{% if side.on_target %}{{ '两队'|subject(2) }}射正均为{{ side.on_target|count('次') }}{% else %}{{ '两队'|subject(2) }}均无射正{% endif %}"
    fewer:
      when: side.on_target < other.on_target
      text: "{{ other|subject }}射正次数以{{ other.on_target }}比{{ side.on_target }}占优"
    none_against:
      when: not other.on_target
      text: "{{ other|subject }}{{ other.on_target|said('没有一次') }}射正"
    more: "{{ side|subject }}射正次数{{ '也' if side.shots > other.shots }}以{{ side.on_target }}比{{ other.on_target }}{{ one_of('占优', '领先') }}"

  possession: "{{ side|possessive }}控球率达到{{ side.possession }}%"

  form:
    perfect:
      when: story in ('wins', 'losses') and whole
      text:
        - {when: opening or story == 'wins', text: "{{ side|subject }}{{ span() }}{{ run|few }}战{{ '全胜' if story == 'wins' else '皆负' }}"}
        - {when: story == 'losses' and not opening, text: "{{ side|in_turn }}遭遇{{ scope() }}开局{{ run|few }}连败"}
    wins:
      when: story == 'wins'
      text: "{{ side|in_turn }}{{ one_of('取得', '迎来', '收获') }}{{ scope() }}{{ run|few }}连胜"
    losses:
      when: story == 'losses'
      text: "{{ side|in_turn }}{{ one_of('遭遇', '吞下') }}{{ scope() }}{{ run|few }}连败"
    first_of_season:
      when: story in ('was_winless', 'was_unbeaten') and whole
      text: "{{ side|in_turn }}在连续{{ run|count('场') }}{{ '不胜' if side == winner else '不败' }}后{{ '迎来' if side == winner else '遭遇' }}{{ span() }}{{ '首胜' if side == winner else '首败' }}"
    winless_ended:
      when: story == 'was_winless'
      text: "{{ side|in_turn }}{{ one_of('结束', '终结') }}了连续{{ run|games }}不胜的局面"
    unbeaten_ended:
      when: story == 'was_unbeaten'
      text: "{{ side|subject }}连续{{ run|games }}不败的纪录{{ one_of('就此终止', '宣告终结') }}"
    winning_ended:
      when: story == 'was_winning'
      text: "{{ side|possessive }}{{ scope() }}{{ run|few }}连胜{{ one_of('就此终止', '宣告终结') }}"
    whole_season:
      when: story in ('unbeaten', 'winless') and whole
      text: "{{ side|subject }}{{ span() }}前{{ run|count('场') }}{{ '均' if side is collected }}{{ '保持不败' if story == 'unbeaten' else '未尝胜绩' }}"
    both:
      when: side is collected
      text: "{{ '两队'|subject(2) }}均已连续{{ run|games }}{{ '不败' if story == 'unbeaten' else '不胜' }}"
    unbeaten:
      when: story == 'unbeaten'
      text:
        - "{{ side|in_turn }}已连续{{ run|games }}保持不败"
        - "{{ side|in_turn }}将{{ scope() }}不败场次延续到{{ run|count('场') }}"
    winless:
      when: story == 'winless'
      text: "{{ side|in_turn }}已连续{{ run|games }}{{ one_of('不胜', '未尝胜绩') }}"
    clean_sheets:
      when: story == 'clean_sheets'
      text: "{{ side|subject }}已连续{{ run|games }}{{ one_of('零封对手', '没有失球') }}"
    recent: "{{ side|in_turn }}{{ one_of('最近', '近') }}{{ side.form.recent|games }}{{ '赢下' if story == 'recent_wins' else '输掉' }}{{ run|count('场') }}"

  standing: "{{ '积分榜上，' if opening }}{{ side|subject }}以{{ side.points }}分{{ one_of('排在', '处于') }}{{ side.position|nth }}位"

  tally:
    - when: scorer is not collected and scorer.goals == 1
      text:
        - "这是{{ scorer }}在{{ tally_span() }}中的{{ count|nth }}粒进球"
        - "{{ scorer|subject }}{{ tally_span() }}已打进{{ count|count('球') }}"
    - text: "{{ scorer|subject }}{{ tally_span() }}{{ '均' if scorer is collected }}已打进{{ count|count('球') }}"

  last_meeting:
    drawn:
      when: ours == theirs
      text: "本赛季首次联赛交锋，{{ '两队'|subject(2) }}战成{{ ours }}比{{ theirs }}"
    double:
      when: won and ours > theirs
      text: "加上首回合{{ ours }}比{{ theirs }}的胜利，{{ team|short|subject }}本赛季联赛双杀{{ rival|short }}"
    won: "两队本赛季首次联赛交锋时，{{ (team if ours > theirs else rival)|short|subject }}曾以{{ [ours, theirs]|max }}比{{ [ours, theirs]|min }}获胜"

# By the domain's display names, with each feed's spelling. Any other name stays as the data gives it.
names:
  competition: {
    World Cup: 世界杯, Women's World Cup: 女足世界杯, Euro: 欧洲杯, European Championship: 欧洲杯,
    Women's Euro: 女足欧洲杯, Copa América: 美洲杯, Africa Cup of Nations: 非洲杯, Asian Cup: 亚洲杯,
    Gold Cup: 金杯赛, Club World Cup: 世俱杯, FIFA Club World Cup: 世俱杯,
    UEFA Nations League: 欧国联, Champions League: 欧冠, Europa League: 欧联杯,
    Conference League: 欧协联, Premier League: 英超, Championship: 英冠,
    English League One: 英甲, English League Two: 英乙, FA Cup: 足总杯, EFL Cup: 英联杯,
    La Liga: 西甲, Copa del Rey: 国王杯, Bundesliga: 德甲, 2. Bundesliga: 德乙,
    Deutsche 2. Bundesliga: 德乙, DFB Pokal: 德国杯, Serie A: 意甲, Italian Serie B: 意乙,
    Coppa Italia: 意大利杯, Ligue 1: 法甲, French Ligue 2: 法乙, Coupe de France: 法国杯,
    Eredivisie: 荷甲, Primeira Liga: 葡超,
    }
  team: {
    # England
    Arsenal: 阿森纳, Aston Villa: {name: 阿斯顿维拉, short: 维拉}, Birmingham: 伯明翰,
    Birmingham City: 伯明翰, Blackburn: 布莱克本, Blackburn Rovers: 布莱克本, Blackpool: 布莱克浦,
    Bolton: 博尔顿, Bolton Wanderers: 博尔顿, Bournemouth: 伯恩茅斯, Brentford: 布伦特福德,
    Brighton: 布莱顿, Brighton & Hove Albion: 布莱顿, Burnley: 伯恩利, Cardiff: 加的夫城,
    Cardiff City: 加的夫城, Charlton: 查尔顿, Charlton Athletic: 查尔顿, Chelsea: 切尔西,
    Coventry: 考文垂, Coventry City: 考文垂, Crystal Palace: 水晶宫, Derby: 德比郡,
    Derby County: 德比郡, Everton: 埃弗顿, Fulham: 富勒姆, Huddersfield: 哈德斯菲尔德,
    Huddersfield Town: 哈德斯菲尔德, Hull: 赫尔城, Hull City: 赫尔城, Ipswich: 伊普斯维奇,
    Ipswich Town: 伊普斯维奇, Leeds: 利兹联, Leeds United: 利兹联, Leicester: 莱斯特城,
    Leicester City: 莱斯特城, Liverpool: 利物浦, Luton: 卢顿, Luton Town: 卢顿,
    Manchester City: 曼城, Manchester United: 曼联, Middlesbrough: 米德尔斯堡,
    Newcastle: {name: 纽卡斯尔联, short: 纽卡斯尔},
    Newcastle United: {name: 纽卡斯尔联, short: 纽卡斯尔}, Norwich: 诺维奇, Norwich City: 诺维奇,
    Nottingham Forest: 诺丁汉森林, Oldham: 奥尔德姆, Oldham Athletic: 奥尔德姆, Portsmouth: 朴次茅斯,
    QPR: 女王公园巡游者, Queens Park Rangers: 女王公园巡游者, Reading: 雷丁,
    Sheffield United: {name: 谢菲尔德联, short: 谢菲联},
    Sheffield Wednesday: {name: 谢菲尔德星期三, short: 谢周三}, Southampton: 南安普顿, Stoke: 斯托克城,
    Stoke City: 斯托克城, Sunderland: 桑德兰, Swansea: 斯旺西, Swansea City: 斯旺西, Swindon: 斯温登,
    Swindon Town: 斯温登, Tottenham: {name: 托特纳姆热刺, short: 热刺},
    Tottenham Hotspur: {name: 托特纳姆热刺, short: 热刺}, Watford: 沃特福德,
    West Brom: {name: 西布罗姆维奇, short: 西布朗},
    West Bromwich Albion: {name: 西布罗姆维奇, short: 西布朗}, West Ham: 西汉姆联,
    West Ham United: 西汉姆联, Wigan: 维冈竞技, Wigan Athletic: 维冈竞技, Wimbledon: 温布尔登,
    Wolves: 狼队, Wolverhampton Wanderers: 狼队,
    # Spain
    Alaves: 阿拉维斯, Alavés: 阿拉维斯, Deportivo Alavés: 阿拉维斯, Almeria: 阿尔梅里亚,
    UD Almería: 阿尔梅里亚, Athletic Bilbao: {name: 毕尔巴鄂竞技, short: 毕尔巴鄂},
    Athletic Club: {name: 毕尔巴鄂竞技, short: 毕尔巴鄂},
    Atlético Madrid: {name: 马德里竞技, short: 马竞},
    Atletico Madrid: {name: 马德里竞技, short: 马竞}, Barcelona: {name: 巴塞罗那, short: 巴萨},
    Cadiz: 加的斯, Cádiz: 加的斯, Celta Vigo: 塞尔塔, RC Celta de Vigo: 塞尔塔, Eibar: 埃瓦尔,
    SD Eibar: 埃瓦尔, Elche: 埃尔切, Espanyol: 西班牙人, RCD Espanyol de Barcelona: 西班牙人,
    Getafe: 赫塔费, Girona: 赫罗纳, Granada: 格拉纳达, La Coruna: 拉科鲁尼亚, Las Palmas: 拉斯帕尔马斯,
    UD Las Palmas: 拉斯帕尔马斯, Leganes: 莱加内斯, CD Leganés: 莱加内斯, Levante: 莱万特,
    Levante UD: 莱万特, Malaga: 马拉加, Málaga: 马拉加, Mallorca: 马略卡, RCD Mallorca: 马略卡,
    Osasuna: 奥萨苏纳, CA Osasuna: 奥萨苏纳, Oviedo: 皇家奥维耶多, Real Oviedo: 皇家奥维耶多,
    Rayo Vallecano: 巴列卡诺, Rayo Vallecano de Madrid: 巴列卡诺,
    Real Betis: {name: 皇家贝蒂斯, short: 贝蒂斯},
    Real Betis Balompié: {name: 皇家贝蒂斯, short: 贝蒂斯},
    Real Madrid: {name: 皇家马德里, short: 皇马}, Real Sociedad: 皇家社会,
    Real Sociedad de Fútbol: 皇家社会, Sevilla: 塞维利亚, Valencia: 瓦伦西亚, Valladolid: 巴拉多利德,
    Real Valladolid: 巴拉多利德, Villarreal: 比利亚雷亚尔,
    # Germany
    Arminia Bielefeld: 比勒费尔德, Bielefeld: 比勒费尔德, Augsburg: 奥格斯堡, FC Augsburg: 奥格斯堡,
    Bayer Leverkusen: 勒沃库森, Leverkusen: 勒沃库森, Bayern München: {name: 拜仁慕尼黑, short: 拜仁},
    Bayern Munich: {name: 拜仁慕尼黑, short: 拜仁}, Bochum: 波鸿, VfL Bochum: 波鸿,
    Vfl Bochum: 波鸿, VfL Bochum 1848: 波鸿, Borussia Dortmund: 多特蒙德, Dortmund: 多特蒙德,
    Borussia Mönchengladbach: {name: 门兴格拉德巴赫, short: 门兴},
    Borussia Monchengladbach: {name: 门兴格拉德巴赫, short: 门兴}, Darmstadt: 达姆施塔特,
    Dynamo Dresden: 德累斯顿迪纳摩, Eintracht Frankfurt: 法兰克福, Energie Cottbus: 科特布斯,
    Fortuna Düsseldorf: 杜塞尔多夫, Fortuna Dusseldorf: 杜塞尔多夫, Freiburg: 弗赖堡,
    SC Freiburg: 弗赖堡, Greuther Furth: 菲尔特, SpVgg Greuther Fürth: 菲尔特, Hamburg: 汉堡,
    Hamburger SV: 汉堡, Hannover: 汉诺威96, Hannover 96: 汉诺威96, Hansa Rostock: 罗斯托克,
    Heidenheim: 海登海姆, FC Heidenheim: 海登海姆, Hertha: 柏林赫塔, Hertha BSC: 柏林赫塔,
    Hoffenheim: 霍芬海姆, Holstein Kiel: 基尔, Kaiserslautern: 凯泽斯劳滕, Karlsruher SC: 卡尔斯鲁厄,
    Köln: 科隆, FC Koln: 科隆, Magdeburg: 马格德堡, Mainz: 美因茨, MSV Duisburg: 杜伊斯堡,
    Nürnberg: 纽伦堡, Nurnberg: 纽伦堡, Paderborn: 帕德博恩,
    RB Leipzig: {name: 莱比锡红牛, short: 莱比锡}, Saarbrücken: 萨尔布吕肯, Schalke: 沙尔克04,
    Schalke 04: 沙尔克04, St Pauli: 圣保利, FC St. Pauli: 圣保利, FC St. Pauli 1910: 圣保利,
    Stuttgart: 斯图加特, VfB Stuttgart: 斯图加特, Union Berlin: 柏林联合,
    Werder Bremen: {name: 云达不来梅, short: 不来梅},
    SV Werder Bremen: {name: 云达不来梅, short: 不来梅}, Wolfsburg: 沃尔夫斯堡,
    VfL Wolfsburg: 沃尔夫斯堡,
    # Italy
    AC Milan: AC米兰, Milan: AC米兰, Atalanta: 亚特兰大, Bologna: 博洛尼亚, Cagliari: 卡利亚里,
    Cagliari Calcio: 卡利亚里, Como: 科莫, Como 1907: 科莫, Cremonese: 克雷莫内塞,
    US Cremonese: 克雷莫内塞, Empoli: 恩波利, Fiorentina: 佛罗伦萨, ACF Fiorentina: 佛罗伦萨,
    Frosinone: 弗罗西诺内, Frosinone Calcio: 弗罗西诺内, Genoa: 热那亚, Genoa CFC: 热那亚,
    Inter: {name: 国际米兰, short: 国米}, Internazionale: {name: 国际米兰, short: 国米},
    Juventus: {name: 尤文图斯, short: 尤文}, Lazio: 拉齐奥, SS Lazio: 拉齐奥, Lecce: 莱切,
    US Lecce: 莱切, Monza: 蒙扎, AC Monza: 蒙扎, Napoli: 那不勒斯, SSC Napoli: 那不勒斯, Parma: 帕尔马,
    Parma Calcio 1913: 帕尔马, Pisa: 比萨, AC Pisa 1909: 比萨, Roma: 罗马, AS Roma: 罗马,
    Salernitana: 萨勒尼塔纳, US Salernitana 1919: 萨勒尼塔纳, Sampdoria: 桑普多利亚,
    UC Sampdoria: 桑普多利亚, Sassuolo: 萨索洛, US Sassuolo Calcio: 萨索洛, Torino: 都灵,
    Udinese: 乌迪内斯, Udinese Calcio: 乌迪内斯, Venezia: 威尼斯, Verona: 维罗纳, Hellas Verona: 维罗纳,
    # France
    Amiens: 亚眠, Angers: 昂热, Auxerre: 欧塞尔, AJ Auxerre: 欧塞尔, Bordeaux: 波尔多, Brest: 布雷斯特,
    Clermont: 克莱蒙, Clermont Foot 63: 克莱蒙, Dijon: 第戎, Le Havre: 勒阿弗尔, Le Havre AC: 勒阿弗尔,
    Lens: 朗斯, RC Lens: 朗斯, Racing Club de Lens: 朗斯, Lille: 里尔, Lorient: 洛里昂,
    FC Lorient: 洛里昂, Lyon: 里昂, Marseille: 马赛, Metz: 梅斯, Monaco: 摩纳哥, Montpellier: 蒙彼利埃,
    Nantes: 南特, Nice: 尼斯, Nîmes: 尼姆, Nimes: 尼姆, Paris FC: 巴黎FC,
    Paris Saint-Germain: 巴黎圣日耳曼, Paris Saint Germain: 巴黎圣日耳曼, Reims: 兰斯, Rennes: 雷恩,
    Stade Rennais FC 1901: 雷恩, Saint-Étienne: 圣埃蒂安, St Etienne: 圣埃蒂安,
    Strasbourg: 斯特拉斯堡, RC Strasbourg Alsace: 斯特拉斯堡, Toulouse: 图卢兹,
    # Elsewhere in Europe
    Ajax: 阿贾克斯, AFC Ajax: 阿贾克斯, Benfica: 本菲卡, Celtic: 凯尔特人, Club Brugge: 布鲁日,
    Crvena Zvezda: 贝尔格莱德红星, Dinamo Zagreb: 萨格勒布迪纳摩, Feyenoord: 费耶诺德,
    Galatasaray: 加拉塔萨雷, Porto: 波尔图, FC Porto: 波尔图, PSV: 埃因霍温, PSV Eindhoven: 埃因霍温,
    Rangers: 格拉斯哥流浪者, Red Bull Salzburg: {name: 萨尔茨堡红牛, short: 萨尔茨堡},
    Shakhtar Donetsk: 顿涅茨克矿工, Slovan Bratislava: 布拉迪斯拉发斯洛万, Sparta Praha: 布拉格斯巴达,
    Sporting CP: 葡萄牙体育, Sturm Graz: 格拉茨风暴, Young Boys: 伯尔尼年轻人,
    }
  city: {
    # Europe
    Antibes: 昂蒂布, Bari: 巴里, Barcelona: 巴塞罗那, Berlin: 柏林, Bologna: 博洛尼亚, Bordeaux: 波尔多,
    Cagliari: 卡利亚里, Cologne: 科隆, Köln: 科隆, Dortmund: 多特蒙德, Düsseldorf: 杜塞尔多夫,
    Florence: 佛罗伦萨, Frankfurt: 法兰克福, Frankfurt am Main: 法兰克福, Gelsenkirchen: 盖尔森基兴,
    Genoa: 热那亚, Hamburg: 汉堡, Hannover: 汉诺威, Kaiserslautern: 凯泽斯劳滕, Kazan: 喀山,
    Le Havre: 勒阿弗尔, Leipzig: 莱比锡, Lille: 里尔, London: 伦敦, Lyon: 里昂, Madrid: 马德里,
    Marseille: 马赛, Milan: 米兰, Moscow: 莫斯科, Munich: 慕尼黑, München: 慕尼黑, Naples: 那不勒斯,
    Nuremberg: 纽伦堡, Nürnberg: 纽伦堡, Palermo: 巴勒莫, Paris: 巴黎, Reims: 兰斯, Rome: 罗马,
    Saint Petersburg: 圣彼得堡, Sochi: 索契, Strasbourg: 斯特拉斯堡, Stuttgart: 斯图加特,
    Toulouse: 图卢兹, Turin: 都灵, Udine: 乌迪内, Verona: 维罗纳,
    # The Americas
    Arlington: 阿灵顿, Atlanta: 亚特兰大, Belo Horizonte: 贝洛奥里藏特, Brasília: 巴西利亚,
    Buenos Aires: 布宜诺斯艾利斯, Cuiabá: 库亚巴, Curitiba: 库里蒂巴, East Rutherford: 东拉瑟福德,
    Fortaleza: 福塔莱萨, Foxborough: 福克斯伯勒, Guadalajara: 瓜达拉哈拉, Guadalupe: 瓜达卢佩,
    Houston: 休斯敦, Inglewood: 英格尔伍德, Irapuato: 伊拉普阿托, Kansas City: 堪萨斯城, León: 莱昂,
    Manaus: 马瑙斯, Mexico City: 墨西哥城, Miami Gardens: 迈阿密花园, Monterrey: 蒙特雷,
    Montevideo: 蒙得维的亚, Natal: 纳塔尔, Nezahualcóyotl: 内萨瓦尔科约特尔, Philadelphia: 费城,
    Porto Alegre: 阿雷格里港, Puebla: 普埃布拉, Querétaro: 克雷塔罗, Recife: 累西腓,
    Rio de Janeiro: 里约热内卢, Salvador: 萨尔瓦多, Santa Clara: 圣克拉拉, São Paulo: 圣保罗,
    Seattle: 西雅图, Toluca: 托卢卡, Toronto: 多伦多, Vancouver: 温哥华, Zapopan: 萨波潘,
    # Africa and Asia
    Al Khor: 豪尔, Al Rayyan: 赖扬, Al Wakrah: 沃克拉, Cape Town: 开普敦, Doha: 多哈, Durban: 德班,
    Johannesburg: 约翰内斯堡, Lusail: 卢赛尔, Pretoria: 比勒陀利亚, Seoul: 首尔, Yokohama: 横滨,
    }

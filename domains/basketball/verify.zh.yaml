# The words for each claim in verify.yaml. Earlier patterns take their figures first.
lists:
  beat: 击败 | 战胜 | 力克 | 大胜 | 险胜 | 轻取 | 力擒 | 击退 | 横扫 | 完胜 | 拿下 | 逆转 | 狂胜 | 大破
  fall: 不敌 | 负于 | 输给 | 惜败 (于 | 给)? | 败给 | 惨败 (于 | 给)?
  score: <n> (比 | \- | ：) <m>
  host: (了)? (主场作战的 | 来访的)?

cues:
  oblique: $beat | $fall
  elsewhere: 下一场 | 下场 | 接下来 | 上一场 | 上场比赛 | 场均 | 过去 | 近 <number> 场
  vague: 赛季 | 生涯 | 连续 | 一度 | 最多时 | 内线 | 快攻 | 还剩 | 替补席 | 首发 (五虎 | 球员)
  idiom: <(记 | 个) 三分 | 三分 =(球 | 线 | 命中 | <number>) | 两双 | 三双 | 两队 | 一场

periods:
  second_half: 下半场
  first_half: 上半场 | 半场 | 前两节
  three_quarters: 前三节 | 三节 (战罢 | 过后 | 结束)
  first: 首节 | 第一节
  second: 次节 | 第二节
  third: 第三节
  fourth: 末节 | 第四节 | 最后一节
  overtime: 加时赛中

read:
  record: <it> 队? （ <n> (胜 | \-) <m> 负? ）
  series_score: ~$score
  opponent: $beat $host [<other:team>]
  won: <!(被) [$beat] $host <team>
  lost: '[$fall] $host <team>'
  went_to_overtime: (经过 | 通过 | 进入) [加时]
  at_home: (在 | 坐镇 | <team>) [主场] 以? (<number> | $beat | $fall)
  on_the_road: (在 | <team>) [客场] 以? (<number> | $beat | $fall)
  threes:
    - 三分 球? <m> 投 <n> 中
    - (命中 | 投中 | 投进) 了? <n> (记 | 个) 三分
  free_throws: (罚球 <m> (罚 | 投) <n> 中)
  field_goals: <m> 投 <n> 中
  rebounding: 篮板 球? ... $score
  standing: ~$score (领先 | 落后)
  score:
    - $score ($beat | $fall)
    - ($beat | $fall) $host <team> 队? ，? 比分 为? $score
    - ~$score
  margin: ~<n> 分 (的)? (优势 | 之差 | 分差)
  three_percentage: 三分 球? 命中率 (为 | 达到 | 高达 | 仅为 | 只有)? <n> %
  free_throw_percentage: 罚球命中率 (为 | 达到 | 高达 | 仅为 | 只有)? <n> %
  field_goal_percentage: 命中率 (为 | 达到 | 高达 | 仅为 | 只有)? <n> %
  offensive_rebounds: <n> 个? (前场 | 进攻) 篮板
  rebounds: <n> 个? (篮板 | 板)
  assists: <n> (次 | 个)? 助 攻?
  steals: <n> (次 | 个)? (抢断 | 断)
  blocks: <n> (次 | 个)? (盖帽 | 封盖 | 帽)
  turnovers: <n> (次 | 个)? 失误
  minutes: (出场 | 出战 | 上场) <n> 分钟
  team_points: ~<n> 分 !(钟)
  points: <!(先 | 后 | 胜) <n> 分 !(钟 | 之差 | 的? (优势 | 分差))
  plays_for: <it> 为 [<other:team>] 队? (得到 | 砍下 | 贡献 | 拿下)
  reserve: <it> [替补] (出场 | 登场 | 得到 | 贡献 | 拿下 | 砍下)
  game_high: '[全场最高] 的? <number> 分'
  team_high: '[(全队 | 队内) 最高] 的? <number> 分'
  triple_double: '[三双]'
  double_double: '[两双]'
  weekday:
    - ^ (当地时间)? <day>
    - ~<day>

instead:
  double_double: 没有两双
  triple_double: 没有三双
  won: 不敌
  lost: 击败
  at_home: 客场
  on_the_road: 主场
  reserve: 首发
  team_high: "{}得分全队最高"
  game_high: "{}得分全场最高"

# The words for each claim in verify.yaml. Earlier patterns take their figures first.
lists:
  beat: 击败 | 战胜 | 力克 | 大胜 | 险胜 | 轻取 | 横扫 | 完胜 | 拿下 | 逆转 | 零封
  fall: 不敌 | 负于 | 输给 | 败给
  pair: <n> (比 | \- | ：) <m>

cues:
  oblique: $beat | $fall
  elsewhere: 下一场 | 接下来 | 上一场 | 近 <number> 场
  vague: 赛季 | 连续 | 一度 | 点球
  idiom: 两队 | 一场

periods:
  first: 首节 | 第一节
  second: 次节 | 第二节
  third: 末节 | 第三节

read:
  opponent: $beat 了? [<other:team>]
  won: <!(被) [$beat] 了? <team>
  lost: '[$fall] 了? <team>'
  went_to_overtime: (经过 | 通过 | 进入 | 在) [加时]
  at_home: (在 | 坐镇 | <team>) [主场] 以? (<number> | $beat | $fall)
  on_the_road: (在 | <team>) [客场] 以? (<number> | $beat | $fall)
  standing: ~$pair (领先 | 落后)
  score:
    - $pair ($beat | $fall)
    - ~$pair
  goals: ~(打进 | 打入 | 攻入 | 连进) <n> 球
  weekday:
    - ^ (当地时间)? <day>
    - ~<day>

instead:
  won: 不敌
  lost: 击败
  at_home: 客场
  on_the_road: 主场

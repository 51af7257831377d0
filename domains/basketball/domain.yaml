version: 1
description: Game recaps from RotoWire JSON, the NBA stats API or your own feed.
analysis: analysis.py

settings:
  # What a league's name declares. In any other, no gender, length or foul limit is assumed.
  leagues:
    NBA: {minutes: 48, foul_limit: 6, gender: masculine, surnames: true}
    G League: {gender: masculine, surnames: true}
    WNBA: {minutes: 40, foul_limit: 6, gender: feminine, surnames: true}
  family_name_first: [Yao Ming, Yi Jianlian, Zhou Qi, Wang Zhizhi, Sun Yue, Yang Hansen,
    Cui Yongxi, Han Xu, Li Yueru, Li Meng]

feeds:
  rotowire:
    detect: [[home_line, vis_line]]
    fields:
      league: "'NBA'"
      date: day|rotowire_day
      status: status
      note: note
      home:
        city: home_city or home_line['TEAM-CITY']
        nickname: home_name or home_line['TEAM-NAME']
        score: home_line['TEAM-PTS']
        quarters:
          - home_line['TEAM-PTS_QTR1']
          - home_line['TEAM-PTS_QTR2']
          - home_line['TEAM-PTS_QTR3']
          - home_line['TEAM-PTS_QTR4']
        first_half: home_line['TEAM-PTS_H1']
        wins: home_line['TEAM-WINS']
        losses: home_line['TEAM-LOSSES']
        rebounds: home_line['TEAM-REB']
        assists: home_line['TEAM-AST']
        turnovers: home_line['TEAM-TOV']
        fg_pct: home_line['TEAM-FG_PCT']
        three_pct: home_line['TEAM-FG3_PCT']
        ft_pct: home_line['TEAM-FT_PCT']
      away:
        city: vis_city or vis_line['TEAM-CITY']
        nickname: vis_name or vis_line['TEAM-NAME']
        score: vis_line['TEAM-PTS']
        quarters:
          - vis_line['TEAM-PTS_QTR1']
          - vis_line['TEAM-PTS_QTR2']
          - vis_line['TEAM-PTS_QTR3']
          - vis_line['TEAM-PTS_QTR4']
        first_half: vis_line['TEAM-PTS_H1']
        wins: vis_line['TEAM-WINS']
        losses: vis_line['TEAM-LOSSES']
        rebounds: vis_line['TEAM-REB']
        assists: vis_line['TEAM-AST']
        turnovers: vis_line['TEAM-TOV']
        fg_pct: vis_line['TEAM-FG_PCT']
        three_pct: vis_line['TEAM-FG3_PCT']
        ft_pct: vis_line['TEAM-FT_PCT']
      box: box_score|rotowire_box(home_city, vis_city, home_line, vis_line)

  # A box score (boxscoretraditionalv3), whole or its inner object, or a game of a scoreboard.
  nba-stats:
    detect: [[boxScoreTraditional], [homeTeam, awayTeam]]
    records: scoreboard.games
    fields:
      league: (boxScoreTraditional or record).gameId|nba_league
      date: date or gameCode|nba_day
      status: gameStatus|nba_status(gameStatusText)
      neutral: isNeutral
      series: true if seriesGameNumber else none
      note: note
      home: (boxScoreTraditional or record).homeTeam|nba_team(gameLeaders.homeLeaders)
      away: (boxScoreTraditional or record).awayTeam|nba_team(gameLeaders.awayLeaders)

  # One row for each game, as in a spreadsheet.
  table:
    detect: [[home, away, home_score, away_score]]
    fields:
      league: league or none
      date: date or none
      tip_off: tip_off or none
      timezone: timezone or none
      venue: venue or none
      status: status or none
      note: note or none
      home:
        city: home_city or none
        nickname: home
        score: home_score
        quarters: [home_q1, home_q2, home_q3, home_q4]
        first_half: home_h1
      away:
        city: away_city or none
        nickname: away
        score: away_score
        quarters: [away_q1, away_q2, away_q3, away_q4]
        first_half: away_h1

  own:
    detect: [[home, away]]
    records: games

identity: [home.name, away.name, dated, home.score, away.score]

messages:
  result: {when: played}
document:
  - [result]

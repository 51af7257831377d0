spellings: {canceled: cancelled, percent: per cent, offense: offence, halftime: half-time, playoff: play-off}

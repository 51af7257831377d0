version: 1
description: What matters in a table, for `nlg insights` and `describe()`.
analysis: analysis.py
identity: key
messages:
  empty: {each: found.empty, roles: {it: item}}
  level: {each: found.level, roles: {it: item}}
  change: {each: found.change, roles: {it: item}}
document:
  - [empty, level, change]
relations:
  - {between: [level, change], is: comparison}
aggregate:
  subordinate: [comparison]

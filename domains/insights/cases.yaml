version: 1

# Records as `describe(...).record` gives them, less the traces. The arithmetic has its own tests.
cases:
  a change is joined to the level:
    record: &rise
      version: 1
      measure: {name: orders, plural: true}
      dimensions: []
      period: &march {grain: month, start: "2026-03-01", end: "2026-03-31"}
      findings:
        - {kind: level, importance: 100, period: *march, value: {value: 110, text: "110"}}
        - kind: change
          importance: 95
          direction: up
          against: {grain: month, start: "2026-02-01", end: "2026-02-28"}
          then: {value: 100, text: "100"}
          relative: {value: 0.1, text: 10%}
    says: ["Orders were 110 in March 2026, up 10% from 100 in February"]
    never: [improvement, worse]
    messages: [level, change]

  a change in Chinese:
    record: *rise
    lang: zh
    says: [较2月的100上升10%]

  an empty period has no figure:
    record:
      version: 1
      measure: {name: orders, plural: true}
      dimensions: []
      period: *march
      findings: [{kind: empty, importance: 100, case: no_rows, period: *march}]
    says: [No orders were recorded in March 2026]

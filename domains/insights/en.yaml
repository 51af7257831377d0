connect:
  comparison: {join: ", "}
say:
  empty: "there is no data"
  level: "{{ topic|subject }} {{ verb('be') }} {{ it.value.text }}"
  change: "{{ it.direction }} from {{ it.then.text }}"

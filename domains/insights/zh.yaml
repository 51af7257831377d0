connect:
  comparison: {join: "，"}
say:
  empty: "没有数据"
  level: "{{ topic|subject }}为{{ it.value.text }}"
  change: "上期为{{ it.then.text }}"

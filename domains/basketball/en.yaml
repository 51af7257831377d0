say:
  result: "{{ team|subject }} {{ verb('score') }} {{ team.score }} and {{ rival }} {{ rival.score }}"

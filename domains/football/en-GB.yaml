# Laid over en.yaml.
spellings: {equalize: equalise, equalizer: equaliser, canceled: cancelled, Honors: Honours}

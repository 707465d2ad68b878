# The shipped town, with people who talk so much that forty minutes show every part of a mind at work.
extends: default
time: {start: 7:55}
activities:
  rest: {chats_per_hour: 40}
  work: {chats_per_hour: 40}
facts:
  works-closing: {known_per_mille: 100, salience: 80}
tuning:
  gossip: {misremember_per_mille: 60, known_talks: 1, catch_up_minutes: 1}
  motives: {fond_affinity: 500, show_per_mille: 200}

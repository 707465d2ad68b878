sentences: {theft: 720, burglary: 720, assault: 1440, blackmail: 2880, killing: 43200}
activities:
  held: {posture: seated, furniture: seat, chats_per_hour: 1, mood_per_hour: -150, did: sat in a cell}
lines:
  arrest: You are under arrest. Come with me.
tuning:
  law:
    hunt_minutes: 2880
  custody:
    sentence_minutes: 720             # for a crime that `sentences` leaves out
    activity: held

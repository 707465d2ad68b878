skills: {talk: {}}

lines:
  greeting: Hello. I'm {who}.
  answer: Good to see you. I'm {who}.

tuning:
  relationships:
    skill: talk
    charm: 2000                       # what the best talker adds to how a talk feels, and the worst takes away
    pace_percent: 14                  # how far one talk moves affinity towards how it felt
    chemistry: 7000
    mood_percent: 40
    seek_friend_percent: 50
    trust_per_talk: 300               # between people who like each other
    fade_days: 30
    absent_chats_per_day: 28          # that someone is counted as having while they are frozen

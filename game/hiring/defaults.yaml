activities:
  apply: {chats_per_hour: 3, did: asked for work}
facts:
  hired: {salience: 50, occurrence: {text: "{actor} got a job", everyday: true, private: true}}
tuning:
  job:
    rehire_per_mille: 120             # since most now find work by looking for it
  hiring:
    layoff_per_mille: 5               # a day
    opening_percent: 6                # that an owner with no vacancy takes someone on
    first_hour: 9:00
    last_hour: 13:00
    activity: apply

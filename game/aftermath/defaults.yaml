activities:
  mourn: {posture: seated, furniture: seat, chats_per_hour: 2, mood_per_hour: -100, did: mourned}
facts:
  missing:
    {text: "{about} is missing", salience: 75, changes: true,
     occurrence: {text: "{actor} found that {target|someone} had not come home", about: target, private: true}}
  mourning: {salience: 50, occurrence: {text: "{actor} went into mourning for {target|someone}", everyday: true, private: true}}
tuning:
  respawn:
    npc_minutes: 4320
    least_means: 600
  aftermath:
    close_above: 4000                 # the affinity from which someone is mourned, as close kin are
    grief: -7000
    mourn_minutes: 360
    vengeance: -7000                  # towards whom they believe to be the killer
    lie_minutes: 90                   # before a body that has been found is carried away
    mourning_activity: mourn

activities:
  meet: {posture: seated, furniture: seat, chats_per_hour: 8, mood_per_hour: 200, did: kept an appointment}
facts:
  met: {salience: 30, occurrence: {text: "{actor} met up with {target|a friend}", everyday: true, private: true}}
  stood-up: {salience: 45, occurrence: {text: "{actor} waited in vain for {target|a friend}", everyday: true, private: true}}
  affair:
    {text: "{about} is carrying on with {value}", values: [], salience: 60, disclosure: secret, changes: true,
     occurrence: {text: "{actor} had a secret meeting with {target|a lover}"}}
tuning:
  appointments:
    invite_per_mille: 80              # every two waking hours
    least_affinity: 1500
    at_home_percent: 30
    first_hour: 10:00
    last_hour: 20:30
    minutes: 70
    wait_minutes: 45
    forget_percent: 6
    kept_affinity: 150
    broken_affinity: -900
    strays_below: 2000                # affinity for a partner
    stray_percent: 30                 # of those who feel so little
    lover_affinity: 5500
    activity: meet

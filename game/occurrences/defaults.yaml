lines:
  account: "{what}[ {where?}][, {time?}]."
  at-place: at {place}
  i: I
  me: me
  in-the-street: in the street
  stranger: someone ({looks})
  looks: "{value} {trait}"
  time-about: at about {time}
  time-by: some time before {time}

tuning:
  witnessing:
    face_tiles: 20                    # within which someone who is known can be named, by day
    dusk: 20:30
    dawn: 5:30
    night_outdoors_percent: 35        # of the distances by day
    night_indoors_percent: 75
    attention_percent: 85             # the chance of noting a trait close up; victims and guards note them all
    mistake_percent: 12               # for each trait at the edge of its range; a third of it close up
    notice_percent: 75                # of those at the place, where there are no tiles to say who saw
  occurrences:
    keep_minutes: 7200                # for a salience of 80, and four times as long for its parties
    fade_minutes: 360                 # a trait of a description lasts from this to 12 times this
    trust_loss: 3000                  # in whoever gives an account that one's own eyes belie
    loved_affinity: 2500              # from which nobody names another as a criminal
    everyday_minutes: 960             # how long an `everyday` kind is kept, and twice as long by its parties
    stranger_percent: 100             # of the time kept, for idle talk about strangers
  recognition:
    least_traits: 4                   # that must agree, with one that differs at most, to suspect someone
    sure_traits: 5                    # and with none, to be sure enough to act

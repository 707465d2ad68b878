tuning:
  investigation:
    ask_minutes: 5                    # between two questions of a guard's
    open_minutes: 720                 # after coming to suspect someone
    victim_calls_percent: 80          # and whoever sees a killing, or finds the body
    witness_calls_percent: 10
    enough_traits: 3                  # of a description, to ask who fits it and to act on the answer
    first_hour: 7:00                  # between which a guard goes calling
    last_hour: 22:00
    activity: investigate
activities:
  investigate: {roams: true, works: true, chats_per_hour: 2, did: asked questions}

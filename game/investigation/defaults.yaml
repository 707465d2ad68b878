tuning:
  investigation:
    ask_minutes: 5                    # between two questions of a guard's
    open_minutes: 720                 # after coming to suspect someone

tuning:
  diary:
    look_minutes: 10                  # how often they note who is with them

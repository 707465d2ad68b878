tuning:
  staging:
    wait_minutes: 12                  # that the two spend at the place first, where they may be noticed

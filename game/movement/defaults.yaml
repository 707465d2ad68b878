tuning:
  movement:
    step_ticks: 2
    patience_ticks: 4                 # how long someone waits before squeezing past
    detour_percent: 110               # Background journeys, against the distance along the two axes
  stations:
    tries: 8                          # pieces of furniture tried before making do with the floor
    roam_minutes: 6

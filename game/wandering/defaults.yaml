tuning:
  wander:
    stride_tiles: 300
    linger_minutes: 25
    bearing_minutes: 330              # how long it heads out, and then back

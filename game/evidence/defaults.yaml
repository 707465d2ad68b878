tuning:
  evidence:
    notice_tiles: 8                   # from which a trace in view is noticed
    pocket_minutes: 20                # before someone misses what was taken from them

tuning:
  people:
    commute_tiles: 130
    temperament_spread: 2500
    punctuality_minutes: 20
    local_dress_percent: 75           # the chance, for each trait, of looking as people do where they live
  gossip:
    known_talks: 2                    # talks before someone is told real things

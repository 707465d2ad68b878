doors_shut: true

tuning:
  doors:
    swing_ticks: 20                   # for which a door stays open behind someone
    locked_from: 23:00                # a home is locked at night, and whenever nobody is in
    locked_until: 6:00

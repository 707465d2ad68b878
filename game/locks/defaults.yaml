skills: {lock-picking: {}}

lines:
  unlocked: It is unlocked.
  locked: It is locked again.
  picked: The lock gives.
  not-picked: The lock holds.

tuning:
  locks:
    skill: lock-picking               # the chance is 50 + skill - difficulty, in percent
    open_minutes: 10                  # after it is unlocked with a key
    picking_tiles: 6                  # how far it is heard

skills: {fighting: {}, shooting: {}}
activities:
  down: {posture: prone, asleep: true, did: lay still}
pastimes: {felled: down}
stances:
  sprint: {step_percent: 50, noise_percent: 250, heedless: true}

lines:
  restored: I must have died. What have I missed?

tuning:
  fighting:
    melee_skill: fighting
    ranged_skill: shooting
    health: 100
    fist_damage: 14
    fist_ticks: 6
    fist_tiles: 12                    # how far a blow is heard
    hit_percent: 65                   # between equals; half the gap in skill is added
    surprise_percent: 35              # more, against someone who does not see it coming
    miss_per_mille_a_tile: 12
    power_factor: 6                   # on damage, for each tier between the two
    heal_per_hour: 10
    down_minutes: 20
    dead_minutes: 5                   # before they are restored
  nerve:                              # courage is health left, less twice the last blow and fear, plus skill and weapon
    hurry: sprint
    fight_above: 20
    fetch_above: -20                  # and below that they flee
    guard_courage: 60
    friend_affinity: 3000             # for a witness to step in
    report_per_mille: 300             # that a witness goes for a guard
    feud_affinity: -6500              # with half their mood added, below which a talk may come to blows
    feud_per_mille: 20
    alarm_minutes: 40
    search_minutes: 8                 # at a place where they believe their foe to be

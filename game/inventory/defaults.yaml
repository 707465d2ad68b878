skills: {stealing: {}}

lines:
  gift: Here, have this {item}.
  took: You take the {item}.
  put: You leave the {item} there.
  gave: You hand over the {item}.
  fumbled: Your hand slips.
  empty-pockets: Their pockets are empty.

tuning:
  belongings:
    skill: stealing                   # the percent chance of picking a pocket
    sleeper_percent: 40
    gratitude_per_worth: 20           # affinity, for a gift
  losses:
    notice_tiles: 6                   # from a container, for its owner to miss something
    pocket_minutes: 20
    suspect_minutes: 180              # how far back they think
    above_suspicion: 600              # trust

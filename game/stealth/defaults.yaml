lines:
  double_take: Wait. Did I see that right?

tuning:
  stealth:
    glance_per_mille: 60              # that an NPC looks round at an ordinary footstep which they hear
  haste:
    thought_percent: 40               # of monologue that a sprinter still has
    double_take_ticks: 15

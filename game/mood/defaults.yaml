tuning:
  mood:
    settle_minutes: 400               # how slowly mood returns to temperament
    surprises_per_day: 3
    surprise_size: 2500
    lost_shift: -1200
    good_shift: 400
    dismissal: -3000
    hired: 2000
    company_percent: 4                # how much of a companion's warmth becomes mood
    contagion_percent: 3              # and how much of the gap between their moods

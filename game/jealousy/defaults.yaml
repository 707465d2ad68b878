lines:
  jealousy: What does {about} see in {who}?

tuning:
  motives:
    fond_affinity: 3000               # closeness that others can see, and that jealousy needs
    show_per_mille: 40                # that a talk between the fond shows it
    jealous_mood: -150                # each hour
    jealous_affinity: -250

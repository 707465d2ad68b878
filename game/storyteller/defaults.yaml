tuning:
  storyteller:
    review_minutes: 60                # how often it considers trouble
    quiet_minutes: 480                # the least time between two troubles, and before the first
    trouble_percent: 50               # the chance at a review, once the quiet is over and every focus is calm
    calm_below: 30                    # stress
    relief_per_hour: 4                # the stress that a focus sheds
    witness_percent: 50               # of an occurrence's salience: the stress of seeing it, or of doing it
    victim_percent: 150               # and of suffering it
    death_stress: 200

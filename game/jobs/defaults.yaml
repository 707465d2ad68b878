tuning:
  job:
    sour_below: -2500                 # the mood below which people slack and skip shifts
    skip_per_mille: 450
    slack_percent: 40
    good_shift_percent: 70            # of the shift that must be worked
    standing_gain: 700
    standing_loss: 2500
    dismissal_below: -6000
    rehire_per_mille: 300             # each shift spent out of work

tuning:
  decay:
    details_minutes: 60               # unseen for this long, details fade to knowing of someone
    knows_of_minutes: 1440            # and then to suspecting
    stale_minutes: 360
    fact_details_minutes: 2880        # the same three for facts, since they were last confirmed
    fact_knows_of_minutes: 10080
    fact_stale_minutes: 14400

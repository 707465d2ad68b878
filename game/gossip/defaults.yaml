lines:
  shrug: I couldn't tell you.

tuning:
  gossip:
    news_minutes: 1440                # the age at which news is half as worth telling
    whereabouts_per_mille: 120        # the chance of mentioning where someone was, for want of news
    misremember_per_mille: 4
    trusted: 1200                     # the trust at which secrets are told, and details believed
    distrusted: -1000                 # below which someone's word is only a suspicion
    catch_up_minutes: 180             # of absence, for each note that a thawed person reads at a haunt
    repeat_percent: 100               # of the wish to tell something, that is left after each telling
    hearsay_percent: 100              # of it, for a fact that they were told, or for news of strangers
    in_earshot_percent: 100           # of it, for a fact about someone who is in the room
    secret_retold_percent: 100        # of people, who pass on a secret that they were told
    exposes_below: -5000              # the affinity for its subject at which someone tells a secret to anyone
  suspicion:
    fright: 4000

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
  suspicion:
    fright: 4000

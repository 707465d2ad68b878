lines:
  challenge: You haven't been straight with me.
  shows: Have you seen this {item} before?
  confession: All right. It was me.
  admission: All right, that wasn't true.
  denial: I don't know what you're talking about.
  turns-cold: How dare you. We're done talking.

tuning:
  accusations:
    confess_percent: 50               # for each ground that is put to the guilty, less half their dishonesty
    cold_percent: 30                  # of those who deny it, guilty or not
    offence: 3000                     # the trust and affinity that they then lose

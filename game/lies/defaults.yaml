skills: {lying: {}}

lines:
  contradiction: That doesn't square with what {who} told me.
  doubt: I don't believe a word of that.

tuning:
  suspicion:
    trust_loss: 3000
    confronted_mood: -900
    confronted_fright: 1500
  lying:
    skill: lying
    falter_percent: 80                # for the worst liar; a quarter of it for an ordinary one

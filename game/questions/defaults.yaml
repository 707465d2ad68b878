lines:
  asks-news: What's new?
  asks-saw: "What did you see[ of {person?}][ at {place?}] at about {time}?"
  asks-alibi: Where were you at about {time}, and with whom?
  asks-who: Who is that?
  asks-fits: "Who looks like this: {looks}?"
  asks-address: Where does {person} live, or work?
  asks-source: Who told you that?
  seen: I saw {person} at {place}, from {since} to {until}.
  not-seen: I was at {place} from {since} to {until}, and {person} wasn't.
  alibi: I was at {place}, from {since} to {until}.
  on-the-way: I was on my way somewhere.
  named: That's {person}.
  fits: "That could be {person}: {looks}."
  address: "{person} lives at {home}[, and works at {workplace?}]."
  informant: I had it from {person}.
  own-eyes: I was there myself.
  rebuff: I've nothing to say to you.
  dispute: What {who} says of {about} can't be squared with what I've been told.

tuning:
  questions:
    refuses_below: -2000              # the trust at which someone will not answer
    address_trust: 0                  # that it takes to be told where someone lives
    blame_percent: 20                 # the chance that a criminal blames another; dishonesty adds to it

lines:
  turned-away: We don't serve thieves here.
facts:
  turned-away: {salience: 55, occurrence: {text: "{actor} got turned away by {target|the staff}", everyday: true, private: true}}
tuning:
  reputation:
    loyal_above: 5000                 # the affinity at which someone stands by a thief, as close kin do
    offence: -1500

activities:
  loiter: {roams: true, chats_per_hour: 1, did: hung about}
items:
  money: {}  # what a stolen sum is called
facts:
  blackmail:
    {text: "{about} has been blackmailing {value}", values: [], salience: 70, crime: true, frightening: true,
     changes: true, occurrence: {text: "{actor} blackmailed {target|someone}", private: true}}
lines:
  demand: I know what you did. It will cost you to keep it quiet.
  defiance: Tell whom you like.
tuning:
  nerve:
    feud_per_mille: 2                 # since grudges now have other outlets
  trouble:
    rate_percent: 100                 # scales the next five
    theft_per_million: 5000           # each waking hour, for someone in debt
    quarrel_per_million: 2000         # and for each grudge
    assault_per_million: 600          # each hatred
    domestic_per_million: 2000        # someone in debt or a bad mood, who is with their partner
    blackmail_per_million: 30000      # and each guilty secret that a needy person knows
    grudge_below: -3000               # affinity
    hatred_below: -5000
    murder_below: -7000               # that it takes, for someone whose weapon would kill
    terror_above: 4000                # the fear at which hatred is twice as dangerous
    revenge_percent: 20               # that someone who learns who wronged them goes after them
    slip_per_mille: 15                # each hour with a partner, that an affair comes out
    armed_per_mille: 40               # of adults
    scheme_minutes: 1800              # before they let it go
    onlookers: 0                      # whom they put up with at first, and one more every two hours
    haul: 80                          # the most that a pocket holds
    hush_money: 100
    quarrel_affinity: -700
    wronged_affinity: -4500
    betrayed_affinity: -6500
    absent_percent: 260               # of those rates, while frozen: what is drawn stands only if both were
    brooding_minutes: 240             # of an absence, from which someone comes back with a scheme in mind
    activity: loiter

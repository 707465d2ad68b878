# The least that the engine needs, with no feature, no world and no story. Add what you want under `features`.
features: []

time:
  ticks_per_minute: 10
  start: 7:45  # the morning rush
  phases: {morning: 6:00, afternoon: 12:00, evening: 18:00, night: 23:00}

activities: {idle: {}}
pastimes: {at_home: idle, wandering: idle}
stances: {walk: {}}
roles: {resident: {}}

names:
  given: [Ada, Amir, Anouk, Bao, Bea, Bruno, Cato, Chidi, Cora, Dara, Dmitri, Edda, Elio, Esme, Farid, Femi, Greta,
          Hana, Hugo, Ilse, Imre, Ines, Jonas, Juno, Kaia, Kenji, Lale, Leon, Lucía, Malik, Mira, Nadia, Nils, Noor,
          Oona, Otto, Pia, Quentin, Rafa, Runa, Sami, Sefa, Tariq, Thea, Uma, Vera, Wim, Xiu, Yara, Zoë]
  family: [Abara, Aalto, Baptiste, Brandt, Castell, Chowdry, Dunmore, Eklund, Farrow, Fontaine, Galloway, Haddad,
           Holloway, Ibarra, Ishida, Jansen, Kaplan, Kovač, Lindqvist, Marsh, Mbeki, Moreau, Nakamura, Novak, Okafor,
           Orlov, Pereira, Quill, Rahman, Rossi, Sandoval, Sørensen, Tanaka, Thorne, Ueda, Varga, Whitlock, Xu,
           Yilmaz, Zeller]
  streets: [Alder Row, Anchor Lane, Bell Street, Bridge Street, Candle Lane, Chapel Street, Cooper's Row, Dock Road,
            Dyers' Walk, Elm Street, Ferry Road, Foundry Lane, Garden Row, Glass Street, Harbour Road, Heron Walk,
            Iron Street, Juniper Lane, Kiln Street, Lantern Row, Lock Street, Market Street, Mill Lane, North Parade,
            Orchard Way, Paper Street, Quarry Road, Rope Walk, Salt Lane, Signal Street, Tanner's Row, Tower Street,
            Union Street, Vine Lane, Water Street, Weavers' Lane, Well Road, Willow Walk, Yard Lane, Zinc Street]

# What anyone can see of a person. Each gets one value of each trait.
appearance:
  build: [slight, lean, stout, tall]
  hair: [black, brown, fair, red, grey, none]
  coat: [navy, rust, olive, cream, plum, teal]

# What players read. Clients get each key too, with its arguments, so that they can translate it.
lines:
  someone: someone                    # in place of a name that is not known
  whereabouts: "{about} was at {site}"
  question: What do you know about this? {claim}
  question-whereabouts: Have you seen {about}?
  person: "{who}: {build}, {hair} hair, in a {coat} coat."
  thing: Nothing special about this {what}.

# Distances under `tuning` are in 0.5 m tiles. Mood, affinity and standing run from -10000 to 10000.
tuning:
  tiers:
    review_ticks: 5                   # how often the Active tier is chosen anew
    margin_tiles: 8                   # beyond a focus's sight, where everyone is still Active
    hysteresis_tiles: 16              # how much nearer someone must be to take another's place in a tier
    dwell_ticks: 40                   # the shortest stay in the Active tier
    active_recency_minutes: 30        # how long talking with a focus outranks being near it
    background_recency_minutes: 720
    thaws_per_tick: 64
  sight:
    range_tiles: 24
    cone_degrees: 120
    all_round_tiles: 4
  hearing:                            # loudness is the number of tiles that a sound carries in the open
    speech_tiles: 6
    whisper_tiles: 2
    footstep_tiles: 8
    wall_tiles: 10                    # lost for each tile of wall; a wall is at least two thick
    door_tiles: 4                     # and of closed door
    floor_tiles: 20                   # and for each floor, unless open air or a stairwell is the easier way
    waking_tiles: 12                  # what must be left of a sound to reach a sleeper
    attention_per_mille: 150          # the chance of minding a conversation within earshot
    earshot_percent: 15               # of those at a place, where there are no tiles to say who is near

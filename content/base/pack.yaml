# What every game needs, with no world and no story. Start a pack with `extends: base`, and change any of it.
time:
  ticks_per_minute: 10
  start: 7:45  # the morning rush
  phases: {morning: 6:00, afternoon: 12:00, evening: 18:00, night: 23:00}

activities:
  sleep:  {posture: prone, furniture: bed, asleep: true}
  rest:   {posture: seated, furniture: seat, chats_per_hour: 1, mood_per_hour: 20}
  work:   {posture: seated, furniture: desk, works: true, chats_per_hour: 1, mood_per_hour: -120}
  sit:    {posture: seated, furniture: seat, chats_per_hour: 3, mood_per_hour: 60}
  mingle: {roams: true, chats_per_hour: 5, mood_per_hour: 120}
  down:   {posture: prone, asleep: true}
  upload: {posture: seated, furniture: booth, backs_up: true}

pastimes:
  at_home: rest      # instead of a shift or an outing that does not happen
  wandering: mingle  # what a built-in focus does at the places that it visits
  felled: down       # knocked out, or dead

# Each is in percent of walking upright: how long a step takes, how far it is heard, and how far off one is noticed.
stances:
  walk: {}
  sprint: {step_percent: 50, noise_percent: 250, heedless: true}
  sneak:  {step_percent: 200, noise_percent: 25, visible_percent: 50}
  crawl:  {posture: prone, visible_percent: 50}
postures:
  prone:  {step_percent: 350, noise_percent: 15, visible_percent: 60}

skills: {talk: {}, lying: {}, lock-picking: {}, stealing: {}, fighting: {}, shooting: {}}

names:
  given: [Ada, Amir, Anouk, Bao, Bea, Bruno, Cato, Chidi, Cora, Dara, Dmitri, Edda, Elio, Esme, Farid, Femi, Greta,
          Hana, Hugo, Ilse, Imre, Ines, Jonas, Juno, Kaia, Kenji, Lale, Leon, Lucía, Malik, Mira, Nadia, Nils, Noor,
          Oona, Otto, Pia, Quentin, Rafa, Runa, Sami, Sefa, Tariq, Thea, Uma, Vera, Wim, Xiu, Yara, Zoë]
  family: [Abara, Aalto, Baptiste, Brandt, Castell, Chowdry, Dunmore, Eklund, Farrow, Fontaine, Galloway, Haddad,
           Holloway, Ibarra, Ishida, Jansen, Kaplan, Kovač, Lindqvist, Marsh, Mbeki, Moreau, Nakamura, Novak, Okafor,
           Orlov, Pereira, Quill, Rahman, Rossi, Sandoval, Sørensen, Tanaka, Thorne, Ueda, Varga, Whitlock, Xu,
           Yilmaz, Zeller]

# What anyone can see of a person. Each gets one value of each trait.
appearance:
  build: [slight, lean, stout, tall]
  hair: [black, brown, fair, red, grey, none]
  coat: [navy, rust, olive, cream, plum, teal]

# What players read. Clients get each key too, with its arguments, so that they can translate it.
lines:
  someone: someone                    # in place of a name that is not known
  whereabouts: "{about} was at the {place}"
  greeting: Hello. I'm {who}.
  answer: Good to see you. I'm {who}.
  question: What do you know about this? {claim}
  question-whereabouts: Have you seen {about}?
  shrug: I couldn't tell you.
  accusation: You lied to me!
  contradiction: That doesn't square with what {who} told me.
  jealousy: What does {about} see in {who}?
  person: "{who}: {build}, {hair} hair, in a {coat} coat."
  thing: Nothing special about this {what}.
  doubt: I don't believe a word of that.
  double_take: Wait. Did I see that right?
  gift: Here, have this {item}.
  took: You take the {item}.
  put: You leave the {item} there.
  gave: You hand over the {item}.
  fumbled: Your hand slips.
  empty-pockets: Their pockets are empty.
  unlocked: It is unlocked.
  locked: It is locked again.
  picked: The lock gives.
  not-picked: The lock holds.
  backed-up: There. Whatever happens, I'll have this much.
  restored: I must have died. What have I missed?

# Distances here are in 0.5 m tiles. Mood, affinity and standing run from -10000 to 10000.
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
  movement:
    step_ticks: 2
    patience_ticks: 4                 # how long someone waits before squeezing past
    detour_percent: 110               # Background journeys, against the distance along the two axes
  stations:
    tries: 8                          # pieces of furniture tried before making do with the floor
    roam_minutes: 6
  decay:
    details_minutes: 60               # unseen for this long, details fade to knowing of someone
    knows_of_minutes: 1440            # and then to suspecting
    stale_minutes: 360
    fact_details_minutes: 2880        # the same three for facts, since they were last confirmed
    fact_knows_of_minutes: 10080
    fact_stale_minutes: 14400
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
  gossip:
    news_minutes: 1440                # the age at which news is half as worth telling
    whereabouts_per_mille: 120        # the chance of mentioning where someone was, for want of news
    misremember_per_mille: 4
    known_talks: 2                    # talks before someone is told real things
    trusted: 1200                     # the trust at which secrets are told, and details believed
    distrusted: -1000                 # below which someone's word is only a suspicion
    catch_up_minutes: 180             # of absence, for each note that a thawed person reads at a haunt
  suspicion:
    trust_loss: 3000
    fright: 4000
    confronted_mood: -900
    confronted_fright: 1500
  motives:
    search_minutes: 90
    wait_minutes: 5                   # at a place where the one that they seek is not
    seek_friend_per_mille: 100        # each outing
    fear_above: 2500
    fond_affinity: 3000               # closeness that others can see, and that jealousy needs
    show_per_mille: 40                # that a talk between the fond shows it
    jealous_mood: -150                # each hour
    jealous_affinity: -250
  people:
    commute_tiles: 130
    temperament_spread: 2500
    punctuality_minutes: 20
    local_dress_percent: 75           # the chance, for each trait, of looking as people do where they live
  schedule:
    stay_in_below: -2000              # the mood below which an outing is unlikely
    stay_in_per_mille: 700
    friend_affinity: 1200             # a friend this close draws one to their haunt
    follow_friend_per_mille: 600
    rival_affinity: -1200             # a rival this bitter keeps one away from theirs
  mood:
    settle_minutes: 400               # how slowly mood returns to temperament
    surprises_per_day: 3
    surprise_size: 2500
    lost_shift: -1200
    good_shift: 400
    dismissal: -3000
    hired: 2000
    company_percent: 4                # how much of a companion's warmth becomes mood
    contagion_percent: 3              # and how much of the gap between their moods
  job:
    sour_below: -2500                 # the mood below which people slack and skip shifts
    skip_per_mille: 450
    slack_percent: 40
    good_shift_percent: 70            # of the shift that must be worked
    standing_gain: 700
    standing_loss: 2500
    dismissal_below: -6000
    rehire_per_mille: 300             # each shift spent out of work
  relationships:
    skill: talk
    charm: 2000                       # what the best talker adds to how a talk feels, and the worst takes away
    pace_percent: 14                  # how far one talk moves affinity towards how it felt
    chemistry: 7000
    mood_percent: 40
    seek_friend_percent: 50
    trust_per_talk: 300               # between people who like each other
    fade_days: 30
  stealth:
    glance_per_mille: 60              # that an NPC looks round at an ordinary footstep which they hear
  haste:
    thought_percent: 40               # of monologue that a sprinter still has
    double_take_ticks: 15
  lying:
    skill: lying
    falter_percent: 80                # for the worst liar; a quarter of it for an ordinary one
  locks:
    skill: lock-picking               # the chance is 50 + skill - difficulty, in percent
    open_minutes: 10
    picking_tiles: 6                  # how far it is heard
  belongings:
    skill: stealing                   # the percent chance of picking a pocket
    sleeper_percent: 40
    gratitude_per_worth: 20           # affinity, for a gift
  losses:
    notice_tiles: 6                   # from a container, for its owner to miss something
    pocket_minutes: 20
    suspect_minutes: 180              # how far back they think
    above_suspicion: 600              # trust
  fighting:
    melee_skill: fighting
    ranged_skill: shooting
    health: 100
    fist_damage: 14
    fist_ticks: 6
    fist_tiles: 12                    # how far a blow is heard
    hit_percent: 65                   # between equals; half the gap in skill is added
    surprise_percent: 35              # more, against someone who does not see it coming
    miss_per_mille_a_tile: 12
    power_factor: 6                   # on damage, for each tier between the two
    heal_per_hour: 10
    down_minutes: 20
    dead_minutes: 5                   # before they are restored
  nerve:                              # courage is health left, less twice the last blow and fear, plus skill and weapon
    hurry: sprint
    fight_above: 20
    fetch_above: -20                  # and below that they flee
    guard_courage: 60
    friend_affinity: 3000             # for a witness to step in
    report_per_mille: 300             # that a witness goes for a guard
    feud_affinity: -6500              # with half their mood added, below which a talk may come to blows
    feud_per_mille: 20
    alarm_minutes: 40
    search_minutes: 8                 # at a place where they believe their foe to be
  law:
    confidence: 1                     # that a guard needs: 0 suspects, 1 knows of, 2 knows the details
    hunt_minutes: 720                 # after the crime
    ask_minutes: 3
  voyages:
    notice_minutes: 90                # how long before a departure people think of taking it
    spare_minutes: 15                 # that they allow themselves to reach the dock
  wander:
    stride_tiles: 300
    linger_minutes: 25
    bearing_minutes: 330              # how long it heads out, and then back
  scope:
    tag_minutes: 120

# The shipped features, with no world and no story. Start a pack with `extends: base`, and change any of it.
# Each feature's numbers and lines are in its own defaults.yaml.
extends: core

# A game that was saved without a list of features has these, so the list never changes.
features: [people, skills_and_items, mood, jobs, movement, schedules, wandering, stealth, sight, witnesses, memory,
           npc_verbs, relationships, contacts, errands, jealousy, gossip, lies, locks, inventory, combat, law,
           respawn, story, vessels]

roles: null

activities:
  idle:   null
  sleep:  {posture: prone, furniture: bed, asleep: true, did: slept}
  rest:   {posture: seated, furniture: seat, chats_per_hour: 1, mood_per_hour: 20, did: took it easy}
  work:   {posture: seated, furniture: desk, works: true, chats_per_hour: 1, mood_per_hour: -120, did: worked}
  sit:    {posture: seated, furniture: seat, chats_per_hour: 3, mood_per_hour: 60, did: sat and watched the world}
  mingle: {roams: true, chats_per_hour: 5, mood_per_hour: 120, did: mingled}
  down:   {posture: prone, asleep: true, did: lay still}
  upload: {posture: seated, furniture: booth, backs_up: true, did: had a backup made}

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

# Every word on the two pages that does not come from the game. `--labels FILE` lays a file of the same shape over this.
# A label that starts with a {slot}, or has a colon in it, needs quotes.

# These sections are keyed by a pack's own names. A name with no label is shown as it is.
activities:
  {sleep: asleep, rest: resting, work: working, sit: sitting, mingle: mingling, down: out cold, upload: backing up,
   investigate: investigating, study: studying, serve: serving, eat: eating, dine: eating out, coffee: having coffee,
   cook: cooking, nap: napping, read: reading, shop: shopping, browse: browsing, drink: drinking, cards: playing cards,
   dance: dancing, visit: visiting, stroll: strolling, exercise: exercising, play: playing, clean: cleaning,
   meet: meeting someone, apply: asking for work, loiter: loitering, held: in custody, mourn: mourning}
characters: {newcomer: A newcomer, local: A local, heir: An heir, auditor: The auditor, landlady: The landlady}
places: {streets: street, cafe: café, social: meeting place, work: workplace}
verbs: {interact: use, pick: pick the lock, steal: pick their pocket}
phases:
stances:
items:
skills: {lock-picking: lock-picking}
occurrences:   # their kinds
senses:
ties:
traits:   # and their values
fields:   # what a game's rules show, by `component.column`, and the names of its values
lines:    # in place of the pack's own, by key, such as `greeting` or `fact.missing-money`

confidence: {suspects: Suspects, knows_of: Knows of, knows_details: Knows the details, direct: In sight}
conditions: {well: unhurt, hurt: hurt, down: out cold, dead: dead}
states: {contradicted: Contradicted, stale: Stale}
sources:
  direct_observation: Seen first-hand
  heard: Heard
  told_by: Told
  inferred: Worked out
  background: Own knowledge
  lie: A story of their own
parts: {what: What, when: When, where: Where, target: To whom, actor: By whom, description: Looks, thing: Thing}
speeds: {normal: Running, overlay: Time is slowed, paused: Paused, skipping: Time is flying}
buses: {music: Music, ambient: Ambience, world: World, player: Your actions, ui: Interface}
time:
  just_now: just now
  minutes_ago: "{minutes} min ago"
  hours_ago: "{hours} h ago"
  moment: Day {day}, {time}

link:
  lost: The connection is lost. Trying again…
  silent: The server is not answering. Waiting…
  origin: The server turns away pages from this address. Start it with --origin {origin}
refusals:
  lost: The connection was lost.
  bad_password: That is not the password.
  bad_token: That token is not for the game that is open. Was the server started again?
  kicked: The host has sent you away.
  replaced: Your character has been taken up in another window.
  game_changed: The host has opened another game.
  gone: Your character is no longer in the world.
  unknown_tile: You have not seen that spot.
  no_route: You know of no way there.
  no_passage: This way is closed.
  unseen: You cannot see them.
  out_of_reach: That is too far away.
  nothing_there: There is nothing there.
  busy: One moment.
  unknown_topic: You do not know enough about that.
  paused: The game is paused.
  locked: It is locked.
  no_key: You have no key to it.
  no_item: There is nothing of the kind.
  no_room: There is no room for it.
  heedless: Not while you are running.
  down: You cannot move.

# The player's view

menu:
  untitled: reachsim
  motto: Everyone here knows only what they saw, heard or were told. So do you.
  new_game: New game
  new_character: New character
  name: Name
  any_name: Leave it to chance
  any_trait: Any
  character: Begin as
  seed: World seed
  same_seed: Unchanged
  begin: Begin
  open_world: Unless you give a seed, you will join the open world, at {clock}.
  continue: Continue
  nothing_yet: Nothing to continue yet.
  making: Building the world…
  loading: Loading…
  password: This server needs a password
  enter: Enter
hud:
  scene: What your character sees and remembers
  day: Day {day}, {phase}
  floor: floor {z}
  means: "{means} cr"
  carrying: "Carrying: {items}"
  overheard: "{name}, overheard"
hints:
  walk: or a click walks. You open a door by walking into it
  turn: with a direction turns you. You see only what you face
  act: or a number uses the card at the side
  next: picks the next person or thing
  notebook: opens your notebook, with all that you know and who told you
  click: Click to go there   # no longer shown, like colouring.walking and rumour.frozen; older label files may have them
waking:
  online: Insert online. Good morning, {name}.
  home: You are at home, at {home}, with {means} cr.
  lead: "{claim}. It is still on my mind. I should go out, and ask what others make of it."
fights:
  unseen: someone unseen
  hit: "{attacker} hit {target}."
  hit_with: "{attacker} hit {target} with a {weapon}."
  miss: "{attacker} missed {target}."
  down: "{name} is out cold."
  dead: "{name} is dead."
  up: "{name} has come round."
  restored: "{name} is back."
  you_down: You are out cold.
  you_dead: You have died.
  you_up: You come round.
  you_restored: You wake from your last backup. What you learned since is gone.
passage: {stairs: Stairs, lift: Lift, gate: Gate, up: Up, down: Down, through: Go through}
actions:
  trait: "{trait}: {value}"
  too_far: Too far away.
  choose_question: Ask about
  choose_item: Which one?
  found: Click to take
  found_nothing: It is empty
  no_items: You are carrying nothing.
  guard: a guard
  masked: masked
  choose_inquiry: Ask them
  said_inquiry: "You ask:"
  choose_truth: Tell them
  choose_falsehood: Claim, falsely
  said_question: "You ask about:"
  said_truth: "You say:"
  said_falsehood: "You lie:"
  whereabouts: Where {name} is
  is_at: "{name} is here: {place}"
  denial: "It is not so: {claim}"
  other_value: "{claim}: {value}"
  unseen: Out of sight.
  say: Say anything…
  no_topics: You have nothing to bring up yet. Talk to people, and look at things.
  gone: They have gone out of sight.
  back: Back
questions:
  news: What's new?
  alibi: Where were you {when}?
  saw: What did you see {when}?
  heard: What have you heard of it?
  fits: "Who looks like this: {looks}?"
  source: Who told you that?
  address: Where does {name} live?
  confront: Your story does not add up.
  you_did_it: You did it.
  they_did_it: It was {name}.
  just_now: just now
  about: at about {time}
  days_ago: at about {time}, {days_ago} d ago
journal:
  title: Notebook
  notes: Notes
  timeline: Timeline
  no_timeline: Nothing has a time yet. Ask people what's new, and where they were.
  was_at: "{name}: {place}, from {from} to {to}"
  was_not_at: "{name}: not seen at {place}, from {from} to {to}"
  told_of: "Told you of this: {account}"
  listener: You can put any of this to {name}.
  alone: Go up to someone to ask them about any of this.
  ask: Ask…
  accuse: Accuse…
  close: Close
  facts: What you believe
  no_facts: Nothing yet. Talk to people, listen in, and look at things.
  occurrences: What has happened
  happened: it happened
  elsewhere: somewhere you have not been
  you: you
  people: People
  no_people: Nobody by name. People give theirs when you talk to them.
  strangers: "Strangers whom you remember seeing: {count}"
  skills: Skills
  senses: "Senses: {senses}"
  stranger: a stranger
  in_view: In sight
  told_by: Told by {name}
  overheard_from: Overheard from {name}
  learned: "Learned: {claim}"
pause:
  open: Menu
  title: Paused
  resume: Resume
  quicksave: Quicksave
  quickload: Quickload
  save: Make a new save
  wait: Wait an hour
  leave: Main menu
  inspector: Open the inspector
  sound: Sound
  quicksaved: Quicksaved.
  saved: Saved as {save}.
  loaded: Quicksave loaded.
  no_quicksave: There is no quicksave yet. F5 makes one.
  shared: Only the host can save or load a shared game.
  votes: "Wanting to skip ahead: {votes} of {needed}"
  agree: Wait too
  interrupted: Something catches your attention.

# The inspector

gate:
  title: Inspector
  why: It shows and changes everything, so it needs the operator's token. `reachsim play` prints a link that has it, and `reachsim serve` writes it to its ready file.
  token: Operator's token
  open: Open
transport:
  run: Run
  pause: Pause
  step: Step
  minutes: +10 min
  hour: +1 hour
  hours: +6 hours
  tick: tick {tick}
map:
  name: The map, with everyone in the live tiers
  search: Find a name, a role, an id, or mood.value < 0
  unbuilt: Somewhere in another district
  no_match: Nobody in the live tiers. A frozen person can be opened by id.
  more_matches: and {count} more, marked on the map
  open_id: Open {id}
  colour: Colour by
  location: Location
  districts: The districts
  floor: Floor
  floor_number: Floor {z}
  zoom_in: Zoom in
  zoom_out: Zoom out
  fit: Show everyone
  believed: The world as {name} believes it
  believed_here: Where they think someone is
  believed_wrong: Where that person really is
  believed_disputed: Contradicted
colouring:
  tier: Tier
  activity: Activity
  mood: Mood
  fact: Fact
  column: Column
  others: Any other
  walking: Walking or idle
  travelling: On the way
  idle: Idle
  visiting: With no home here
  unaware: Has not heard
  several: More than one account
  no_fact: Choose a fact under Rumour.
tiers: {active: Active, background: Background, saved: Frozen, departed: Departed, focus: Player or focus}
moods: {wretched: Wretched, low: Low, even: Even, good: Good, elated: Elated}
person:
  tab: Person
  nobody: Click anyone on the map, or search, to see what they are doing, why, and what they believe.
  unnamed: Character {id}
  missing: There is nobody with the id {id}.
  show: Show on map
  believed: See as they do
  doing: "{activity}: {place}"
  going: "On the way: {place}"
  idle: standing about
  steered: Doing as their player says
  wandering: Going nowhere in particular
  because: Because {reason}
  intent: "Next tick: {action}, because {reason}"
  rule: rule {rule}
  company: Talking with
  mood: Mood
  home: Home
  work: Work
  out_of_work: None
  haunt: Haunt
  condition: Health
  items: Carries
  lost: Lost at their last death
  restored: Restored {when}, from a backup made {backup}.
  restored_unbacked: Restored {when}, with no backup.
  lost_people: "Their feelings went back for:"
  schedule: Schedule
  facts: Beliefs
  no_facts: They believe none of the pack's facts.
  follow: Follow this rumour
  claims: Occurrences
  no_claims: They believe nothing of any occurrence.
  plant: Plant a fact
  planted: "{name} will believe it within a game-minute."
  planted_frozen: "{name} is frozen, and will believe it on thawing."
  true_value: "{value} (the truth)"
  frozen: Frozen since {when}. They have no plan until they thaw, and all below is as it was then.
  id: id {id}
  ungenerated: Not yet generated
  motives: Motives
  urgency: Urgency
  anywhere: no fixed place
  fact: Fact
  value: Value
  subject: Whom it is about
  other: The other person
  by_name_or_id: Type a name and pick, or type an id
  do_plant: Plant
  bonds: Relationships
  no_bonds: None yet.
  affinity: Liking
  trust: Trust
  talks: Talks
  afraid: Afraid
  whereabouts: Where they think people are
  no_whereabouts: They have nobody in mind.
  components: Every component
hops:   # how each person in a cause chain came by it
  direct_observation: saw it
  heard: heard it
  told_by: was told
  inferred: worked it out
  background: knew it from the start
  lie: made it up
  misremembering: misremembered it
  operator: was given it by the operator
  unrecorded: said so, for no recorded reason
regards: {person_of_interest: Suspect, confronted: Confronted}
world:
  tab: World
  when: When
  nothing: This game's features show nothing of the world.
happenings:
  tab: Now
  nothing: Nothing has happened yet.
rumour:
  tab: Rumour
  fact: Fact
  choose: Choose a fact…
  reach: of {everyone} in the live tiers believe it
  nobody: Nobody in the live tiers believes it. Choose someone, and plant it.
  curve: How many have heard it
  tree: Who told whom
  depth: "longest chain: {hops}"
  chain: How it reached {name}
  latest: Latest to hear
  live_only: The plots follow the live tiers. Reading every frozen mind too holds the game up for a moment.
  read_frozen: Add the frozen
  frozen: "Frozen people who believe it: {count}"
  with_frozen: Believers include the frozen, as of {when}.
  without_frozen: The frozen are counted when you pause.
  "true": the truth
  untrue: untrue
  lie: told as a lie
history:
  tab: History
  kind: Kind
  every_kind: Every kind
  refresh: Refresh
  as_of: As of {when}
  reading: Reading…
  nothing: Nothing of the kind has happened.
  more: Show more ({count} left)
  back: ← Every occurrence
  occurrence: Occurrence {id}
  unrecorded: The history has no record of this.
  staged: Staged
  invented: Invented
  inventor: Made up by
  cause: Cause
  truth: "Truth:"
  happened: It happened
  never_happened: It never happened
  untrue: "False"
  believers: "Believed by {count}"
  liars: "Told as a lie by {count}"
  doubters: "Ruled out by {count}"
  nobody: Nobody has a version of this.
  chain: Chain
vitals:
  phases: Tick, ms
  tiers: Tiers
  workers: Workers, ms
  limits: Limits hit
  no_limits: none
  worker: Worker {number}
  restarts: "restarts: {count}"
  over_budget: "{count} over budget"
policies: {refuse: The rest is refused, carry_over: The rest waits, keep_best: The least important is dropped}
tick_phases: {resolve: Resolve, retier: Retier, dispatch: Dispatch, merge: Merge, record: Journal, snapshots: Players, feeds: Inspector, requests: Requests}

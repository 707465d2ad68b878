# Every word of the interface. {braces} are filled in. What people say comes from the pack.
title:
  name: reachsim
  motto: Everyone here knows only what they saw, heard or were told. So do you.
  continue: Continue
  starting: Waking the town. The very first time, this takes a few minutes.
  joining: Joining…
starts:
  newcomer: Begin as a newcomer, with next to nothing
  local: Begin as a local, who has heard things
  heir: Begin as an heir, with money to spare
waking:
  boot: Insert online. Good morning, {name}.
  home: You are at home, at {home}.
  poor: You have {means} cr, and the rent will not wait.
  comfortable: You have {means} cr, which is enough for now.
  rich: You have {means} cr, and no reason to hurry.
  lead: Something that you heard is still on your mind. Tab opens your notes.
  no_lead: You know nobody here. Go out, and ask what's new.
menu:
  paused: Paused
  controls: "WASD or a click walks. E acts, and Q picks another person. R and F climb, C changes your gait, T tilts the camera, and Tab opens the insert.\nOn a gamepad: the left stick, A, RB, the pad, the two stick buttons, and Y."
  resume: Resume
  quicksave: Quicksave (F5)
  quickload: Quickload (F9)
  wait: Wait an hour
  quit: Quit
buses:
  Music: Music
  Ambient: Ambience
  WorldSFX: World
  PlayerActions: Your actions
  UISounds: Interface
trouble:
  title: The town has stopped
  server: "The server is not running: {why}"
  unreachable: No server answers at that address.
  closed: The connection to the server was lost.
  shutdown: The server has been stopped.
  bad_password: The server needs its password, in REACHSIM_PASSWORD.
  other: The server has ended the connection ({why}).
  resume: Resume
hud:
  clock: Day {day}, {time}
  means: "{means} cr"
  floor: floor {z}
  sprint: running
  sneak: sneaking
  crawl: crawling
  down: out cold
  saved: Quicksaved.
  loaded: Quicksave loaded.
  hit: "{attacker} hit {target}."
  miss: "{attacker} struck at {target}."
prompts:
  walk: WASD  walk      Tab  insert      Esc  menu
  talk: E  talk to {name}
  use: E  {verb}
  climb: R  go up      F  go down
  gate: E  go through
verbs:
  open: open the door
  shut: shut the door
  examine: take a closer look
  steal: pick their pocket
  wear: Wear it
  take_off: Take it off
  drop: Drop it
insert:
  title: Insert
  knowledge: Notes
  people: People
  places: Places
  inventory: Pockets
  no_knowledge: Nothing yet. Talk to people, listen in, and look at things.
  no_people: Nobody by name. People give theirs when you greet them.
  no_places: You have been nowhere yet.
  no_inventory: You are carrying nothing else.
  by: By {who}. {source}
  last_seen: last known of at {place}
talk:
  type: Say anything…
  greet: Hello.
  news: What's new?
  address: Where do you live?
  about: "About: {what}"
  heard: What have you heard of it?
  saw: What did you see at about {time}?
  alibi: Where were you at about {time}?
  fits: "Who looks like this: {looks}?"
  source: Who told you that?
  confront: Your story does not add up.
  accuse: Accuse someone…
  you_did_it: You did it.
  they_did_it: It was {name}.
  ask: What do you know about it?
  tell: "{claim}."
  lie: "It's {value}. (a lie)"
  found: You find
  nothing: Nothing.
  take: Take {item} (×{count})
  back: Back
people:
  you: you
  stranger: someone
  guard: a guard
  in_a_coat: someone in {coat}
traits:
  other: "{value} {trait}"
  build: "{value}"
  hat: "{value}"
  hat_none: no hat
  hair_none: no hair
ties:
  heard_of: Only a name
  acquaintance: You have met
places:
  streets: the street
  cafe: café
  social: meeting place
  work: workplace
about_places:
  home: locked at night, and when nobody is in
  work: find its people here by day
  social: where talk gets about
sources:
  direct_observation: seen first-hand
  heard: overheard
  told_by: told by {name}
  inferred: worked out
  background: long known
  lie: your own story
confidence:
  suspects: Suspected
  knows_of: Known of
  knows_details: Known in detail
  direct: In sight
  contradicted: Contradicted
  stale: Out of date

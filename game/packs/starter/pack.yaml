# yaml-language-server: $schema=pack.schema.json
# After each edit, `reachsim check .` lists whatever is wrong.
extends: base            # time, activities, names, stock lines and every tunable; change any of them here
name: Hamlet
rules: rules.py          # the game's own mechanics
time: {start: 8:30}

locations:
  hamlet: hamlet.yaml    # or a map from Tiled

# A step lasts until the next. `at` is home, work or social, and `do` is an activity.
schedules:
  working day:
    - {from: 6:30, at: home, do: rest}
    - {from: 9:00, at: work, do: work}
    - {from: 17:00, at: social, do: mingle}
    - {from: 22:00, at: home, do: sleep}

roles:
  villager: {schedule: working day, means: 20}

# Named people. The map's `residents` are generated around them.
cast:
  miller:
    name: Odile Marsh
    home: mill house
    work: mill
    knows: [short-weight]
    relationships: {hand: {affinity: 2000, trust: 3000}}
  hand:
    name: Piet Varga
    home: cottages
    work: mill

# How a player begins.
starts:
  traveller: {role: villager, means: 10, at: green}

# The first value is the truth. A secret is told only to someone who is trusted.
facts:
  short-weight:
    text: The mill's scales weigh {value}
    values: [short, true]
    disclosure: secret
    salience: 60

# Said when a player talks to someone. The first that fits is used.
dialogue:
  uneasy: {who: hand, knows: short-weight, says: "I only carry the sacks. Ask Odile."}
  welcome: {who: miller, says: "I'm {who}, and this is my mill."}

# Thought by a player's character, once.
monologue:
  flour: {enters: mill, says: Flour hangs in the air.}

events:
  closing time:
    time: 16:30
    repeats: true
    do: [{send: hand, to: green, minutes: 30}]

tuning:
  wages: {per_hour: 3}   # read by rules.py

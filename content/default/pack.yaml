# The shipped pack: a town of terraces, offices, workshops and bars.
# A game's pack can start with `extends: default` and change any of it.
extends: base
name: Terraces

palette:
  street:   {walkable: true, material: asphalt, visual_base: street, color: "#4b5058"}
  pavement: {walkable: true, material: stone, visual_base: pavement, color: "#8d9197"}
  grass:    {walkable: true, material: grass, visual_base: grass, visual_variants: 4, movement_cost: 1.3, color: "#6f9a5b"}
  boards:   {walkable: true, material: wood, visual_base: boards, color: "#d9bf94"}
  rug:      {walkable: true, material: cloth, visual_base: rug, color: "#c9a98b"}
  lino:     {walkable: true, material: lino, visual_base: lino, color: "#b9c8d4"}
  concrete: {walkable: true, material: concrete, visual_base: concrete, color: "#aeb0a6"}
  tiles:    {walkable: true, material: ceramic, visual_base: tiles, color: "#e2b3a2"}
  brick:    {walkable: false, kind: wall, material: brick, visual_base: brick, los_blocking: true, color: "#5d3a32"}
  panel:    {walkable: false, kind: wall, material: steel, visual_base: panel, los_blocking: true, color: "#26303c"}
  tree:     {walkable: false, kind: object, material: wood, visual_base: tree, los_blocking: true, color: "#2f5a35"}
  door:     {walkable: true, kind: door, material: wood, visual_base: door, color: "#f0b23c"}
  bed:      {walkable: true, kind: object, furniture: bed, material: cloth, visual_base: bed, movement_cost: 3, color: "#7f8fc9"}
  chair:    {walkable: true, kind: object, furniture: seat, material: wood, visual_base: chair, movement_cost: 2, color: "#a2693f"}
  desk:     {walkable: true, kind: object, furniture: desk, material: wood, visual_base: desk, movement_cost: 2, color: "#5a7f9c"}
  notice:   {walkable: true, kind: object, material: paper, visual_base: notice, color: "#f2ecd8", description: notice, teaches: works-closing}

districts:
  residents: 2000
  street: street
  pavement: pavement
  lots: {home: 44, work: 12, social: 8}

# Rooms run from the street door to the back. A building without a frontage fills its lot.
buildings:
  terrace:
    kind: home
    share: 3
    frontage: [6, 8]
    wall: brick
    door: door
    rooms: [{floor: boards, furniture: chair}, {floor: rug, furniture: bed}, {floor: rug, furniture: bed}]
  townhouse:
    kind: home
    share: 1
    frontage: [9, 11]
    wall: brick
    door: door
    rooms: [{floor: boards, furniture: chair, spacing: 3}, {floor: rug, furniture: bed}]
  office:
    kind: work
    share: 3
    frontage: [12, 16]
    wall: panel
    door: door
    rooms: [{floor: lino, furniture: desk}, {floor: lino, furniture: desk}]
  workshop:
    kind: work
    share: 2
    frontage: [14, 30]
    wall: panel
    door: door
    rooms: [{floor: concrete, furniture: desk, fixture: notice}]
  bar:
    kind: social
    share: 3
    frontage: [12, 18]
    wall: brick
    door: door
    rooms: [{floor: tiles, furniture: chair, spacing: 3}, {floor: boards, furniture: chair}]
  cafe:
    kind: social
    share: 2
    frontage: [9, 13]
    wall: brick
    door: door
    rooms: [{floor: tiles, furniture: chair}]
  park:
    kind: social
    share: 2
    scatter: tree
    rooms: [{floor: grass, furniture: chair, spacing: 6}]

# A step starts at a clock time or a day phase, and lasts until the next.
schedules:
  office hours:
    - {from: 6:45, at: home, do: rest}
    - {from: 8:00, at: work, do: work}
    - {from: 17:00, at: home, do: rest}
    - {from: 19:00, at: social, do: mingle}
    - {from: 22:00, at: home, do: sleep}
  early shift:
    - {from: morning, at: work, do: work}
    - {from: 14:30, at: social, do: sit}
    - {from: 17:30, at: home, do: rest}
    - {from: 21:30, at: home, do: sleep}
  late shift:
    - {from: 9:30, at: social, do: sit}
    - {from: afternoon, at: work, do: work}
    - {from: 20:30, at: social, do: mingle}
    - {from: night, at: home, do: sleep}
  night shift:
    - {from: 5:30, at: home, do: sleep}
    - {from: 14:00, at: home, do: rest}
    - {from: evening, at: social, do: mingle}
    - {from: 21:30, at: work, do: work}
  at leisure:
    - {from: morning, at: home, do: rest}
    - {from: 9:00, at: social, do: sit}
    - {from: afternoon, at: home, do: rest}
    - {from: 16:00, at: social, do: mingle}
    - {from: 20:30, at: home, do: sleep}

roles:
  clerk:     {share: 40, means: 300, schedule: office hours, works_in: [office]}
  machinist: {share: 20, means: 200, schedule: early shift, works_in: [workshop]}
  fitter:    {share: 15, means: 250, schedule: late shift, works_in: [workshop, office]}
  watchkeeper: {share: 7, means: 150, schedule: night shift, works_in: [workshop, office]}
  pensioner: {share: 18, means: 100, schedule: at leisure}

# How a new player's character can begin. The first is the default.
starts:
  newcomer: {role: pensioner, means: 40}
  local:    {role: clerk, means: 300, knows: [cellar-game, forged-deeds]}

# People with a part in the story. `nearest: 5` is whoever lives fifth nearest to the start.
cast:
  bookkeeper: {nearest: 3, dishonesty: 90}
  auditor:    {nearest: 11, playable: true}
  lodger:     {nearest: 24}
  landlady:   {nearest: 25, playable: true}

# A fact's first value is the truth, which is what those in `known_by` believe. Salience is the percent chance of
# bringing it up while it is news. `known_per_mille` seeds it among all residents.
facts:
  missing-money:
    text: The money missing from the works fund went to {value}
    values: [the bookkeeper, a burglar]
    salience: 70
    pinned: true
    known_by: [bookkeeper, auditor]
  false-name:
    text: "{about} lives under a false name"
    about: lodger
    disclosure: secret
    salience: 60
    pinned: true
    frightening: true
    known_by: [lodger, landlady]
  cellar-game:
    text: There is a card game for high stakes under {value}
    values: [the bar, the bakery, the tram shed]
    disclosure: real
    salience: 50
    known_per_mille: 2
  forged-deeds:
    text: The deeds to the terraces are forged
    disclosure: secret
    salience: 60
    known_per_mille: 2
  works-closing:
    text: The works will close by {value}
    values: [winter, spring]
    salience: 30
    known_per_mille: 2
  # These four become known as they happen, each about someone: `dismissed:10000123`.
  dismissed: {text: "{about} has been dismissed", salience: 15, changes: true}
  quarrel:   {text: "{about} called {value} a liar", values: [], salience: 12}
  close:     {text: "{about} and {value} are very close", values: [], salience: 6}
  gone:      {text: "{about} is gone", salience: 50}

news: {dismissal: dismissed, confrontation: quarrel, closeness: close, departure: gone}

lines:
  notice: A notice from the management, pinned up crooked.

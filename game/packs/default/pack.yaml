# The shipped pack: towns of terraces, flats, offices, workshops and bars, on a map with no edge.
# A game's pack can start with `extends: default` and change any of it.
extends: base
name: Terraces

features: [doors, occurrences, disguise, evidence, diary, questions, accusations, investigation, staging, storyteller,
           households, money, venues, needs, appointments, hiring, reputation, trouble, custody, aftermath, small_talk]

names:
  given: [Ada, Agnes, Aiko, Alex, Alma, Amara, Amir, Anders, Anouk, Anton, Ariel, Arjun, Astrid, Bao, Basil, Bea,
          Bettina, Bram, Bruno, Carmen, Caspar, Cato, Celia, Chidi, Cora, Dalia, Dara, Dario, Dmitri, Edda, Eden,
          Edwin, Elif, Elio, Emeka, Enzo, Esme, Farah, Farid, Felix, Femi, Freya, Gita, Goran, Greta, Hamid, Hana,
          Helga, Henrik, Hugo, Ida, Idris, Ilse, Imre, Ines, Irena, Ivo, Jasper, Jia, Joaquín, Jonas, Jules, Juno,
          Kaia, Katya, Kenji, Kim, Kofi, Lale, Lars, Leila, Leon, Lin, Lotte, Luca, Lucía, Maeve, Malik, Marek, Marta,
          Mateo, Mei, Milos, Mira, Morgan, Nadia, Nell, Nestor, Nia, Nils, Noor, Olga, Omar, Oona, Oskar, Otto, Pavel,
          Petra, Pia, Piet, Priya, Quentin, Rafa, Ravi, Remy, Robin, Rosa, Rufus, Runa, Sami, Sanne, Sasha, Sefa,
          Selma, Signe, Silas, Stefan, Takumi, Tamsin, Tariq, Thea, Tilda, Tomas, Toni, Ulrich, Uma, Una, Vera,
          Viktor, Walter, Wanda, Wim, Xiu, Yara, Yuki, Yusuf, Zoltan, Zoë]
  family: [Aalto, Abara, Adeyemi, Almeida, Amsel, Arden, Ashby, Aziz, Bakker, Balogun, Baptiste, Barros, Bellamy,
           Berger, Blythe, Bondar, Brandt, Calloway, Carvalho, Castell, Chen, Chowdry, Corbin, Costa, Cruz, Dahl,
           Delacroix, Demir, Diallo, Dragan, Duarte, Dunmore, Egan, Eklund, Ellery, Engel, Esposito, Falk, Farrow,
           Ferreira, Finch, Fischer, Fontaine, Galloway, Garnett, Goddard, Greaves, Guerra, Gupta, Haddad, Hale,
           Harlow, Hassan, Hayashi, Holloway, Horvat, Huang, Ibarra, Ingram, Ishida, Iyer, Jansen, Jokinen, Juarez,
           Kamara, Kaplan, Keane, Khoury, Kimura, Klein, Kovač, Kowalski, Laurent, Leclerc, Lindgren, Lindqvist,
           Lockhart, Lozano, Madsen, Maher, Marino, Marsh, Mbeki, Mehta, Mendel, Mercer, Molnar, Moreau, Nagy,
           Nakamura, Navarro, Nguyen, Norrell, Novak, Nowak, Obi, Okafor, Olsen, Orlov, Ortega, Osei, Park, Pascoe,
           Patel, Pereira, Petrov, Pike, Quill, Quiroga, Rahman, Ramos, Reyes, Rinaldi, Rooke, Rossi, Saito, Salazar,
           Sandoval, Santos, Sato, Serrano, Shah, Sinclair, Sokolov, Stroud, Suzuki, Sørensen, Tanaka, Tate, Teller,
           Thorne, Toivonen, Traoré, Ueda, Underhill, Vance, Varga, Vega, Vogel, Wainwright, Walsh, Weiss, Whitlock,
           Winter, Wójcik, Xu, Yamada, Yilmaz, Young, Zaman, Zeller, Zhou]

# With the three of `core`, these make 720,000 looks.
appearance:
  skin: [pale, freckled, olive, brown, dark]
  eyes: [blue, green, grey, hazel, brown]
  face: [round, narrow, square, lined, scarred]
  hat: [cap, beret, felt hat, headscarf, none]
  trousers: [black, grey, tan, blue, striped, checked, green, white]

# How far off a witness can note each by day.
traits:
  build: {seen_tiles: 24}
  coat: {seen_tiles: 24}
  hat: {seen_tiles: 20}
  hair: {seen_tiles: 16}
  trousers: {seen_tiles: 14}
  skin: {seen_tiles: 14}
  face: {seen_tiles: 8}
  eyes: {seen_tiles: 4}

clothes:
  mask: {masks: true, hides: [face, skin, hair]}
  overcoat: {shows: {coat: navy, hat: felt hat}}

traces:
  killing: {minutes: 720}
  burglary: {minutes: 1440}
  theft: {minutes: 1440, found_by: owners}
  dropped: {minutes: 2880}

troubles:
  theft: {share: 3, wearing: mask}
  quarrel: {share: 2}

palette:
  # Streets and land
  street:   {walkable: true, use: street, outdoors: true, material: asphalt, visual_base: street, color: "#4b5058"}
  cobbles:  {walkable: true, use: street, outdoors: true, material: stone, visual_base: pavement, color: "#6f665c"}
  pavement: {walkable: true, use: street, outdoors: true, material: stone, visual_base: pavement, color: "#8d9197"}
  bridge:   {walkable: true, use: street, outdoors: true, material: wood, visual_base: boards, color: "#8a7458"}
  flags:    {walkable: true, outdoors: true, material: stone, visual_base: tiles, color: "#c4bca8"}
  grass:    {walkable: true, outdoors: true, material: grass, visual_base: grass, visual_variants: 4, movement_cost: 1.3, color: "#6f9a5b"}
  meadow:   {walkable: true, outdoors: true, material: grass, visual_base: grass, visual_variants: 4, movement_cost: 1.3, color: "#94ab62"}
  bracken:  {walkable: true, outdoors: true, material: undergrowth, visual_base: grass, visual_variants: 4, movement_cost: 1.6, color: "#4f7447"}
  loam:     {walkable: true, outdoors: true, material: earth, visual_base: grass, visual_variants: 4, movement_cost: 1.3, color: "#8f8a4e"}
  wheat:    {walkable: true, outdoors: true, material: undergrowth, visual_base: grass, visual_variants: 4, movement_cost: 2, color: "#cdb65a"}
  gravel:   {walkable: true, outdoors: true, material: stone, visual_base: concrete, movement_cost: 1.2, color: "#727e78"}
  troughs:  {walkable: true, outdoors: true, material: grass, visual_base: grass, movement_cost: 2, color: "#5aa08a"}
  dust:     {walkable: true, outdoors: true, material: sand, visual_base: concrete, movement_cost: 1.3, color: "#d2b07c"}
  sand:     {walkable: true, outdoors: true, material: sand, visual_base: concrete, movement_cost: 1.5, color: "#b89b6a"}
  shallows: {walkable: false, outdoors: true, material: water, visual_base: water, visual_variants: 4, color: "#1f4664"}
  deeps:    {walkable: false, outdoors: true, material: water, visual_base: water, visual_variants: 4, color: "#122a45"}
  rock:     {walkable: false, outdoors: true, material: stone, visual_base: concrete, los_blocking: true, color: "#465063"}
  snow:     {walkable: false, outdoors: true, material: snow, visual_base: concrete, los_blocking: true, color: "#dfe6ee"}
  earth:    {walkable: false, kind: wall, material: earth, visual_base: earth, los_blocking: true, wall_backside: structural_fill, color: "#221c18"}
  sky:      {walkable: false, kind: void, outdoors: true, visual_base: sky, color: "#c8d8f0"}
  tree:     {walkable: false, kind: object, outdoors: true, material: wood, visual_base: tree, los_blocking: true, color: "#2f5a35"}
  cactus:   {walkable: false, kind: object, outdoors: true, material: wood, visual_base: tree, color: "#6d8a4a"}
  railing:  {walkable: false, kind: object, outdoors: true, material: steel, visual_base: railing, color: "#e8e4d8", description: lookout}
  # Floors
  boards:   {walkable: true, material: wood, visual_base: boards, color: "#d9bf94"}
  worn:     {walkable: true, material: wood, visual_base: boards, color: "#a8957a"}
  parquet:  {walkable: true, material: wood, visual_base: boards, color: "#e8c98a"}
  rug:      {walkable: true, material: cloth, visual_base: rug, color: "#c9a98b"}
  matting:  {walkable: true, material: cloth, visual_base: rug, color: "#9c8b78"}
  carpet:   {walkable: true, material: cloth, visual_base: rug, color: "#d99a9a"}
  lino:     {walkable: true, material: lino, visual_base: lino, color: "#b9c8d4"}
  concrete: {walkable: true, material: concrete, visual_base: concrete, color: "#aeb0a6"}
  tiles:    {walkable: true, material: ceramic, visual_base: tiles, color: "#e2b3a2"}
  marble:   {walkable: true, use: secure, material: stone, visual_base: tiles, color: "#d8dcf0"}
  baize:    {walkable: true, use: insiders, material: cloth, visual_base: rug, color: "#7d5a86"}
  slates:   {walkable: false, outdoors: true, material: stone, visual_base: tiles, color: "#6b6470"}
  leads:    {walkable: true, use: secure, outdoors: true, material: steel, visual_base: concrete, color: "#868c96"}
  decking:  {walkable: true, outdoors: true, material: wood, visual_base: boards, color: "#c79a62"}
  # Walls
  brick:    {walkable: false, kind: wall, material: brick, visual_base: brick, los_blocking: true, color: "#5d3a32"}
  granite:  {walkable: false, kind: wall, material: stone, visual_base: brick, los_blocking: true, color: "#3c4652"}
  adobe:    {walkable: false, kind: wall, material: clay, visual_base: brick, los_blocking: true, color: "#94562e"}
  timber:   {walkable: false, kind: wall, material: wood, visual_base: panel, los_blocking: true, color: "#3f3020"}
  panel:    {walkable: false, kind: wall, material: steel, visual_base: panel, los_blocking: true, color: "#26303c"}
  iron:     {walkable: false, kind: wall, material: steel, visual_base: panel, los_blocking: true, color: "#4a3328"}
  ceramic:  {walkable: false, kind: wall, material: ceramic, visual_base: panel, los_blocking: true, color: "#2f5560"}
  window:   {walkable: false, kind: wall, material: glass, visual_base: window, color: "#8fc3dd"}
  fence:    {walkable: false, kind: wall, material: steel, visual_base: railing, color: "#2b2f45"}
  parapet:  {walkable: false, kind: wall, material: stone, visual_base: railing, color: "#55505a"}
  hoarding: {walkable: true, kind: door, material: wood, visual_base: panel, los_blocking: true, movement_cost: 3, color: "#4a4038"}
  # Things
  door:     {walkable: true, kind: door, material: wood, visual_base: door, color: "#f0b23c"}
  strongdoor: {walkable: true, kind: door, material: steel, visual_base: door, door_access: watchkeeper, lock_difficulty: 70, color: "#8fa3b8"}
  stairs:   {walkable: true, passage: stairs, material: stone, visual_base: stairs, color: "#f4f0e0"}
  lift:     {walkable: true, passage: lift, material: steel, visual_base: lift, color: "#7fd0d8"}
  gate:     {walkable: true, passage: gate, material: steel, visual_base: gate, color: "#c05ae0"}
  dock:     {walkable: true, kind: object, material: steel, visual_base: dock, color: "#6a4a78", description: dock}
  bed:      {walkable: true, kind: object, furniture: bed, material: cloth, visual_base: bed, movement_cost: 3, color: "#7f8fc9"}
  chair:    {walkable: true, kind: object, furniture: seat, material: wood, visual_base: chair, movement_cost: 2, color: "#a2693f"}
  desk:     {walkable: true, kind: object, furniture: desk, material: wood, visual_base: desk, movement_cost: 2, cover_percent: 30, color: "#5a7f9c"}
  stall:    {walkable: true, kind: object, furniture: desk, use: trade, material: wood, visual_base: desk, movement_cost: 2, cover_percent: 30, color: "#c8503c"}
  notice:   {walkable: true, kind: object, material: paper, visual_base: notice, color: "#f2ecd8", description: notice, teaches: works-closing}
  cache:    {walkable: true, kind: object, material: paper, visual_base: notice, color: "#e8d060", description: cache, holds: [savings, knife, mask, overcoat]}
  chest:    {walkable: true, kind: object, material: wood, visual_base: chest, movement_cost: 2, color: "#8a5a34", holds: [purse, bread]}
  safe:     {walkable: true, kind: object, material: steel, visual_base: chest, movement_cost: 2, color: "#56606e", holds: [savings, savings], locked: true}
  armoury:  {walkable: true, kind: object, material: steel, visual_base: chest, movement_cost: 2, color: "#3f5a48", holds: [pistol, goggles, truncheon]}
  booth:    {walkable: true, kind: object, furniture: booth, material: steel, visual_base: booth, movement_cost: 2, color: "#47c2b1", description: booth}
  # Damage
  flames:   {walkable: false, material: fire, visual_base: flames, visual_variants: 4, los_blocking: true, color: "#c8503c"}
  smoke:    {walkable: true, material: ash, visual_base: concrete, los_blocking: true, movement_cost: 3, color: "#55505a"}
  ash:      {walkable: true, material: ash, visual_base: concrete, movement_cost: 1.6, color: "#3a3836"}
  debris:   {walkable: true, material: stone, visual_base: rubble, visual_variants: 4, movement_cost: 4, color: "#6f665c"}
  rubble:   {walkable: false, material: stone, visual_base: rubble, visual_variants: 4, color: "#4a4038"}
  flood:    {walkable: false, material: water, visual_base: water, visual_variants: 4, color: "#1f4664"}
  silt:     {walkable: true, material: earth, visual_base: concrete, movement_cost: 2.5, color: "#8a7458"}
  stain:    {walkable: true, material: stone, visual_base: concrete, color: "#868c96"}
  scaffold: {walkable: false, kind: wall, material: steel, visual_base: railing, color: "#8a7458"}
  patch:    {walkable: false, kind: wall, material: concrete, visual_base: brick, los_blocking: true, color: "#55505a"}

materials:
  cloth:       {noise_percent: 50}
  grass:       {noise_percent: 60}
  sand:        {noise_percent: 60}
  undergrowth: {noise_percent: 130, visible_percent: 60}
  wood:        {noise_percent: 120}
  steel:       {noise_percent: 160}

senses:
  vigilance: {range_tiles: 14, cone_degrees: 240, shows: everything}
  heat:      {range_tiles: 14, walls: 1, shows: presence}

items:
  bread:     {worth: 2}
  purse:     {worth: 20}
  savings:   {worth: 150}
  truncheon: {worth: 15, damage: 26}
  knife:     {worth: 10, damage: 30, ticks: 6, loudness: 6, lethal: true}
  pistol:    {worth: 120, damage: 55, range_tiles: 20, ticks: 10, loudness: 90, lethal: true}
  goggles:   {worth: 200, senses: heat}
  mask:      {worth: 1}
  overcoat:  {worth: 1}

fittings:
  {bridge: bridge, arch: granite, lookout: railing, gate: gate, dock: dock, hall: concrete, stairs: stairs, lift: lift,
   earth: earth, sky: sky, roof: slates, parapet: parapet, restricted_roof: leads, hidden_door: hoarding, cache: cache,
   roof_bar: roof bar}

districts:
  residents: 2000
  households: [25, 29, 18, 16, 8, 4]
  empty_homes: 16
  street: street
  pavement: pavement
  lots: {home: 40, work: 20, social: 13}
  hub: square
  watch: watch-house
  terminal: terminal
  landmarks: [tower, precinct, market, club, yard, tenement, villa, school, lodge]
  spanning: [common, arena, works]
  crises: [1, 2]
  variety_percent: 40
  street_drift: 8

maps:
  outpost:
    residents: 400
    rings: 0
    street: cobbles
    pavement: dust
    lots: {home: 10, work: 3, social: 2}
    organic_percent: 100
    open_blocks: 8
    terrains: [desert, mountain]
    barrier_percent: 100
    full: false
    hub: square
    terminal: terminal
    landmarks: [yard]

gates:
  outpost gate: [districts, outpost]

vessels:
  shuttle:
    calls:
      - {district: [0, 0], departs: [10:00, 18:30], minutes: 40}
      - {district: [3, 0], departs: [13:30, 21:30], minutes: 40}
    palette:
      "#": {walkable: false, kind: wall, material: steel, visual_base: panel, los_blocking: true, color: "#33404e"}
      "=": {walkable: false, kind: wall, material: glass, visual_base: window, color: "#8fc3dd"}
      ".": {walkable: true, material: steel, visual_base: lino, color: "#9aa8b4"}
      "+": {walkable: true, kind: door, material: steel, visual_base: door, color: "#7fd0d8"}
      O: {walkable: true, passage: gate, material: steel, visual_base: gate, color: "#c05ae0"}
      b: {walkable: true, kind: object, furniture: bed, visual_base: bed, movement_cost: 3, color: "#7f8fc9"}
      d: {walkable: true, kind: object, furniture: desk, visual_base: desk, movement_cost: 2, color: "#5a7f9c"}
      s: {walkable: true, kind: object, furniture: seat, visual_base: chair, movement_cost: 2, color: "#a2693f"}
    tiles: |
      ########=#=#=#=#=######
      #b.b#.#.s.s.s.s.s.#..d=
      #...#.#...........#...=
      #...+.+...........+..d=
      #b.b#O#.s.s.s.s.s.#..d=
      ########=#=#=#=#=######
    places:
      cabin:  {kind: home, x: 1, y: 1, width: 3, height: 4, residents: 4}
      saloon: {kind: social, x: 7, y: 1, width: 11, height: 4}
      helm:   {kind: work, x: 19, y: 1, width: 3, height: 4}

# A terrain that nobody can walk on lies between districts, and a bridge or a pass leads over it.
terrains:
  farmland:     {share: 3, ground: loam, growth: wheat, growth_percent: 80, rows: true}
  agri-works:   {share: 2, ground: gravel, growth: troughs, growth_percent: 90, rows: true}
  wilderness:   {share: 2, ground: bracken, growth: tree, growth_percent: 60}
  grassland:    {share: 3, ground: grass, growth: meadow, growth_percent: 30}
  water:        {share: 3, ground: shallows, growth: deeps, growth_percent: 65, shore: beach}
  beach:        {share: 0, ground: sand}
  mountain:     {share: 1, ground: rock, growth: snow, growth_percent: 35}
  desert:       {share: 2, ground: dust, growth: cactus, growth_percent: 6}

# A district has one modifier of each axis, and each of its blocks a wealth of its own.
modifiers:
  foundry:  {axis: heritage, share: 2, public_roof_percent: 40, dress: {coat: [rust, navy]}}
  frost:    {axis: heritage, tiles: {brick: granite}, public_roof_percent: 15, dress: {coat: [navy, teal], hair: [fair, red]}}
  sun:      {axis: heritage, tiles: {brick: adobe}, public_roof_percent: 80, dress: {coat: [cream, rust], hair: [black]}}
  vine:     {axis: heritage, tiles: {brick: timber}, public_roof_percent: 60, dress: {coat: [olive, plum], hair: [brown]}}
  founding: {axis: era, tiles: {street: cobbles, panel: iron}, conduits: [power]}
  boom:     {axis: era, share: 2, conduits: [power, water, comms]}
  renewal:  {axis: era, tiles: {panel: ceramic}, conduits: [power, water, coolant, comms, air]}
  arid:     {axis: climate, terrains: [desert], tiles: {grass: dust, tree: cactus}, dress: {coat: [cream]}}
  poor:     {axis: wealth, share: 3, wealth_percent: 65, tiles: {boards: worn, rug: matting}, dress: {build: [slight, lean]}}
  modest:   {axis: wealth, share: 5}
  rich:     {axis: wealth, share: 2, wealth_percent: 170, tiles: {boards: parquet, rug: carpet}, dress: {build: [stout, tall]}}

# A seed has one economy, which multiplies shares by these percents, and a crisis or two.
economies:
  industry: {roles: {machinist: 220, fitter: 160, clerk: 50}, buildings: {workshop: 300, tenement: 200}, factions: {guild: 200}}
  finance:  {roles: {clerk: 170, machinist: 40}, buildings: {office: 200, office block: 400, townhouse: 200}, modifiers: {rich: 220}, factions: {charter: 220}}
  resort:   {roles: {pensioner: 260, machinist: 40}, buildings: {cafe: 250, park: 200, villa: 300}, factions: {chapel: 180}}
  decline:  {roles: {pensioner: 150, watchkeeper: 250}, buildings: {bar: 200}, modifiers: {poor: 300}, factions: {charter: 40}}

crises:
  blaze:    {overlay: fire, days_ago: 4, fact: fire}
  gas main: {overlay: explosion, days_ago: 2, fact: explosion}
  high water: {overlay: flood, days_ago: 20, fact: flood}
  layoffs:  {overlay: slump}
  unrest:   {overlay: crackdown}
  influx:   {overlay: resettlement}

factions:
  guild:   {per_mille: 120}
  charter: {per_mille: 80}
  chapel:  {per_mille: 100}

damage:
  explosion:
    radius_tiles: 10
    fact: explosion
    loudness: 160
    active:         {minutes: 2, floor: smoke, wall: smoke, above: sky, closes: true}
    aftermath:      {minutes: 720, floor: debris, wall: debris, above: sky, closes: true}
    stabilised:     {minutes: 2880, floor: ash, wall: ash, above: sky}
    reconstruction: {minutes: 7200, wall: scaffold}
    scar:           {floor: stain, wall: patch, percent: 50}
  fire:
    radius_tiles: 14
    spreads: true
    fact: fire
    loudness: 40
    active:         {minutes: 45, floor: flames, above: smoke, closes: true}
    aftermath:      {minutes: 720, floor: ash, wall: rubble, above: sky, closes: true}
    stabilised:     {minutes: 2880, floor: ash, wall: rubble, above: sky}
    reconstruction: {minutes: 7200, wall: scaffold}
    scar:           {floor: stain, wall: patch, percent: 40}
  collapse:
    radius_tiles: 12
    falls: true
    fact: collapse
    loudness: 100
    active:         {minutes: 3, floor: smoke, wall: rubble, above: sky, closes: true}
    aftermath:      {minutes: 1440, floor: rubble, wall: rubble, above: sky, closes: true}
    stabilised:     {minutes: 4320, floor: debris, wall: debris, above: sky}
    reconstruction: {minutes: 10080, wall: scaffold}
    scar:           {wall: patch}
  flood:
    radius_tiles: 30
    spreads: true
    fact: flood
    loudness: 20
    active:         {minutes: 180, floor: flood, closes: true}
    aftermath:      {minutes: 720, floor: silt, closes: true}
    stabilised:     {minutes: 2880, floor: silt, percent: 50}
    reconstruction: {minutes: 2880, floor: stain, percent: 30}
    scar:           {floor: stain, percent: 8}
  breach:  # a hole in a wall, which stays open for a week
    radius_tiles: 2
    intensity: 100
    active:         {minutes: 1, wall: debris}
    aftermath:      {minutes: 1440, wall: debris}
    stabilised:     {minutes: 8640, wall: ash}
    reconstruction: {minutes: 1440, wall: scaffold}
    scar:           {wall: patch}

shocks:
  slump:        {kind: economic, roles: {pensioner: 3, watchkeeper: 1}, means_percent: 40}
  crackdown:    {kind: political, intensity: 60, factions: {charter: 700}}
  resettlement: {kind: migration, intensity: 30, roles: {machinist: 2, fitter: 1}, factions: {chapel: 600}, means_percent: 50}

# Rooms run from the street door to the back. A building with `share: 0` is built only where it is named.
buildings:
  terrace:
    kind: home
    share: 30
    frontage: [6, 8]
    wall: brick
    door: door
    wealth_percent: 80
    rooms: [{floor: boards, furniture: chair, spacing: 3}, {floor: rug, furniture: bed, spacing: 3, fixture: chest},
            {floor: rug, furniture: bed, spacing: 3}]
  townhouse:
    kind: home
    share: 8
    frontage: [10, 12]
    storeys: [1, 2]
    basements: [0, 1]
    cellar: {floor: concrete}
    sealed_percent: 10
    wall: brick
    door: door
    window: window
    crowding_percent: 70
    wealth_percent: 130
    rooms: [{floor: boards, furniture: chair, spacing: 3}, {floor: rug, furniture: bed, spacing: 3, fixture: chest}]
  tenement:
    kind: home
    share: 11
    frontage: [11, 14]
    storeys: [3, 9]
    flats: 2
    wall: brick
    door: door
    window: window
    crowding_percent: 110
    wealth_percent: 60
    rooms: [{floor: worn, furniture: chair, spacing: 3}, {floor: matting, furniture: bed, spacing: 3}]
  mansion block:
    kind: home
    share: 6
    frontage: [13, 16]
    storeys: [3, 9]
    flats: 2
    wall: brick
    door: door
    window: window
    wealth_percent: 110
    rooms: [{floor: boards, furniture: chair, spacing: 3}, {floor: rug, furniture: bed, spacing: 3, fixture: chest}]
  villa:
    kind: home
    share: 1
    frontage: [14, 18]
    wall: brick
    door: door
    l_shaped_percent: 70
    crowding_percent: 25
    wealth_percent: 500
    rooms: [{floor: parquet, furniture: chair, spacing: 4}, {floor: carpet, furniture: bed, spacing: 4, fixture: safe}]
  lodge:
    kind: home
    share: 2
    frontage: [17, 19]
    depth: [17, 19]
    wall: brick
    door: door
    turned_percent: 100
    crowding_percent: 25
    wealth_percent: 250
    rooms: [{floor: parquet, furniture: chair, spacing: 3}, {floor: carpet, furniture: bed, spacing: 3, fixture: chest}]
  apartment:
    kind: home
    share: 0
    flats: 2
    crowding_percent: 15
    wealth_percent: 300
    rooms: [{floor: parquet, furniture: chair, spacing: 4}, {floor: carpet, furniture: bed, spacing: 4}]
  office:
    kind: work
    share: 18
    frontage: [12, 16]
    wall: panel
    door: door
    l_shaped_percent: 25
    names: ["{family} offices", "{street} Agency", "{family} Shipping Company", "{family} Counting House"]
    rooms: [{floor: lino, furniture: desk}, {floor: lino, furniture: desk}]
  office block:
    kind: work
    share: 14
    frontage: [14, 18]
    storeys: [3, 12]
    wall: panel
    door: door
    window: window
    names: ["{family} offices", "{family} Assurance Company", "{family} Trust", "{family} Trading Company"]
    rooms: [{floor: lino, furniture: desk}]
  workshop:
    kind: work
    share: 20
    frontage: [14, 24]
    wall: panel
    door: door
    l_shaped_percent: 50
    names: ["{family} Workshop", "{street} Foundry", "{family} Machine Shop"]
    rooms: [{floor: concrete, furniture: desk, fixture: notice}]
  shop:
    kind: work
    share: 16
    frontage: [8, 11]
    wall: brick
    door: door
    crowding_percent: 5
    names: ["{street} Stores", "{family} Grocery", Corner Shop, "{family} Bakery", Co-op, "{family} Provisions", Penny Bazaar]
    rooms: [{floor: tiles, furniture: stall, spacing: 4}]
  school:
    kind: work
    share: 7
    frontage: [18, 24]
    storeys: [3, 4]
    wall: brick
    door: door
    window: window
    names: ["{street} School", "{family} Academy"]
    rooms: [{floor: boards, furniture: desk}, {floor: boards, furniture: desk}]
  diner:
    kind: social
    share: 2
    frontage: [10, 14]
    wall: brick
    door: door
    l_shaped_percent: 30
    names: [Copper Pot, "{family} Kitchen", Noodle House, Chop House, Blue Plate, Soup Tureen, "{street} Grill", Salt Cellar,
            Long Table, Dumpling Room]
    rooms: [{floor: tiles, furniture: chair}]
  bar:
    kind: social
    share: 3
    frontage: [12, 18]
    wall: brick
    door: door
    l_shaped_percent: 50
    names: [Blue Anchor, Three Keys, Red Lantern, Last Tram, Crooked Billet, Iron Duke, Half Moon, Drowned Rat, Brass Tap,
            Old Ferry, Black Heron, Fiddler, Winding Gear, "{street} Arms"]
    rooms: [{floor: tiles, furniture: chair, spacing: 3}, {floor: boards, furniture: chair}]
  cafe:
    kind: social
    share: 3
    frontage: [9, 13]
    wall: brick
    door: door
    names: [Café Juniper, Early Bird, Tin Cup, Morning Star, "{street} Café", Honey Pot, Second Cup, Little Kettle,
            Green Door, "{family} Tea Rooms", Sugar Bowl, Daily Grind]
    rooms: [{floor: tiles, furniture: chair, fixture: booth}]
  park:
    kind: social
    share: 2
    frontage: [16, 24]
    depth: [12, 24]
    scatter: tree
    crowding_percent: 50
    names: ["{street} Gardens", "{family} Park", "{street} Green"]
    rooms: [{floor: grass, furniture: chair, spacing: 6}]
  roof bar:
    kind: social
    share: 0
    crowding_percent: 30
    names: [Crow's Nest, High Life, Weathervane, Chimney Pot, Skylark, Top Deck, Pigeon Loft, Cloud Nine, "{street} Roof"]
    rooms: [{floor: decking, furniture: chair, spacing: 3}]
  square:
    kind: social
    share: 0
    frontage: [20, 26]
    depth: [18, 22]
    crowding_percent: 50
    wall: fence
    door: door
    names: ["{family} Square"]
    rooms: [{floor: flags, furniture: chair, spacing: 3}]
  watch-house:
    kind: work
    share: 0
    frontage: 9
    depth: 8
    storeys: 2
    wall: granite
    door: door
    window: window
    names: watch-house
    rooms: [{floor: concrete, furniture: desk}]
  terminal:
    kind: social
    share: 0
    frontage: [20, 24]
    wall: panel
    door: door
    crowding_percent: 40
    names: terminal
    rooms: [{floor: lino, furniture: chair, spacing: 4, fixture: booth}]
  tower:
    kind: social
    share: 0
    frontage: [16, 20]
    depth: [14, 18]
    storeys: [11, 60]
    bands: [office block, apartment]
    basements: [1, 3]
    cellar: {floor: concrete}
    wall: panel
    door: door
    window: window
    crowding_percent: 40
    names: ["{family} Tower lobby"]
    rooms: [{floor: tiles, furniture: chair, spacing: 4}]
  precinct:
    kind: work
    share: 0
    frontage: [18, 22]
    depth: [14, 18]
    storeys: [3, 5]
    basements: [1, 2]
    cellar: {floor: marble}
    sealed_percent: 100
    wall: granite
    door: strongdoor
    window: window
    crowding_percent: 30
    names: precinct
    rooms: [{floor: marble, furniture: desk, spacing: 3}, {floor: marble, furniture: desk, spacing: 3, fixture: armoury}]
  market:
    kind: work
    share: 0
    frontage: [18, 24]
    depth: [14, 18]
    crowding_percent: 50
    names: ["{street} Market"]
    rooms: [{floor: flags, furniture: stall, spacing: 3}]
  club:
    kind: social
    share: 0
    frontage: [12, 14]
    basements: 1
    cellar: {floor: baize, furniture: chair, spacing: 3}
    wall: brick
    door: door
    names: [Velvet Club, Owl Club, Mirror Club]
    rooms: [{floor: boards, furniture: chair}]
  yard:
    share: 0
    frontage: [12, 16]
    depth: [14, 16]
    wall: timber
    door: hoarding
    rooms: [{floor: gravel}, {floor: gravel}]
  common:
    kind: social
    share: 0
    frontage: [84, 112]
    depth: [36, 50]
    scatter: tree
    crowding_percent: 5
    names: ["{family} Common"]
    rooms: [{floor: meadow, furniture: chair, spacing: 12}]
  arena:
    kind: social
    share: 0
    frontage: [72, 96]
    depth: [36, 46]
    wall: granite
    door: door
    crowding_percent: 5
    names: ["{family} Arena"]
    rooms: [{floor: flags, furniture: chair, spacing: 6}, {floor: grass}, {floor: flags, furniture: chair, spacing: 6}]
  works:
    kind: work
    share: 0
    frontage: [72, 104]
    depth: [30, 40]
    wall: iron
    door: door
    crowding_percent: 30
    names: ["{family} Works"]
    rooms: [{floor: concrete, furniture: desk, spacing: 6, fixture: notice}, {floor: concrete, furniture: desk, spacing: 6}]

# A step starts at a clock time or a day phase, on each of its days, and lasts until the next.
schedules:
  office hours:
    - {from: 6:45, at: home, do: rest, days: weekdays}
    - {from: 8:00, at: work, do: work, days: weekdays}
    - {from: 16:30, at: home, do: rest, days: weekdays}
    - {from: 8:30, at: home, do: rest, days: weekends}
    - {from: 19:30, at: social, do: mingle, days: saturday}
    - {from: 22:45, at: home, do: sleep}
  early shift:
    - {from: 5:15, at: home, do: rest, days: weekdays}
    - {from: morning, at: work, do: work, days: weekdays}
    - {from: 14:30, at: home, do: rest, days: weekdays}
    - {from: 7:30, at: home, do: rest, days: weekends}
    - {from: 15:00, at: social, do: sit, days: sunday}
    - {from: 17:30, at: home, do: rest, days: sunday}
    - {from: 21:30, at: home, do: sleep}
  late shift:
    - {from: 8:00, at: home, do: rest}
    - {from: afternoon, at: work, do: work, days: [tue, wed, thu, fri, sat]}
    - {from: 20:00, at: home, do: rest}
    - {from: 23:45, at: home, do: sleep}
  night shift:  # three days and then three nights, on a rota
    - {from: 6:00, at: home, do: rest, days: [mon, tue, wed]}
    - {from: 7:00, at: work, do: work, days: [mon, tue, wed]}
    - {from: 18:00, at: home, do: rest, days: [mon, tue, wed]}
    - {from: 22:30, at: home, do: sleep, days: [mon, tue, wed, sun]}
    - {from: 10:00, at: home, do: rest, days: thu}
    - {from: 19:00, at: work, do: work, days: [thu, fri, sat]}
    - {from: 6:00, at: home, do: sleep, days: [fri, sat, sun]}
    - {from: 13:30, at: home, do: rest, days: [fri, sat, sun]}
  at leisure:
    - {from: 6:45, at: home, do: rest}
    - {from: 9:30, at: social, do: sit}
    - {from: 11:30, at: home, do: rest}
    - {from: 21:30, at: home, do: sleep}

roles:
  clerk:     {share: 40, means: 300, schedule: office hours, works_in: [office, office block], items: purse}
  machinist: {share: 20, means: 200, schedule: early shift, works_in: [workshop, works], items: purse}
  fitter:    {share: 15, means: 250, schedule: late shift, works_in: [workshop, works, market, office], items: purse}
  watchkeeper: {share: 3, means: 200, schedule: night shift, rota: true, works_in: [watch-house, precinct],
                guards: true, items: truncheon, senses: vigilance, skills: {fighting: 75}}
  pensioner: {share: 18, means: 100, schedule: at leisure, items: bread}
  # The features `households` and `venues` give these out, and have their schedules.
  pupil:      {share: 0, schedule: school day, works_in: school}
  shopkeeper: {share: 0, means: 220, schedule: shop hours, rota: true, items: purse}
  server:     {share: 0, means: 200, schedule: bar hours, rota: true, items: purse}

# How a new player's character can begin. The first is the default.
starts:
  newcomer: {role: pensioner, means: 40}
  local:    {role: clerk, means: 300, knows: [cellar-game, forged-deeds]}
  heir:     {role: pensioner, means: 2000, items: [savings, goggles]}

# People with a part in the story. `nearest: 5` is whoever lives fifth nearest to the start.
cast:
  bookkeeper: {nearest: 3, dishonesty: 90, skills: {lying: 90}}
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
    lead: true
  false-name:
    text: "{about} lives under a false name"
    own_text: I live under a false name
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
  # The rest become known as they happen, each about someone: `dismissed:10000123`.
  # One with an `occurrence` is remembered each time by itself, a part at a time.
  dismissed:
    {text: "{about} has been dismissed", salience: 15, changes: true,
     occurrence: {text: "{target|someone} was dismissed", about: target, private: true}}
  quarrel:
    {text: "{about} called {value} a liar", values: [], salience: 12,
     occurrence: {text: "{actor} had a row with {target|someone}"}}
  close:     {text: "{about} and {value} are very close", values: [], salience: 6}
  gone:      {text: "{about} is gone", salience: 50}
  # Guards hunt whoever they believe has committed a crime.
  theft:
    {text: "{about} has been stealing", salience: 70, crime: true, changes: true,
     occurrence: {text: "{actor} stole[ the {thing?}][ from {target?}]"}}
  robbed:    {text: "{about} has been robbed", own_text: I have been robbed, salience: 40, changes: true}
  burglary:
    {text: "{about} has been picking a lock", salience: 60, crime: true, changes: true,
     occurrence: {text: "{actor} tampered with a lock"}}
  assault:
    {text: "{about} attacked {value}", values: [], salience: 70, crime: true, frightening: true, changes: true,
     occurrence: {text: "{actor} attacked {target|someone}"}}
  killing:
    {text: "{about} killed {value}", values: [], salience: 95, crime: true, frightening: true, changes: true,
     occurrence: {text: "{actor} killed {target|someone}"}}
  arrest:
    {text: "{about} has been dealt with by the watch", salience: 70, changes: true,
     occurrence: {text: "the watch arrested {target|someone}", about: target}}
  # Whoever witnesses damage learns one of these.
  explosion:
    {text: "There has been an explosion {value}", salience: 80, changes: true, occurrence: {text: there was an explosion},
     values: [in the street, at a house, at a workplace, at a meeting place]}
  fire:
    {text: "There has been a fire {value}", salience: 70, changes: true, occurrence: {text: there was a fire},
     values: [in the street, at a house, at a workplace, at a meeting place]}
  collapse:
    {text: "A building has come down {value}", salience: 70, changes: true, occurrence: {text: a building came down},
     values: [into the street, on a home, on a workplace, on a meeting place]}
  flood:
    {text: "There has been a flood {value}", salience: 50, changes: true, occurrence: {text: there was a flood},
     values: [in the street, at a house, at a workplace, at a meeting place]}
  dropped:
    {text: "{about} has dropped something", salience: 0, changes: true,
     occurrence: {text: "{actor} dropped the {thing|thing}", private: true}}
  cleared:
    {text: "{about} has been cleared", salience: 50, changes: true,
     occurrence: {text: "the watch cleared {target|a suspect}", about: target}}

news: {dismissal: dismissed, confrontation: quarrel, closeness: close, departure: gone,
       theft: theft, loss: robbed, burglary: burglary, assault: assault, killing: killing, arrest: arrest}

lines:
  looks.build: "{value}"
  looks.hat: a {value}
  looks.hat.none: no hat
  looks.hair.none: no hair
  notice: A notice from the management, pinned up crooked.
  cache: A tin box, left where nobody was meant to look.
  booth: A memory booth. Sit in it, and you will wake here with what you know now, should you die.
  dock: The shuttle ties up here. It is away.
  lookout: Water, as far as you can see.

# A theft, a witness and a false alibi, with no code at all. Try:
#   reachsim run --pack examples/village --ticks 1500 --save village.sav
#   reachsim inspect village.sav --fact thief
# Or serve it, wait until 20:15, and ask around.
extends: base
name: Little Harrow
time: {start: 19:45}

locations:
  village: village.yaml

schedules:
  working day:
    - {from: 6:30, at: home, do: rest}
    - {from: 8:00, at: work, do: work}
    - {from: evening, at: social, do: mingle}
    - {from: night, at: home, do: sleep}
  retired:
    - {from: morning, at: home, do: rest}
    - {from: afternoon, at: social, do: sit}
    - {from: 22:30, at: home, do: sleep}

roles:
  labourer: {share: 3, schedule: working day, means: 15}
  elder: {share: 1, schedule: retired, means: 40}

factions:
  chapel: {per_mille: 500, regard: {chapel: 2000, taproom: -1000}}
  taproom: {per_mille: 300, regard: {taproom: 2000}}

cast:
  tobin:
    name: Tobin Reed
    home: reed cottage
    role: labourer
    faction: taproom
    tags: [suspect]
    dishonesty: 100
    appearance: {hair: red, coat: olive}
    relationships: {hale: {affinity: -1500}}
  wren:
    name: Wren Ashby
    home: long row
    role: elder
    faction: chapel
    relationships: {hale: {affinity: 3000, trust: 3000}, tobin: {fear: 1000}}
  hale:
    name: Verger Hale
    home: long row
    role: elder
    faction: chapel
    playable: true

starts:
  visitor: {role: elder, means: 60, at: well}
  constable: {role: labourer, at: road, knows: [robbery]}

facts:
  robbery:
    text: The alms box has been emptied
    salience: 80
    pinned: true
  thief:
    text: It was {value} who emptied the alms box
    values: [Tobin, a pedlar]
    disclosure: secret
    salience: 60
    pinned: true
  alibi:
    text: At eight, {about} was at {value}
    about: tobin
    values: [the chapel, the inn]
    disclosure: real
    salience: 40
    pinned: true

events:
  evening prayer:
    time: 19:46
    day: 1
    do: [{send: wren, to: pew, activity: sit, minutes: 30}]
  temptation:
    time: 20:00
    day: 1
    do: [{send: tobin, to: alms box, minutes: 10}]
  theft:
    who: tobin
    enters: chapel
    do:
      - {show: thief, at: alms box}    # to whoever is looking
      - {show: alibi, at: alms box}
      - {plant: thief}                 # Tobin knows, wherever he is looking
      - {plant: alibi}
      - {plant: robbery, who: hale}
  word gets out:
    who: players
    knows: {thief: Tobin}
    do: [{spawn: constable}]

dialogue:
  lament: {who: hale, claims: robbery, says: "The alms box! Empty, and the roof not paid for."}
  denial: {who: suspect, asked: robbery, claims: {alibi: the inn}, says: "Me? I was at the inn the whole evening."}
  testimony: {who: wren, asked: robbery, knows: {thief: Tobin}, claims: thief, says: "I was in my pew. It was Tobin."}
  correction: {who: wren, asked: alibi, claims: alibi, says: "The inn? He was in the chapel, as near as you are."}
  small talk: {who: [hale, wren], unaware: [robbery, thief], says: "A quiet evening. I'm {who}."}

monologue:
  arrival: {says: Little Harrow. Nothing ever happens here.}
  candles: {enters: chapel, says: "Cold stone, and a smell of wax."}
  doubt: {knows: {thief: Tobin, alibi: the inn}, says: One of those two is lying to me.}

lines:
  alms box: An iron box with a slot in the lid.

# The shipped town, with people who talk so much that forty minutes show every part of a mind at work.
extends: default
time: {start: 7:55}
activities:
  rest: {chats_per_hour: 40}
  work: {chats_per_hour: 40}
facts:
  works-closing: {known_per_mille: 100, salience: 80}
tuning:
  gossip: {misremember_per_mille: 250, known_talks: 1, catch_up_minutes: 1}
  staging: {wait_minutes: 1}
  storyteller: {review_minutes: 5, quiet_minutes: 15, trouble_percent: 100, calm_below: 1000}
  trouble: {rate_percent: 20000, onlookers: 9}
  money: {debtor_percent: 25}
  hiring: {layoff_per_mille: 900}
  appointments: {invite_per_mille: 900}
  tiers: {background_recency_minutes: 3}
  motives: {fond_affinity: 500, show_per_mille: 200}
factions:
  union: {per_mille: 400, regard: {union: 3000, board: -3000}}
  board: {per_mille: 200}
starts:
  rogue: {role: clerk, items: [pistol, goggles, mask], skills: {shooting: 100, stealing: 100}}
cast:
  lodger: {name: Mr Grey, faction: board, relationships: {landlady: {trust: 2000}}}
dialogue:
  grumble: {knows: works-closing, claims: {works-closing: spring}, says: "By spring, they say."}
  nod: {says: Morning.}
monologue:
  worry: {knows: works-closing, says: What will become of us?}
events:
  arrival: {time: 8:05, do: [{spawn: local}, {plant: forged-deeds, who: auditor}]}
  whisper: {who: union, knows: cellar-game, repeats: true, do: [{plant: works-closing}]}
damage:
  fire: {active: {minutes: 8}, aftermath: {minutes: 4}, stabilised: {minutes: 4}, reconstruction: {minutes: 4}}
annexes:
  hut:
    palette: {">": {walkable: true, passage: stairs}, C: {walkable: true, kind: object, holds: purse, locked: true, lock_difficulty: 0}}
    tiles: [WFW, W>C, WWW]
    floors: {1: {tiles: [FFF, F>F, FFF], places: {loft: {kind: home, x: 0, y: 0, width: 3, residents: 2}}}}
vessels:
  shuttle:
    calls:
      - {district: [0, 0], departs: [8:32], minutes: 5}
      - {district: [1, 0], departs: [8:12], minutes: 6}

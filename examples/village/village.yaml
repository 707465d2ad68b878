palette:
  .: {walkable: true, material: grass, visual_base: grass, visual_variants: 4, movement_cost: 1.3, color: "#6f9a5b"}
  =: {walkable: true, material: gravel, visual_base: lane, color: "#b9a98b"}
  D: {walkable: true, kind: door, material: wood, visual_base: door}
  T: {walkable: false, kind: object, visual_base: tree, los_blocking: true, color: "#2f5a35"}
  o: {walkable: false, kind: object, material: stone, visual_base: well, color: "#5a7f9c"}
  b: {walkable: true, kind: object, furniture: bed, visual_base: bed, movement_cost: 3}
  s: {walkable: true, kind: object, furniture: seat, visual_base: bench, movement_cost: 2}
  d: {walkable: true, kind: object, furniture: desk, visual_base: anvil, movement_cost: 2}

tiles: |
  T..WWWWWWWWWWWW....T..WWWWWWWW.T
  ...WbFbFbFbFbFW.......WFFFFFFW..
  ...WbFFFFFFFFbW..T....WsFFFsFW..
  ...WFsFsFFsFsFW.......WsFFFsFW..
  T..WWWWWDWWWWWW.......WWWDWWWW..
  ........=................=......
  ================================
  ..=.......=.....o.......=......T
  WWDWW..WWWDWWWW.....WWWWDWWWWW..
  WbFsW..WdFFFFdW..T..WsFFFFFFsW..
  WFFFW..WdFdFdFW.....WsFFFFFFsW..
  WWWWW..WWWWWWWW.....WsFsFFsFsW..
  T.........T.........WWWWWWWWWW.T

overrides:
  - {x: 26, y: 1, description: alms box}

places:
  long row:     {kind: home, x: 4, y: 1, width: 10, height: 3, residents: 9}
  reed cottage: {kind: home, x: 1, y: 9, width: 3, height: 2}
  smithy:       {kind: work, x: 8, y: 9, width: 6, height: 2}
  inn:          {kind: social, x: 21, y: 9, width: 8, height: 3}
  chapel:       {kind: home, x: 23, y: 1, width: 6, height: 3}  # nobody's home, so that people go only when sent

spawns:
  well: [17, 7]
  road: [0, 6]
  pew: [27, 2]
  alms box: [26, 1]

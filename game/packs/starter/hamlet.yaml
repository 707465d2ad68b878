# yaml-language-server: $schema=pack.schema.json#/$defs/Location
# One character is a square metre. x runs east and y south, from 0. `reachsim map hamlet.yaml` draws it.
# W is a wall and F a floor without being listed here.
palette:
  .: {walkable: true, material: grass, visual_base: grass, color: "#6f9a5b"}
  D: {walkable: true, kind: door, visual_base: door}
  b: {walkable: true, kind: object, furniture: bed, movement_cost: 3}
  s: {walkable: true, kind: object, furniture: seat, movement_cost: 2}
  d: {walkable: true, kind: object, furniture: desk, movement_cost: 2}
  k: {walkable: true, kind: object, visual_base: scales, teaches: short-weight}  # to whoever examines it

tiles: |
  WWWWWWWW..WWWWWWWWWW
  WbFbFbsW..WdFdFdFFkW
  WFFFFFsW..WFFFFFFFFW
  WWWDWWWW..WWWWDWWWWW
  ....................
  ....................
  WWDWW.....WWWWDWWWWW
  WbFsW.....WsFFFFFFsW
  WFFFW.....WsFsFFsFsW
  WWWWW.....WWWWWWWWWW

places:
  cottages:   {kind: home, x: 1, y: 1, width: 6, height: 2, residents: 5}
  mill house: {kind: home, x: 1, y: 7, width: 3, height: 2}
  mill:       {kind: work, x: 11, y: 1, width: 8, height: 2}
  inn:        {kind: social, x: 11, y: 7, width: 8, height: 2}

spawns:
  green: [8, 5]

# What the characters of a host's level mean, unless its own `palette` says otherwise.
palette:
  ".": {walkable: true}
  "#": {walkable: false, kind: wall, los_blocking: true, visual_base: brick}
  "=": {walkable: false, kind: wall, visual_base: window}
  "+": {walkable: true, kind: door, visual_base: door}
  ">": {walkable: true, passage: stairs, visual_base: stairs}
  b: {walkable: true, kind: object, furniture: bed, visual_base: bed, movement_cost: 3}
  d: {walkable: true, kind: object, furniture: desk, visual_base: desk, movement_cost: 2}
  s: {walkable: true, kind: object, furniture: seat, visual_base: chair, movement_cost: 2}

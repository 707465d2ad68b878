# Crows in an orchard: a whole game on the bare engine, with none of the shipped features.
extends: core
name: Orchard
features: [hopping, fruit]   # both are in features/

roles: {resident: null, crow: {}}
starts: {fledgling: {role: crow, at: gate}}

locations:
  orchard:
    palette:
      .: {walkable: true, material: grass, visual_base: grass, color: "#6f9a5b"}
    tiles: |
      ............
      ............
      ......W.....
      ......W.....
      ......W.....
      ......W.....
    places:
      rookery: {kind: home, x: 0, y: 0, width: 12, height: 2, residents: 12}
    spawns:
      gate: [2, 4]

# The fruit feature's own section.
trees:
  pippin: {x: 3, y: 4, apples: 3}
  russet: {x: 9, y: 4}

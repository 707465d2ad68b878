extends RefCounted
## Furniture and other things, by a look's visual_base. The origin is the middle of their metre.
##
## People sit on a metre's north-west tile and face south, so seats stand there.

const Builder := preload("mesh_builder.gd")
const Pattern := Builder.Pattern  # gdlint: ignore=constant-name

const WOOD := Color("8a5a3a")
const DARK := Color("343843")
const LINEN := Color("f4ede0")
const LAMP := Color("ffd9a0")
const LEAF := Color("4f8a4a")
const CLOTHS: Array[Color] = [
	Color("b5503f"), Color("3f7f86"), Color("c99a3c"), Color("5d6fa8"), Color("7b8f4f")
]
const SEAT := Vector3(-0.25, 0, -0.25)


## Returns whether it knows the thing. zone is the kind of place, and luck differs from metre to
## metre.
static func draw(mesh: Builder, base: String, colour: Color, zone: String, luck: int) -> bool:
	var cloth := CLOTHS[luck % CLOTHS.size()]
	match base:
		"chair" when zone == "home":
			_armchair(mesh, cloth, luck)
		"chair":
			_chair(mesh, WOOD)
			_table(mesh, luck)
		"desk":
			_chair(mesh, DARK)
			_desk(mesh, colour, luck)
		"bed" when zone == "home" and luck % 3 == 0:
			_sofa(mesh, cloth)
		"bed":
			_bed(mesh, cloth)
		"chest":
			mesh.box(Vector3.ZERO, Vector3(0.8, 0.42, 0.5), colour, Pattern.BOARDS)
			mesh.box(Vector3(0, 0.42, 0), Vector3(0.84, 0.1, 0.54), colour.lightened(0.15))
			mesh.box(Vector3(0, 0.3, 0.26), Vector3(0.1, 0.16, 0.04), CLOTHS[2])
		"tree":
			mesh.cylinder(Vector3.ZERO, 0.22, 1.3, WOOD.darkened(0.2))
			mesh.ball(Vector3(0, 1.0, 0), Vector3(1.6, 1.4, 1.6), colour.lightened(0.15))
			mesh.ball(Vector3(0.2, 1.8, -0.1), Vector3(1.1, 1.0, 1.1), colour.lightened(0.28))
		"stairs":
			for step: int in 5:
				mesh.box(
					Vector3(0, 0, 0.4 - 0.2 * step),
					Vector3(0.95, 0.1 + 0.12 * step, 0.2),
					colour.darkened(0.2)
				)
			mesh.box(Vector3(-0.48, 0, 0), Vector3(0.05, 1.0, 1.0), DARK)
		"lift", "gate", "booth", "dock":
			mesh.cylinder(Vector3.ZERO, 0.95, 0.05, DARK)
			mesh.cylinder(Vector3.ZERO, 0.7, 0.06, colour, Pattern.GLOW)
			mesh.box(Vector3(0, 0, -0.44), Vector3(0.8, 1.9, 0.1), DARK)
			mesh.box(Vector3(0, 0.9, -0.38), Vector3(0.55, 0.8, 0.02), colour, Pattern.GLOW)
		"notice":
			mesh.box(Vector3.ZERO, Vector3(0.06, 0.9, 0.06), WOOD)
			mesh.box(Vector3(0, 0.8, 0), Vector3(0.7, 0.55, 0.07), WOOD)
			mesh.box(Vector3(0, 0.87, 0.03), Vector3(0.4, 0.42, 0.04), colour)
		"rubble":
			for stone: int in 3:
				var aside := (
					Vector3((luck >> stone * 2) % 5 - 2, 0, (luck >> stone * 3) % 5 - 2) * 0.14
				)
				mesh.ball(
					aside - Vector3(0, 0.1, 0),
					Vector3(0.5, 0.4, 0.45),
					colour.lightened(0.08 * stone)
				)
		"flames":
			mesh.cone(Vector3.ZERO, 0.7, 0.7 + 0.1 * (luck % 6), Color("ff7a2a"), Pattern.GLOW)
		_:
			return false
	return true


## Against a wall whose face is at z = 0. It stays within the wall's own metre, where nobody walks.
static func against_a_wall(mesh: Builder, zone: String, luck: int) -> void:
	var cloth := CLOTHS[(luck >> 4) % CLOTHS.size()]
	match luck % 6:
		0:
			mesh.box(Vector3(0, 1.25, 0.02), Vector3(0.7, 0.56, 0.04), WOOD.darkened(0.3))
			mesh.box(Vector3(0, 1.3, 0.03), Vector3(0.6, 0.46, 0.04), cloth.lightened(0.45))
			mesh.box(Vector3(0, 1.3, 0.04), Vector3(0.6, 0.18, 0.04), cloth)
		1:
			mesh.box(Vector3(0, 0, 0.03), Vector3(0.92, 1.75, 0.06), WOOD.darkened(0.35))
			for shelf: int in 5:
				mesh.box(Vector3(0, 0.42 * shelf, 0.15), Vector3(0.92, 0.05, 0.3), WOOD)
			for book: int in 20:
				var place := Vector3(-0.32 + 0.16 * (book % 5), 0.05 + 0.42 * (book / 5), 0.15)
				var size := Vector3(0.12, 0.2 + 0.03 * ((luck >> book) % 4), 0.18)
				mesh.box(place, size, CLOTHS[(luck >> book) % CLOTHS.size()])
		2:
			mesh.box(Vector3(0, 1.55, 0.06), Vector3(0.05, 0.14, 0.1), DARK)
			mesh.cone(Vector3(0, 1.66, 0.13), 0.26, 0.2, LAMP, Pattern.GLOW)
		3:
			mesh.cylinder(Vector3(0, 0, 0.17), 0.28, 0.32, Color("b9714b"))
			mesh.ball(Vector3(0, 0.28, 0.17), Vector3(0.5, 0.7, 0.42), LEAF)
			mesh.ball(Vector3(0.06, 0.75, 0.17), Vector3(0.32, 0.45, 0.3), LEAF.lightened(0.15))
		4:
			mesh.box(
				Vector3(0, 0, 0.15),
				Vector3(0.96, 0.78, 0.3),
				DARK.lightened(0.3) if zone == "work" else cloth,
				Pattern.PANEL
			)
			mesh.box(Vector3(0, 0.78, 0.16), Vector3(1.0, 0.05, 0.34), LINEN)
			mesh.cylinder(Vector3(-0.2, 0.83, 0.16), 0.16, 0.2, Color("b8bec6"))
			mesh.cylinder(Vector3(0.2, 0.83, 0.16), 0.09, 0.1, CLOTHS[2])


static func outside_a_wall(mesh: Builder, luck: int) -> void:
	match luck % 9:
		0:
			mesh.cylinder(Vector3(0, 0, 0.06), 0.09, 2.6, DARK.lightened(0.15))
		1, 2:
			mesh.box(Vector3(0, 0, 0.15), Vector3(0.9, 0.3, 0.28), WOOD, Pattern.BOARDS)
			mesh.ball(Vector3(0, 0.15, 0.15), Vector3(0.95, 0.5, 0.36), LEAF)
			for flower: int in 3:
				mesh.ball(
					Vector3(0.25 * flower - 0.25, 0.52, 0.22),
					Vector3.ONE * 0.12,
					CLOTHS[luck % 3].lightened(0.35)
				)
		4, 5, 6:  # curtained, since nobody can see through the wall
			mesh.box(Vector3(0, 1.0, 0.02), Vector3(0.76, 1.06, 0.06), LINEN)
			mesh.box(Vector3(0, 0.95, 0.06), Vector3(0.88, 0.06, 0.16), LINEN)
			for side: float in [-0.17, 0.17]:
				mesh.box(
					Vector3(side, 1.07, 0.04),
					Vector3(0.29, 0.92, 0.04),
					Color("c99a58"),
					Pattern.GLOW
				)
		3:
			mesh.box(Vector3(0, 1.0, 0.01), Vector3(0.5, 0.7, 0.02), LINEN)
			mesh.box(
				Vector3(0, 1.25, 0.02),
				Vector3(0.4, 0.38, 0.02),
				CLOTHS[(luck >> 4) % CLOTHS.size()]
			)


static func street_lamp(mesh: Builder, at: Vector3) -> void:
	mesh.cylinder(at, 0.16, 0.5, DARK)
	mesh.cylinder(at, 0.07, 2.5, DARK)
	mesh.cylinder(at + Vector3(0, 2.5, 0), 0.24, 0.28, LAMP, Pattern.GLOW)
	mesh.cone(at + Vector3(0, 2.78, 0), 0.36, 0.12, DARK)
	mesh.lamp(at + Vector3(0, 2.3, 0))


static func _chair(mesh: Builder, colour: Color) -> void:
	mesh.cylinder(SEAT, 0.08, 0.32, DARK)
	mesh.cylinder(SEAT + Vector3(0, 0.3, 0), 0.42, 0.06, colour)
	mesh.box(SEAT + Vector3(0, 0.34, -0.2), Vector3(0.38, 0.42, 0.05), colour)


static func _table(mesh: Builder, luck: int) -> void:
	var at := Vector3(-0.15, 0, 0.32)
	mesh.cylinder(at, 0.28, 0.04, DARK)
	mesh.cylinder(at, 0.06, 0.58, DARK)
	mesh.cylinder(at + Vector3(0, 0.58, 0), 0.62, 0.04, LINEN)
	mesh.cylinder(at + Vector3(0.12, 0.62, 0.05), 0.08, 0.09, CLOTHS[luck % CLOTHS.size()])
	if luck % 3 == 0:
		mesh.cylinder(at + Vector3(-0.12, 0.62, 0.08), 0.06, 0.12, LAMP, Pattern.GLOW)


static func _armchair(mesh: Builder, cloth: Color, luck: int) -> void:
	mesh.box(SEAT, Vector3(0.56, 0.34, 0.56), cloth.lightened(0.1))
	mesh.box(SEAT + Vector3(0, 0, -0.28), Vector3(0.72, 0.8, 0.16), cloth)
	for side: float in [-0.33, 0.33]:
		mesh.box(SEAT + Vector3(side, 0, 0), Vector3(0.13, 0.5, 0.58), cloth)
	mesh.cylinder(
		Vector3(0, 0, 0.15),
		1.25,
		0.012,
		CLOTHS[(luck + 2) % CLOTHS.size()].lightened(0.25),
		Pattern.WEAVE
	)
	mesh.cylinder(Vector3(0.38, 0, -0.32), 0.04, 1.15, DARK)
	mesh.cone(Vector3(0.38, 1.15, -0.32), 0.34, 0.26, LAMP, Pattern.GLOW)


static func _desk(mesh: Builder, colour: Color, luck: int) -> void:
	for side: float in [-0.42, 0.42]:
		mesh.box(Vector3(side, 0, 0.28), Vector3(0.06, 0.6, 0.42), colour.darkened(0.3))
	mesh.box(Vector3(0, 0.6, 0.28), Vector3(0.96, 0.05, 0.48), colour.lightened(0.2))
	mesh.box(Vector3(-0.2, 0.65, 0.24), Vector3(0.26, 0.01, 0.2), LINEN)
	mesh.box(
		Vector3(0.25, 0.65, 0.3),
		Vector3(0.24, 0.08 + 0.05 * (luck % 4), 0.22),
		CLOTHS[luck % CLOTHS.size()]
	)


# Longer than its metre, so that someone can lie on it.
static func _bed(mesh: Builder, cloth: Color) -> void:
	mesh.box(Vector3(0, 0, 0), Vector3(0.92, 0.22, 1.6), WOOD)
	mesh.box(Vector3(0, 0, -0.78), Vector3(0.92, 0.72, 0.07), WOOD)
	mesh.box(Vector3(0, 0.22, 0), Vector3(0.84, 0.12, 1.5), LINEN)
	mesh.box(Vector3(0, 0.2, 0.24), Vector3(0.88, 0.18, 1.05), cloth, Pattern.WEAVE)
	mesh.ball(Vector3(0, 0.3, -0.55), Vector3(0.62, 0.17, 0.38), Color.WHITE)
	mesh.box(Vector3(0.66, 0, -0.6), Vector3(0.34, 0.4, 0.34), WOOD.lightened(0.1), Pattern.PANEL)
	mesh.box(Vector3(0.66, 0.4, -0.6), Vector3(0.2, 0.12, 0.1), DARK)
	mesh.box(Vector3(0.66, 0.43, -0.55), Vector3(0.15, 0.06, 0.02), Color("ff6a55"), Pattern.GLOW)


# It is a bed to the server, and as long as one.
static func _sofa(mesh: Builder, cloth: Color) -> void:
	mesh.box(Vector3(-0.4, 0, 0), Vector3(0.18, 0.75, 1.6), cloth)
	for end: float in [-1.0, 1.0]:
		mesh.box(Vector3(0, 0, 0.76 * end), Vector3(0.84, 0.52, 0.16), cloth)
		mesh.box(Vector3(0.05, 0, 0.34 * end), Vector3(0.76, 0.34, 0.66), cloth.lightened(0.14))
	mesh.ball(Vector3(-0.2, 0.3, -0.42), Vector3(0.2, 0.36, 0.4), LINEN)


static func rug(mesh: Builder, luck: int) -> void:
	var cloth := CLOTHS[luck % CLOTHS.size()]
	mesh.cylinder(Vector3(0.5, 0, 0.5), 1.9, 0.01, cloth)
	mesh.cylinder(Vector3(0.5, 0, 0.5), 1.6, 0.014, LINEN.darkened(0.15), Pattern.WEAVE)
	mesh.cylinder(Vector3(0.5, 0, 0.5), 0.9, 0.018, cloth.lightened(0.2), Pattern.WEAVE)

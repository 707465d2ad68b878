extends RefCounted
## Draws one chunk of what the character remembers. The camera is to the south-east, so a wall that
## would hide known ground to its north-west is cut down.

const Builder := preload("mesh_builder.gd")
const Props := preload("props.gd")
const Pattern := Builder.Pattern  # gdlint: ignore=constant-name

const SIDE := 8
const TALL := 2.6
const CUT := 0.45
const THICK := 0.36
const ROOF_METRES := 7.0
## A pack's colours for these grounds are drawn most of the way to one shade, which suits the light.
const SHADES := {
	"grass": Color("6f9a52"),
	"street": Color("7c7a7e"),
	"tiles": Color("b79c7c"),
	"rug": Color("a5836b")
}
const CAP := Color("3a3440")
const PLASTERS := {"home": Color("ead9bd"), "social": Color("5f9188"), "work": Color("cfd6d9")}
const WAYS: Array[Vector3i] = [
	Vector3i(1, 0, 0), Vector3i(0, 1, 0), Vector3i(-1, 0, 0), Vector3i(0, -1, 0)
]
const BEHIND: Array[Vector3i] = [
	Vector3i(-1, 0, 0), Vector3i(0, -1, 0), Vector3i(-1, -1, 0), Vector3i(-2, -2, 0)
]
const PATTERNS := {
	"boards": Pattern.BOARDS,
	"tiles": Pattern.TILES,
	"lino": Pattern.TILES,
	"pavement": Pattern.SLABS,
	"street": Pattern.GRAIN,
	"concrete": Pattern.GRAIN,
	"grass": Pattern.GRASS,
	"brick": Pattern.BRICK,
	"panel": Pattern.PANEL,
	"water": Pattern.WATER,
	"rug": Pattern.WEAVE,
}
const PLAIN_COLOURS := {"wall": "#7a5a4c", "door": "#b9824a", "object": "#a2693f"}

var mesh := Builder.new()

var _cells: Dictionary
var _zones: Dictionary


static func is_wall(cell: Dictionary) -> bool:
	return not cell.is_empty() and cell["look"]["kind"] in ["wall", "door"]


static func is_open(cell: Dictionary) -> bool:
	return not cell.is_empty() and cell["look"]["kind"] in ["floor", "object"]


static func base_of(look: Dictionary) -> String:
	var furniture: Variant = look["furniture"]
	var fallback: String = look.get(
		"passage", "" if furniture == null else furniture.replace("seat", "chair")
	)
	return look["visual_base"] if look["visual_base"] != "" else fallback


## cells has a tile for each known (x, y, floor) in metres.
func _init(cells: Dictionary, zones: Dictionary, chunk: Vector3i) -> void:
	_cells = cells
	_zones = zones
	for index: int in SIDE * SIDE:
		var at := Vector3i(chunk.x * SIDE + index % SIDE, chunk.y * SIDE + (index >> 3), chunk.z)
		if cells.has(at) and cells[at]["look"]["kind"] != "void":
			mesh.origin = Transform3D(Basis(), Vector3(at.x + 0.5, 0, at.y + 0.5))
			if is_wall(cells[at]):
				_wall(at, cells[at]["look"])
			else:
				_ground(at, cells[at])


func _cell(at: Vector3i) -> Dictionary:
	return _cells.get(at, {})


func _zone(cell: Dictionary) -> String:
	return _zones.get(cell["zone"], {}).get("kind", "streets")


func _colour(look: Dictionary) -> Color:
	var colour := Color(look.get("color", PLAIN_COLOURS.get(look["kind"], "#b8ab94")))
	return (
		colour.lerp(SHADES[look["visual_base"]], 0.7) if SHADES.has(look["visual_base"]) else colour
	)


func _is_floor(cell: Dictionary) -> bool:
	return (
		not cell.is_empty() and cell["look"]["kind"] == "floor" and not cell["look"].has("passage")
	)


func _is_outdoors(cell: Dictionary) -> bool:
	var base: String = cell["look"]["visual_base"]
	return base in ["street", "pavement", "grass"] or (base == "" and _zone(cell) == "streets")


func _floor(middle: Vector3, side: float, look: Dictionary) -> void:
	mesh.ground(middle, side, _colour(look), PATTERNS.get(look["visual_base"], Pattern.GRAIN))


func _ground(at: Vector3i, cell: Dictionary) -> void:
	var look: Dictionary = cell["look"]
	var under := look
	for way: Vector3i in [] if _is_floor(cell) else WAYS:
		under = _cell(at + way)["look"] if _is_floor(_cell(at + way)) else under
	_floor(Vector3.ZERO, 1.0, under)
	var luck := absi(hash(at))
	if not Props.draw(mesh, base_of(look), _colour(look), _zone(cell), luck):
		if look["kind"] == "object" or look["blocks_sight"]:
			mesh.box(
				Vector3.ZERO,
				Vector3(0.85, 1.4 if look["blocks_sight"] else 0.6, 0.85),
				_colour(look)
			)
	if look["visual_base"] == "pavement":
		_kerbs(at)
	elif look["visual_base"] == "grass" and luck % 3 == 0:
		var aside := Vector3((luck >> 3) % 7 - 3, 0, (luck >> 6) % 7 - 3) * 0.12
		mesh.cone(aside, 0.14, 0.16, _colour(look).lightened(0.1))
		mesh.ball(
			aside + Vector3(0.1, 0.08, 0.05),
			Vector3.ONE * 0.08,
			Props.LINEN if luck % 2 else Props.LEAF
		)
	elif (
		posmod(at.x, 4) == 1
		and posmod(at.y, 4) == 1
		and not _is_outdoors({"look": under, "zone": cell["zone"]})
	):
		mesh.lamp(Vector3(0, 2.0, 0))
	if _zone(cell) == "home" and posmod(at.x, 3) == 1 and posmod(at.y, 3) == 1 and _is_clear(at):
		Props.rug(mesh, luck)


func _is_clear(at: Vector3i) -> bool:
	return [Vector3i.ZERO, WAYS[0], WAYS[1], WAYS[0] + WAYS[1]].all(
		func(way: Vector3i) -> bool: return _is_floor(_cell(at + way))
	)


func _kerbs(at: Vector3i) -> void:
	for way: Vector3i in WAYS:
		var next := _cell(at + way)
		if not next.is_empty() and next["look"]["visual_base"] == "street":
			var edge := Vector3(way.x, 0, way.y)
			mesh.box(edge * 0.44, Vector3(1, 0.07, 1) - edge.abs() * 0.87, Color("b9bcc0"))
			if posmod(at.y if way.x else at.x, 12) == 4 + 3 * (way.x + way.y):
				Props.street_lamp(mesh, edge * 0.36)


func _wall(at: Vector3i, look: Dictionary) -> void:
	_floor_under_a_wall(at)
	var height := TALL
	for way: Vector3i in BEHIND:
		height = CUT if is_open(_cell(at + way)) else height
	var runs_east := is_wall(_cell(at + WAYS[0])) or is_wall(_cell(at + WAYS[2]))
	if is_open(_cell(at + WAYS[0])) or is_open(_cell(at + WAYS[2])):
		runs_east = false
	elif is_open(_cell(at + WAYS[1])) or is_open(_cell(at + WAYS[3])):
		runs_east = true
	if look["visual_base"] == "railing":
		_arms(at, _colour(look).lightened(0.25), Pattern.SLABS, 0.6)
		return
	if look["kind"] == "wall" and look["blocks_sight"]:
		_arms(
			at,
			_colour(look).lightened(0.2),
			PATTERNS.get(look["visual_base"], Pattern.BRICK),
			height
		)
	for way: Vector3i in WAYS:
		if is_open(_cell(at + way)):
			_face(at, way, look, height)
	mesh.origin.basis = Basis(Vector3.UP, 0.0 if runs_east else PI / 2)
	if look["kind"] == "door":
		_door(look, height)
	elif not look["blocks_sight"]:
		_window(look, height)


func _floor_under_a_wall(at: Vector3i) -> void:
	for east: int in [-1, 1]:
		for south: int in [-1, 1]:
			for way: Vector3i in [
				Vector3i(east, 0, 0), Vector3i(0, south, 0), Vector3i(east, south, 0)
			]:
				if _is_floor(_cell(at + way)):
					_floor(Vector3(east, 0, south) * 0.25, 0.5, _cell(at + way)["look"])
					break


# It is thinner than its metre, and reaches out to each wall beside it.
func _arms(at: Vector3i, colour: Color, pattern: Pattern, height: float) -> void:
	var pieces: Array[Vector3] = [Vector3.ZERO]
	var is_an_end := (
		WAYS.filter(func(way: Vector3i) -> bool: return is_wall(_cell(at + way))).size() == 1
	)
	for way: Vector3i in WAYS:
		var next := _cell(at + way)
		if is_wall(next) or (is_an_end and next.is_empty() and is_wall(_cell(at - way))):
			pieces.append(Vector3(way.x, 0, way.y))
	for way: Vector3 in pieces:
		var size := Vector3(THICK, height, THICK) + way.abs() * (0.5 - 1.5 * THICK)
		var middle := way * (0.25 + THICK / 4)
		mesh.box(middle, size, colour, pattern)
		mesh.box(middle + Vector3(0, height, 0), Vector3(size.x + 0.05, 0.06, size.z + 0.05), CAP)


# With the origin turned so that the open side is towards +z.
func _face(at: Vector3i, way: Vector3i, look: Dictionary, height: float) -> void:
	var front := _cell(at + way)
	var middle := mesh.origin.origin
	var luck := absi(hash(at))
	var is_outside := _is_outdoors(front)
	mesh.origin.basis = Basis(Vector3.UP, atan2(way.x, way.y))
	if is_outside and _cell(at - way).is_empty():
		var slates := Color("7d6670") if height == TALL else CAP.lightened(0.12)
		mesh.box(
			Vector3(0, height - 0.1, -ROOF_METRES / 2),
			Vector3(1, 0.1, ROOF_METRES),
			slates,
			Pattern.ROOF
		)
	if look["kind"] == "wall" and look["blocks_sight"] and way.x + way.y > 0:
		mesh.origin.origin += Vector3(way.x, 0, way.y) * THICK / 2
		if is_outside:
			mesh.box(Vector3.ZERO, Vector3(1, 0.3, 0.08), Color("8b8782"))
		else:
			var plaster: Color = PLASTERS.get(_zone(front), Color("c9c4b6"))
			mesh.box(Vector3.ZERO, Vector3(1.3, height - 0.01, 0.02), plaster, Pattern.PAPER)
			mesh.box(
				Vector3.ZERO,
				Vector3(1, minf(0.8, height - 0.02), 0.05),
				Props.WOOD.lightened(0.1),
				Pattern.PANEL
			)
		if height == TALL and is_outside:
			Props.outside_a_wall(mesh, luck)
		elif height == TALL and _zone(front) != "streets":
			Props.against_a_wall(mesh, _zone(front), luck)
	mesh.origin = Transform3D(Basis(), middle)


func _door(look: Dictionary, height: float) -> void:
	var frame := Props.LINEN.darkened(0.15)
	var top := 2.0 if height == TALL else 0.75
	for side: float in [-0.46, 0.46]:
		mesh.box(Vector3(side, 0, 0), Vector3(0.1, top, THICK + 0.08), frame)
	mesh.box(Vector3.ZERO, Vector3(1, 0.025, THICK + 0.3), Color("8b8782"))
	if height == TALL:
		mesh.box(Vector3(0, top, 0), Vector3(1.02, TALL - top, THICK + 0.08), frame)
		mesh.box(
			Vector3(0, top + 0.12, 0), Vector3(0.7, 0.28, THICK + 0.1), Props.LAMP, Pattern.GLOW
		)
		mesh.box(Vector3(0, TALL, 0), Vector3(1.05, 0.06, THICK + 0.1), CAP)
	mesh.origin *= Transform3D(
		Basis(Vector3.UP, 1.4 if look.get("open", false) else 0.0), Vector3(-0.41, 0, 0)
	)
	mesh.box(
		Vector3(0.41, 0, 0), Vector3(0.82, top, 0.08), _colour(look).darkened(0.25), Pattern.PANEL
	)
	mesh.ball(Vector3(0.7, top * 0.48, 0), Vector3(0.08, 0.08, 0.2), Props.DARK)


func _window(look: Dictionary, height: float) -> void:
	var frame := Props.LINEN.darkened(0.1)
	mesh.box(Vector3.ZERO, Vector3(1, minf(height, 0.85), THICK), frame)
	if height == TALL:
		mesh.box(Vector3(0, 0.85, 0), Vector3(1, 1.3, 0.05), _colour(look), Pattern.GLOW)
		mesh.box(Vector3(0, 0.85, 0), Vector3(0.05, 1.3, 0.1), frame)
		mesh.box(Vector3(0, 1.6, 0), Vector3(1, 0.05, 0.1), frame)
		mesh.box(Vector3(0, 2.15, 0), Vector3(1, TALL - 2.15, THICK), frame)
	mesh.box(Vector3(0, height, 0), Vector3(1.05, 0.06, THICK + 0.05), CAP)

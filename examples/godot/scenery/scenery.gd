extends Node3D
## The floor that the character is on, as they remember it, in metres of the map.

const Mesher := preload("chunk_mesher.gd")
const KnownWorld := preload("res://addons/reachsim/world.gd")
const SHADER := preload("scenery.gdshader")

const STOREY := 3.0
const TEXELS := 256
const BUDGET_USEC := 1500
const KEPT_CHUNKS := 5

## By (x, y, floor) in metres.
var cells := {}
var material := _material(false)
var below := _material(true)

var _world: KnownWorld
var _floor := 0
var _centre := Vector3i.MAX
var _chunks := {}
var _stale := {}
var _in_view := Image.create(TEXELS, TEXELS, false, Image.FORMAT_R8)
var _known := Image.create(TEXELS, TEXELS, false, Image.FORMAT_RGB8)
var _in_view_texture := ImageTexture.create_from_image(_in_view)
var _known_texture := ImageTexture.create_from_image(_known)


static func _material(is_below: bool) -> ShaderMaterial:
	var made := ShaderMaterial.new()
	made.shader = SHADER
	made.set_shader_parameter("is_below", is_below)
	return made


func _init(world: KnownWorld) -> void:
	_world = world
	material.set_shader_parameter("in_view", _in_view_texture)
	material.set_shader_parameter("known", _known_texture)


func _process(_delta: float) -> void:
	var until := Time.get_ticks_usec() + BUDGET_USEC
	while not _stale.is_empty() and Time.get_ticks_usec() < until:
		var chunk: Vector3i = _stale.keys()[0]
		_stale.erase(chunk)
		_draw(chunk)


func is_drawn() -> bool:
	return not _chunks.is_empty() and _stale.is_empty()


func apply(snapshot: Dictionary) -> void:
	if snapshot.get("full", false):
		cells.clear()
		_centre = Vector3i.MAX
		for chunk: Vector3i in _chunks.keys():
			_drop(chunk)
	var here := _world.here()
	var centre := Vector3i(here.x >> 4, here.y >> 4, _world.you["z"])
	if centre != _centre:
		_recentre(centre)
	for run: Array in snapshot.get("tiles", []):
		var tile: Dictionary = _world.tiles[Vector3i(run[0], run[1], run[2])]
		for x: int in range(run[0] >> 1, ((run[0] + run[3] - 1) >> 1) + 1):
			_note(Vector3i(x, run[1] >> 1, run[2]), tile)
	if snapshot.has("tiles"):
		_known_texture.update(_known)
	if snapshot.has("visible"):
		_in_view.fill(Color.BLACK)
		for run: Array in snapshot["visible"]:
			for wrap: int in [0, TEXELS]:
				_in_view.fill_rect(
					Rect2i(posmod(run[0], TEXELS) - wrap, posmod(run[1], TEXELS), run[2], 1),
					Color.WHITE
				)
		_in_view_texture.update(_in_view)


## Those of this floor, in no order.
func lamps() -> PackedVector3Array:
	var found := PackedVector3Array()
	for chunk: Vector3i in _chunks:
		if chunk.z == _floor:
			found.append_array(_chunks[chunk].get_meta("lamps"))
	return found


func _note(at: Vector3i, tile: Dictionary) -> void:
	if cells.has(at) and is_same(cells[at]["look"], tile["look"]):
		return
	cells[at] = tile
	_paint(at)
	for east: int in [-1, 2]:  # a wall's height and arms depend on what is near it
		for south: int in [-1, 2]:
			_stale[Vector3i((at.x + east) >> 3, (at.y + south) >> 3, at.z)] = true


func _paint(at: Vector3i) -> void:
	if at.z == _floor:
		var marks := Color(1, float(Mesher.is_open(cells[at])), float(Mesher.is_wall(cells[at])))
		_known.set_pixel(posmod(at.x, TEXELS), posmod(at.y, TEXELS), marks)


# Only chunks near the character have meshes, however far they have walked.
func _recentre(centre: Vector3i) -> void:
	var is_new_floor := centre.z != _centre.z
	_centre = centre
	_floor = centre.z
	for chunk: Vector3i in _chunks.keys():
		if is_new_floor or not _is_near(chunk):
			_drop(chunk)
	if is_new_floor:
		_known.fill(Color.BLACK)
		for at: Vector3i in cells:
			_paint(at)
		_known_texture.update(_known)
	for index: int in 2 * (2 * KEPT_CHUNKS + 1) ** 2:
		var side := 2 * KEPT_CHUNKS + 1
		var chunk := (
			centre
			+ Vector3i(
				index % side - KEPT_CHUNKS, index / side % side - KEPT_CHUNKS, -index / side ** 2
			)
		)
		if not _chunks.has(chunk):
			_stale[chunk] = true


func _is_near(chunk: Vector3i) -> bool:
	var apart := (chunk - _centre).abs()
	return (
		maxi(apart.x, apart.y) <= KEPT_CHUNKS
		and (chunk.z == _floor or (chunk.z == _floor - 1 and _floor > 0))
	)


func _draw(chunk: Vector3i) -> void:
	_drop(chunk)
	if not _is_near(chunk):
		return
	var drawn := Mesher.new(cells, _world.zones, chunk).mesh
	var node := MeshInstance3D.new()
	node.mesh = drawn.finish()
	node.material_override = material if chunk.z == _floor else below
	node.position.y = STOREY * (chunk.z - _floor)
	node.set_meta("lamps", drawn.lamps)
	add_child(node)
	_chunks[chunk] = node


func _drop(chunk: Vector3i) -> void:
	if _chunks.has(chunk):
		_chunks[chunk].queue_free()
		_chunks.erase(chunk)

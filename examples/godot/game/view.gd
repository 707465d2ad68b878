extends Node3D
## The map, turned by 45°, under an orthographic camera that follows the character.

const Scenery := preload("res://scenery/scenery.gd")
const Daylight := preload("res://scenery/daylight.gd")
const Crowd := preload("res://characters/crowd.gd")
const KnownWorld := preload("res://addons/reachsim/world.gd")

## Degrees above the horizon.
const TILTS: Array[float] = [30.0, 89.9, 45.0]
const DISTANCE := 32.0
const SIZES := Vector2(5.0, 24.0)
const AT_HOME := 0.7
const HEAD_METRES := 1.9

var camera := Camera3D.new()
var scenery: Scenery
var crowd: Crowd
var tilt := 0
## Metres from the top of the screen to the bottom.
var zoom := 10.5

var _world: KnownWorld
var _map := Node3D.new()
var _pivot := Node3D.new()
var _daylight: Daylight
var _ring := _new_ring(Color("7fe3d0"))
var _target_ring := _new_ring(Color("ffd27a"))
var _target := 0
var _is_in_a_home := false


static func _new_ring(colour: Color) -> MeshInstance3D:
	var ring := MeshInstance3D.new()
	var torus := TorusMesh.new()
	var material := StandardMaterial3D.new()
	torus.inner_radius = 0.33
	torus.outer_radius = 0.375
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = colour
	ring.mesh = torus
	ring.material_override = material
	ring.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	ring.visible = false
	return ring


func _init(world: KnownWorld) -> void:
	_world = world
	scenery = Scenery.new(world)
	crowd = Crowd.new(world, scenery)
	_daylight = Daylight.new(scenery)
	_map.rotation_degrees.y = -45
	add_child(_map)
	for part: Node3D in [scenery, crowd, _daylight, _ring, _target_ring]:
		_map.add_child(part)
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.position.z = DISTANCE
	camera.far = 2 * DISTANCE
	camera.size = zoom
	_pivot.rotation_degrees.x = -TILTS[tilt]
	_pivot.add_child(camera)
	add_child(_pivot)


func _process(delta: float) -> void:
	var ease_in := 1.0 - exp(-7.0 * delta)
	_pivot.rotation_degrees.x = lerpf(_pivot.rotation_degrees.x, -TILTS[tilt], ease_in)
	camera.size = lerpf(camera.size, zoom * (AT_HOME if _is_in_a_home else 1.0), ease_in)
	_mark(_target_ring, _target)
	if _mark(_ring, _world.you.get("entity_id", 0)):
		var wanted := _map.transform * _ring.position + Vector3.UP
		_pivot.position = (
			wanted
			if _pivot.position.distance_to(wanted) > 12
			else _pivot.position.lerp(wanted, ease_in)
		)


func apply(snapshot: Dictionary) -> void:
	scenery.apply(snapshot)
	crowd.apply()
	_is_in_a_home = _world.zones.get(_world.you["zone"], {}).get("kind") == "home"
	if crowd.is_paused != (snapshot["sim_speed"] == "paused"):
		crowd.is_paused = not crowd.is_paused
	_daylight.show_time(_world.clock["minute"], crowd.position_of(_world.you["entity_id"]))


func is_drawn() -> bool:
	return scenery.is_drawn() and crowd.is_settled()


func cycle_tilt() -> void:
	tilt = (tilt + 1) % TILTS.size()


func zoom_by(factor: float) -> void:
	zoom = clampf(zoom * factor, SIZES.x, SIZES.y)


func highlight(id: int) -> void:
	_target = id


## On the screen, for someone in view.
func point_above(id: int, metres: float = HEAD_METRES) -> Vector2:
	return point_at(crowd.position_of(id) + Vector3.UP * metres)


## On the screen, for metres of the map.
func point_at(position_on_map: Vector3) -> Vector2:
	return camera.unproject_position(_map.transform * position_on_map)


## On the floor, or so many metres above it.
func tile_at(point: Vector2, metres: float = 0.0) -> Vector2i:
	var hit: Variant = Plane(Vector3.UP, metres).intersects_ray(
		camera.project_ray_origin(point), camera.project_ray_normal(point)
	)
	var on_the_map: Vector3 = _map.transform.inverse() * hit if hit != null else _ring.position
	return Vector2i(floori(2 * on_the_map.x), floori(2 * on_the_map.z))


## Or 0.
func person_at(point: Vector2) -> int:
	var nearest := 0
	var least := 0.55 * get_viewport().get_visible_rect().size.y / camera.size
	for id: int in _world.entities:
		var apart := point_above(id, 0.9).distance_to(point)
		if apart < least:
			nearest = id
			least = apart
	return nearest


func _mark(ring: Node3D, id: int) -> bool:
	ring.visible = crowd.people.has(id)
	if ring.visible:
		ring.position = crowd.position_of(id)
	return ring.visible

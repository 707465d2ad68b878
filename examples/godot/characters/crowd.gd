extends Node3D
## Everyone in view. They glide between ticks, and the nearest get the most detail that the budget
## allows.

const Character := preload("character_compositor.gd")
const Scenery := preload("res://scenery/scenery.gd")
const KnownWorld := preload("res://addons/reachsim/world.gd")

const WALKING_SPEED := 2.3
const JUMP_METRES := 3.0
const STILL_MS := 160
const FIGHT_MS := 1200
const BUDGET_USEC := 1200

## How many are shown in full, and how many more as merged meshes. The rest are flat.
var budget := Vector2i(16, 48)
var is_paused := false:
	set(value):
		is_paused = value
		_share_out_detail()
## By id.
var people := {}

var _world: KnownWorld
var _scenery: Scenery
var _moving := {}
var _changing: Array[Person] = []


class Person:
	var model := Character.new()
	var state := []
	var goal := Vector3.ZERO
	var pose := "idle"
	var detail := Character.Detail.IMPOSTOR
	var busy_until_ms := 0


func _init(world: KnownWorld, scenery: Scenery) -> void:
	_world = world
	_scenery = scenery


func _process(delta: float) -> void:
	var now := Time.get_ticks_msec()
	for person: Person in _moving.keys():
		var left := person.model.position.distance_to(person.goal)
		if left > 0.001:
			person.model.position = person.model.position.move_toward(
				person.goal, maxf(WALKING_SPEED, 5 * left) * delta
			)
			person.model.take_pose("walk" if person.pose == "idle" else person.pose)
			person.busy_until_ms = now + STILL_MS
		elif now > person.busy_until_ms:
			person.model.take_pose(person.pose)
			_moving.erase(person)
	var until := Time.get_ticks_usec() + BUDGET_USEC
	while not _changing.is_empty() and Time.get_ticks_usec() < until:
		var person: Person = _changing.pop_front()
		person.model.show_in(person.detail)


func is_settled() -> bool:
	return _changing.is_empty()


func apply() -> void:
	var present := _world.entities.merged({_world.you["entity_id"]: _world.you})
	for id: int in people.keys():
		if not present.has(id):
			people[id].model.queue_free()
			_moving.erase(people[id])
			people.erase(id)
	for id: int in present:
		if not people.has(id):
			people[id] = Person.new()
			add_child(people[id].model)
		_show(people[id], present[id])
	for blow: Dictionary in _world.blows:
		if people.has(blow.get("attacker")):
			var attacker: Person = people[blow["attacker"]]
			attacker.model.take_pose("fight")
			attacker.busy_until_ms = Time.get_ticks_msec() + FIGHT_MS
			_moving[attacker] = true
	_share_out_detail()


## On the map.
func position_of(id: int) -> Vector3:
	return people[id].model.position


func _show(person: Person, entity: Dictionary) -> void:
	var traits: Dictionary = entity["appearance"]
	if entity.has("masked"):
		traits = traits.merged({"face": "masked", "hair": "none"}, true)
	if traits != person.model.appearance or person.state.is_empty():
		person.model.dress(traits)
	var state := [
		entity["x"],
		entity["y"],
		entity["z"] - _world.you["z"],
		entity["facing"],
		entity.get("posture")
	]
	if state == person.state:
		return
	var metre := Vector3i(entity["x"] >> 1, entity["y"] >> 1, entity["z"])
	var furniture: Variant = (
		_scenery.cells[metre]["look"]["furniture"] if _scenery.cells.has(metre) else null
	)
	var facing: String = entity["facing"]
	person.goal = Vector3(state[0] * 0.5 + 0.25, state[2] * Scenery.STOREY, state[1] * 0.5 + 0.25)
	person.pose = {"seated": "sit", "prone": "sleep"}.get(state[4], "idle")
	if person.pose == "idle" and furniture == "bed" and person.state.is_empty():  # just woken
		person.pose = "sit"
	if person.pose == "sleep" and furniture == "bed":
		person.goal += Vector3(0.2 - 0.4 * (state[0] & 1), 0.33, 0.45 - 0.5 * (state[1] & 1))
	if person.pose != "idle" and furniture != null:  # as the furniture stands
		facing = "s"
	if person.state.is_empty() or person.model.position.distance_to(person.goal) > JUMP_METRES:
		person.model.position = person.goal
	person.model.face(facing)
	person.state = state
	_moving[person] = true


# By how many there are, before any frame is slow.
func _share_out_detail() -> void:
	_changing.clear()
	if not people.has(_world.you.get("entity_id")):
		return
	var viewer: Vector3 = people[_world.you["entity_id"]].goal
	var ranked := []
	for id: int in people:
		ranked.append(Vector2(people[id].goal.distance_squared_to(viewer), ranked.size()))
	var everyone := people.values()
	ranked.sort()
	for rank: int in ranked.size():
		var person: Person = everyone[int(ranked[rank].y)]
		person.detail = Character.Detail.IMPOSTOR
		if is_paused or rank < budget.x + budget.y:
			person.detail = (
				Character.Detail.FULL if is_paused or rank < budget.x else Character.Detail.MERGED
			)
		if person.detail != person.model.detail:
			_changing.append(person)

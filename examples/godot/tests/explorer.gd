extends RefCounted
## Finds its way as a player does: over what the character has seen, by the nearest edge of it.

const Client := preload("res://addons/reachsim/client.gd")

const WAYS := {"n": Vector2i.UP, "e": Vector2i.RIGHT, "s": Vector2i.DOWN, "w": Vector2i.LEFT}

var _client: Client
var _tried := {}


func _init(client: Client) -> void:
	_client = client


## Until the character stands on a tile that is_wanted.
func find(is_wanted: Callable) -> void:
	while not is_wanted.call(_tile(_client.world.here())):
		await take_a_leg(is_wanted)


## Walks to the nearest tile that is_wanted, or else to the nearest with something unseen beside it.
func take_a_leg(is_wanted: Callable = func(_tile: Dictionary) -> bool: return false) -> void:
	var reached: Array[Vector2i] = [_client.world.here()]
	var seen := {reached[0]: true}
	var edge := []
	for at: Vector2i in reached:
		if is_wanted.call(_tile(at)) and not _tried.has(_key(at)):
			edge = [at, "s"]
			break
		for way: String in WAYS:
			var next: Vector2i = at + WAYS[way]
			if _tile(next).is_empty() and edge.is_empty() and not _tried.has(_key(at)):
				edge = [at, way]
			elif _client.world.is_walkable(next) and not seen.has(next):
				seen[next] = true
				reached.append(next)
	if edge.is_empty():
		_tried.clear()
		await _client.snapshot_received
		return
	_tried[_key(edge[0])] = true
	await _finish(_client.walk(edge[0]))
	await _finish(_client.face(edge[1]))


func _finish(seq: int) -> void:
	while (await _client.snapshot_received)["ack"] < seq or _client.world.you.has("walking_to"):
		pass
	await _client.snapshot_received


func _key(at: Vector2i) -> Vector3i:
	return Vector3i(at.x, at.y, _client.world.you["z"])


func _tile(at: Vector2i) -> Dictionary:
	return _client.world.tiles.get(_key(at), {})

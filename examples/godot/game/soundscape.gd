extends Node
## What the character hears.

const Client := preload("res://addons/reachsim/client.gd")

var _client: Client
var _last_tile := Vector2i.MAX
var _heard_tick := {}


func _init(client: Client) -> void:
	_client = client
	client.snapshot_received.connect(_on_snapshot)
	client.sound_heard.connect(_on_sound)
	client.blow_seen.connect(AudioManager.play.bind("fight", "WorldSFX").unbind(1))


func _on_snapshot(snapshot: Dictionary) -> void:
	var world := _client.world
	AudioManager.enter(world.zones.get(world.you["zone"], {}).get("kind", "streets"))
	if world.here() != _last_tile and not snapshot.has("full"):
		AudioManager.play("footsteps", "PlayerActions", 0.5)
	_last_tile = world.here()
	for run: Array in snapshot.get("tiles", []):
		if world.tiles[Vector3i(run[0], run[1], run[2])]["look"].has("open"):
			_on_sound("door", "", true)
	if snapshot.get("lines", []).any(func(line: Dictionary) -> bool: return line.has("speaker")):
		_on_sound("speech", "", true)
	if (snapshot.has("learned") or snapshot.has("occurrences")) and not snapshot.has("full"):
		AudioManager.play("learned", "UISounds")


func _on_sound(kind: String, _direction: String, is_near: bool) -> void:
	if absi(_client.world.tick - _heard_tick.get(kind, -9)) >= 3:
		_heard_tick[kind] = _client.world.tick
		var sound := kind if kind in ["footsteps", "speech", "fight", "door"] else "event"
		AudioManager.play(sound, "WorldSFX", 0.6 if is_near else 0.2)

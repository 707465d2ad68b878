extends Node
## Five buses, sounds that are made in code, and a crossfade between the ambience of zones.

const Synth := preload("res://audio/synth.gd")

const BUSES: Array[String] = ["Music", "Ambient", "WorldSFX", "PlayerActions", "UISounds"]
const CROSSFADE_SECONDS := 1.75
const VOICES := 8

var ambience := ""

var _sounds := Synth.effects()
var _loops := {}
var _voices: Array[AudioStreamPlayer] = []
var _fade: Tween


func _ready() -> void:
	for bus: String in BUSES:
		AudioServer.add_bus()
		AudioServer.set_bus_name(AudioServer.bus_count - 1, bus)
	for _voice: int in VOICES:
		_voices.append(_player("UISounds"))


func _exit_tree() -> void:
	for player: AudioStreamPlayer in get_children():
		player.stop()


## From 0 to 1.
func volume(bus: String) -> float:
	return AudioServer.get_bus_volume_linear(AudioServer.get_bus_index(bus))


func set_volume(level: float, bus: String) -> void:
	AudioServer.set_bus_volume_linear(AudioServer.get_bus_index(bus), level)


func play(sound: String, bus: String, level: float = 1.0) -> void:
	var voice: AudioStreamPlayer = _voices.pop_front()
	_voices.append(voice)
	voice.stream = _sounds[sound]
	voice.bus = bus
	voice.volume_linear = level
	voice.pitch_scale = randf_range(0.92, 1.08) if bus != "UISounds" else 1.0
	voice.play()


## By the kind of zone. Music plays only where people meet.
func enter(kind: String) -> void:
	if kind == ambience:
		return
	ambience = kind
	var wanted := [kind, "music"] if kind == "social" else [kind]
	for key: String in wanted:
		if not _loops.has(key):
			_loops[key] = _player("Music" if key == "music" else "Ambient")
			_loops[key].stream = Synth.music() if key == "music" else Synth.ambience(key)
			_loops[key].volume_linear = 0.0
			_loops[key].play()
	if _fade != null:
		_fade.kill()
	_fade = create_tween().set_parallel()
	for key: String in _loops:
		_fade.tween_property(_loops[key], "volume_linear", float(key in wanted), CROSSFADE_SECONDS)


func level_of(loop: String) -> float:
	return _loops[loop].volume_linear if _loops.has(loop) else 0.0


func _player(bus: String) -> AudioStreamPlayer:
	var player := AudioStreamPlayer.new()
	player.bus = bus
	add_child(player)
	return player

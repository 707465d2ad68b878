extends Node3D
## One person, moved by a NavigationAgent3D.

signal arrived
signal failed

const Character := preload("res://characters/character_compositor.gd")

const SPEED := 2.5
const NEAR_METRES := 1.0

var posture := "standing"

var _agent := NavigationAgent3D.new()
var _model := Character.new()
var _speech := Label3D.new()
var _is_walking := false


func _init(person: Dictionary) -> void:
	position = Vector3(person["x"] + 0.5, 0, person["y"] + 0.5) / 2
	_agent.path_height_offset = 0.3
	_agent.path_desired_distance = 0.3
	_agent.target_desired_distance = 0.15
	_speech.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	_speech.position.y = 2.1
	_speech.font_size = 56
	for part: Node in [_agent, _model, _speech]:
		add_child(part)
	_model.dress(person["appearance"])
	_model.show_in(Character.Detail.FULL)


func _physics_process(delta: float) -> void:
	_model.take_pose(
		"walk" if _is_walking else {"seated": "sit", "prone": "sleep"}.get(posture, "idle")
	)
	if not _is_walking:
		return
	var way := (_agent.get_next_path_position() - position) * Vector3(1, 0, 1)
	if _agent.is_navigation_finished():
		_is_walking = false
		(arrived if position.distance_to(_agent.target_position) < NEAR_METRES else failed).emit()
	else:
		position += way.limit_length(SPEED * delta)
		_model.face(Character.FACINGS[posmod(roundi(atan2(way.x, -way.z) / (PI / 4)), 8)])


func tile() -> Vector3i:
	return Vector3i(floori(2 * position.x), floori(2 * position.z), 0)


func go_to(goal: Vector3i) -> void:
	_agent.target_position = Vector3(goal.x + 0.5, 0, goal.y + 0.5) / 2
	_is_walking = true


func stop() -> void:
	_is_walking = false


func say(text: String) -> void:
	_speech.text = text
	_speech.modulate.a = 1.0
	create_tween().tween_property(_speech, "modulate:a", 0.0, 0.5).set_delay(3.0)

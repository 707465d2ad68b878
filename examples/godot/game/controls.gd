extends Node
## Keyboard, mouse and gamepad, turned into inputs while no panel is open.

signal talk_wanted(id: int)

const Client := preload("res://addons/reachsim/client.gd")
const View := preload("view.gd")

const DIRECTIONS: Array[String] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
## For each action: its keys, its gamepad button or -1, and perhaps an axis with its sign.
const ACTIONS := {
	"up": [[KEY_W, KEY_UP], -1, JOY_AXIS_LEFT_Y, -1],
	"down": [[KEY_S, KEY_DOWN], -1, JOY_AXIS_LEFT_Y, 1],
	"left": [[KEY_A, KEY_LEFT], -1, JOY_AXIS_LEFT_X, -1],
	"right": [[KEY_D, KEY_RIGHT], -1, JOY_AXIS_LEFT_X, 1],
	"act": [[KEY_E], JOY_BUTTON_A],
	"next_target": [[KEY_Q], JOY_BUTTON_RIGHT_SHOULDER],
	"climb_up": [[KEY_R, KEY_PAGEUP], JOY_BUTTON_DPAD_UP],
	"climb_down": [[KEY_F, KEY_PAGEDOWN], JOY_BUTTON_DPAD_DOWN],
	"stance": [[KEY_C], JOY_BUTTON_LEFT_STICK],
	"tilt": [[KEY_T], JOY_BUTTON_RIGHT_STICK],
	"insert": [[KEY_TAB], JOY_BUTTON_Y],
	"pause": [[KEY_ESCAPE], JOY_BUTTON_START],
	"quicksave": [[KEY_F5], -1],
	"quickload": [[KEY_F9], -1],
	"ui_accept": [[], JOY_BUTTON_A],
	"ui_cancel": [[], JOY_BUTTON_B],
}
const ON_THINGS: Array[String] = ["open", "shut", "search", "examine"]
const STEP_MS := 90

var is_enabled := false
## Whom `act` would talk to, or 0.
var target := 0

var _client: Client
var _view: View
var _approaching := 0
var _stepped_ms := 0


func _init(client: Client, view: View) -> void:
	_client = client
	_view = view
	client.snapshot_received.connect(_on_snapshot.unbind(1))
	for action: String in ACTIONS:
		_bind(action, ACTIONS[action])


func _process(_delta: float) -> void:
	var push := Input.get_vector("left", "right", "up", "down")
	if is_enabled and push != Vector2.ZERO and Time.get_ticks_msec() > _stepped_ms + STEP_MS:
		_stepped_ms = Time.get_ticks_msec()
		_approaching = 0
		# Up the screen is north-west.
		_client.move(DIRECTIONS[posmod(roundi(push.angle() / (PI / 4)) + 1, 8)])


func _unhandled_input(event: InputEvent) -> void:
	if not is_enabled:
		return
	var you := _client.world.you
	if event is InputEventMouseButton and event.pressed:
		_click(event)
	elif event.is_action_pressed("act"):
		_act()
	elif event.is_action_pressed("next_target"):
		var people := _client.world.targets("talk")
		target = people[(people.find(target) + 1) % people.size()] if people else 0
	elif event.is_action_pressed("climb_up") or event.is_action_pressed("climb_down"):
		_client.climb(you["z"] + (1 if event.is_action("climb_up") else -1))
	elif event.is_action_pressed("stance"):
		var stances: Array = _client.world.sheet["stances"]
		_client.take_stance(
			stances[(stances.find(you.get("stance", stances[0])) + 1) % stances.size()]
		)
	elif event.is_action_pressed("tilt"):
		_view.cycle_tilt()


## The verb and the tile that `act` would use if nobody were near. Empty if there is nothing.
func thing() -> Array:
	var here := _client.world.here()
	var found := []
	for verb: String in ON_THINGS:
		for tile: Array in _client.world.verbs.get(verb, {}).get("tiles", []):
			var at := Vector2i(tile[0], tile[1])
			if found.is_empty() or here.distance_to(at) < here.distance_to(found[1]):
				found = [verb, at]
	return found


func _act() -> void:
	if _client.world.you.get("passage") == "gate":
		_client.cross()
	elif target != 0:
		talk_wanted.emit(target)
	elif not thing().is_empty():
		_client.use("interact", thing()[1])


func _click(click: InputEventMouseButton) -> void:
	match click.button_index:
		MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN:
			_view.zoom_by(0.9 if click.button_index == MOUSE_BUTTON_WHEEL_UP else 1.1)
		MOUSE_BUTTON_RIGHT:
			_client.use("interact", _view.tile_at(click.position, 0.3))
		MOUSE_BUTTON_LEFT:
			_approaching = _view.person_at(click.position)
			if _approaching == 0:
				_client.walk(_view.tile_at(click.position))


func _on_snapshot() -> void:
	var world := _client.world
	var people := world.targets("talk")
	if _approaching in people:
		target = _approaching
		_approaching = 0
		_client.stop()
		talk_wanted.emit(target)
	elif world.entities.has(_approaching) and world.tick % 3 == 0:
		_client.walk(Vector2i(world.entities[_approaching]["x"], world.entities[_approaching]["y"]))
	if not target in people:
		target = people[0] if people else 0
	_view.highlight(target)


func _bind(action: String, binding: Array) -> void:
	if not InputMap.has_action(action):
		InputMap.add_action(action, 0.35)
	for code: Key in binding[0]:
		var key := InputEventKey.new()
		key.physical_keycode = code
		InputMap.action_add_event(action, key)
	if binding[1] >= 0:
		var button := InputEventJoypadButton.new()
		button.device = -1
		button.button_index = binding[1]
		InputMap.action_add_event(action, button)
	if binding.size() > 2:
		var motion := InputEventJoypadMotion.new()
		motion.device = -1
		motion.axis = binding[2]
		motion.axis_value = binding[3]
		InputMap.action_add_event(action, motion)

extends Node
## A test that runs in the engine. It prints each step that passes, and exits with 1 at the first
## that does not.

const STEP_SECONDS := 300.0

var _watchdog := Timer.new()
var _step := ""


func _ready() -> void:
	Engine.max_fps = 60
	_watchdog.timeout.connect(fail.bind("it took too long"))
	add_child(_watchdog)
	for step: Callable in steps():
		_step = step.get_method()
		_watchdog.start(STEP_SECONDS)
		var passed: Variant = await step.call()
		if passed != true:  # so that a step cut short by a script error does not pass
			fail("it did not succeed")
			return
		print("passed: ", _step)
	get_tree().quit()


func steps() -> Array[Callable]:
	return []


func fail(why: String) -> void:
	printerr("%s failed: %s" % [_step, why])
	get_tree().quit(1)


## Await it. False if the seconds ran out first.
func until(condition: Callable, seconds: float = STEP_SECONDS) -> bool:
	var deadline := Time.get_ticks_msec() + 1000 * seconds
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			return false
		await get_tree().process_frame
	return true


func same(found: Variant, expected: Variant) -> bool:
	if found != expected:
		printerr("%s: expected %s, found %s" % [_step, expected, found])
	return found == expected


func press(event: InputEvent) -> void:
	for is_down: bool in [true, false]:
		var copy := event.duplicate()
		copy.pressed = is_down
		Input.parse_input_event(copy)
		await get_tree().create_timer(0.05).timeout


func press_key(code: Key) -> void:
	var key := InputEventKey.new()
	key.physical_keycode = code
	key.keycode = code
	await press(key)


func press_button(index: JoyButton) -> void:
	var button := InputEventJoypadButton.new()
	button.button_index = index
	await press(button)

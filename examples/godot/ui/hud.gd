extends Control
## What the insert lays over the world: where and when, names, speech, and what can be done.

const Client := preload("res://addons/reachsim/client.gd")
const View := preload("res://game/view.gd")
const Controls := preload("res://game/controls.gd")
const Style := preload("style.gd")
const Words := preload("words.gd")

const LOG_LINES := 5
const MOST_BUBBLES := 3
const MOST_NAMES := 12

## What has been said lately, oldest first.
var said: Array[String] = []

var _client: Client
var _view: View
var _controls: Controls
var _place := Style.label("", 22, Style.INK, false)
var _clock := Style.label("", 14, Style.ACCENT, false)
var _prompt := Style.label("", 15, Style.WARM, false)
var _log := Style.label("", 14)
var _toast := Style.label("", 17, Style.INK, false)
var _toast_until_ms := 0
var _names := {}
var _bubbles := {}
var _unanswered := {}
var _voiced_speaker := 0


func _init(client: Client, view: View, controls: Controls) -> void:
	_client = client
	_view = view
	_controls = controls
	set_anchors_preset(PRESET_FULL_RECT)
	mouse_filter = MOUSE_FILTER_IGNORE
	visible = false
	var heading := VBoxContainer.new()
	heading.add_theme_constant_override("separation", 0)
	heading.add_child(_place)
	heading.add_child(_clock)
	_log.custom_minimum_size.x = 400
	for part: Control in [heading, _log, _prompt, _toast]:
		_framed(part).position = Vector2(20, 20)
	client.snapshot_received.connect(_on_snapshot)
	client.line_heard.connect(_on_line)
	client.blow_seen.connect(_on_blow)
	client.refused.connect(_on_refused)
	client.error_received.connect(_on_refused)
	client.voiced.connect(_on_voiced)


func _process(_delta: float) -> void:
	var now := Time.get_ticks_msec()
	_toast.text = _toast.text if now < _toast_until_ms else ""
	_place.get_parent().get_parent().reset_size()
	_pin(_log, Vector2(20, size.y - 20), Vector2(0, 1))
	_pin(_prompt, size - Vector2(20, 20), Vector2.ONE)
	_pin(_toast, Vector2(size.x / 2, 24), Vector2(0.5, 0))
	for id: int in _names:
		_names[id].position = (
			_view.point_above(id) - _names[id].size * Vector2(0.5, 0.6)
			if _view.crowd.people.has(id)
			else -size
		)
	var taken: Array[Rect2] = []
	for id: int in _bubbles.keys():
		var bubble: Control = _bubbles[id].get_parent()
		if now > bubble.get_meta("until_ms") or not _view.crowd.people.has(id):
			_burst(id)
			continue
		_pin(_bubbles[id], _view.point_above(id) - Vector2(0, 16), Vector2(0.5, 1))
		for other: Rect2 in taken:
			if other.intersects(bubble.get_rect()):
				bubble.position.y = other.position.y - bubble.size.y - 4
		taken.append(bubble.get_rect())


func toast(text: String) -> void:
	_toast.text = Words.capital(text)
	_toast_until_ms = Time.get_ticks_msec() + _reading_ms(text)


func toasted() -> String:
	return _toast.text


## What the player says is shown once the world has allowed it.
func say(seq: int, text: String) -> void:
	_unanswered[seq] = text


## The answer's plain lines are held back, since its wording follows.
func await_voice(seq: int, speaker: int, text: String) -> void:
	if seq != 0:
		_voiced_speaker = speaker
		_speak(_client.entity_id, text)


func _on_snapshot(snapshot: Dictionary) -> void:
	var world := _client.world
	_place.text = Words.place(world, world.you["zone"])
	var facts := PackedStringArray(
		[
			UIStrings.text(
				"hud.clock", {"day": world.clock["day"], "time": Words.time(world.clock["minute"])}
			)
		]
	)
	facts.append(UIStrings.text("hud.means", world.you))
	for key: String in ["stance", "condition"]:
		facts.append_array([UIStrings.text("hud." + world.you[key])] if world.you.has(key) else [])
	facts.append_array([UIStrings.text("hud.floor", world.you)] if world.you["z"] != 0 else [])
	_clock.text = "  ·  ".join(facts)
	_prompt.text = _what_can_be_done() if _controls.is_enabled else ""
	for seq: int in _unanswered.keys():
		if seq <= snapshot["ack"]:
			_speak(world.you["entity_id"], _unanswered[seq])
			_unanswered.erase(seq)
	_show_names()


func _what_can_be_done() -> String:
	var world := _client.world
	if world.you.has("passage"):
		return UIStrings.text("prompts.gate" if world.you["passage"] == "gate" else "prompts.climb")
	if _controls.target != 0:
		return UIStrings.text("prompts.talk", {"name": Words.person(world, _controls.target)})
	var thing := _controls.thing()
	return (
		UIStrings.text("prompts.walk")
		if thing.is_empty()
		else UIStrings.text("prompts.use", {"verb": UIStrings.text("verbs." + thing[0])})
	)


func _show_names() -> void:
	var world := _client.world
	for id: int in _names.keys():
		if not world.entities.has(id):
			_names[id].queue_free()
			_names.erase(id)
	for id: int in world.entities:
		if world.names.has(id) and not _names.has(id) and _names.size() < MOST_NAMES:
			_names[id] = Style.label(world.names[id], 13, Style.ACCENT, false)
			_names[id].add_theme_constant_override("outline_size", 6)
			_names[id].add_theme_color_override("font_outline_color", Style.GLASS)
			add_child(_names[id])


func _on_line(line: Dictionary) -> void:
	if not line.has("speaker"):
		_write(line["text"])
		toast(line["text"])
	elif line["speaker"] != _voiced_speaker or line["kind"] != "speech":
		_speak(line["speaker"], line["text"])


func _on_voiced(_seq: int, speaker: int, text: String, _plain: String) -> void:
	_voiced_speaker = 0
	if text != "":
		_speak(speaker, text)


func _on_blow(blow: Dictionary) -> void:
	var parties := {}
	for key: String in ["attacker", "target"]:
		parties[key] = Words.person(_client.world, blow.get(key, 0))
	_write(UIStrings.text("hud.hit" if blow["landed"] else "hud.miss", parties))


func _on_refused(seq: int, code: String, message: String) -> void:
	_unanswered.erase(seq)
	if not code in ["solid", "blocked"]:
		toast(message)
		AudioManager.play("refused", "UISounds")


func _speak(speaker: int, text: String) -> void:
	_write("%s: %s" % [Words.person(_client.world, speaker), Words.capital(text)])
	_burst(speaker)
	if _bubbles.size() >= MOST_BUBBLES:
		_burst(_bubbles.keys()[0])
	var is_long := text.length() > 34
	_bubbles[speaker] = Style.label(Words.capital(text), 14, Color("1e1e24"), is_long)
	_bubbles[speaker].custom_minimum_size.x = 250 if is_long else 0
	var bubble := _framed(_bubbles[speaker])
	bubble.add_theme_stylebox_override("panel", Style.box(Color("f7f2e6f2"), 10))
	bubble.set_meta("until_ms", Time.get_ticks_msec() + _reading_ms(text))


func _burst(speaker: int) -> void:
	if _bubbles.has(speaker):
		_bubbles[speaker].get_parent().queue_free()
		_bubbles.erase(speaker)


func _write(text: String) -> void:
	said.erase(Words.capital(text))  # a repeat moves down, and takes no more room
	said.append(Words.capital(text))
	said = said.slice(-LOG_LINES)
	_log.text = "\n".join(said)


func _reading_ms(text: String) -> int:
	return 2500 + 45 * text.length()


func _framed(content: Control) -> PanelContainer:
	var frame := PanelContainer.new()
	frame.mouse_filter = MOUSE_FILTER_IGNORE
	frame.add_child(content)
	add_child(frame)
	return frame


## Puts a corner, given as a share of its size, on a point.
func _pin(label: Label, point: Vector2, corner: Vector2) -> void:
	var frame: Control = label.get_parent()
	frame.visible = label.text != ""
	frame.reset_size()
	frame.position = point - frame.size * corner

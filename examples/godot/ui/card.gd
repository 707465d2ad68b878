extends Control
## The one panel that is open: a heading and a list that a mouse, keys or a gamepad can go through.

signal changed

const Style := preload("style.gd")

## Those of these kinds stand at the side, so that the world stays in view.
const AT_THE_SIDE: Array[String] = ["insert", "talk"]

## Empty while it is closed.
var kind := ""

var _panel := PanelContainer.new()
var _list := VBoxContainer.new()
var _has_focus := false


func _init() -> void:
	set_anchors_preset(PRESET_FULL_RECT)
	var scroll := ScrollContainer.new()
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.follow_focus = true
	_list.size_flags_horizontal = SIZE_EXPAND_FILL
	scroll.add_child(_list)
	_panel.add_child(scroll)
	add_child(_panel)
	visible = false


func _process(_delta: float) -> void:
	_panel.size = Vector2(440, minf(_list.get_combined_minimum_size().y + 22, size.y - 40))
	var middle := (size - _panel.size) / 2
	_panel.position = Vector2(size.x - _panel.size.x - 20, 20) if kind in AT_THE_SIDE else middle


func open(new_kind: String, heading: String, about: String = "") -> void:
	for row: Node in _list.get_children():
		_list.remove_child(row)
		row.queue_free()
	_has_focus = false
	_list.add_child(Style.label(heading, 26, Style.ACCENT))
	if about != "":
		_list.add_child(Style.label(about, 15, Style.DIM))
	visible = true
	if new_kind != kind:
		kind = new_kind
		changed.emit()


func close() -> void:
	visible = false
	kind = ""
	changed.emit()


func add_choice(text: String, chosen: Callable, parent: Control = _list) -> void:
	var button := Button.new()
	button.text = text
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.pressed.connect(AudioManager.play.bind("click", "UISounds"))
	button.pressed.connect(chosen, CONNECT_DEFERRED)
	parent.add_child(button)
	if not _has_focus:
		_has_focus = true
		button.grab_focus()


## From each tab's text to what opens it.
func add_tabs(tabs: Dictionary, current: String) -> void:
	var row := HBoxContainer.new()
	_list.add_child(row)
	for text: String in tabs:
		add_choice(text, tabs[text], row)
		if text == current:
			row.get_child(-1).grab_focus()


func add_entry(text: String, note: String = "") -> void:
	var entry := Style.label(text)
	entry.focus_mode = FOCUS_ALL  # so that a gamepad can scroll to it
	_list.add_child(entry)
	if note != "":
		_list.add_child(Style.label(note, 13, Style.DIM))


func add_slider(text: String, value: float, moved: Callable) -> void:
	var row := HBoxContainer.new()
	var slider := HSlider.new()
	slider.max_value = 1.0
	slider.step = 0.05
	slider.value = value
	slider.value_changed.connect(moved)
	for part: Control in [Style.label(text, 15, Style.DIM), slider]:
		part.size_flags_horizontal = SIZE_EXPAND_FILL
		part.size_flags_vertical = SIZE_SHRINK_CENTER
		row.add_child(part)
	_list.add_child(row)


func add_field(hint: String, submitted: Callable) -> void:
	var field := LineEdit.new()
	field.placeholder_text = hint
	field.max_length = 200
	field.text_submitted.connect(submitted)
	_list.add_child(field)


func choices() -> Array[Node]:
	return _list.find_children("*", "Button", true, false)

extends ColorRect
## The first moment: an alarm clock in the dark, then the flat, and then the insert switching on.

signal finished

const KnownWorld := preload("res://addons/reachsim/world.gd")
const Style := preload("style.gd")
const Words := preload("words.gd")

const COMFORTABLE := 200
const RICH := 1000

var _clock := Style.label("", 110, Color("ff6a55"), false)
var _lines := Style.label("", 20, Style.ACCENT, false)
var _scene: Tween


func _init() -> void:
	set_anchors_preset(PRESET_FULL_RECT)
	visible = false
	for label: Label in [_clock, _lines]:
		label.set_anchors_preset(PRESET_FULL_RECT)
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		add_child(label)
	_clock.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	_lines.offset_top = 40
	_lines.add_theme_constant_override("outline_size", 10)
	_lines.add_theme_color_override("font_outline_color", Style.GLASS)


func _input(event: InputEvent) -> void:
	if visible and event.is_pressed():
		_scene.set_speed_scale(6.0)


func play(world: KnownWorld, hud: Control) -> void:
	var means: int = world.you["means"]
	var facts := {
		"name": world.you.get("name", ""),
		"home": Words.place(world, world.you["zone"]),
		"means": means
	}
	var station := "rich" if means >= RICH else "comfortable" if means >= COMFORTABLE else "poor"
	var keys := [
		"waking.boot",
		"waking.home",
		"waking." + station,
		"waking.lead" if world.knowledge else "waking.no_lead"
	]
	_lines.text = "\n".join(
		keys.map(func(key: String) -> String: return UIStrings.text(key, facts))
	)
	_lines.visible_ratio = 0.0
	_clock.text = Words.time(world.clock["minute"])
	color = Color("05060a")
	visible = true
	AudioManager.play("alarm", "WorldSFX")
	_scene = create_tween()
	for _blink: int in 3:
		_scene.tween_property(_clock, "modulate:a", 0.25, 0.25)
		_scene.tween_property(_clock, "modulate:a", 1.0, 0.25)
	_scene.tween_property(self, "color:a", 0.0, 1.4)
	_scene.parallel().tween_property(_clock, "modulate:a", 0.0, 0.8)
	_scene.tween_callback(AudioManager.play.bind("insert", "UISounds"))
	_scene.tween_property(_lines, "visible_ratio", 1.0, 3.0)
	_scene.tween_interval(2.5)
	_scene.tween_callback(hide)
	_scene.tween_callback(hud.show)
	_scene.tween_callback(finished.emit)

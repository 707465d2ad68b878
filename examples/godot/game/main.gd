extends Node
## The client. After -- it takes --reachsim PROGRAM, --data FOLDER, --connect HOST:PORT and
## --screenshot FILE, and last of all --server with options for `reachsim serve`.

const Session := preload("session.gd")
const View := preload("view.gd")
const Controls := preload("controls.gd")
const Soundscape := preload("soundscape.gd")
const Hud := preload("res://ui/hud.gd")
const Card := preload("res://ui/card.gd")
const Insert := preload("res://ui/insert.gd")
const Conversation := preload("res://ui/conversation.gd")
const Waking := preload("res://ui/waking.gd")
const Style := preload("res://ui/style.gd")

const STARTS: Array[String] = ["newcomer", "local", "heir"]

var session := Session.new()
var client := session.client
var view := View.new(client.world)
var controls := Controls.new(client, view)
var hud := Hud.new(client, view, controls)
var card := Card.new()
var waking := Waking.new()
var insert := Insert.new(client, card)
var conversation := Conversation.new(client, card, hud)

var _settings := ConfigFile.new()
var _settings_file := PlatformInfo.data_folder.path_join("settings.cfg")
var _screenshot := PlatformInfo.option("--screenshot")
var _is_new := false


func _ready() -> void:
	for part: Node in [session, view, controls, Soundscape.new(client), hud, waking, card]:
		add_child(part)
	for layer: Control in [hud, waking, card]:
		layer.theme = Style.theme()
	_settings.load(_settings_file)
	for bus: String in AudioManager.BUSES:
		AudioManager.set_volume(_settings.get_value("volume", bus, 0.8), bus)
	client.snapshot_received.connect(_on_snapshot)
	client.contents_shown.connect(conversation.show_contents)
	controls.talk_wanted.connect(conversation.open)
	card.changed.connect(_on_card_changed)
	waking.finished.connect(_on_card_changed)
	session.lost.connect(_on_lost)
	PlatformInfo.power_profile_changed.connect(_fit_the_power.unbind(1))
	_fit_the_power()
	if PlatformInfo.option("--connect") != "":
		_wait("title.joining")
		session.connect_to(PlatformInfo.option("--connect"), {})
	else:
		_show_title()


func _input(event: InputEvent) -> void:
	if not client.is_joined or client.world.you.is_empty() or waking.visible:
		return
	if (
		card.visible
		and (
			event.is_action_pressed("ui_cancel")
			or event.is_action_pressed("pause")
			or event.is_action_pressed("insert")
		)
	):
		card.close()
	elif event.is_action_pressed("pause"):
		_show_pause()
	elif event.is_action_pressed("insert"):
		insert.open()
	elif event.is_action_pressed("quicksave"):
		quicksave()
	elif event.is_action_pressed("quickload"):
		quickload()
	else:
		return
	get_viewport().set_input_as_handled()


func begin(start: String) -> void:
	_is_new = true
	_settings.set_value("game", "last", "godot-%d" % int(1000 * Time.get_unix_time_from_system()))
	_continue({"character": start})


func quicksave() -> void:
	_report(await client.answer_to(client.save_game(true)), "hud.saved")


func quickload() -> void:
	_report(await client.answer_to(client.load_game()), "hud.loaded")


func _report(answer: Dictionary, key: String) -> void:
	hud.toast(answer["message"] if answer.has("code") else UIStrings.text(key))


func _continue(hello: Dictionary) -> void:
	_wait("title.starting")
	session.play(_settings.get_value("game", "last"), hello)


func _wait(key: String) -> void:
	card.open("waiting", UIStrings.text("title.name"), UIStrings.text(key))


func _show_title() -> void:
	card.open("title", UIStrings.text("title.name"), UIStrings.text("title.motto"))
	if _settings.has_section_key("game", "last"):
		card.add_choice(UIStrings.text("title.continue"), _continue.bind({}))
	for start: String in STARTS:
		card.add_choice(UIStrings.text("starts." + start), begin.bind(start))
	card.add_choice(UIStrings.text("menu.quit"), get_tree().quit)


func _show_pause() -> void:
	card.open("pause", UIStrings.text("menu.paused"), UIStrings.text("menu.controls"))
	card.add_choice(UIStrings.text("menu.resume"), card.close)
	card.add_choice(UIStrings.text("menu.quicksave"), quicksave)
	card.add_choice(UIStrings.text("menu.quickload"), quickload)
	card.add_choice(UIStrings.text("menu.wait"), _wait_an_hour)
	for bus: String in AudioManager.BUSES:
		card.add_slider(
			UIStrings.text("buses." + bus), AudioManager.volume(bus), _set_volume.bind(bus)
		)
	card.add_choice(UIStrings.text("menu.quit"), get_tree().quit)


func _wait_an_hour() -> void:
	card.close()
	client.skip_minutes(60)


func _set_volume(level: float, bus: String) -> void:
	AudioManager.set_volume(level, bus)
	_settings.set_value("volume", bus, level)
	_settings.save(_settings_file)


func _fit_the_power() -> void:
	var is_full: bool = PlatformInfo.power_profile == PlatformInfo.PowerProfile.FULL
	view.crowd.budget = Vector2i(16, 48) if is_full else Vector2i(6, 24)


func _on_card_changed() -> void:
	controls.is_enabled = not card.visible and not waking.visible
	var speed := (
		"paused"
		if card.kind == "pause" or waking.visible
		else "overlay" if card.visible else "normal"
	)
	client.set_speed(speed)


func _on_snapshot(snapshot: Dictionary) -> void:
	view.apply(snapshot)
	if card.kind != "waiting":
		return
	if _is_new:
		_is_new = false
		_settings.save(_settings_file)
		waking.play(client.world, hud)
	card.close()
	hud.visible = not waking.visible
	if _screenshot != "":
		_take_screenshot()


func _on_lost(why: String) -> void:
	if _screenshot != "":
		printerr(why)
		get_tree().quit(1)
	card.open("trouble", UIStrings.text("trouble.title"), why)
	card.add_choice(UIStrings.text("trouble.resume"), _resume)
	card.add_choice(UIStrings.text("menu.quit"), get_tree().quit)


func _resume() -> void:
	_wait("title.starting")
	session.resume()


func _take_screenshot() -> void:
	await get_tree().create_timer(0.5).timeout
	while not view.is_drawn():
		await get_tree().process_frame
	await RenderingServer.frame_post_draw
	var problem := get_viewport().get_texture().get_image().save_png(_screenshot)
	get_tree().quit(0 if problem == OK else 1)

extends "scenario.gd"
## The whole client, from its title to an accusation and through a killed server.

const Main := preload("res://game/main.gd")
const Operator := preload("res://addons/reachsim/operator.gd")
const Explorer := preload("explorer.gd")

var main := Main.new()
var world := main.client.world
var explorer := Explorer.new(main.client)
var operator := Operator.new()
var witness := 0
var answers: Array[String] = []


func steps() -> Array[Callable]:
	add_child(main)
	add_child(operator)
	main.client.line_heard.connect(_on_line)
	return [
		wakes_at_home,
		pauses_and_slows,
		walks_with_keys_and_mouse,
		leaves_home,
		climbs_a_floor,
		questions_someone,
		accuses_them,
		saves_and_loads,
		survives_a_killed_server,
	]


func wakes_at_home() -> bool:
	await _choose(UIStrings.text("starts.local"))
	await until(func() -> bool: return main.waking.visible)
	await press_key(KEY_SPACE)
	await until(func() -> bool: return main.hud.visible and main.view.is_drawn())
	operator.operate(main.session.launcher.url, main.session.launcher.operator_token)
	await operator.joined
	return (
		same(world.zones[world.you["zone"]]["kind"], "home") and same(AudioManager.ambience, "home")
	)


func pauses_and_slows() -> bool:
	await press_button(JOY_BUTTON_Y)
	await _speed("overlay")
	for tab: String in main.insert.TABS:
		await _choose(UIStrings.text("insert." + tab))
	await press_button(JOY_BUTTON_B)
	await _speed("normal")
	await press_key(KEY_ESCAPE)
	await _speed("paused")
	await press_button(JOY_BUTTON_A)
	await _speed("normal")
	await press_key(KEY_T)
	await press_key(KEY_T)
	var tilted := main.view.tilt
	await press_key(KEY_T)
	return same([tilted, main.view.tilt], [2, 0])


func walks_with_keys_and_mouse() -> bool:
	var start := world.here()
	while world.here() == start:
		await press_key([KEY_W, KEY_A, KEY_S, KEY_D].pick_random())
	await get_tree().create_timer(1.5).timeout  # for the camera to settle
	var click := InputEventMouseButton.new()
	var step := Vector3(start.x - world.here().x, 0, start.y - world.here().y) / 2
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = (
		get_viewport().get_final_transform()
		* main.view.point_at(main.view.crowd.position_of(main.client.entity_id) + step)
	)
	await press(click)
	return await until(func() -> bool: return world.here() == start, 20)


func leaves_home() -> bool:
	var home: int = world.you["zone"]
	await explorer.find(
		func(tile: Dictionary) -> bool:
			return tile["zone"] != home and tile["look"]["kind"] == "floor"
	)
	return world.you["zone"] != home


func climbs_a_floor() -> bool:
	await explorer.find(
		func(tile: Dictionary) -> bool: return tile["look"].get("passage") in ["stairs", "lift"]
	)
	var before: int = world.you["z"]
	await press_key(KEY_R if world.you["floors"][1] > before else KEY_F)
	return await until(func() -> bool: return world.you["z"] != before and main.view.is_drawn(), 20)


func questions_someone() -> bool:
	var ground := world.visible.keys().filter(
		func(at: Vector2i) -> bool: return world.is_walkable(at) and at != world.here()
	)
	ground.sort_custom(
		func(one: Vector2i, other: Vector2i) -> bool:
			return world.here().distance_to(one) < world.here().distance_to(other)
	)
	var beside := Vector3i(ground[0].x, ground[0].y, world.you["z"])
	witness = (await operator.answer_to(operator.spawn(beside)))["rows"][0]["entity_id"]
	operator.direct(witness, beside, null, 600)
	await until(func() -> bool: return witness in world.targets("talk"))
	while main.controls.target != witness:
		await press_key(KEY_Q)
	await press_key(KEY_E)
	await _ask(UIStrings.text("talk.greet"))
	await _ask(UIStrings.text("talk.address"))
	return world.names.has(witness)


func accuses_them() -> bool:
	operator.command("occur", {"kind": "theft", "actor": witness, "thing": "purse"})
	await until(func() -> bool: return not world.occurrences.is_empty())
	main.conversation.open(witness)
	await _choose(UIStrings.text("talk.about", {"what": world.occurrences.values()[-1]["text"]}))
	await _ask(UIStrings.text("talk.alibi").get_slice(" at ", 0))
	await _choose(UIStrings.text("talk.accuse"))
	await _ask(UIStrings.text("talk.you_did_it"))
	await press_key(KEY_ESCAPE)
	return not main.card.visible


func saves_and_loads() -> bool:
	var saved_at := world.here()
	await press_key(KEY_F5)
	await until(func() -> bool: return main.hud.toasted() == UIStrings.text("hud.saved"))
	while world.here() == saved_at:
		await explorer.take_a_leg()
	await press_key(KEY_F9)
	await until(func() -> bool: return main.hud.toasted() == UIStrings.text("hud.loaded"))
	return await until(func() -> bool: return world.here() == saved_at and main.view.is_drawn(), 20)


func survives_a_killed_server() -> bool:
	var before := [main.client.entity_id, world.here(), world.names[witness]]
	OS.execute("kill", ["-9", str(main.session.launcher.pid)])
	await until(
		func() -> bool: return main.card.kind == "trouble" and main.session.launcher.pid == -1
	)
	await _choose(UIStrings.text("trouble.resume"))
	await until(func() -> bool: return not main.card.visible and main.view.is_drawn())
	print("server: ", main.session.launcher.pid)
	return same([main.client.entity_id, world.here(), world.names.get(witness)], before)


func _speed(wanted: String) -> void:
	while (await main.client.snapshot_received)["sim_speed"] != wanted:
		pass


func _choose(text: String) -> void:
	for button: Button in main.card.choices():
		if button.text.begins_with(text):
			button.grab_focus()
			await press_key(KEY_ENTER)
			return
	fail("there is no choice " + text)


func _ask(text: String) -> void:
	var before := answers.size()
	await _choose(text)
	await until(func() -> bool: return answers.size() > before)
	await get_tree().create_timer(0.5).timeout  # speech takes three ticks
	print("%s -> %s" % [text, answers.slice(before)])


func _on_line(line: Dictionary) -> void:
	if line.get("speaker") == witness:
		answers.append(line["text"])

extends "scenario.gd"
## The addon by itself.

const Client := preload("res://addons/reachsim/client.gd")
const Operator := preload("res://addons/reachsim/operator.gd")
const Launcher := preload("res://addons/reachsim/launcher.gd")

var client := Client.new()
var operator := Operator.new()
var launcher := Launcher.new()
var world := client.world


func steps() -> Array[Callable]:
	for part: Node in [client, operator, launcher]:
		add_child(part)
	launcher.folder = PlatformInfo.data_folder
	return [
		names_a_missing_program,
		says_why_a_server_did_not_start,
		starts_while_time_stands_still,
		welcomes_a_visitor,
		sends_control_characters,
		keeps_the_sheet_and_shows_blows_and_contents,
		takes_the_character_back,
	]


func names_a_missing_program() -> bool:
	for path: String in ["no-such-program", "res://bin/reachsim"]:
		launcher.executable = path
		if launcher.launch() != ERR_FILE_NOT_FOUND or not path in await launcher.exited:
			return false
	return true


func says_why_a_server_did_not_start() -> bool:
	launcher.executable = PlatformInfo.option("--reachsim")
	launcher.launch("", ["--pack", "res://no-such-pack"])
	return ProjectSettings.globalize_path("res://no-such-pack") in await launcher.exited


func starts_while_time_stands_still() -> bool:
	Engine.time_scale = 0.0
	launcher.launch("", PlatformInfo.server_arguments())
	await launcher.started
	operator.operate(launcher.url, launcher.operator_token)
	await operator.joined
	Engine.time_scale = 1.0
	return operator.is_joined


func welcomes_a_visitor() -> bool:
	client.join(launcher.url, {"role": "visitor"})
	var welcome: Dictionary = await client.joined
	var games: Dictionary = await client.answer_to(client.list_games())
	return same([client.entity_id, games["type"]], [0, "result"]) and welcome.has("characters")


func sends_control_characters() -> bool:
	var text := "a\u000bb\\v\u0001"
	var answer := await operator.answer_to(operator.query("holders", {"fact": text}))
	return same(answer["code"], "bad_message") and operator.is_joined


func keeps_the_sheet_and_shows_blows_and_contents() -> bool:
	client.join(launcher.url, {"name": "Åda"})
	await client.snapshot_received
	var here := world.here()
	var beside := Vector3i(here.x ^ 1, here.y, world.you["z"])
	var other: int = (await operator.answer_to(operator.spawn(beside)))["rows"][0]["entity_id"]
	operator.direct(other, beside, null, 600)
	await until(func() -> bool: return other in world.targets("attack"))
	client.act("attack", {"target": other})
	var blow: Dictionary = await client.blow_seen
	operator.command("hurt", {"target": other, "damage": 200})
	await until(func() -> bool: return other in world.targets("search"))
	await get_tree().create_timer(0.5).timeout  # the blow takes some ticks
	client.act("search", {"target": other})
	var contents: Dictionary = await client.contents_shown
	return same([blow["target"], contents["target"]], [other, other]) and world.sheet.has("skills")


func takes_the_character_back() -> bool:
	var before := client.entity_id
	client.close()
	client.rejoin()
	await client.snapshot_received
	return same([client.entity_id, world.you["name"]], [before, "Åda"])

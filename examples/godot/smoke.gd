extends SceneTree
## Launches or joins a server, walks, talks and reconnects. Exits with 0, or with 1 and a message.
##
## godot --headless --path examples/godot --script smoke.gd -- [--url URL | --reachsim PATH] ...

const Client := preload("res://addons/reachsim/client.gd")
const Launcher := preload("res://addons/reachsim/launcher.gd")

const LAUNCH_SECONDS := 300.0  # a machine's first start compiles the rules
const STEP_SECONDS := 120.0
const SNAPSHOTS_PER_TRY := 5

var _client := Client.new()
var _launcher := Launcher.new()
var _watchdog := Timer.new()
var _options := {"--url": "", "--reachsim": "reachsim"}
var _server_arguments := PackedStringArray()
var _step := ""
var _has_ended := false


func _initialize() -> void:
	Engine.max_fps = 60
	for node: Node in [_client, _launcher, _watchdog]:
		root.add_child(node)
	_watchdog.timeout.connect(_fail.bind("it took too long"))
	_launcher.exited.connect(_fail)
	_client.error_received.connect(_on_error)
	_client.disconnected.connect(_on_disconnected)
	_run()


# Success is an explicit true, so that a step cut short by a script error does not pass.
func _run() -> void:
	await process_frame  # a timer cannot start until it is in the tree
	for step: Callable in [_read_options, _launch, _join, _walk, _talk, _rejoin]:
		_step = str(step.get_method()).trim_prefix("_")
		_watchdog.start(LAUNCH_SECONDS if _step == "launch" else STEP_SECONDS)
		var passed: Variant = await step.call()
		if not passed:
			_fail("it did not succeed")
		if _has_ended:
			return
	_has_ended = true
	print("smoke: passed")
	quit(0)


func _read_options() -> bool:
	var words := Array(OS.get_cmdline_user_args())
	while not words.is_empty():
		var word: String = words.pop_front()
		if not _options.has(word):
			_server_arguments.append(word)
		elif words.is_empty():
			return _fail("%s needs a value" % word)
		else:
			_options[word] = words.pop_front()
	if _options["--url"] != "" and not _server_arguments.is_empty():
		return _fail("%s is of no use with --url" % _server_arguments[0])
	return true


func _launch() -> bool:
	if _options["--url"] == "":
		_launcher.executable = _options["--reachsim"]
		var problem := _launcher.launch("", _server_arguments)
		if problem != OK:
			return _fail(error_string(problem))
		await _launcher.started
		_options["--url"] = _launcher.url
	return true


func _join() -> bool:
	var hello := {"name": "Smoke", "password": OS.get_environment("REACHSIM_PASSWORD")}
	var problem := _client.join(_options["--url"], hello)
	if problem != OK:
		return _fail(error_string(problem))
	await _client.snapshot_received
	print(
		"smoke: joined as %d, seeing %d tiles" % [_client.entity_id, _client.world.visible.size()]
	)
	return true


func _walk() -> bool:
	var start := _client.world.here()
	while _client.world.here() == start:
		_stroll()
		for _count: int in range(SNAPSHOTS_PER_TRY):
			await _client.snapshot_received
	print("smoke: walked from %s to %s" % [start, _client.world.here()])
	return true


# People walk out of reach and sleepers do not answer, so this keeps trying.
func _talk() -> bool:
	var greeted := {}
	var answer := ""
	while answer.is_empty():
		var strangers := []
		for id: int in _client.world.targets("talk"):
			if not greeted.has(id):
				strangers.append(id)
		if strangers.is_empty():
			_stroll()
		else:
			greeted[strangers[0]] = true
			_client.talk(strangers[0])
		for _count: int in range(SNAPSHOTS_PER_TRY):
			var snapshot: Dictionary = await _client.snapshot_received
			for line: Dictionary in snapshot.get("lines", []):
				if line["kind"] == "speech" and greeted.has(line.get("speaker")):
					answer = line["text"]
	print("smoke: was answered: %s" % answer)
	return true


func _rejoin() -> bool:
	var before := _client.entity_id
	_client.close()
	if _client.rejoin() != OK:
		return false
	await _client.snapshot_received
	if _client.entity_id != before:
		return _fail("the token gave another character")
	print("smoke: took the character back")
	_client.leave()  # not for good: a single-player server has handed over its own character
	await _client.disconnected
	return true


func _stroll() -> void:
	if _client.world.you.has("walking_to"):
		return
	var ground := _client.world.visible.keys().filter(_client.world.is_walkable)
	if ground.size() < 20:  # facing a wall
		_client.face(["n", "e", "s", "w"].pick_random())
	else:
		_client.walk(ground.pick_random())


func _on_error(_seq: int, code: String, message: String) -> void:
	_fail("%s (%s)" % [message, code])


func _on_disconnected(code: String) -> void:
	if code != "left":
		_fail("the connection ended (%s)" % code)


func _fail(message: String) -> bool:
	if not _has_ended:
		_has_ended = true
		printerr("smoke: %s failed: %s" % [_step, message])
		quit(1)
	return false

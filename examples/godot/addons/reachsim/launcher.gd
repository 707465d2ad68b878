class_name ReachsimLauncher
extends Node
## Runs `reachsim serve` as a child, which saves and exits when the game's process ends.
##
## There is no stop(): OS.kill would give the server no chance to save.

signal started(url: String)
## The server has ended, before or after it was ready.
signal exited(message: String)

const POLL_MS := 100

## A path, which may be under res:// or user://, or a name on the PATH.
@export var executable := "reachsim"
## Holds the server's log, its ready file and, in saves/, its games.
@export var folder := "user://reachsim"
@export var single_player := true

## Empty unless the server is ready.
var url := ""
var operator_token := ""
## Of the server, or -1 if none is running.
var pid := -1

var _ready_file := ""
var _log_file := ""
var _log_start := 0
var _polled_ms := 0


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS


# By the real clock, since delta is 0 while Engine.time_scale is.
func _process(_delta: float) -> void:
	if pid == -1 or Time.get_ticks_msec() < _polled_ms + POLL_MS:
		return
	_polled_ms = Time.get_ticks_msec()
	if not OS.is_process_running(pid):
		pid = -1
		url = ""
		exited.emit(_why_it_ended())
	elif url.is_empty() and FileAccess.file_exists(_ready_file):
		# The file appears all at once, but an exiting server may just have removed it.
		var ports: Variant = JSON.parse_string(FileAccess.get_file_as_string(_ready_file))
		if ports is Dictionary:
			url = "ws://127.0.0.1:%d/ws" % int(ports["http_port"])
			operator_token = ports["operator_token"]
			started.emit(url)


## game names a game to resume or begin; without it, each launch makes a new one.
## arguments are further options of `reachsim serve`, and override those set here. Paths
## among them may be under res:// or user://.
func launch(game: String = "", arguments: PackedStringArray = PackedStringArray()) -> Error:
	if pid != -1:
		return ERR_ALREADY_IN_USE
	var program := _find_program()
	if program.is_empty():
		var hint := (
			"; an exported game must ship it beside its .pck" if "res://" in executable else ""
		)
		exited.emit.call_deferred("there is no server program at %s%s" % [executable, hint])
		return ERR_FILE_NOT_FOUND
	var home := ProjectSettings.globalize_path(folder)
	var saves := home.path_join("saves")
	var problem := DirAccess.make_dir_recursive_absolute(saves)
	if problem != OK:
		return problem
	_log_file = home.path_join("server.log")
	# A new name each time, so that what a killed server left behind is never taken for this one's.
	_ready_file = home.path_join("ready-%d-%d.json" % [OS.get_process_id(), Time.get_ticks_usec()])
	var line := PackedStringArray(["serve", "--port", "0", "--http-port", "0"])
	line.append_array(PackedStringArray(["--parent-pid", str(OS.get_process_id())]))
	line.append_array(PackedStringArray(["--ready-file", _ready_file, "--log-file", _log_file]))
	line.append_array(PackedStringArray(["--saves-dir", saves]))
	if not game.is_empty():
		line.append_array(PackedStringArray(["--game", saves.path_join(game)]))
	if single_player:
		line.append("--single-player")
	for argument: String in arguments:
		line.append(ProjectSettings.globalize_path(argument))
	_log_start = FileAccess.get_file_as_bytes(_log_file).size()
	pid = OS.create_process(program, line)
	return ERR_CANT_FORK if pid == -1 else OK


func _find_program() -> String:
	var path := ProjectSettings.globalize_path(executable)
	var folders := PackedStringArray([""])
	if path == path.get_file():
		folders = OS.get_environment("PATH").split(";" if OS.has_feature("windows") else ":")
	for each: String in folders:
		for suffix: String in ["", ".exe"]:
			if FileAccess.file_exists(each.path_join(path + suffix)):
				return each.path_join(path + suffix)
	return ""


func _why_it_ended() -> String:
	var written := FileAccess.get_file_as_bytes(_log_file).slice(_log_start).get_string_from_utf8()
	if " ERROR " in written:
		return written.rsplit(" ERROR ", true, 1)[1].strip_edges()
	return "%s has ended; see its stderr, or %s" % [executable, _log_file]

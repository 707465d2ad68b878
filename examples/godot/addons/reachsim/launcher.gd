class_name ReachsimLauncher
extends Node
## Runs `reachsim serve` as a child, which saves and exits when the game's process ends.
##
## There is no stop(): OS.kill would give the server no chance to save.

signal started(url: String)
## The server has ended, before or after it was ready.
signal exited(message: String)

const POLL_SECONDS := 0.1

## A path, or a name on the PATH.
@export var executable := "reachsim"
## Holds the server's log, its ready file and, in saves/, its games.
@export var folder := "user://reachsim"
@export var single_player := true

## Empty unless the server is ready.
var url := ""

var _pid := -1
var _ready_file := ""
var _log_file := ""
var _waited := 0.0


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS


func _process(delta: float) -> void:
	_waited += delta
	if _pid == -1 or _waited < POLL_SECONDS:
		return
	_waited = 0.0
	if not OS.is_process_running(_pid):
		_pid = -1
		url = ""
		exited.emit("%s has ended; see its stderr, or %s" % [executable, _log_file])
	elif url.is_empty() and FileAccess.file_exists(_ready_file):
		# The file appears all at once, but an exiting server may just have removed it.
		var ports: Variant = JSON.parse_string(FileAccess.get_file_as_string(_ready_file))
		if ports is Dictionary:
			url = "ws://127.0.0.1:%d/ws" % int(ports["http_port"])
			started.emit(url)


## game names a game to resume or begin; without it, each launch makes a new one.
## arguments are further options of `reachsim serve`, and override those set here.
func launch(game: String = "", arguments: PackedStringArray = PackedStringArray()) -> Error:
	if _pid != -1:
		return ERR_ALREADY_IN_USE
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
	line.append_array(arguments)
	_pid = OS.create_process(executable, line)
	return ERR_CANT_FORK if _pid == -1 else OK

extends Node
## The server, ours or another's, and the link to it.

## why is for the player to read.
signal lost(why: String)

const Client := preload("res://addons/reachsim/client.gd")
const Launcher := preload("res://addons/reachsim/launcher.gd")

var client := Client.new()
var launcher := Launcher.new()
var game := ""

var _hello := {}
var _addresses: Array[String] = []


func _init() -> void:
	add_child(client)
	add_child(launcher)
	launcher.executable = PlatformInfo.option("--reachsim", "reachsim")
	launcher.folder = PlatformInfo.data_folder
	launcher.started.connect(func(url: String) -> void: client.join(url, _hello))
	launcher.exited.connect(
		func(why: String) -> void: lost.emit(UIStrings.text("trouble.server", {"why": why}))
	)
	client.disconnected.connect(_on_disconnected)


## Begins or resumes a game on a server of our own, which saves and stops when the client ends.
func play(game_name: String, hello: Dictionary) -> void:
	game = game_name
	_hello = hello
	resume()


## address is HOST:PORT, with either of the server's ports.
func connect_to(address: String, hello: Dictionary) -> void:
	_hello = hello.merged({"password": PlatformInfo.password()})
	_addresses = ["ws://%s/ws" % address, "tcp://" + address]
	if client.join(_addresses.pop_front(), _hello) != OK:
		_on_disconnected("unreachable")


func resume() -> void:
	if game.is_empty():
		client.rejoin()
	elif launcher.url.is_empty():
		launcher.launch(game, PlatformInfo.server_arguments())
	else:
		client.join(launcher.url, _hello)


func _on_disconnected(code: String) -> void:
	if (
		code == "unreachable"
		and not _addresses.is_empty()
		and client.join(_addresses.pop_front(), _hello) == OK
	):
		return
	var key := "trouble." + code
	lost.emit(UIStrings.text(key if UIStrings.has(key) else "trouble.other", {"why": code}))

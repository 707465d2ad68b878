class_name ReachsimClient
extends Node
## One player's connection. Inputs and requests return their seq, or 0 if nothing was sent.

## Comes again when a single player changes game. The world is not filled until the next snapshot.
signal joined(welcome: Dictionary)
## The snapshot is already applied to the world.
signal snapshot_received(snapshot: Dictionary)
signal refused(seq: int, code: String, message: String)
signal result_received(seq: int, rows: Array)
signal error_received(seq: int, code: String, message: String)
signal disconnected(code: String)

# Preloaded, because class names are unknown to a project that the editor has never opened.
const KnownWorld := preload("world.gd")
const Wire := preload("wire.gd")

const PROTOCOL := 1
# Few enough to send again at once without breaking the server's rate limit.
const INPUTS_KEPT := 100

var world := KnownWorld.new()
var entity_id := 0
## Takes the character back in a later hello. Keep it private.
var token := ""
var is_joined := false
## For a wss:// server whose certificate the system does not trust.
var tls: TLSOptions = null

var _wire: Wire = null
var _url := ""
var _hello := {}
var _said_hello := false
var _ending := ""
var _seq := 0
var _unanswered := {}


func _init() -> void:
	# The server drops a client that stops reading, as one behind a pause menu would.
	process_mode = Node.PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	var wire := _wire
	if wire == null:
		return
	for message: Dictionary in wire.receive():
		_take_in(message)
		if wire != _wire:  # a signal's handler has closed it, or joined elsewhere
			return
	if wire.is_closed():
		_end(_why_closed())
	elif not _said_hello:
		_said_hello = wire.send(_hello)


## hello may have name, character, password and token. Any earlier connection is dropped silently.
func join(url: String, hello: Dictionary = {}) -> Error:
	var wire := Wire.new()
	var problem := wire.open(url, tls)
	if problem != OK:
		return problem
	_drop()
	_wire = wire
	_url = url
	_hello = {"type": "hello", "protocol": PROTOCOL}
	_hello.merge(hello)
	if _hello.get("token") != token:
		_unanswered.clear()
		token = hello["token"] if hello.get("token") is String else ""
	return OK


## Takes the same character back, and sends again the inputs that the server never got.
func rejoin() -> Error:
	var hello := _hello.duplicate()
	hello["token"] = token
	return join(_url, hello)


## With for_good the character becomes an NPC. The server then closes the connection.
func leave(for_good: bool = false) -> void:
	if request("leave", {"for_good": for_good}) != 0:
		_ending = "left"
		if for_good:
			token = ""


## Hangs up without waiting for the server.
func close() -> void:
	if _wire != null:
		_end("left")


func move(direction: String) -> int:
	return act("move", {"direction": direction})


func face(direction: String) -> int:
	return act("face", {"direction": direction})


func walk(tile: Vector2i) -> int:
	return act("walk", {"x": tile.x, "y": tile.y})


func talk(target: int) -> int:
	return act("talk", {"target": target})


## Any input, such as act("tell", {"target": id, "fact": "forged-deeds"}).
func act(action: String, keys: Dictionary = {}) -> int:
	var message := {"type": "input", "action": action}
	var seq := _send(message, keys)
	if seq != 0:
		_unanswered[seq] = message
		if _unanswered.size() > INPUTS_KEPT:
			_unanswered.erase(_unanswered.keys()[0])
	return seq


## Any request, such as request("save", {"quick": true}).
func request(type: String, keys: Dictionary = {}) -> int:
	return _send({"type": type}, keys)


func _send(message: Dictionary, keys: Dictionary) -> int:
	if not is_joined:
		return 0
	_seq += 1
	message["seq"] = _seq
	message.merge(keys)
	return _seq if _wire.send(message) else 0


func _take_in(message: Dictionary) -> void:
	var seq: int = message.get("seq", 0)
	_unanswered.erase(seq)
	match message.get("type"):
		"welcome":
			_take_welcome(message)
		"snapshot":
			_acknowledge(message["ack"])
			world.apply(message)
			snapshot_received.emit(message)
		"refused":
			refused.emit(seq, message["code"], message["message"])
		"result":
			result_received.emit(seq, message["rows"])
		"error":
			# Whatever is sent from here has a seq, so an error without one is about the connection.
			if seq == 0 and message["code"] != "too_fast":
				_ending = message["code"]
			error_received.emit(seq, message["code"], message["message"])


func _take_welcome(welcome: Dictionary) -> void:
	if welcome["token"] != token:  # they were meant for another character
		_unanswered.clear()
	token = welcome["token"]
	entity_id = welcome["entity_id"]
	is_joined = true
	_seq = maxi(_seq, welcome["ack"])
	_acknowledge(welcome["ack"])
	for message: Dictionary in _unanswered.values():
		_wire.send(message)
	request("ping")  # until the server hears from us, it cannot know that we have the token
	joined.emit(welcome)


func _acknowledge(ack: int) -> void:
	for seq: int in _unanswered.keys():
		if seq <= ack:
			_unanswered.erase(seq)


func _why_closed() -> String:
	if not _ending.is_empty():
		return _ending
	# Godot discards messages that arrive along with the close, but keeps the close's own reason.
	if not _wire.close_reason().is_empty():
		return _wire.close_reason()
	return "closed" if _said_hello else "unreachable"


func _end(code: String) -> void:
	_drop()
	disconnected.emit(code)


func _drop() -> void:
	if _wire != null:
		_wire.close()
	_wire = null
	_said_hello = false
	_ending = ""
	is_joined = false

extends Node
## What every role shares. Requests return their seq, or 0 if nothing was sent.

## Comes again when a single player changes game.
signal joined(welcome: Dictionary)
signal refused(seq: int, code: String, message: String)
signal result_received(seq: int, rows: Array)
signal error_received(seq: int, code: String, message: String)
signal disconnected(code: String)
## Any answer, and with seq 0 the end of the connection.
signal answered(seq: int, answer: Dictionary)

# Preloaded, because class names are unknown to a project that the editor has never opened.
const Wire := preload("wire.gd")

const PROTOCOL := 1

var is_joined := false
var welcome := {}
## For a wss:// server whose certificate the system does not trust.
var tls: TLSOptions = null

var _wire: Wire = null
var _url := ""
var _hello := {}
var _said_hello := false
var _ending := ""
var _seq := 0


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


## Any earlier connection is dropped silently.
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
	return OK


func rejoin() -> Error:
	return join(_url, _hello.duplicate())


## Hangs up without waiting for the server.
func close() -> void:
	if _wire != null:
		_end("left")


## Any request, such as request("save", {"quick": true}).
func request(type: String, keys: Dictionary = {}) -> int:
	return _send({"type": type}, keys)


## Await it for a request's result, or its refused or error message, which has a code.
func answer_to(seq: int) -> Dictionary:
	while seq != 0 and is_joined:
		var pair: Array = await answered
		if pair[0] == seq:
			return pair[1]
	return {"type": "error", "code": "closed", "message": "the connection has ended"}


func set_speed(speed: String) -> int:
	return request("speed", {"speed": speed})


func skip_minutes(minutes: int) -> int:
	return request("skip", {"minutes": minutes})


func skip_until(time: String) -> int:
	return request("skip", {"until": time})


func list_games() -> int:
	return request("games")


func save_game(quick: bool = false) -> int:
	return request("save", {"quick": quick})


## With neither, the quicksave.
func load_game(game: String = "", save: String = "") -> int:
	return request("load", {"game": game, "save": save})


func new_game(world_seed: int = -1) -> int:
	return request("new_game", {"seed": world_seed} if world_seed >= 0 else {})


func _send(message: Dictionary, keys: Dictionary) -> int:
	if not is_joined:
		return 0
	_seq += 1
	message["seq"] = _seq
	message.merge(keys)
	return _seq if _wire.send(message) else 0


func _take_in(message: Dictionary) -> void:
	var seq: int = message.get("seq", 0)
	match message.get("type"):
		"welcome":
			welcome = message
			is_joined = true
			_take_welcome()
			joined.emit(message)
		"refused":
			refused.emit(seq, message["code"], message["message"])
		"result":
			result_received.emit(seq, message["rows"])
		"error":
			# Whatever is sent from here has a seq, so an error without one is about the connection.
			if seq == 0 and message["code"] != "too_fast":
				_ending = message["code"]
			error_received.emit(seq, message["code"], message["message"])
	if seq != 0:
		answered.emit(seq, message)


func _take_welcome() -> void:
	pass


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
	answered.emit(0, {})

class_name ReachsimClient
extends "connection.gd"
## One player's connection, or a visitor's. Inputs return their seq, or 0 if nothing was sent.

## The snapshot is already applied to the world. The next four come of it, before this.
signal snapshot_received(snapshot: Dictionary)
signal line_heard(line: Dictionary)
signal sound_heard(kind: String, direction: String, is_near: bool)
signal blow_seen(blow: Dictionary)
signal contents_shown(contents: Dictionary)
## The answer to say(). Both texts are empty if nobody answered.
signal voiced(seq: int, speaker: int, text: String, plain: String)

const KnownWorld := preload("world.gd")

# Few enough to send again at once without breaking the server's rate limit.
const INPUTS_KEPT := 100

var world := KnownWorld.new()
## 0 for a visitor.
var entity_id := 0
## Takes the character back in a later hello. Keep it private.
var token := ""

var _unanswered := {}


## hello may have role, name, character, appearance, password and token.
func join(url: String, hello: Dictionary = {}) -> Error:
	var problem := super(url, hello)
	if problem == OK and hello.get("token") != token:
		_unanswered.clear()
		token = hello["token"] if hello.get("token") is String else ""
	return problem


## Takes the same character back, and sends again the inputs that the server never got.
func rejoin() -> Error:
	_hello["token"] = token
	return super()


## With for_good the character becomes an NPC. The server then closes the connection.
func leave(for_good: bool = false) -> void:
	if request("leave", {"for_good": for_good}) != 0:
		_ending = "left"
		if for_good:
			token = ""


func move(direction: String) -> int:
	return act("move", {"direction": direction})


func face(direction: String) -> int:
	return act("face", {"direction": direction})


func walk(tile: Vector2i) -> int:
	return use("walk", tile)


func stop() -> int:
	return act("wait")


func take_stance(stance: String) -> int:
	return act("stance", {"stance": stance})


func climb(z: int) -> int:
	return act("climb", {"z": z})


func cross() -> int:
	return act("cross")


func talk(target: int) -> int:
	return act("talk", {"target": target})


func ask(target: int, fact: String) -> int:
	return act("ask", {"target": target, "fact": fact})


func tell(target: int, fact: String, value: Variant = null) -> int:
	return act("tell", {"target": target, "fact": fact, "value": value})


func lie(target: int, fact: String, value: Variant = null) -> int:
	return act("lie", {"target": target, "fact": fact, "value": value})


## details holds what the topic needs, such as {"time": "21:30"}.
func question(target: int, topic: String, details: Dictionary = {}) -> int:
	var args := {"target": target, "topic": topic}
	args.merge(details)
	return act("question", {"args": args})


func confront(target: int, occurrence: int) -> int:
	return act("confront", {"args": {"target": target, "occurrence": occurrence}})


## Tells target that person did it.
func accuse(target: int, person: int, occurrence: int) -> int:
	return act("accuse", {"args": {"target": target, "person": person, "occurrence": occurrence}})


## Free text, on a server with a voice.
func say(target: int, text: String) -> int:
	return request("say", {"target": target, "text": text})


## A verb on a tile, such as interact, open or take.
func use(verb: String, tile: Vector2i, item: Variant = null) -> int:
	return act(verb, {"x": tile.x, "y": tile.y, "item": item})


## Any input, such as act("attack", {"target": id}).
func act(action: String, keys: Dictionary = {}) -> int:
	var message := {"type": "input", "action": action}
	var seq := _send(message, keys)
	if seq != 0:
		_unanswered[seq] = message
		if _unanswered.size() > INPUTS_KEPT:
			_unanswered.erase(_unanswered.keys()[0])
	return seq


func _take_in(message: Dictionary) -> void:
	_unanswered.erase(message.get("seq", 0))
	match message.get("type"):
		"snapshot":
			_take_snapshot(message)
		"voiced":
			voiced.emit(message["seq"], message["speaker"], message["text"], message["plain"])
		_:
			super(message)


func _take_snapshot(snapshot: Dictionary) -> void:
	_acknowledge(snapshot["ack"])
	world.apply(snapshot)
	for line: Dictionary in snapshot.get("lines", []):
		line_heard.emit(line)
	for sound: Dictionary in snapshot.get("sounds", []):
		sound_heard.emit(sound["kind"], sound["direction"], sound["near"])
	for blow: Dictionary in world.blows:
		blow_seen.emit(blow)
	if snapshot.has("contents"):
		contents_shown.emit(world.contents)
	snapshot_received.emit(snapshot)


func _take_welcome() -> void:
	if welcome.get("token", "") != token:  # they were meant for another character
		_unanswered.clear()
	token = welcome.get("token", "")
	entity_id = welcome.get("entity_id", 0)
	_seq = maxi(_seq, welcome.get("ack", 0))
	_acknowledge(welcome.get("ack", 0))
	for message: Dictionary in _unanswered.values():
		_wire.send(message)
	request("ping")  # until the server hears from us, it cannot know that we have the token


func _acknowledge(ack: int) -> void:
	for seq: int in _unanswered.keys():
		if seq <= ack:
			_unanswered.erase(seq)

class_name ReachsimOperator
extends "connection.gd"
## A tool's connection. It sees and can change everything. A tile is (x, y, floor).

signal event_received(topic: String, rows: Array)

## Which map positions are on. With -1 it is the districts, or without them where the game begins.
var space := -1


func operate(url: String, operator_token: String) -> Error:
	return join(url, {"role": "operator", "token": operator_token})


func query(what: String, keys: Dictionary = {}) -> int:
	return _send({"type": "query", "what": what}, keys)


func subscribe(topics: PackedStringArray, keys: Dictionary = {}) -> int:
	return _send({"type": "subscribe", "topics": Array(topics)}, keys)


## A feature's input, such as command("incite", {"npc": id, "target": other}).
func command(action: String, args: Dictionary = {}) -> int:
	return request("command", {"action": action, "args": args})


func spawn(tile: Vector3i, start: Variant = null) -> int:
	return request("spawn", {"at": _at(tile), "start": start})


func remove(target: int) -> int:
	return request("remove", {"target": target})


func direct(target: int, tile: Vector3i, activity: Variant = null, minutes: int = 60) -> int:
	var order := {"target": target, "at": _at(tile), "activity": activity, "minutes": minutes}
	return request("direct", order)


func plant(target: int, fact: String, value: Variant = null) -> int:
	return request("plant", {"target": target, "fact": fact, "value": value})


func stage(tile: Vector3i, fact: String, loudness: int = 0) -> int:
	return request("stage", {"at": _at(tile), "fact": fact, "loudness": loudness})


func overlay(tile: Vector3i, kind: String) -> int:
	return request("overlay", {"at": _at(tile), "kind": kind})


func set_tile(tile: Vector3i, key: String) -> int:
	return request("set_tile", {"at": _at(tile), "tile": key})


func back_up(target: int) -> int:
	return request("back_up", {"target": target})


func restore(target: int) -> int:
	return request("restore", {"target": target})


func set_budgets(active: int, background: int) -> int:
	return request("budgets", {"active": active, "background": background})


func kick(target: int, for_good: bool = false) -> int:
	return request("kick", {"target": target, "for_good": for_good})


func _at(tile: Vector3i) -> Array:
	return [tile.x, tile.y, tile.z] + ([space] if space >= 0 else [])


func _take_in(message: Dictionary) -> void:
	if message.get("type") == "event":
		event_received.emit(message["topic"], message["rows"])
	else:
		super(message)

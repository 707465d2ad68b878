class_name ReachsimHost
extends "operator.gd"
## For a game that moves the bodies itself. After each tick the signals come in this order.

## Take away every body: all that are wanted follow.
signal cleared
## If you drive it, hand it back.
signal body_unneeded(id: int)
signal body_needed(person: Dictionary)
## Of someone whom you do not drive. facing counts from 0, north, round to 7.
signal body_moved(id: int, tile: Vector3i, facing: int)
## activity is empty for walking or standing idle.
signal pose_changed(id: int, posture: String, activity: String)
signal goal_set(id: int, tile: Vector3i, activity: String)
signal goal_cleared(id: int)
signal spoke(speaker: int, listener: int, text: String)
signal happened(event: Dictionary)
signal updated(update: Dictionary)
signal body_refused(id: int, code: String)

const BODIES_A_FRAME := 300
const TILES_A_FRAME := 2000

var _is_loading := false
## The updates that came while a level was loading, from the last full one.
var _held_updates: Array[Dictionary] = []
var _held_reports: Array[Dictionary] = []


func host(url: String, operator_token: String, owns_clock: bool = false) -> Error:
	return join(url, {"role": "host", "token": operator_token, "owns_clock": owns_clock})


## Begins a new game on a grid of square metres. Await it for the answer. Until then no signal
## comes, and what you report of bodies waits. That is about the game that this one replaces, so it
## is sent only if the level is refused.
func load_level(tiles: PackedStringArray, places: Dictionary) -> Dictionary:
	var parts := []
	var rows := maxi(1, floori(TILES_A_FRAME / float(tiles[0].length())))
	for first: int in range(0, tiles.size(), rows):
		parts.append({"tiles": Array(tiles.slice(first, first + rows))})
	for key: String in places:
		parts.append({"places": {key: places[key]}})
	for part: Dictionary in parts:
		request("level", {"location": part, "more": true})
	_is_loading = true
	var answer := await answer_to(request("level", {"location": {}}))
	_is_loading = false
	if answer.get("type") == "error":
		for report: Dictionary in _held_reports:
			_drive(report)
	_held_reports.clear()
	while _held_updates:
		_take_update(_held_updates.pop_front())
	return answer


## From each id to its Vector3i. From then on they are yours to move.
func relocate(tiles: Dictionary) -> void:
	var rows := []
	for id: int in tiles:
		rows.append([id, tiles[id].x, tiles[id].y, tiles[id].z])
	for first: int in range(0, rows.size(), BODIES_A_FRAME):
		var some := {"bodies": rows.slice(first, first + BODIES_A_FRAME)}
		some.merge({"space": space} if space >= 0 else {})
		_drive(some)


func report_arrival(id: int) -> int:
	return _drive({"arrived": [id]})


func report_failure(id: int) -> int:
	return _drive({"failed": [id]})


func hand_back(id: int) -> int:
	return _drive({"hand_back": [id]})


## details may have target and thing.
func report_occurrence(kind: String, actor: int, details: Dictionary = {}) -> int:
	var args := {"kind": kind, "actor": actor}
	args.merge(details)
	return command("occur", args)


func report_noise(tile: Vector3i, loudness: int) -> int:
	return command("noise", {"at": _at(tile), "loudness": loudness})


func report_damage(target: int, damage: int, attacker: Variant = null, lethal: bool = false) -> int:
	return command(
		"hurt", {"target": target, "damage": damage, "attacker": attacker, "lethal": lethal}
	)


## For a host that owns the clock.
func tick(ticks: int = 1) -> int:
	return request("tick", {"ticks": ticks})


func _drive(report: Dictionary) -> int:
	if _is_loading:
		_held_reports.append(report)
		return 0
	return request("drive", report)


func _take_in(message: Dictionary) -> void:
	if message.get("type") == "bodies" and _is_loading:
		if message["full"]:
			_held_updates.clear()
		_held_updates.append(message)
	elif message.get("type") == "bodies":
		_take_update(message)
	elif message.get("type") == "refused" and message.has("entity_id"):
		body_refused.emit(message["entity_id"], message["code"])
	else:
		super(message)


func _take_update(update: Dictionary) -> void:
	if update["full"]:
		cleared.emit()
	for id: int in update["despawn"]:
		body_unneeded.emit(id)
	for person: Dictionary in update["spawn"]:
		body_needed.emit(person)
	for move: Array in update["moves"]:
		body_moved.emit(move[0], Vector3i(move[1], move[2], move[3]), move[5])
	for pose: Dictionary in update["poses"]:
		pose_changed.emit(pose["entity_id"], pose["posture"], pose.get("activity", ""))
	for goal: Dictionary in update["goals"]:
		if goal.has("at"):
			var tile := Vector3i(goal["at"][0], goal["at"][1], goal["at"][2])
			goal_set.emit(goal["entity_id"], tile, goal.get("activity", ""))
		else:
			goal_cleared.emit(goal["entity_id"])
	for line: Dictionary in update["speech"]:
		spoke.emit(line["speaker"], line["listener"], line["text"])
	for event: Dictionary in update["events"]:
		happened.emit(event)
	updated.emit(update)

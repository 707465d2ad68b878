extends RefCounted
## The world as one character knows it, added up from snapshots.

var tick := 0
var clock := {}
var you := {}
## By id: the people in view, each with their appearance.
var entities := {}
## By Vector3i: {look, zone, variant} for every tile seen so far. Read only: a run shares one.
var tiles := {}
## A set of Vector2i: the tiles in view. The rest are in fog.
var visible := {}
## By number.
var zones := {}
## By id: the people out of sight.
var last_known := {}
## By [fact, value], since one fact can be held with two values.
var knowledge := {}
## By verb: who and what is in reach.
var verbs := {}
## By id: the names that the character has learned, and the occurrences that they know of.
var names := {}
var occurrences := {}
## Their own health, skills, items and relationships.
var sheet := {}
## What the game's own rules show of the world.
var fields := {}
## Of the container or person that they last searched.
var contents := {}
## These three are of the latest tick alone.
var traces := []
var blows := []
var evidence := []

var _looks := {}


func apply(snapshot: Dictionary) -> void:
	if snapshot.get("full", false):
		you = {}
		for known: Dictionary in [entities, tiles, visible, zones, last_known, knowledge, verbs]:
			known.clear()
		for known: Dictionary in [_looks, names, occurrences]:
			known.clear()
		contents = {}
	tick = snapshot["tick"]
	clock = snapshot["clock"]
	sheet = snapshot.get("sheet", sheet)
	contents = snapshot.get("contents", contents)
	fields = snapshot.get("fields", {})
	traces = snapshot.get("traces", [])
	blows = snapshot.get("blows", [])
	evidence = snapshot.get("evidence", [])
	_apply_people(snapshot)
	_apply_scenery(snapshot)
	_apply_knowledge(snapshot)
	if snapshot.has("verbs"):
		verbs.clear()
		for offer: Dictionary in snapshot["verbs"]:
			verbs[offer["verb"]] = offer


## The character's tile. Like everything here, it needs a first snapshot.
func here() -> Vector2i:
	return Vector2i(you["x"], you["y"])


## Whether a tile on the character's floor is known, and was walkable when last seen.
func is_walkable(tile: Vector2i) -> bool:
	var key := Vector3i(tile.x, tile.y, you["z"])
	return tiles.has(key) and tiles[key]["look"]["walkable"]


## The ids of those whom a verb reaches now.
func targets(verb: String) -> Array:
	return verbs[verb]["targets"] if verbs.has(verb) else []


func _apply_people(snapshot: Dictionary) -> void:
	var before := entities
	you = _with_appearance(snapshot["you"], you)
	entities = {}
	for entity: Dictionary in snapshot["entities"]:
		var id: int = entity["entity_id"]
		entities[id] = _with_appearance(entity, before.get(id, {}))


# An appearance is sent only as its owner comes into view.
func _with_appearance(entity: Dictionary, before: Dictionary) -> Dictionary:
	var complete := entity.duplicate()
	complete["appearance"] = entity.get("appearance", before.get("appearance", {}))
	return complete


func _apply_scenery(snapshot: Dictionary) -> void:
	for look: Dictionary in snapshot.get("looks", []):
		_looks[look["look"]] = look
	for zone: Dictionary in snapshot.get("zones", []):
		zones[zone["zone"]] = zone
	for run: Array in snapshot.get("tiles", []):
		var tile := {"look": _looks[run[4]], "zone": run[5], "variant": run[6]}
		for step: int in range(run[3]):
			tiles[Vector3i(run[0] + step, run[1], run[2])] = tile
	if snapshot.has("visible"):
		visible.clear()
		for run: Array in snapshot["visible"]:
			for step: int in range(run[2]):
				visible[Vector2i(run[0] + step, run[1])] = true


func _apply_knowledge(snapshot: Dictionary) -> void:
	for id: int in snapshot.get("last_known_gone", []):
		last_known.erase(id)
	for sighting: Dictionary in snapshot.get("last_known", []):
		last_known[sighting["entity_id"]] = sighting
	for claim: Dictionary in snapshot.get("forgotten", []):
		knowledge.erase([claim["fact"], claim["value"]])
	for belief: Dictionary in snapshot.get("learned", []):
		knowledge[[belief["fact"], belief["value"]]] = belief
	for id: int in snapshot.get("occurrences_gone", []):
		occurrences.erase(id)
	for occurrence: Dictionary in snapshot.get("occurrences", []):
		occurrences[occurrence["occurrence"]] = occurrence
	for entry: Dictionary in snapshot.get("names", []):
		names[entry["entity_id"]] = entry["name"]

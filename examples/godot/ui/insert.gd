extends RefCounted
## The insert's panels: what the character knows, whom and where, and what they carry.

const Client := preload("res://addons/reachsim/client.gd")
const Card := preload("card.gd")
const Words := preload("words.gd")

const TABS: Array[String] = ["knowledge", "people", "places", "inventory"]

var _client: Client
var _card: Card


func _init(client: Client, card: Card) -> void:
	_client = client
	_card = card


func open(tab: String = TABS[0]) -> void:
	_card.open(
		"insert", UIStrings.text("insert.title"), Words.capital(_client.world.you.get("name", ""))
	)
	var tabs := {}
	for each: String in TABS:
		tabs[UIStrings.text("insert." + each)] = open.bind(each)
	_card.add_tabs(tabs, UIStrings.text("insert." + tab))
	if not [_knowledge, _people, _places, _inventory][TABS.find(tab)].call():
		_card.add_entry(UIStrings.text("insert.no_" + tab))


# Like the next three, it returns whether there was anything to show.
func _knowledge() -> bool:
	var world := _client.world
	for occurrence: Dictionary in world.occurrences.values():
		var notes := PackedStringArray()
		for claim: Dictionary in occurrence["claims"]:
			if claim.has("actor") or claim.has("looks"):
				var who := (
					Words.person(world, claim["actor"])
					if claim.has("actor")
					else Words.looks(claim["looks"])
				)
				notes.append(
					UIStrings.text("insert.by", {"who": who, "source": Words.source(world, claim)})
				)
		_card.add_entry(occurrence["text"], "\n".join(notes))
	for belief: Dictionary in world.knowledge.values():
		_card.add_entry(Words.capital(belief["text"]), Words.source(world, belief))
	return not (world.occurrences.is_empty() and world.knowledge.is_empty())


func _people() -> bool:
	var world := _client.world
	var ties := {}
	for bond: Dictionary in world.sheet.get("relationships", []):
		ties[bond["entity_id"]] = bond.get("tie", "acquaintance")
	var others := world.names.keys().filter(
		func(id: int) -> bool: return id != world.you["entity_id"]
	)
	for id: int in others:
		var notes := PackedStringArray([UIStrings.text("ties." + ties.get(id, "heard_of"))])
		if world.entities.has(id):
			notes.append(Words.looks(world.entities[id]["appearance"]))
		elif world.last_known.has(id):
			notes.append(
				UIStrings.text(
					"insert.last_seen", {"place": Words.place(world, world.last_known[id]["zone"])}
				)
			)
		_card.add_entry(world.names[id], " · ".join(notes))
	return not others.is_empty()


func _places() -> bool:
	var zones := _client.world.zones.values().filter(
		func(zone: Dictionary) -> bool: return zone["kind"] != "streets"
	)
	for zone: Dictionary in zones:
		var notes := [
			Words.capital(Words.kind_of_place(zone)), UIStrings.text("about_places." + zone["kind"])
		]
		_card.add_entry(
			Words.place(_client.world, zone["zone"]),
			" · ".join(
				notes + ([zone["address"]] if zone.has("name") and zone.has("address") else [])
			)
		)
	return not zones.is_empty()


func _inventory() -> bool:
	var sheet := _client.world.sheet
	_card.add_entry(UIStrings.text("hud.means", {"means": _client.world.you["means"]}))
	for item: String in sheet.get("items", {}):
		_card.add_choice(
			"%s × %d" % [UIStrings.text("items." + item), sheet["items"][item]], _use.bind(item)
		)
	return not sheet.get("items", {}).is_empty()


func _use(item: String) -> void:
	_card.open("insert", Words.capital(UIStrings.text("items." + item)))
	for action: String in [
		"take_off" if item in _client.world.sheet.get("wearing", []) else "wear", "drop"
	]:
		_card.add_choice(UIStrings.text("verbs." + action), _send.bind(action, item))
	_card.add_choice(UIStrings.text("talk.back"), open.bind("inventory"))


func _send(action: String, item: String) -> void:
	_card.close()
	_client.act(action, {"args": {"item": item}})

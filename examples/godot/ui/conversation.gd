extends RefCounted
## The insert's panel of questions and accusations for one person, and what a search has found.

const Client := preload("res://addons/reachsim/client.gd")
const Card := preload("card.gd")
const Hud := preload("hud.gd")
const Words := preload("words.gd")

const OTHER_VERBS: Array[String] = ["examine", "search", "steal", "attack"]

var _client: Client
var _card: Card
var _hud: Hud
var _other := 0


func _init(client: Client, card: Card, hud: Hud) -> void:
	_client = client
	_card = card
	_hud = hud


func open(id: int) -> void:
	var world := _client.world
	_other = id
	_begin()
	if _client.welcome.get("voice", false):
		_card.add_field(UIStrings.text("talk.type"), _type)
	_offer("talk.greet", {}, _client.talk.bind(id))
	if world.sheet.has("testimony"):  # only a game with questions keeps it
		_offer("talk.news", {}, _client.question.bind(id, "news"))
		_offer("talk.address", {}, _client.question.bind(id, "address", {"person": id}))
	for occurrence: Dictionary in world.occurrences.values():
		_card.add_choice(
			UIStrings.text("talk.about", {"what": occurrence["text"]}), _about.bind(occurrence)
		)
	for belief: Dictionary in world.knowledge.values():
		_card.add_choice(
			UIStrings.text("talk.about", {"what": belief["text"]}), _about_a_fact.bind(belief)
		)
	for verb: String in OTHER_VERBS:
		if id in world.targets(verb):
			_card.add_choice(
				Words.capital(UIStrings.text("verbs." + verb)),
				_do.bind(_client.act.bind(verb, {"target": id}))
			)


func show_contents(contents: Dictionary) -> void:
	_card.open(
		"talk",
		UIStrings.text("talk.found"),
		"" if contents["items"] else UIStrings.text("talk.nothing")
	)
	var from := (
		{"target": contents["target"]}
		if contents.has("target")
		else {"x": contents["x"], "y": contents["y"]}
	)
	for item: String in contents["items"]:
		var text := UIStrings.text(
			"talk.take", {"item": UIStrings.text("items." + item), "count": contents["items"][item]}
		)
		_card.add_choice(text, _client.act.bind("take", from.merged({"item": item})))
	_card.add_choice(UIStrings.text("talk.back"), _card.close)


func _begin(about: String = "") -> void:
	var looks := Words.looks(_client.world.entities.get(_other, {}).get("appearance", {}))
	_card.open(
		"talk",
		Words.capital(Words.person(_client.world, _other)),
		about if about != "" else Words.capital(looks)
	)


func _about(occurrence: Dictionary) -> void:
	var id: int = occurrence["occurrence"]
	_begin(occurrence["text"])
	_offer("talk.heard", {}, _client.question.bind(_other, "news", {"occurrence": id}))
	for claim: Dictionary in occurrence["claims"]:
		if claim["part"] == "when":
			var then := _period(claim["since"], claim["until"])
			_offer("talk.saw", then, _client.question.bind(_other, "saw", then))
			_offer("talk.alibi", then, _client.question.bind(_other, "alibi", then))
		elif claim.has("looks"):
			var traits: Array = claim["looks"].keys().map(
				func(key: String) -> String: return "%s=%s" % [key, claim["looks"][key]]
			)
			_offer(
				"talk.fits",
				{"looks": Words.looks(claim["looks"])},
				_client.question.bind(_other, "fits", {"looks": ", ".join(traits)})
			)
	_offer("talk.source", {}, _client.question.bind(_other, "source", {"occurrence": id}))
	_offer("talk.confront", {}, _client.confront.bind(_other, id))
	_card.add_choice(UIStrings.text("talk.accuse"), _choose_a_suspect.bind(occurrence))
	_card.add_choice(UIStrings.text("talk.back"), open.bind(_other))


func _choose_a_suspect(occurrence: Dictionary) -> void:
	var world := _client.world
	_begin(occurrence["text"])
	_offer("talk.you_did_it", {}, _client.accuse.bind(_other, _other, occurrence["occurrence"]))
	for id: int in world.names:
		if id != _other and id != world.you["entity_id"]:
			_offer(
				"talk.they_did_it",
				{"name": world.names[id]},
				_client.accuse.bind(_other, id, occurrence["occurrence"])
			)
	_card.add_choice(UIStrings.text("talk.back"), _about.bind(occurrence))


func _about_a_fact(belief: Dictionary) -> void:
	_begin(Words.capital(belief["text"]))
	_offer("talk.ask", {}, _client.ask.bind(_other, belief["fact"]))
	_offer(
		"talk.tell",
		{"claim": belief["text"]},
		_client.tell.bind(_other, belief["fact"], belief["value"])
	)
	for value: String in belief.get("values", []):
		if not _client.world.knowledge.has([belief["fact"], value]):
			_offer("talk.lie", {"value": value}, _client.lie.bind(_other, belief["fact"], value))
	_card.add_choice(UIStrings.text("talk.back"), open.bind(_other))


## A question's time, days_ago and minutes, for these ticks.
func _period(since: int, until: int) -> Dictionary:
	var per_minute: float = _client.welcome["ticks_per_minute"]
	var first := floori(maxi(0, since) / per_minute)
	var last := floori(maxi(0, until) / per_minute)
	var reach := (last - first) >> 1
	var past := maxi(0, floori(_client.world.tick / per_minute) - last + reach)
	var time := Words.time(_client.world.clock["minute"] - past)
	return {
		"time": time,
		"days_ago": floori(past / float(Words.DAY_MINUTES)),
		"minutes": clampi(reach + 1, 15, 720)
	}


func _offer(key: String, args: Dictionary, send: Callable) -> void:
	var text := UIStrings.text(key, args)
	_card.add_choice(text, func() -> void: _hud.say(send.call(), text))


func _type(text: String) -> void:
	if not text.strip_edges().is_empty():
		_hud.await_voice(_client.say(_other, text), _other, text)


func _do(send: Callable) -> void:
	_card.close()
	send.call()

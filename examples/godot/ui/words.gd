extends RefCounted
## What the character would call things.

const KnownWorld := preload("res://addons/reachsim/world.gd")

const DAY_MINUTES := 1440


static func capital(text: String) -> String:
	return text.left(1).to_upper() + text.substr(1)


static func time(minute: int) -> String:
	var of_day := posmod(minute, DAY_MINUTES)
	return "%02d:%02d" % [floori(of_day / 60.0), of_day % 60]


static func person(world: KnownWorld, id: int) -> String:
	if id == world.you["entity_id"]:
		return UIStrings.text("people.you")
	var seen: Dictionary = world.entities.get(id, {})
	var coat: String = seen.get("appearance", {}).get("coat", "")
	var kind := "guard" if seen.has("guard") else "in_a_coat" if coat != "" else "stranger"
	return world.names.get(id, UIStrings.text("people." + kind, {"coat": coat}))


static func looks(appearance: Dictionary) -> String:
	var parts := PackedStringArray()
	for key: String in appearance:
		var special := "traits.%s_%s" % [key, appearance[key]]
		var general := "traits." + key if UIStrings.has("traits." + key) else "traits.other"
		parts.append(
			UIStrings.text(
				special if UIStrings.has(special) else general,
				{"trait": key, "value": appearance[key]}
			)
		)
	return ", ".join(parts)


static func place(world: KnownWorld, id: int) -> String:
	var zone: Dictionary = world.zones.get(id, {})
	return capital(zone.get("name", zone.get("address", kind_of_place(zone))))


static func kind_of_place(zone: Dictionary) -> String:
	var building: Variant = zone.get("building")
	return UIStrings.text(
		"places." + (building if building != null else zone.get("kind", "streets"))
	)


static func source(world: KnownWorld, belief: Dictionary) -> String:
	var how := UIStrings.text(
		"sources." + belief["source"], {"name": person(world, belief.get("teller", 0))}
	)
	var firmness := UIStrings.text(
		"confidence." + (belief["confidence"] if belief["state"] == "active" else belief["state"])
	)
	return "%s · %s" % [firmness, how]

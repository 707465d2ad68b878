extends "scenario.gd"
## The compositor, and the autoloads, with no server.

const Character := preload("res://characters/character_compositor.gd")

const STOUT := {"build": "stout", "hair": "red", "coat": "teal", "hat": "beret"}


func steps() -> Array[Callable]:
	return [
		hides_segments_under_clothes,
		loads_parts_by_slot_and_body_type,
		has_three_levels_of_detail,
		reads_strings_as_people_save_them,
		crossfades_between_zones,
	]


func hides_segments_under_clothes() -> bool:
	var person := _person(STOUT)
	var shown := Character.Parts.SEGMENTS.filter(
		func(slot: String) -> bool: return person.slots[slot].visible
	)
	return (
		same(Character.Parts.SEGMENTS.size(), 15)
		and same(shown, ["head", "neck", "hand_l", "hand_r"])
		and same(person.slots["hair"].get_parent().bone_name, "head")
	)


func loads_parts_by_slot_and_body_type() -> bool:
	Character.parts_folder = PlatformInfo.data_folder.path_join("parts")
	_write_a_box("hat.glb", 0.25)
	_write_a_box("stout/coat.glb", 0.75)
	var stout := _person(STOUT)
	var lean := _person(STOUT.merged({"build": "lean"}, true))
	return (
		same([_is_a_box(stout, "hat", 0.25), _is_a_box(stout, "coat", 0.75)], [true, true])
		and same([_is_a_box(lean, "hat", 0.25), _is_a_box(lean, "coat", 0.75)], [true, false])
	)


func has_three_levels_of_detail() -> bool:
	var person := _person(STOUT)
	var drawn := []
	for detail: Character.Detail in Character.Detail.values():
		person.show_in(detail)
		var parts := person.find_children("*", "GeometryInstance3D", true, false)
		drawn.append(parts.filter(func(part: Node3D) -> bool: return part.is_visible_in_tree()))
	return drawn[0].size() > 5 and drawn[1].size() == 1 and drawn[2][0] is Sprite3D


func reads_strings_as_people_save_them() -> bool:
	var source := '\ufeffmenu:  # note\r\n    quit: Quit # why\r\n    ask: "Go: #1?"\r\ntop: it\'s\r\n'
	var expected := {"menu.quit": "Quit", "menu.ask": "Go: #1?", "top": "it's"}
	var named := UIStrings.text("prompts.talk", {"name": "{name} {verb}"})
	return same(UIStrings.parse(source), expected) and named.ends_with("{name} {verb}")


func crossfades_between_zones() -> bool:
	AudioManager.enter("home")
	await until(func() -> bool: return AudioManager.level_of("home") == 1.0)
	AudioManager.enter("streets")
	await until(func() -> bool: return AudioManager.level_of("streets") > 0.0)
	var is_mixed := AudioManager.level_of("home") > 0.0
	await until(func() -> bool: return AudioManager.level_of("home") == 0.0)
	return is_mixed and same(AudioServer.bus_count, 1 + 5)


func _person(appearance: Dictionary) -> Character:
	var person := Character.new()
	add_child(person)
	person.dress(appearance)
	person.show_in(Character.Detail.FULL)
	return person


func _write_a_box(file: String, side: float) -> void:
	var path := Character.parts_folder.path_join(file)
	var part := MeshInstance3D.new()
	var state := GLTFState.new()
	var document := GLTFDocument.new()
	part.mesh = BoxMesh.new()
	part.mesh.size = Vector3.ONE * side
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	document.append_from_scene(part, state)
	document.write_to_filesystem(state, path)
	part.free()


func _is_a_box(person: Character, slot: String, side: float) -> bool:
	return person.slots[slot].mesh.get_aabb().size.distance_to(Vector3.ONE * side) < 0.01

class_name CharacterCompositor
extends Node3D
## One person, put together from the server's appearance.
##
## A game's own part takes the place of a built-in one: parts_folder/BODY_TYPE/SLOT.glb, or else
## parts_folder/SLOT.glb.

enum Detail { FULL, MERGED, IMPOSTOR }

const Rig := preload("rig.gd")
const Parts := preload("parts.gd")
const Shape := preload("shape.gd")
const Impostor := preload("impostor.gd")

const OUTLINE := Color("1e1e24")
const FACINGS: Array[String] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
const GROUPS := {"n": "n", "nw": "n", "ne": "e", "e": "e", "se": "s", "s": "s", "sw": "w", "w": "w"}
const SLOTS: Array[String] = ["eyes", "eyebrows", "hair", "hat", "coat", "trousers", "shoes"]

static var parts_folder := "res://parts"
static var outline := _shaded(preload("outline.gdshader"))
static var _material := _shaded(preload("character.gdshader"))
static var _meshes := {}

var appearance := {}
var detail := Detail.IMPOSTOR
var facing := "s"
var pose := "idle"
var skeleton := Rig.skeleton()
## By slot, once they have been shown in full.
var slots := {}

var _model := Node3D.new()
var _head := BoneAttachment3D.new()
var _player := AnimationPlayer.new()
var _sprite := Sprite3D.new()
var _merged: MeshInstance3D = null
var _skin := skeleton.create_skin_from_rest_transforms()


static func _static_init() -> void:
	outline.set_shader_parameter("colour", OUTLINE)
	_material.next_pass = outline


static func _shaded(shader: Shader) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	return material


func _init() -> void:
	add_child(_model)
	_model.add_child(skeleton)
	_model.add_child(_player)
	_model.visible = false
	_player.add_animation_library("", Rig.library)
	_head.bone_name = "head"
	skeleton.add_child(_head)
	_sprite.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	_sprite.alpha_cut = SpriteBase3D.ALPHA_CUT_DISCARD
	_sprite.offset.y = 20
	add_child(_sprite)


func dress(traits: Dictionary) -> void:
	appearance = traits
	for part: Node in slots.values() + ([_merged] if _merged != null else []):
		part.queue_free()
	slots = {}
	_merged = null
	var height: float = Parts.BODY_TYPES[Parts.body_type(traits)].y
	_model.scale = Vector3.ONE * height
	_sprite.pixel_size = Impostor.PIXEL_METRES * height * 0.88
	show_in(detail)


func show_in(wanted: Detail) -> void:
	detail = wanted
	if detail == Detail.FULL and slots.is_empty():
		for slot: String in Parts.SEGMENTS + SLOTS:
			_add_part(slot)
	elif detail == Detail.MERGED and _merged == null:
		_merged = _skinned(_merge())
	elif detail == Detail.IMPOSTOR:
		_sprite.texture = Impostor.texture(appearance, group(), OUTLINE)
	for slot: String in slots:
		slots[slot].visible = detail == Detail.FULL and not _is_covered(slot)
	if _merged != null:
		_merged.visible = detail == Detail.MERGED
	_sprite.visible = detail == Detail.IMPOSTOR
	_model.visible = not _sprite.visible
	_player.active = _model.visible
	_player.play(pose, 0.15)


## The model turns to the true one of eight facings. Only its pictures go by group.
func face(direction: String) -> void:
	if direction != facing:
		facing = direction
		create_tween().tween_property(
			_model, "quaternion", Quaternion(Vector3.UP, PI - FACINGS.find(facing) * PI / 4), 0.12
		)
		if detail == Detail.IMPOSTOR:
			show_in(detail)


func group() -> String:
	return GROUPS[facing]


func take_pose(wanted: String) -> void:
	if wanted != pose:
		pose = wanted
		_player.play(pose, 0.15)


func _is_covered(slot: String) -> bool:
	return Parts.CLOTHES.values().any(func(covered: Array) -> bool: return slot in covered)


func _add_part(slot: String) -> void:
	var part := _own_part(slot)
	if part == null:
		var shape := Parts.shape_of(slot, appearance, 10)
		if shape.vertices.is_empty():
			return
		var key := Parts.key_of(slot, appearance)
		if not _meshes.has(key):
			_meshes[key] = shape.mesh(not slot in Parts.ON_THE_HEAD)
		part = _skinned(_meshes[key])
		if slot in Parts.ON_THE_HEAD:
			part.skin = null
			part.reparent(_head, false)
			part.position = -Rig.rest_of("head")
	slots[slot] = part


# One with a skin follows the bones that it names. Any other is fixed to its slot's bone, at that
# bone's origin.
func _own_part(slot: String) -> MeshInstance3D:
	for file: String in [Parts.body_type(appearance).path_join(slot), slot]:
		var source := _read(parts_folder.path_join(file + ".glb"))
		if source.is_empty():
			continue
		var part := _skinned(source[0])
		part.skin = source[1]
		part.material_override = null
		part.material_overlay = outline
		if part.skin == null and slot in Parts.ON_THE_HEAD:
			part.reparent(_head, false)
		elif part.skin == null:
			var joint := BoneAttachment3D.new()
			joint.bone_name = Parts.CLOTHES.get(slot, [slot])[0]
			skeleton.add_child(joint)
			part.reparent(joint, false)
		return part
	return null


## The first mesh in a file and its skin, or nothing.
static func _read(file: String) -> Array:
	if not _meshes.has(file):
		_meshes[file] = []
		var state := GLTFState.new()
		var document := GLTFDocument.new()
		state.use_named_skin_binds = true
		if FileAccess.file_exists(file) and document.append_from_file(file, state) == OK:
			var scene := Node.new()  # since the mesh may be the file's root
			scene.add_child(document.generate_scene(state))
			for found: MeshInstance3D in (
				scene.find_children("*", "MeshInstance3D", true, false).slice(0, 1)
			):
				_meshes[file] = [found.mesh, found.skin]
			scene.free()
	return _meshes[file]


func _merge() -> ArrayMesh:
	var whole := Shape.new()
	for slot: String in [
		"head", "hand_l", "hand_r", "eyes", "hair", "hat", "coat", "trousers", "shoes"
	]:
		whole.add(Parts.shape_of(slot, appearance, 6))
	return whole.mesh(true)


func _skinned(mesh: Mesh) -> MeshInstance3D:
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.skin = _skin
	part.skeleton = NodePath("..")
	part.material_override = _material
	skeleton.add_child(part)
	return part

extends RefCounted
## The built-in parts, made for each body type from the traits that a witness would give.

const Rig := preload("rig.gd")
const Shape := preload("shape.gd")

const SEGMENTS: Array[String] = [
	"head",
	"neck",
	"torso",
	"arm_upper_l",
	"arm_upper_r",
	"arm_lower_l",
	"arm_lower_r",
	"hand_l",
	"hand_r",
	"leg_upper_l",
	"leg_upper_r",
	"leg_lower_l",
	"leg_lower_r",
	"foot_l",
	"foot_r",
]
const ON_THE_HEAD: Array[String] = ["head", "eyes", "eyebrows", "hair", "hat"]
## The segments that each garment hides.
const CLOTHES := {
	"coat": ["torso", "arm_upper_l", "arm_upper_r", "arm_lower_l", "arm_lower_r"],
	"trousers": ["leg_upper_l", "leg_upper_r", "leg_lower_l", "leg_lower_r"],
	"shoes": ["foot_l", "foot_r"],
}
## Each has a girth and a height.
const BODY_TYPES := {
	"slight": Vector2(0.84, 0.9),
	"lean": Vector2(0.95, 1.0),
	"stout": Vector2(1.38, 0.97),
	"tall": Vector2(1.0, 1.14)
}
## The traits that each slot depends on, besides the build.
const TRAITS := {
	"head": ["skin", "face"],
	"eyes": ["eyes"],
	"eyebrows": ["hair"],
	"hair": ["hair"],
	"hat": ["hat"],
	"coat": ["coat"],
	"trousers": ["trousers"],
	"shoes": [],
}
const COLOURS := {
	"hair":
	{
		"black": "#26232b",
		"brown": "#6b4226",
		"fair": "#e8c872",
		"red": "#c4502a",
		"grey": "#bfc0c4"
	},
	"coat":
	{
		"navy": "#2b4180",
		"rust": "#b8552b",
		"olive": "#74792f",
		"cream": "#eadfc0",
		"plum": "#7d3a6e",
		"teal": "#1f8c8c"
	},
	"skin":
	{
		"pale": "#f6dcc8",
		"freckled": "#f0c4a2",
		"olive": "#cfa574",
		"brown": "#a06c45",
		"dark": "#5f3d2a"
	},
	"eyes":
	{
		"blue": "#2f74d0",
		"green": "#2f9450",
		"grey": "#7c8590",
		"hazel": "#93792f",
		"brown": "#4d2d18"
	},
	"trousers":
	{
		"black": "#25252b",
		"grey": "#808289",
		"tan": "#bf9c66",
		"blue": "#3f66a8",
		"green": "#3f7545",
		"white": "#eeeeea",
		"striped": "#c9ced880",
		"checked": "#d6b08a00",
	},
}
const HEAD := Vector3(0, 1.32, 0)

static var _shapes := {}


## A value of another pack's is read as a colour's name, or else given a colour of its own.
static func colour_of(appearance: Dictionary, key: String) -> Color:
	var value: String = appearance.get(key, "")
	var unknown := Color.from_string(value, Color.from_hsv(hash(value) % 360 / 360.0, 0.45, 0.65))
	if value == "":
		return Color({"skin": "#d9ab84", "eyes": "#30303a"}.get(key, "#55565e"))
	return Color(COLOURS[key][value]) if COLOURS[key].has(value) else unknown


static func body_type(appearance: Dictionary) -> String:
	return appearance["build"] if BODY_TYPES.has(appearance.get("build")) else "lean"


## Equal for parts that look the same.
static func key_of(slot: String, appearance: Dictionary) -> String:
	var values: Array = TRAITS.get(slot, ["skin"]).map(
		func(key: String) -> String: return appearance.get(key, "")
	)
	return "%s %s %s" % [slot, "" if slot in ON_THE_HEAD else body_type(appearance), values]


static func shape_of(slot: String, appearance: Dictionary, sides: int) -> Shape:
	var key := key_of(slot, appearance) + str(sides)
	if not _shapes.has(key):
		var shape := Shape.new()
		shape.sides = sides
		var girth: float = BODY_TYPES[body_type(appearance)].x
		if slot in ON_THE_HEAD:
			_on_the_head(shape, slot, appearance)
		elif slot in CLOTHES:
			_garment(shape, slot, appearance, girth)
		else:
			_segment(shape, slot, girth, 0.0, colour_of(appearance, "skin"))
		_shapes[key] = shape
	return _shapes[key]


# Each overlaps the next, so that no seam opens at a joint.
static func _segment(
	shape: Shape, segment: String, girth: float, slack: float, colour: Color
) -> void:
	var bone := Rig.number_of(segment)
	var at := Rig.rest_of(segment)
	var thick := sqrt(girth)
	at.x += signf(at.x) * (girth - 1.0) * (0.045 if segment.left(3) in ["leg", "foo"] else 0.15)
	match segment.trim_suffix("_l").trim_suffix("_r"):
		"torso":
			var rings: Array[Vector2] = [
				Vector2(0.49, 0.07), Vector2(0.43, 0.15 * thick), Vector2(0.3, 0.16 * girth)
			]
			rings.append_array(
				[Vector2(0.1, 0.15 * girth), Vector2(-0.05 - 5 * slack, 0.16 * girth + slack)]
			)
			for ring: int in rings.size():
				rings[ring].y += slack
			shape.lathe(at, rings, 0.78, colour, bone)
		"neck":
			shape.lathe(at, [Vector2(0.1, 0.05), Vector2(-0.02, 0.055)], 1.0, colour, bone)
		"arm_upper":
			_limb(shape, at, 0.22, 0.048 * thick + slack, colour, bone)
		"arm_lower":
			_limb(shape, at, 0.15, 0.043 * thick + slack, colour, bone)
		"hand":
			shape.ball(at - Vector3(0, 0.03, 0), Vector3(0.05, 0.06, 0.05), colour, bone)
		"leg_upper":
			_limb(shape, at, 0.27, 0.066 * thick + slack, colour, bone)
		"leg_lower":
			_limb(shape, at, 0.23, 0.056 * thick + slack, colour, bone)
		"foot":
			shape.ball(
				at + Vector3(0, -0.03, 0.04),
				Vector3(0.058, 0.045, 0.1) + Vector3.ONE * slack,
				colour,
				bone
			)


static func _limb(
	shape: Shape, at: Vector3, length: float, radius: float, colour: Color, bone: int
) -> void:
	var rings: Array[Vector2] = [
		Vector2(0.05, radius * 0.55), Vector2(0, radius), Vector2(-length - 0.02, radius * 0.92)
	]
	shape.lathe(at, rings, 1.0, colour, bone)


static func _garment(shape: Shape, slot: String, appearance: Dictionary, girth: float) -> void:
	var colour := Color("3a2d28") if slot == "shoes" else colour_of(appearance, slot)
	for segment: String in CLOTHES[slot]:
		_segment(shape, segment, girth, 0.014, colour)
	if slot == "coat":
		var torso := Rig.number_of("torso")
		shape.lathe(
			Vector3(0, 1.07, 0),
			[Vector2(0.07, 0.1), Vector2(0, 0.125)],
			0.95,
			colour.lightened(0.25),
			torso
		)
		for height: float in [0.93, 0.82, 0.71] if shape.sides > 6 else []:
			shape.ball(
				Vector3(0, height, 0.128 * girth + 0.006),
				Vector3.ONE * 0.013,
				Color("e8d9a8"),
				torso
			)


static func _on_the_head(shape: Shape, slot: String, appearance: Dictionary) -> void:
	var bone := Rig.number_of("head")
	var is_bald: bool = appearance.get("hair") == "none"
	var hair := Color("5a4638") if is_bald else colour_of(appearance, "hair")
	match slot:
		"head":
			_face(shape, appearance, bone)
		"eyes", "eyebrows":
			for side: float in [-0.072, 0.072]:
				if slot == "eyes":
					shape.ball(
						HEAD + Vector3(side, 0, 0.162),
						Vector3(0.021, 0.031, 0.018),
						colour_of(appearance, "eyes"),
						bone
					)
				else:
					shape.ball(
						HEAD + Vector3(side, 0.06, 0.155), Vector3(0.03, 0.004, 0.01), hair, bone
					)
		"hair" when not is_bald:
			shape.ball(HEAD + Vector3(0, 0.035, -0.055), Vector3(0.205, 0.19, 0.18), hair, bone)
			shape.ball(HEAD + Vector3(0.02, 0.145, 0.04), Vector3(0.165, 0.07, 0.14), hair, bone)
		"hat":
			_hat(shape, appearance.get("hat", "none"), bone)


static func _face(shape: Shape, appearance: Dictionary, bone: int) -> void:
	var face: String = appearance.get("face", "")
	var skin := (
		colour_of(appearance, "skin") if appearance.get("face") != "masked" else Color("22232b")
	)
	var width: float = {"round": 0.205, "narrow": 0.16}.get(face, 0.182)
	var jaw: float = {"square": 0.95, "narrow": 0.5}.get(face, 0.72)
	var rings: Array[Vector2] = [
		Vector2(0.19, width * 0.4), Vector2(0.13, width * 0.82), Vector2(0.02, width)
	]
	rings.append_array(
		[
			Vector2(-0.08, width * 0.95),
			Vector2(-0.155, width * jaw),
			Vector2(-0.185, width * jaw * 0.5)
		]
	)
	shape.lathe(HEAD, rings, 0.18 / width, skin, bone)
	shape.ball(HEAD + Vector3(0, -0.045, 0.175), Vector3.ONE * 0.02, skin.darkened(0.08), bone)
	if face == "scarred":
		shape.ball(
			HEAD + Vector3(0.11, -0.05, 0.135), Vector3(0.008, 0.055, 0.012), Color("a8443c"), bone
		)
	for side: float in [-0.1, 0.1]:
		if face == "lined":
			shape.ball(
				HEAD + Vector3(side * 0.7, -0.09, 0.15),
				Vector3(0.005, 0.03, 0.008),
				skin.darkened(0.4),
				bone
			)
		if appearance.get("skin") == "freckled":
			shape.ball(
				HEAD + Vector3(side, -0.05, 0.14),
				Vector3(0.024, 0.014, 0.01),
				Color("c9824f"),
				bone
			)


# They sit high or far back, so that the hair still shows.
static func _hat(shape: Shape, hat: String, bone: int) -> void:
	var top := HEAD + Vector3(0, 0.15, -0.01)
	match hat:
		"cap":
			shape.ball(
				top + Vector3(0, 0.025, 0), Vector3(0.19, 0.085, 0.19), Color("56606e"), bone
			)
			shape.ball(
				top + Vector3(0, -0.01, 0.17), Vector3(0.13, 0.016, 0.11), Color("434b57"), bone
			)
		"beret":
			shape.ball(
				top + Vector3(0.04, 0.05, 0), Vector3(0.215, 0.06, 0.21), Color("a8323a"), bone
			)
		"felt hat":
			shape.lathe(
				top,
				[Vector2(0.17, 0.12), Vector2(0.02, 0.15), Vector2(0.015, 0.27), Vector2(0, 0.27)],
				1.0,
				Color("6d5540"),
				bone
			)
		"headscarf":
			shape.ball(
				top + Vector3(0, -0.05, -0.07), Vector3(0.225, 0.17, 0.2), Color("e0a83c"), bone
			)
			shape.ball(top + Vector3(0, -0.2, -0.24), Vector3.ONE * 0.06, Color("e0a83c"), bone)

extends RefCounted
## The skeleton that everyone shares, and their poses. A character faces +z.

## Each bone's parent, and where it rests in the model.
const BONES := {
	"hips": ["", Vector3(0, 0.6, 0)],
	"torso": ["hips", Vector3(0, 0.62, 0)],
	"neck": ["torso", Vector3(0, 1.08, 0)],
	"head": ["neck", Vector3(0, 1.14, 0)],
	"arm_upper_l": ["torso", Vector3(0.22, 1.02, 0)],
	"arm_lower_l": ["arm_upper_l", Vector3(0.22, 0.8, 0)],
	"hand_l": ["arm_lower_l", Vector3(0.22, 0.62, 0)],
	"arm_upper_r": ["torso", Vector3(-0.22, 1.02, 0)],
	"arm_lower_r": ["arm_upper_r", Vector3(-0.22, 0.8, 0)],
	"hand_r": ["arm_lower_r", Vector3(-0.22, 0.62, 0)],
	"leg_upper_l": ["hips", Vector3(0.085, 0.6, 0)],
	"leg_lower_l": ["leg_upper_l", Vector3(0.085, 0.33, 0)],
	"foot_l": ["leg_lower_l", Vector3(0.085, 0.08, 0)],
	"leg_upper_r": ["hips", Vector3(-0.085, 0.6, 0)],
	"leg_lower_r": ["leg_upper_r", Vector3(-0.085, 0.33, 0)],
	"foot_r": ["leg_lower_r", Vector3(-0.085, 0.08, 0)],
}
## For each: its seconds, and its keys. A key has the height of the hips, and each bone's pitch in
## degrees.
const POSES := {
	"idle":
	[3.0, [{"height": 0.6, "arm_lower_l": -8, "arm_lower_r": -8}, {"height": 0.59, "head": -4}]],
	"walk":
	[
		0.56,
		[
			{
				"height": 0.57,
				"leg_upper_l": -34,
				"leg_upper_r": 26,
				"leg_lower_r": 20,
				"arm_upper_l": 30,
				"arm_upper_r": -30,
				"arm_lower_r": -30
			},
			{"height": 0.62, "leg_upper_r": -14, "leg_lower_r": 55},
			{
				"height": 0.57,
				"leg_upper_r": -34,
				"leg_upper_l": 26,
				"leg_lower_l": 20,
				"arm_upper_r": 30,
				"arm_upper_l": -30,
				"arm_lower_l": -30
			},
			{"height": 0.62, "leg_upper_l": -14, "leg_lower_l": 55},
		]
	],
	"sit":
	[
		4.0,
		[
			{
				"height": 0.41,
				"leg_upper_l": -85,
				"leg_upper_r": -85,
				"leg_lower_l": 80,
				"leg_lower_r": 80,
				"arm_upper_l": -25,
				"arm_upper_r": -25,
				"arm_lower_l": -60,
				"arm_lower_r": -60
			},
			{
				"height": 0.41,
				"leg_upper_l": -85,
				"leg_upper_r": -85,
				"leg_lower_l": 80,
				"leg_lower_r": 80,
				"arm_upper_l": -25,
				"arm_upper_r": -35,
				"arm_lower_l": -60,
				"arm_lower_r": -100,
				"head": -8
			},
		]
	],
	"sleep":
	[
		4.0,
		[
			{"height": 0.14, "hips": -90, "arm_lower_l": -20},
			{"height": 0.15, "hips": -90, "arm_lower_l": -25}
		]
	],
	"fight":
	[
		0.5,
		[
			{
				"height": 0.56,
				"torso": 8,
				"leg_upper_l": -22,
				"leg_upper_r": 16,
				"arm_upper_l": -45,
				"arm_lower_l": -100,
				"arm_upper_r": -25,
				"arm_lower_r": -120
			},
			{
				"height": 0.55,
				"torso": 18,
				"leg_upper_l": -26,
				"leg_upper_r": 20,
				"arm_upper_l": -25,
				"arm_lower_l": -120,
				"arm_upper_r": -100
			},
		]
	],
}

static var library := _library()


static func rest_of(bone: String) -> Vector3:
	return BONES[bone][1]


static func number_of(bone: String) -> int:
	return BONES.keys().find(bone)


static func skeleton() -> Skeleton3D:
	var made := Skeleton3D.new()
	made.name = "Skeleton"
	for bone: String in BONES:
		var parent: String = BONES[bone][0]
		var number := made.add_bone(bone)
		made.set_bone_parent(number, number_of(parent))
		made.set_bone_rest(
			number,
			Transform3D(Basis(), rest_of(bone) - (rest_of(parent) if parent else Vector3.ZERO))
		)
	made.reset_bone_poses()
	return made


static func _library() -> AnimationLibrary:
	var made := AnimationLibrary.new()
	for pose: String in POSES:
		var keys: Array = POSES[pose][1]
		var animation := Animation.new()
		animation.length = POSES[pose][0]
		animation.loop_mode = Animation.LOOP_LINEAR
		var hips := _track(animation, Animation.TYPE_POSITION_3D, "hips")
		for key: int in keys.size():
			animation.position_track_insert_key(
				hips, animation.length * key / keys.size(), Vector3(0, keys[key]["height"], 0)
			)
		for bone: String in BONES:
			var track := _track(animation, Animation.TYPE_ROTATION_3D, bone)
			for key: int in keys.size():
				var pitch := Quaternion(Vector3.RIGHT, deg_to_rad(keys[key].get(bone, 0)))
				animation.rotation_track_insert_key(
					track, animation.length * key / keys.size(), pitch
				)
		made.add_animation(pose, animation)
	return made


static func _track(animation: Animation, type: Animation.TrackType, bone: String) -> int:
	var track := animation.add_track(type)
	animation.track_set_path(track, "Skeleton:" + bone)
	return track

extends RefCounted
## A skinned mesh in the making, from rounded forms with smooth normals, which the outline needs.

var vertices := PackedVector3Array()
var normals := PackedVector3Array()
var colours := PackedColorArray()
var uvs := PackedVector2Array()
var bones := PackedInt32Array()
var weights := PackedFloat32Array()
var sides := 10


## Turns rings of (height, radius) round an upright axis, from the top down. squash is its depth
## over its width.
func lathe(middle: Vector3, rings: Array[Vector2], squash: float, colour: Color, bone: int) -> void:
	var profile: Array[Vector2] = [Vector2(rings[0].x, 0)]
	profile.append_array(rings)
	profile.append(Vector2(rings[-1].x, 0))
	for ring: int in profile.size() - 1:
		for side: int in sides:
			for corner: Vector2i in [
				Vector2i(0, 0),
				Vector2i(0, 1),
				Vector2i(1, 1),
				Vector2i(0, 0),
				Vector2i(1, 1),
				Vector2i(1, 0)
			]:
				var row := ring + corner.x
				var turn := float(side + corner.y) / sides
				var out := Vector3(sin(TAU * turn), 0, cos(TAU * turn))
				var slope := profile[mini(row + 1, profile.size() - 1)] - profile[maxi(row - 1, 0)]
				vertices.append(
					(
						middle
						+ Vector3(
							out.x * profile[row].y, profile[row].x, out.z * profile[row].y * squash
						)
					)
				)
				normals.append((out * -slope.x + Vector3.UP * slope.y).normalized())
				uvs.append(Vector2(turn, middle.y + profile[row].x))
				colours.append(colour)
				bones.append_array([bone, 0, 0, 0])
				weights.append_array([1, 0, 0, 0])


func ball(middle: Vector3, size: Vector3, colour: Color, bone: int) -> void:
	var rings: Array[Vector2] = []
	for angle: float in [0.35, 0.9, PI / 2, PI - 0.9, PI - 0.35]:
		rings.append(Vector2(size.y * cos(angle), size.x * sin(angle)))
	lathe(middle, rings, size.z / size.x, colour, bone)


func add(other: RefCounted) -> void:
	vertices.append_array(other.vertices)
	normals.append_array(other.normals)
	colours.append_array(other.colours)
	uvs.append_array(other.uvs)
	bones.append_array(other.bones)
	weights.append_array(other.weights)


func mesh(is_skinned: bool) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_NORMAL] = normals
	arrays[Mesh.ARRAY_COLOR] = colours
	arrays[Mesh.ARRAY_TEX_UV] = uvs
	if is_skinned:
		arrays[Mesh.ARRAY_BONES] = bones
		arrays[Mesh.ARRAY_WEIGHTS] = weights
	var made := ArrayMesh.new()
	made.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return made

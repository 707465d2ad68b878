extends RefCounted
## Puts one mesh together from boxes, cylinders and balls, in metres from an origin that can be
## moved.

enum Pattern {
	PLAIN, BOARDS, TILES, SLABS, GRAIN, GRASS, BRICK, PANEL, WATER, WEAVE, GLOW, ROOF, PAPER
}

static var _box := _faces(BoxMesh.new())
static var _quad := _faces(_unit_plane())
static var _cylinder := _faces(_unit_cylinder(0.5))
static var _cone := _faces(_unit_cylinder(0.25))
static var _ball := _faces(_unit_ball())

var origin := Transform3D.IDENTITY
## Where the things that it has drawn give light.
var lamps := PackedVector3Array()

var _vertices := PackedVector3Array()
var _normals := PackedVector3Array()
var _colours := PackedColorArray()


## Like the next three, from the middle of its base.
func box(base: Vector3, size: Vector3, colour: Color, pattern := Pattern.PLAIN) -> void:
	_add(_box, base, size, colour, pattern)


func cylinder(
	base: Vector3, width: float, height: float, colour: Color, pattern := Pattern.PLAIN
) -> void:
	_add(_cylinder, base, Vector3(width, height, width), colour, pattern)


func cone(
	base: Vector3, width: float, height: float, colour: Color, pattern := Pattern.PLAIN
) -> void:
	_add(_cone, base, Vector3(width, height, width), colour, pattern)


func ball(base: Vector3, size: Vector3, colour: Color, pattern := Pattern.PLAIN) -> void:
	_add(_ball, base, size, colour, pattern)


func ground(middle: Vector3, side: float, colour: Color, pattern: Pattern) -> void:
	_add(_quad, middle, Vector3(side, 0, side), colour, pattern)


func lamp(at: Vector3) -> void:
	lamps.append(origin * at)


## Null if nothing has been drawn.
func finish() -> ArrayMesh:
	if _vertices.is_empty():
		return null
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _vertices
	arrays[Mesh.ARRAY_NORMAL] = _normals
	arrays[Mesh.ARRAY_COLOR] = _colours
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


# Whole arrays at a time, since a loop over vertices would take a frame for each chunk.
func _add(
	shape: Array[PackedVector3Array], base: Vector3, size: Vector3, colour: Color, pattern: int
) -> void:
	_vertices.append_array(
		origin * Transform3D(Basis.from_scale(size), base + Vector3(0, size.y / 2, 0)) * shape[0]
	)
	_normals.append_array(Transform3D(origin.basis) * shape[1])
	var colours := PackedColorArray()
	colours.resize(shape[0].size())
	colours.fill(Color(colour, pattern / 16.0))
	_colours.append_array(colours)


static func _faces(mesh: PrimitiveMesh) -> Array[PackedVector3Array]:
	var corners := mesh.get_faces()
	var normals := PackedVector3Array()
	for first: int in range(0, corners.size(), 3):
		var normal := (
			(corners[first + 2] - corners[first])
			. cross(corners[first + 1] - corners[first])
			. normalized()
		)
		normals.append_array([normal, normal, normal])
	return [corners, normals]


static func _unit_plane() -> PlaneMesh:
	var mesh := PlaneMesh.new()
	mesh.size = Vector2.ONE
	return mesh


static func _unit_cylinder(top_radius: float) -> CylinderMesh:
	var mesh := CylinderMesh.new()
	mesh.top_radius = top_radius
	mesh.height = 1.0
	mesh.radial_segments = 10
	mesh.rings = 0
	mesh.cap_bottom = false
	return mesh


static func _unit_ball() -> SphereMesh:
	var mesh := SphereMesh.new()
	mesh.radial_segments = 7
	mesh.rings = 3
	return mesh

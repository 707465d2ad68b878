extends Node3D
## A game that moves its own bodies, with Godot's navigation, and takes only minds from the server.

const Host := preload("res://addons/reachsim/host.gd")
const Launcher := preload("res://addons/reachsim/launcher.gd")
const Body := preload("body.gd")

const LEVEL: PackedStringArray = [
	"##############..........",
	"#b.b.b#.s.s.s#..........",
	"#.....#......#...d.d.d..",
	"#b.b.b#.s.s.s#..........",
	"###+######+###...d.d.d..",
	"........................",
	"........................",
]
const PLACES := {
	"cottage": {"kind": "home", "x": 1, "y": 1, "width": 5, "height": 3, "residents": 5},
	"inn": {"kind": "social", "x": 7, "y": 1, "width": 6, "height": 3},
	"yard": {"kind": "work", "x": 16, "y": 1, "width": 7, "height": 5, "building": "office"},
}

var host := Host.new()
var launcher := Launcher.new()
## By id.
var bodies := {}


func _ready() -> void:
	_build_level()
	add_child(host)
	add_child(launcher)
	launcher.executable = PlatformInfo.option("--reachsim", "reachsim")
	launcher.folder = PlatformInfo.data_folder
	launcher.exited.connect(func(why: String) -> void: push_error(why))
	var no_town := PackedStringArray(["--background", "0", "--saved", "0"])
	launcher.launch("", no_town + PlatformInfo.server_arguments())
	host.cleared.connect(func() -> void: bodies.keys().map(_remove))
	host.body_needed.connect(_add)
	host.body_unneeded.connect(_remove)
	host.body_unneeded.connect(host.hand_back)
	host.goal_set.connect(
		func(id: int, tile: Vector3i, _activity: String) -> void: bodies[id].go_to(tile)
	)
	host.goal_cleared.connect(func(id: int) -> void: bodies[id].stop())
	host.pose_changed.connect(
		func(id: int, posture: String, _activity: String) -> void: bodies[id].posture = posture
	)
	host.spoke.connect(
		func(speaker: int, _listener: int, text: String) -> void: bodies[speaker].say(text)
	)
	host.host(await launcher.started, launcher.operator_token)
	await host.joined
	await host.load_level(LEVEL, PLACES)
	host.updated.connect(_report_positions.unbind(1))


func _add(person: Dictionary) -> void:
	var id: int = person["entity_id"]
	bodies[id] = Body.new(person)
	bodies[id].arrived.connect(_report_positions)
	bodies[id].arrived.connect(host.report_arrival.bind(id))
	bodies[id].failed.connect(host.report_failure.bind(id))
	add_child(bodies[id])


func _remove(id: int) -> void:
	bodies[id].queue_free()
	bodies.erase(id)


func _report_positions() -> void:
	var tiles := {}
	for id: int in bodies:
		tiles[id] = bodies[id].tile()
	host.relocate(tiles)


func _build_level() -> void:
	var region := NavigationRegion3D.new()
	var size := Vector3(LEVEL[0].length(), 0.2, LEVEL.size())
	_block(region, Vector3(size.x / 2, -0.1, size.z / 2), size, Color("9aa08c"))
	for z: int in LEVEL.size():
		for x: int in LEVEL[z].length():
			if LEVEL[z][x] == "#":
				_block(region, Vector3(x + 0.5, 0.5, z + 0.5), Vector3.ONE, Color("8a5a4a"))
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	region.navigation_mesh.agent_radius = 0.25
	region.navigation_mesh.filter_baking_aabb = AABB(Vector3(0, -1, 0), size + Vector3.UP * 1.6)
	add_child(region)
	region.bake_navigation_mesh(false)
	var camera := Camera3D.new()
	var sun := DirectionalLight3D.new()
	camera.look_at_from_position(Vector3(size.x / 2, 9, 12), Vector3(size.x / 2, 0, 3))
	sun.rotation_degrees = Vector3(-55, 20, 0)
	add_child(camera)
	add_child(sun)


func _block(parent: Node, middle: Vector3, size: Vector3, colour: Color) -> void:
	var block := MeshInstance3D.new()
	block.mesh = BoxMesh.new()
	block.mesh.size = size
	block.mesh.material = StandardMaterial3D.new()
	block.mesh.material.albedo_color = colour
	block.position = middle
	block.create_trimesh_collision()
	parent.add_child(block)

extends "scenario.gd"
## The scene whose bodies Godot moves.

const Demo := preload("res://host_demo/host_demo.gd")

var demo := Demo.new()
var refusals := []
var arrived := {}


func steps() -> Array[Callable]:
	add_child(demo)
	demo.host.body_refused.connect(func(_id: int, code: String) -> void: refusals.append(code))
	return [is_told_whom_to_embody, walks_someone_round_the_walls, outlives_a_refused_level]


func is_told_whom_to_embody() -> bool:
	await until(func() -> bool: return demo.bodies.size() == 5)
	return await until(func() -> bool: return demo.host.updated.has_connections())


func walks_someone_round_the_walls() -> bool:
	var id: int = demo.bodies.keys()[0]
	for goal: Vector3i in [Vector3i(4, 4, 0), Vector3i(20, 4, 0)]:  # the cottage, and the inn
		demo.host.direct(id, goal, null, 600)
		await until(func() -> bool: return demo.bodies[id].tile().distance_to(goal) < 2)
	await demo.host.updated
	await demo.host.updated
	var answer := await demo.host.answer_to(demo.host.query("table", {"component": "body"}))
	var rows: Array = answer["rows"]
	var body: Dictionary = rows.filter(func(row: Dictionary) -> bool: return row["id"] == id)[0]
	return (
		same(refusals, []) and Vector2(body["at_x"], body["at_y"]).distance_to(Vector2(20, 4)) < 3
	)


func outlives_a_refused_level() -> bool:
	demo.host.load_level(["..", "."], {})
	demo.host.relocate({987654: Vector3i(4, 4, 0)})  # nobody, so the server refuses it if it is sent
	return await until(func() -> bool: return refusals.size() == 1, 30)

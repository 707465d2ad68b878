extends "scenario.gd"
## A benchmark: the client's scripts and animations in each frame, with 100 people walking about in
## view.

const Main := preload("res://game/main.gd")
const Host := preload("res://addons/reachsim/host.gd")

const PEOPLE := 100
const FRAMES := 1200
const SIDE := 30

var main := Main.new()
var host := Host.new()
var crowd: Array[int] = []

var _began_usec := 0
var _spent_ms: Array[float] = []
var _in_view := 0


func steps() -> Array[Callable]:
	add_child(main)
	add_child(host)
	return [fills_a_square, measures]


func fills_a_square() -> bool:
	var launcher := main.session.launcher
	launcher.launch("", ["--saved", "0", "--workers", "0"])
	host.host(await launcher.started, launcher.operator_token)
	await host.joined
	var square := PackedStringArray()
	square.resize(SIDE)
	square.fill(".".repeat(SIDE))
	await host.load_level(square, {})
	main.client.join(launcher.url)
	await main.client.snapshot_received
	main.card.close()
	main.hud.show()
	host.relocate({main.client.entity_id: Vector3i(SIDE, SIDE, 0)})
	while crowd.size() < PEOPLE:
		crowd.append((await host.answer_to(host.spawn(_in_the_cone())))["rows"][0]["entity_id"])
		host.direct(crowd[-1], _in_the_cone())
	host.hand_back(main.client.entity_id)
	await host.updated
	main.client.face("s")
	return await until(func() -> bool: return main.client.world.entities.size() >= PEOPLE - 5)


func measures() -> bool:
	process_priority = 1 << 20  # the last of each frame
	get_tree().process_frame.connect(func() -> void: _began_usec = Time.get_ticks_usec())
	for frame: int in FRAMES:
		await get_tree().process_frame
		if frame % 2 == 0:
			host.direct(crowd[(frame >> 1) % PEOPLE], _in_the_cone())
	_spent_ms.sort()
	var count := float(_spent_ms.size())
	var mean: float = (
		_spent_ms.reduce(func(sum: float, ms: float) -> float: return sum + ms) / count
	)
	var figures := [_in_view / count, mean, _spent_ms[int(count / 2)], _spent_ms[int(count * 0.99)]]
	print("%.0f in view: mean %.2f ms, median %.2f ms, 99th percentile %.2f ms" % figures)
	return _in_view / count >= PEOPLE - 5


func _process(_delta: float) -> void:
	if _began_usec != 0:
		_note.call_deferred()  # after the skeletons, which are posed in deferred calls


func _note() -> void:
	_spent_ms.append((Time.get_ticks_usec() - _began_usec) / 1000.0)
	_in_view += main.client.world.entities.size()


func _in_the_cone() -> Vector3i:
	var away := Vector2.DOWN.rotated(randf_range(-0.8, 0.8)) * randf_range(5, 20)
	return Vector3i(SIDE + roundi(away.x), SIDE + roundi(away.y), 0)

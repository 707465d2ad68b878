extends SceneTree
## godot --headless --path examples/godot --script tests/run.gd -- --test NAME, and the client's
## options


func _initialize() -> void:
	await process_frame  # the autoloads come first
	var test: String = root.get_node("PlatformInfo").option("--test")
	root.add_child(load("res://tests/%s.gd" % test).new())

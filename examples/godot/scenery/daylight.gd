extends Node3D
## The sun, the sky and the nearest lamps, by the time of day. It is a child of the map.

const Scenery := preload("scenery.gd")

const LAMPS := 12
const DUSK := Vector2(19.3, 20.8)
const DAWN := Vector2(5.0, 6.8)

var _scenery: Scenery
var _sun := DirectionalLight3D.new()
var _environment := Environment.new()
var _lamps: Array[OmniLight3D] = []


func _init(scenery: Scenery) -> void:
	_scenery = scenery
	_environment.background_mode = Environment.BG_COLOR
	_environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	var holder := WorldEnvironment.new()
	holder.environment = _environment
	add_child(holder)
	_sun.shadow_enabled = true
	_sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	_sun.shadow_bias = 0.06
	add_child(_sun)
	for _lamp: int in LAMPS:
		var lamp := OmniLight3D.new()
		lamp.light_color = Color("ffbf80")
		lamp.omni_range = 5.5
		lamp.omni_attenuation = 1.1
		lamp.visible = false
		add_child(lamp)
		_lamps.append(lamp)
	show_time(12 * 60, Vector3.ZERO)


func show_time(minute: int, viewer: Vector3) -> void:
	var hour := minute / 60.0
	var night := 1.0 - smoothstep(DAWN.x, DAWN.y, hour) + smoothstep(DUSK.x, DUSK.y, hour)
	var lowness := clampf(absf(hour - 13.0) / 7.0, 0.0, 1.0)
	var across := lerpf(clampf((13.0 - hour) * 7.0, -45.0, 45.0), 10.0, night)
	_sun.rotation_degrees = Vector3(lerpf(-58.0, -34.0, lowness * (1.0 - night)), 5.0 + across, 0)
	_sun.light_color = Color("fff3dc").lerp(Color("ffb877"), lowness ** 3).lerp(
		Color("7f9bff"), night
	)
	_sun.light_energy = lerpf(0.3, 0.1, night)
	_environment.ambient_light_color = Color("d6d8e8").lerp(Color("5566aa"), night)
	_environment.ambient_light_energy = lerpf(0.56, 0.6, night)
	_environment.background_color = Color("27324a").lerp(Color("0b0f1f"), night)
	for material: ShaderMaterial in [_scenery.material, _scenery.below]:
		material.set_shader_parameter("haze", _environment.background_color)
		material.set_shader_parameter("night", night)
	var nearest := Array(_scenery.lamps()).map(
		func(at: Vector3) -> Array: return [at.distance_to(viewer), at]
	)
	nearest.sort()
	for index: int in LAMPS:
		_lamps[index].visible = index < nearest.size() and night > 0.05
		_lamps[index].light_energy = 2.6 * night
		if _lamps[index].visible:
			_lamps[index].position = nearest[index][1]

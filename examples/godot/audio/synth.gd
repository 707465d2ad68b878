extends RefCounted
## Every sound of the client.

const RATE := 11025
## For each kind of zone: how bright its noise is, how loud, its hum in Hz, and its swells in a
## loop.
const AMBIENCES := {
	"streets": [0.06, 0.30, 0.0, 1.0],
	"home": [0.02, 0.12, 50.0, 0.0],
	"work": [0.10, 0.12, 100.0, 6.0],
	"social": [0.22, 0.16, 0.0, 9.0],
}


static func effects() -> Dictionary:
	return {
		"alarm": notes([1760, 1760, 1760, 1760, 0, 0, 0, 1760, 1760, 1760, 1760], 0.11, 0.25),
		"insert": notes([392, 523, 659, 784, 1047], 0.13, 0.3),
		"learned": notes([659, 988], 0.12, 0.2),
		"click": notes([880], 0.04, 0.15),
		"refused": notes([196, 165], 0.08, 0.2),
		"speech": notes([240, 300, 260], 0.05, 0.15),
		"footsteps": thud(0.07, 0.3),
		"door": thud(0.22, 0.1),
		"fight": thud(0.16, 0.18),
		"event": thud(0.9, 0.04),
	}


static func notes(pitches: Array, seconds_each: float, level: float) -> AudioStreamWAV:
	var samples := PackedFloat32Array()
	var length := int(seconds_each * RATE)
	for pitch: float in pitches:
		for index: int in length:
			var fading := minf(index / 40.0, 1.0) * pow(1.0 - float(index) / length, 2.0)
			samples.append(level * fading * sin(TAU * pitch * index / RATE))
	return _stream(samples, false)


static func thud(seconds: float, brightness: float) -> AudioStreamWAV:
	var samples := _noise(seconds, brightness)
	for index: int in samples.size():
		samples[index] *= pow(1.0 - float(index) / samples.size(), 3.0) * 0.4 / sqrt(brightness)
	return _stream(samples, false)


static func ambience(kind: String) -> AudioStreamWAV:
	var recipe: Array = AMBIENCES.get(kind, AMBIENCES["streets"])
	var samples := _noise(3.0, recipe[0])
	for index: int in samples.size():
		var swell := 1.0 + 0.35 * sin(TAU * recipe[3] * index / samples.size())
		samples[index] = (
			recipe[1] * (samples[index] * swell + 0.1 * sin(TAU * recipe[2] * index / RATE))
		)
	return _stream(samples, true)


static func music() -> AudioStreamWAV:
	var tune := notes(
		[262, 330, 392, 494, 220, 262, 330, 392, 175, 262, 349, 440, 196, 294], 0.4, 0.1
	)
	return _looping(tune)


static func _noise(seconds: float, brightness: float) -> PackedFloat32Array:
	var samples := PackedFloat32Array()
	var level := 0.0
	for _index: int in int(seconds * RATE):
		level = lerpf(level, randf_range(-1.0, 1.0), brightness)
		samples.append(level)
	return samples


static func _stream(samples: PackedFloat32Array, loops: bool) -> AudioStreamWAV:
	var bytes := PackedByteArray()
	bytes.resize(2 * samples.size())
	for index: int in samples.size():
		bytes.encode_s16(2 * index, int(clampf(samples[index], -1.0, 1.0) * 32767))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = RATE
	stream.data = bytes
	return _looping(stream) if loops else stream


static func _looping(stream: AudioStreamWAV) -> AudioStreamWAV:
	stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
	stream.loop_end = (stream.data.size() >> 1) - 1
	return stream

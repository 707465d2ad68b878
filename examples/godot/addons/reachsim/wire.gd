extends RefCounted
## Whole messages over one WebSocket, as JSON.

# The default holds one full frame, and a long message or a slow scene brings several at once.
const INBOUND_BYTES := 1 << 22

var _socket := WebSocketPeer.new()
var _parts: Array[Dictionary] = []


func open(url: String, tls: TLSOptions) -> Error:
	_socket.inbound_buffer_size = INBOUND_BYTES
	return _socket.connect_to_url(url, tls)


func close() -> void:
	_socket.close()


func is_open() -> bool:
	return _socket.get_ready_state() == WebSocketPeer.STATE_OPEN


func is_closed() -> bool:
	return _socket.get_ready_state() == WebSocketPeer.STATE_CLOSED


func close_reason() -> String:
	return _socket.get_close_reason()


func send(message: Dictionary) -> bool:
	return is_open() and _socket.send_text(JSON.stringify(message)) == OK


## The messages completed since the last call. It also drives the socket, so call it every frame.
func receive() -> Array[Dictionary]:
	var messages: Array[Dictionary] = []
	_socket.poll()
	while _socket.get_available_packet_count() > 0:
		var frame: Variant = JSON.parse_string(_socket.get_packet().get_string_from_utf8())
		if frame is Dictionary:
			_parts.append(_with_integers(frame))
			if not frame.get("more", false):
				messages.append(_join_parts())
	return messages


func _join_parts() -> Dictionary:
	var whole: Dictionary = _parts.pop_back()
	while not _parts.is_empty():
		var earlier: Dictionary = _parts.pop_back()
		for key: String in earlier:
			if earlier[key] is Array:
				whole[key] = earlier[key] + whole[key]
	return whole


# Godot parses every number as a float, and 7.0 does not find the key 7 in a Dictionary.
func _with_integers(value: Variant) -> Variant:
	if value is float and value == floorf(value):
		return int(value)
	if value is Array:
		for index: int in range(value.size()):
			value[index] = _with_integers(value[index])
	elif value is Dictionary:
		for key: String in value.keys():
			value[key] = _with_integers(value[key])
	return value

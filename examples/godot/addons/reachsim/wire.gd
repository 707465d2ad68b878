extends RefCounted
## Whole messages over one connection: JSON on a WebSocket, or MessagePack on TCP for a tcp://
## address.

const MessagePack := preload("message_pack.gd")

# The default holds one full frame, and a long message or a slow scene brings several at once.
const INBOUND_BYTES := 1 << 22

static var _control_characters := RegEx.create_from_string("[\\x01-\\x1f]")

var _socket := WebSocketPeer.new()
var _stream: StreamPeerTCP = null
var _frames := PacketPeerStream.new()
var _parts: Array[Dictionary] = []


## Godot's own JSON has \v for U+000B and leaves other control characters bare, and neither is JSON.
static func to_json(message: Dictionary) -> String:
	var pieces := JSON.stringify(message).split("\\\\")
	for index: int in pieces.size():
		pieces[index] = pieces[index].replace("\\v", "\\u000b")
	var text := "\\\\".join(pieces)
	for found: RegExMatch in _control_characters.search_all(text):
		text = text.replace(found.get_string(), "\\u%04x" % found.get_string().unicode_at(0))
	return text


func open(url: String, tls: TLSOptions) -> Error:
	if not url.begins_with("tcp://"):
		_socket.inbound_buffer_size = INBOUND_BYTES
		return _socket.connect_to_url(url, tls)
	var address := url.trim_prefix("tcp://").rsplit(":", true, 1)
	if address.size() != 2:
		return ERR_INVALID_PARAMETER
	_stream = StreamPeerTCP.new()
	_frames.stream_peer = _stream
	_frames.input_buffer_max_size = INBOUND_BYTES
	return _stream.connect_to_host(address[0], address[1].to_int())


func close() -> void:
	if _stream != null:
		_stream.disconnect_from_host()
	else:
		_socket.close()


func is_open() -> bool:
	if _stream != null:
		return _stream.get_status() == StreamPeerTCP.STATUS_CONNECTED
	return _socket.get_ready_state() == WebSocketPeer.STATE_OPEN


func is_closed() -> bool:
	if _stream != null:
		return _stream.get_status() in [StreamPeerTCP.STATUS_NONE, StreamPeerTCP.STATUS_ERROR]
	return _socket.get_ready_state() == WebSocketPeer.STATE_CLOSED


func close_reason() -> String:
	return _socket.get_close_reason() if _stream == null else ""


func send(message: Dictionary) -> bool:
	if not is_open():
		return false
	if _stream == null:
		return _socket.send_text(to_json(message)) == OK
	_stream.set_no_delay(true)
	return _frames.put_packet(MessagePack.encode(message)) == OK


## The messages completed since the last call. It also drives the socket, so call it every frame.
func receive() -> Array[Dictionary]:
	var messages: Array[Dictionary] = []
	for frame: Variant in _read_frames():
		if frame is Dictionary:
			_parts.append(frame)
			if not frame.get("more", false):
				messages.append(_join_parts())
	return messages


func _read_frames() -> Array:
	var frames := []
	if _stream != null:
		_stream.poll()
		while is_open() and _frames.get_available_packet_count() > 0:
			frames.append(MessagePack.decode(_frames.get_packet()))
		return frames
	_socket.poll()
	while _socket.get_available_packet_count() > 0:
		frames.append(
			_with_integers(JSON.parse_string(_socket.get_packet().get_string_from_utf8()))
		)
	return frames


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

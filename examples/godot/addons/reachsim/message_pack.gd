extends RefCounted
## As much of MessagePack as the protocol uses: no binary and no ext types.


static func encode(value: Variant) -> PackedByteArray:
	var buffer := StreamPeerBuffer.new()
	buffer.big_endian = true
	_write(buffer, value)
	return buffer.data_array


static func decode(bytes: PackedByteArray) -> Variant:
	var buffer := StreamPeerBuffer.new()
	buffer.big_endian = true
	buffer.data_array = bytes
	return _read(buffer)


# Always in the longest form, which every reader takes.
static func _write(buffer: StreamPeerBuffer, value: Variant) -> void:
	if value == null:
		buffer.put_u8(0xc0)
	elif value is bool:
		buffer.put_u8(0xc3 if value else 0xc2)
	elif value is int:
		buffer.put_u8(0xd3)
		buffer.put_64(value)
	elif value is float:
		buffer.put_u8(0xcb)
		buffer.put_double(value)
	elif value is String or value is StringName:
		buffer.put_u8(0xdb)
		buffer.put_utf8_string(value)
	else:
		buffer.put_u8(0xdf if value is Dictionary else 0xdd)
		buffer.put_u32(value.size())
		for item: Variant in value:
			_write(buffer, item)
			if value is Dictionary:
				_write(buffer, value[item])


static func _read(buffer: StreamPeerBuffer) -> Variant:
	var tag := buffer.get_u8()
	if tag < 0x80 or tag >= 0xe0:
		return tag if tag < 0x80 else tag - 0x100
	if tag < 0x90 or tag == 0xde or tag == 0xdf:
		var map := {}
		for _entry: int in tag - 0x80 if tag < 0x90 else _unsigned(buffer, tag - 0xdd):
			var key: Variant = _read(buffer)
			map[key] = _read(buffer)
		return map
	if tag < 0xa0 or tag == 0xdc or tag == 0xdd:
		var list := []
		for _item: int in tag - 0x90 if tag < 0xa0 else _unsigned(buffer, tag - 0xdb):
			list.append(_read(buffer))
		return list
	if tag < 0xc0 or tag >= 0xd9:
		return buffer.get_utf8_string(tag - 0xa0 if tag < 0xc0 else _unsigned(buffer, tag - 0xd9))
	if tag >= 0xcc:
		var number := _unsigned(buffer, tag & 3)
		var spare_bits := 64 - (8 << (tag & 3)) if tag >= 0xd0 else 0
		return number << spare_bits >> spare_bits
	return buffer.get_double() if tag == 0xcb else {0xc2: false, 0xc3: true}.get(tag)


## Of 2 to the power of size bytes.
static func _unsigned(buffer: StreamPeerBuffer, size: int) -> int:
	return [buffer.get_u8, buffer.get_u16, buffer.get_u32, buffer.get_u64][size].call()

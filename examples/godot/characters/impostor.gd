extends RefCounted
## A flat picture of someone far off: their size, their colours and an outline.

const Parts := preload("parts.gd")

const PIXEL_METRES := 0.04

static var _textures := {}


## group is the way that they face on the map: n, e, s or w. The camera sees the faces of e and s.
static func texture(appearance: Dictionary, group: String, outline: Color) -> ImageTexture:
	var skin := Parts.colour_of(appearance, "skin")
	var hair := skin if appearance.get("hair") == "none" else Parts.colour_of(appearance, "hair")
	var half := roundi(5.5 * Parts.BODY_TYPES[Parts.body_type(appearance)].x)
	var blocks := [
		[Rect2i(8, 27, 8, 14), Color(Parts.colour_of(appearance, "trousers"), 1)],
		[Rect2i(13 - half, 12, 2 * half - 2, 16), Parts.colour_of(appearance, "coat")],
		[Rect2i(12 - half, 14, 2 * half, 11), Parts.colour_of(appearance, "coat")],
		[Rect2i(9, 2, 6, 10), hair],
		[Rect2i(7, 4, 10, 6), hair],
	]
	if group in ["e", "s"]:
		blocks.append([Rect2i(10 if group == "e" else 8, 6, 6, 5), skin])
	var key := str(blocks)
	if not _textures.has(key):
		var image := Image.create(24, 42, false, Image.FORMAT_RGBA8)
		for block: Array in blocks:
			image.fill_rect(block[0].grow(1), outline)
		for block: Array in blocks:
			image.fill_rect(block[0], block[1])
		_textures[key] = ImageTexture.create_from_image(image)
	return _textures[key]

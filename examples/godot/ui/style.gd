extends RefCounted
## The look of the interface. Text from the server goes only into Labels and Buttons, which read no
## markup.

const INK := Color("e9eef5")
const DIM := Color("9fb0c3")
const ACCENT := Color("7fe3d0")
const WARM := Color("ffd27a")
const GLASS := Color("0e1522e0")


static func theme() -> Theme:
	var made := Theme.new()
	made.default_font_size = 16
	made.set_color("font_color", "Label", INK)
	made.set_stylebox("panel", "PanelContainer", box(GLASS, 14))
	made.set_stylebox("normal", "Button", box(Color("ffffff10"), 9))
	made.set_stylebox("hover", "Button", box(Color("7fe3d030"), 9))
	made.set_stylebox("pressed", "Button", box(Color("7fe3d050"), 9))
	var focus := box(Color.TRANSPARENT, 9)
	focus.set_border_width_all(2)
	focus.border_color = ACCENT
	made.set_stylebox("focus", "Button", focus)
	made.set_constant("separation", "VBoxContainer", 5)
	return made


static func box(colour: Color, margin: int) -> StyleBoxFlat:
	var made := StyleBoxFlat.new()
	made.bg_color = colour
	made.set_corner_radius_all(8)
	made.set_content_margin_all(margin * 0.65)
	made.content_margin_left = margin
	made.content_margin_right = margin
	return made


static func label(text: String, size: int = 16, colour: Color = INK, wraps: bool = true) -> Label:
	var made := Label.new()
	made.text = text
	made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART if wraps else TextServer.AUTOWRAP_OFF
	made.add_theme_font_size_override("font_size", size)
	made.add_theme_color_override("font_color", colour)
	return made

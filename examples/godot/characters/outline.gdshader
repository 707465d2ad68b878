shader_type spatial;
render_mode cull_front, unshaded, shadows_disabled;
// An inverted hull.

uniform vec3 colour : source_color;

void vertex() {
	VERTEX += NORMAL * 0.016;
}

void fragment() {
	ALBEDO = colour;
}

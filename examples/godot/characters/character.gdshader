shader_type spatial;
// A vertex's alpha is its pattern: 1 for plain, a half for stripes, and 0 for checks.

void fragment() {
	vec2 cell = floor(UV * vec2(12.0, 14.0));
	float dark = COLOR.a > 0.75 ? 0.0 : mod(cell.x + (COLOR.a < 0.25 ? cell.y : 0.0), 2.0);
	ALBEDO = COLOR.rgb * (1.0 - 0.62 * dark);
	EMISSION = ALBEDO * 0.2;  // so that a description can be matched at night too
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}

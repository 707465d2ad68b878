shader_type spatial;
// Meshes are in metres of the map. A vertex's alpha is its pattern, as in mesh_builder.gd.

uniform sampler2D in_view : filter_linear, repeat_enable;  // a texel for each tile
uniform sampler2D known : filter_linear, repeat_enable;  // for each metre: seen, open ground, wall
uniform vec3 haze : source_color;
uniform float night = 0.0;
uniform bool is_below = false;

varying vec3 at;
varying vec3 facing;

float hash(vec2 cell) {
	return fract(sin(dot(mod(cell, 289.0), vec2(12.9898, 78.233))) * 43758.5453);
}

float noise(vec2 p) {
	vec2 cell = floor(p), part = smoothstep(0.0, 1.0, fract(p));
	return mix(
		mix(hash(cell), hash(cell + vec2(1, 0)), part.x),
		mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), part.x), part.y);
}

// Staggered blocks, each a little lighter or darker, with joints between.
float blocks(vec2 p, vec2 size, float stagger, float variety, float joint) {
	vec2 q = p / size;
	q.x += floor(q.y) * stagger;
	vec2 edge = (0.5 - abs(fract(q) - 0.5)) * size;
	return (1.0 + variety * (hash(floor(q)) - 0.5)) * mix(joint, 1.0, smoothstep(0.004, 0.022, min(edge.x, edge.y)));
}

vec3 blurred(sampler2D map, vec2 uv, float reach) {
	return 0.25 * (texture(map, uv + vec2(reach, 0)) + texture(map, uv - vec2(reach, 0))
		+ texture(map, uv + vec2(0, reach)) + texture(map, uv - vec2(0, reach))).rgb;
}

void vertex() {
	at = VERTEX;
	facing = NORMAL;
}

void fragment() {
	int pattern = int(round(COLOR.a * 16.0));
	bool is_flat = facing.y > 0.5;
	vec2 p = is_flat ? at.xz : vec2(at.x + at.z, at.y);
	vec3 colour = COLOR.rgb;
	if (pattern == 1) colour *= blocks(p, vec2(1.3, 0.2), 0.37, 0.16, 0.74);
	if (pattern == 2) colour *= blocks(p, vec2(0.5), 0.0, 0.04, 0.85) * (1.0 - 0.13 * mod(floor(p.x * 2.0) + floor(p.y * 2.0), 2.0));
	if (pattern == 3) colour *= blocks(p, vec2(0.5, 0.333), 0.5, 0.16, 0.72);
	if (pattern == 4) colour *= 0.88 + 0.14 * noise(p * 0.9) + 0.09 * noise(p * 14.0);
	if (pattern == 5) colour *= (0.8 + 0.25 * noise(p * 0.7) + 0.14 * noise(p * 9.0)) * vec3(1.0 + 0.1 * noise(p * 0.3), 1.0, 0.9);
	if (pattern == 6) colour *= blocks(p, vec2(0.36, 0.15), 0.5, 0.24, 1.25);
	if (pattern == 7) colour *= blocks(p, vec2(1.0, 0.9), 0.0, 0.1, 0.7);
	if (pattern == 8) colour *= 1.0 + 0.5 * noise(p * 2.0 + TIME * 0.4) * noise(p * 3.0 - TIME * 0.3);
	if (pattern == 9) colour *= 0.93 + 0.07 * step(0.3, abs(fract(p.x * 2.0) - 0.5) + abs(fract(p.y * 2.0) - 0.5));
	if (pattern == 11 && is_flat) colour *= blocks(p, vec2(0.4, 0.28), 0.5, 0.2, 0.7);
	if (pattern == 12) colour *= 0.96 + 0.04 * step(0.5, fract(p.x * 5.0));

	vec3 here = texture(known, at.xz / 256.0).rgb;
	float clarity = smoothstep(0.02, 0.5, blurred(in_view, at.xz / 128.0, 0.35 / 128.0).r);
	float presence = smoothstep(0.4, 0.95, blurred(known, at.xz / 256.0, 0.5 / 256.0).r);
	if (is_below) {
		clarity = 0.0;
		presence = 0.55;
	} else if (pattern == 11) {  // a roof stands for what has not been seen, and fades away from its wall
		if (here.g > 0.3) discard;
		presence = 0.35 + 0.65 * smoothstep(0.0, 0.25, blurred(known, at.xz / 256.0, 2.2 / 256.0).r + here.r);
		clarity = 0.6;
	} else if (at.y > 0.03) {
		presence = 1.0;
		colour *= mix(0.8, 1.0, smoothstep(0.0, 0.6, at.y));
	} else {
		colour *= 1.0 - 0.32 * smoothstep(0.3, 0.9, here.b);
		presence = max(presence, smoothstep(0.05, 0.4, here.b));
	}
	vec3 remembered = mix(colour, vec3(dot(colour, vec3(0.33))), 0.34) * vec3(0.76, 0.79, 0.87);
	ALBEDO = mix(remembered, colour, clarity) * presence;
	EMISSION = pattern == 10 ? COLOR.rgb * (0.45 + 0.55 * night) : haze * pow(1.0 - presence, 0.45);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}

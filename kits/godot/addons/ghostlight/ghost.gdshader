// A ghost from any picture of a character that faces right: its top, a swaying tail in its own
// colours, a rim and a glow. GhostlightGhost measures the picture and sets these uniforms.
// Lengths are shares of the ghost's size, from the middle of its body, with y down.
shader_type canvas_item;
render_mode unshaded;

group_uniforms tuning;
uniform float hover_amplitude : hint_range(0.0, 0.5) = 0.08;
uniform float hover_frequency : hint_range(0.0, 5.0) = 1.2;
uniform float hover_offset : hint_range(0.0, 1.0) = 0.15;
uniform float base_alpha : hint_range(0.0, 1.0) = 0.5;
uniform float alpha_amplitude : hint_range(0.0, 0.5) = 0.05;
uniform float alpha_frequency : hint_range(0.0, 5.0) = 0.7;
uniform int tendrils : hint_range(1, 8) = 4;
uniform float tail_length : hint_range(0.1, 2.0) = 0.6;
uniform float length_variation : hint_range(0.0, 1.0) = 0.25;
uniform float wave_amplitude : hint_range(0.0, 0.5) = 0.12;
uniform float wave_frequency : hint_range(0.0, 5.0) = 1.8;
uniform float phase_offset : hint_range(0.0, 360.0) = 90.0;
uniform float tip_alpha : hint_range(0.0, 1.0) = 0.3;
uniform float glow_alpha : hint_range(0.0, 1.0) = 0.3;
uniform float rim_width : hint_range(0.0, 0.1) = 0.035;
uniform vec3 tint : source_color = vec3(1.0);
uniform float tint_strength : hint_range(0.0, 1.0) = 0.0;
uniform float saturation : hint_range(0.0, 2.0) = 1.0;

group_uniforms character;
// The sprite's own texture, which Godot does not let a shader's functions read as TEXTURE.
uniform sampler2D picture : filter_linear, repeat_disable;
// The texel on which it stands, and the texels to its size.
uniform vec2 feet = vec2(32.0, 64.0);
uniform float texels_per_size = 49.0;
// Where the tail begins: its height, and its left and right ends.
uniform float hem = 0.36;
uniform vec2 hem_span = vec2(-0.5, 0.5);
uniform vec3 tail_color : source_color = vec3(0.8);
uniform bool is_pixel_art = false;
// A picture with no outline of its own takes the rim's light line inside its edge.
uniform bool has_outline = true;
// For each drip, from 0 to 1: how long it is, and how far ahead it swings.
uniform vec2 drips[8];
// Seconds. While it is negative, the engine's own clock runs the ghost.
uniform float clock = -1.0;

const float FEET = 0.6;
const float GLOW_REACH = 0.2;
const float SHEEN_DEPTH = 0.25;
const int DIRECTIONS = 20;
const int STEPS = 9;

varying vec4 modulation;

vec4 picture_at(vec2 p) {
	vec2 texel = feet + (p - vec2(0.0, FEET)) * texels_per_size;
	vec2 uv = (is_pixel_art ? floor(texel) + 0.5 : texel) / vec2(textureSize(picture, 0));
	return uv == clamp(uv, 0.0, 1.0) ? textureLod(picture, uv, 0.0) : vec4(0.0);
}

// Whether a place is in the character, if that went straight on down from its hem.
bool is_solid(vec2 p) {
	if (p.y > hem) {
		return p.x > hem_span.x && p.x < hem_span.y;
	}
	return picture_at(p).a >= 0.5;
}

// The distance to its edge, up to `limit`, and negative inside: the nearest change along any of some rays.
float body_distance(vec2 p, float limit) {
	bool is_inside = is_solid(p);
	float nearest = limit;
	for (int ray = 0; ray < DIRECTIONS; ray++) {
		float angle = TAU * float(ray) / float(DIRECTIONS);
		vec2 way = vec2(cos(angle), sin(angle));
		float same = 0.0;
		for (int count = 1; count <= STEPS && same < nearest; count++) {
			float other = limit * pow(float(count) / float(STEPS), 1.5);
			if (is_solid(p + way * other) != is_inside) {
				for (int halving = 0; halving < 4; halving++) {
					float middle = (same + other) / 2.0;
					bool is_same = is_solid(p + way * middle) == is_inside;
					same = is_same ? middle : same;
					other = is_same ? other : middle;
				}
				nearest = min(nearest, (same + other) / 2.0);
				break;
			}
			same = other;
		}
	}
	return is_inside ? -nearest : nearest;
}

float smooth_min(float a, float b, float width) {
	float near = max(width - abs(a - b), 0.0) / width;
	return min(a, b) - near * near * width / 4.0;
}

// The distance to the tail, and how far down it the place is, from 0 to 1.
vec2 tail(float x, float down, float time) {
	float root = (hem_span.y - hem_span.x) / 2.0 / float(tendrils);
	float nearest = 1e3;
	vec2 sides = vec2(1e3, -1e3);
	vec2 along = vec2(0.0);
	for (int index = 0; index < tendrils; index++) {
		float reach = tail_length * (1.0 + (drips[index].x - 0.5) * length_variation);
		float tip = min(0.8 * root, reach / 2.0);
		float to_tip = min(down / (reach - tip), 1.0);
		float phase = float(index) * radians(phase_offset) + 0.3 * drips[index].y + 3.0 * to_tip;
		float sway = (wave_amplitude * sin(TAU * wave_frequency * time + phase) - 0.1) * to_tip * to_tip;
		float middle = hem_span.x + root * float(2 * index + 1) + sway;
		float half_width = mix(root, tip, smoothstep(0.0, 0.7, to_tip));
		float from_middle = length(vec2(x - middle, max(down - reach + tip, 0.0)));
		nearest = min(nearest, from_middle - half_width);
		sides = vec2(min(sides.x, middle - half_width), max(sides.y, middle + half_width));
		// Drips of different lengths fade at different rates, and must meet without a seam.
		along += pow(0.02 + from_middle, -4.0) * vec2(min(down / reach, 1.0), 1.0);
	}
	float sheet = smooth_min(nearest, down - 0.45 * tail_length, root);
	return vec2(max(sheet, max(sides.x - x, x - sides.y)), along.x / along.y);
}

vec3 tinted(vec3 color) {
	float grey = dot(color, vec3(0.299, 0.587, 0.114));
	vec3 saturated = clamp(mix(vec3(grey), color, saturation), 0.0, 1.0);
	return mix(saturated, tint * (0.65 + 0.35 * grey), tint_strength);
}

float within(float edge, float limit, float softness) {
	return clamp(0.5 - (edge - limit) / softness, 0.0, 1.0);
}

void vertex() {
	// The sprite's rectangle grows to hold the hover, the tail and the glow.
	vec2 room = vec2(wave_amplitude + 0.1, hover_offset + hover_amplitude + 1.5 * tail_length);
	vec2 growth = (2.0 * UV - 1.0) * ((room + 0.2 + GLOW_REACH) * texels_per_size + 3.0);
	VERTEX += growth;
	UV += growth * TEXTURE_PIXEL_SIZE;
	modulation = COLOR;
}

void fragment() {
	float time = clock < 0.0 ? TIME : clock;
	float lift = (hover_offset + hover_amplitude * sin(TAU * hover_frequency * time)) * texels_per_size;
	vec2 texel = UV / TEXTURE_PIXEL_SIZE;
	float pixel = length(dFdy(texel)) / texels_per_size;
	float rim = rim_width;
	if (is_pixel_art) {
		texel = floor(texel) + 0.5;
		lift = round(lift);
		rim = ceil(rim * texels_per_size) / texels_per_size;
	}
	vec2 p = (texel + vec2(0.0, lift) - feet) / texels_per_size + vec2(0.0, FEET);
	float offset = has_outline ? rim : 0.0;
	float limit = max(offset + rim + GLOW_REACH, SHEEN_DEPTH);
	float down = p.y - hem;
	vec2 shape = down > 0.0 ? tail(p.x, down, time) : vec2(body_distance(p, limit), 0.0);
	float edge = shape.x;
	float along = shape.y;

	// From the inside out, each band has its share of the pixel, so none lies over another.
	float softness = is_pixel_art ? 1e-5 : max(0.025 * (1.0 + along), pixel);
	float rim_left = 1.0 - smoothstep(-0.25, 0.6 * tail_length, down);
	float light_line = (within(edge, offset, softness) - within(edge, offset - rim, softness)) * rim_left;
	float dark_line = (within(edge, offset + rim, softness) - within(edge, offset, softness)) * rim_left;
	float inside = within(edge, 0.0, softness) - (has_outline ? 0.0 : light_line);
	float outside = 1.0 - inside - light_line - dark_line;

	vec3 own = tinted(tail_color);
	vec3 pale = mix(own, vec3(1.0), 0.6);
	vec4 drawn = picture_at(vec2(p.x, min(p.y, hem - 0.5 / texels_per_size)));
	vec3 color = mix(tail_color, drawn.rgb, drawn.a * (1.0 - smoothstep(0.0, 0.22, down)));
	float sheen = has_outline ? 0.0 : 0.6 * rim_left * pow(clamp(1.0 + edge / SHEEN_DEPTH, 0.0, 1.0), 2.0);
	float paling = 0.5 * smoothstep(-0.4, tail_length, down);
	vec3 paint = mix(tinted(color), pale, 1.0 - 0.8 * (1.0 - sheen) * (1.0 - paling));

	float pulse = clamp(base_alpha + alpha_amplitude * sin(TAU * alpha_frequency * time), 0.0, 1.0);
	float opacity = pulse * (1.0 - along * (1.0 - tip_alpha));
	float rim_opacity = min(1.7 * pulse, 1.0);
	float halo = clamp(1.0 - (edge - offset - rim) / GLOW_REACH, 0.0, 1.0);
	float glow = glow_alpha * (1.0 - along) * halo * halo;
	vec4 sum = vec4(paint, 1.0) * inside * opacity
		+ vec4(pale, 1.0) * light_line * rim_opacity
		+ vec4(0.2 * own, 1.0) * dark_line * rim_opacity
		+ vec4(mix(own, vec3(1.0), 0.3), 1.0) * outside * glow * opacity;
	COLOR = vec4(sum.rgb / max(sum.a, 1e-4), sum.a) * modulation;
}

// The last stage of the water's picture, at the display's own resolution. It follows
// src/wakeline/water/kernels/picture.hpp, whose layers and constants the program sends.

const HEAD = `#version 300 es
precision highp float;
uniform vec2 floor_size, down_sun;
in vec2 at;
out vec4 color;`;

export const WATER_SHADER = `${HEAD}
uniform highp sampler2D water, extras, bed, decks;
uniform vec2 floor_pixels, bed_offset, deck_corner, haze, whitecap;
uniform vec3 skylight, sunlight, deep, horizon, sky, stirred, foam, glow, solid;
uniform vec4 sun;
uniform float refraction, wall_reach;

// A quadratic B-spline, as four bilinear taps.
vec4 smoothly(highp sampler2D layers) {
  vec2 size = vec2(textureSize(layers, 0));
  vec2 place = at / floor_size * size, middle = floor(place) + 0.5, t = fract(place);
  vec2 before = (middle - (1.0 - t) * (1.0 - t)) / size, after = (middle + t * t) / size;
  return 0.25 * (texture(layers, before) + texture(layers, vec2(after.x, before.y)) +
                 texture(layers, vec2(before.x, after.y)) + texture(layers, after)).bgra;
}

float ramp(float value, vec2 line) { return clamp(value * line.x + line.y, 0.0, 1.0); }

void main() {
  vec4 layers = smoothly(water);
  vec2 slope = layers.rg * 255.0 / 127.0 - 1.0, pixel = at / floor_size * floor_pixels;
  vec2 bed_size = vec2(textureSize(bed, 0));
  vec2 under = mod(pixel + bed_offset, floor_pixels) + slope * refraction;
  vec3 ground = 255.0 * texture(bed, (under + (bed_size - floor_pixels) / 2.0) / bed_size).bgr;

  float tilt = clamp(dot(slope, horizon.xy) + horizon.z, 0.0, 1.0);
  float glint = max(sun.w - sun.z * dot(slope - sun.xy, slope - sun.xy), 0.0);
  vec3 seen = ground * (layers.b * sunlight + skylight) + (glint * glint + tilt * tilt) * sky + deep;
  seen = min(seen, 255.0);

  seen = mix(mix(seen, stirred, ramp(layers.a, haze)), foam, ramp(layers.a, whitecap));
  vec3 extra = smoothly(extras).rgb;
  float inside = (2.0 * extra.r - 1.0) * wall_reach / abs(dFdx(at.x));
  seen = mix(seen + extra.b * glow, extra.g * solid, extra.r > 0.0 ? ramp(inside, vec2(1.0, 0.5)) : 0.0);

  vec2 on_deck = (pixel - deck_corner) / vec2(textureSize(decks, 0));
  vec4 deck = texture(decks, on_deck).bgra * float(on_deck == clamp(on_deck, 0.0, 1.0));
  color = vec4(min(seen / 255.0, 1.0) * (1.0 - deck.a) + deck.rgb, 1.0);
}`;

/** Three groups of four numbers describe a rod. */
export const ROD_NUMBERS = 12;

export const ROD_VERTEX_SHADER = `#version 300 es
uniform vec2 view_low, view_high, floor_size;
uniform vec4 rod[3];
out vec2 at;
void main() {
  float margin = max(rod[1].x, rod[1].y) + 0.01 * (view_high.x - view_low.x);
  vec2 low = min(rod[0].xy, rod[0].zw) - margin, high = max(rod[0].xy, rod[0].zw) + margin;
  at = clamp(mix(low, high, vec2(gl_VertexID & 1, gl_VertexID >> 1)), vec2(0.0), floor_size);
  gl_Position = vec4(2.0 * (at - view_low) / (view_high - view_low) - 1.0, 0.0, 1.0);
}`;

export const ROD_SHADER = `${HEAD}
uniform vec4 rod[3];
void main() {
  vec2 line = rod[0].zw - rod[0].xy, way = at - rod[0].xy;
  float span = max(length(line), 1e-6), along = dot(way, line) / span;
  float nearest = clamp(along, 0.0, span), radius = mix(rod[1].x, rod[1].y, nearest / span);
  way += ((along - nearest) * (rod[1].w - 1.0) - nearest) * line / span;
  float cover = clamp((radius - length(way)) / abs(dFdx(at.x)) + 0.5, 0.0, 1.0) * rod[2].a;
  float lean = clamp(dot(way, down_sun) / radius, -1.0, 1.0);
  float rim = min(dot(way, way) / (radius * radius), 1.0);
  color = cover * vec4((1.0 - (lean + 0.6 * rim) * rod[1].z) * rod[2].rgb, 1.0);
}`;

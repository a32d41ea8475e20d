// Draws Ghostlight's ghost and its vision fade from an exported JSON preset. docs/exporting.md has the formulas.
// Both functions give straight RGBA pixels, as `new ImageData(pixels, width)` takes them.

/** @typedef {{values: Object<string, any>}} Preset */
/** @typedef {{width: number, height: number, x: number, y: number, scale: number}} Frame */

const HALF_WIDTH = 0.52, HEM = 0.36, GLOW_REACH = 0.125; // Shares of the ghost's size, as all its lengths are.
const [BLACK, WHITE, RIM, VISOR] = [[0, 0, 0], [255, 255, 255], [5, 7, 12], [132, 210, 246]];
const clamp = (value) => Math.min(1, Math.max(0, value));
const mix = (from, to, share) => from.map((own, channel) => own + (to[channel] - own) * share);
const wave = (hertz, time, phase = 0) => Math.sin(2 * Math.PI * hertz * time + phase);

/** About the distance to an ellipse, below 0 inside it. @type {(x: number, y: number, a: number, b: number) => number} */
function ellipse(x, y, a, b) {
  const unit = Math.hypot(x / a, y / b), slope = Math.hypot(x / a / a, y / b / b);
  return slope > 1e-6 ? (unit * (unit - 1)) / slope : -Math.min(a, b);
}

/** The distance to the tail, and its opacity. @type {(ghost: Object<string, number>, x: number, down: number, time: number) => number[]} */
function tail(ghost, x, down, time) {
  const root = HALF_WIDTH / ghost.tendrils, length = ghost.tail_length, tip = Math.min(root, length) / 2;
  const along = Math.min(1, down / (length - tip)), half = root + (tip - root) * along ** 3;
  const middles = Array.from({ length: ghost.tendrils }, (_, index) => {
    const phase = (index * ghost.phase_offset * Math.PI) / 180 + 3 * along;
    return root * (2 * index + 1) - HALF_WIDTH + (ghost.wave_amplitude * wave(ghost.wave_frequency, time, phase) - 0.1) * along ** 2;
  });
  const strands = middles.map((middle) => Math.hypot(x - middle, Math.max(0, down - length + tip)) - half);
  const sheet = Math.max(Math.min(...middles) - half - x, x - Math.max(...middles) - half, down - 0.42 * length);
  return [Math.min(sheet, ...strands), 1 - Math.min(1, down / length) * (1 - ghost.tip_alpha)];
}

/** The ghost over the frame's `x` and `y`, with `scale` pixels to its size.
 * @type {(preset: Preset, frame: Frame, suit: number[], time: number) => Uint8ClampedArray} */
export function drawGhost({ values }, frame, suit, time) {
  const ghost = Object.fromEntries(Object.entries(values).map(([key, value]) => [key.replace("ghost.", ""), value]));
  const lift = ghost.hover_offset + ghost.hover_amplitude * wave(ghost.hover_frequency, time);
  const pulse = clamp(ghost.base_alpha + ghost.alpha_amplitude * wave(ghost.alpha_frequency, time));
  const cover = (distance) => clamp(0.5 - distance * frame.scale);
  return eachPixel(frame, (x, y) => {
    y += lift;
    const [bean, opacity] =
      y > HEM ? tail(ghost, x, y - HEM, time) : [y < -0.2 ? ellipse(x, y + 0.2, HALF_WIDTH, 0.5) : Math.abs(x) - HALF_WIDTH, 1];
    const [across, down] = [Math.abs(x + 0.555) - 0.085, Math.abs(y + 0.06) - 0.18];
    const pack = Math.hypot(Math.max(across, 0), Math.max(down, 0)) + Math.min(Math.max(across, down), 0) - 0.12;
    const edge = Math.min(bean, pack), visor = ellipse(x - 0.14, y + 0.24, 0.32, 0.19);
    let paint = mix(mix(suit, BLACK, 0.15 * (1 - cover(bean))), mix(suit, BLACK, 0.78), cover(visor - 0.045));
    paint = mix(mix(paint, VISOR, cover(visor)), WHITE, 0.6 * cover(ellipse(x - 0.21, y + 0.31, 0.13, 0.055)));
    const body = pulse * opacity, rim = Math.min(1, 2.2 * body);
    const glow = ghost.glow_alpha * clamp(1 - (y - HEM) / ghost.tail_length) * clamp(1 - (edge - ghost.rim_width) / GLOW_REACH) ** 2;
    const [core, inside, rimmed] = [edge + ghost.rim_width, edge, edge - ghost.rim_width].map(cover);
    const bands = [[paint, core * body], [mix(suit, WHITE, 0.85), (inside - core) * rim], [RIM, (rimmed - inside) * rim],
      [mix(suit, WHITE, 0.3), (1 - rimmed) * glow * body]];
    const alpha = bands.reduce((sum, [, share]) => sum + share, 0);
    return [...[0, 1, 2].map((channel) => bands.reduce((sum, [color, share]) => sum + color[channel] * share, 0) / alpha), 255 * alpha];
  });
}

/** The fog around a crewmate's eye at the frame's `x` and `y`, with `scale` pixels to a unit.
 * @type {(preset: Preset, frame: Frame) => Uint8ClampedArray} */
export function drawFade({ values }, frame) {
  const [start, knee, atKnee] = ["fade_start", "fade_knee", "knee_alpha"].map((name) => values[`vision.${name}`]);
  return eachPixel(frame, (x, y) => {
    const share = Math.hypot(x, y) / values["vision.crew_radius"];
    const fading = share <= knee ? 1 + ((atKnee - 1) * (share - start)) / (knee - start) : (atKnee * (1 - share)) / (1 - knee);
    return [...BLACK, 255 * values["vision.player_fog"] * (1 - (share <= start ? 1 : share < 1 ? fading : 0))];
  });
}

/** @type {(frame: Frame, colorAt: (x: number, y: number) => number[]) => Uint8ClampedArray} */
function eachPixel({ width, height, x, y, scale }, colorAt) {
  const pixels = new Uint8ClampedArray(4 * width * height);
  for (let index = 0; index < width * height; index++) {
    pixels.set(colorAt(((index % width) + 0.5 - x) / scale, (Math.floor(index / width) + 0.5 - y) / scale), 4 * index);
  }
  return pixels;
}

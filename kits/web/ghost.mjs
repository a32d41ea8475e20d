// A ghost from any picture of a character that faces right: its top, a swaying tail in its own colours, a rim and a glow.
// Lengths are shares of the ghost's size, from the middle of its body, with y down. `tuning` is the `values` of a JSON preset.

/** @typedef {{width: number, height: number, x: number, y: number, scale: number}} Frame
 * An image, the pixel that the ghost is over, and the pixels to its size. */

const [HEIGHT, FEET, GLOW_REACH] = [1.3, 0.6, 0.2];
const [BLACK, WHITE] = [[0, 0, 0], [255, 255, 255]];
const STEPS_BACK = [[-1, 0], [-1, -1], [0, -1], [1, -1], [-2, -1], [2, -1], [-1, -2], [1, -2]];

const clamp = (value, low = 0, high = 1) => Math.min(high, Math.max(low, value));
const ease = (value) => clamp(value) ** 2 * (3 - 2 * clamp(value));
const mix = (from, to, share) => from.map((own, channel) => own + (to[channel] - own) * share);
const wave = (hertz, time, phase = 0) => Math.sin(2 * Math.PI * hertz * time + phase);

/** The chamfer distance from each cell of a grid to what is covered. @type {(width: number, cover: Float32Array) => Float32Array} */
function distancesTo(width, cover) {
  const distances = cover.map((share) => (share >= 0.5 ? 0.5 - share : 1e4));
  for (let pass = 0; pass < 2; pass++) {
    for (let cell = 0; cell < distances.length; cell++) {
      for (const [across, down] of STEPS_BACK) {
        const [x, other] = [(cell % width) + across, cell + down * width + across];
        if (x < 0 || x >= width || other < 0) continue;
        distances[cell] = Math.min(distances[cell], distances[other] + Math.sqrt(across * across + down * down));
      }
    }
    distances.reverse();
  }
  // Only beside the shape does a partly covered cell tell where the edge is.
  return distances.map((distance, cell) => (distance < 1 && cover[cell] > 0 ? 0.5 - cover[cell] : distance));
}

/** A bilinear blend of the values that `at` gives for whole places. @type {(x: number, y: number, at: Function) => number} */
function blend(x, y, at) {
  const [left, top] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
  const row = (line) => at(left, line) + (at(left + 1, line) - at(left, line)) * (x - 0.5 - left);
  return row(top) + (row(top + 1) - row(top)) * (y - 0.5 - top);
}

export class Ghost {
  #picture;
  #field;
  #margin;

  /**
   * @param {ImageData} picture The character, trimmed to its top.
   * @param {object} marks As `ship/character.json` has them.
   * @param {[number, number]} marks.feet The pixel on which it stands.
   * @param {number} marks.hem The row at which the tail begins.
   * @param {boolean} [marks.is_pixel_art]
   * @param {boolean} [marks.has_outline] Without one, it takes the rim's light line inside its edge.
   * @param {[number, number][]} [marks.drips] For each drip, from 0 to 1: how long it is, and how far ahead it swings.
   */
  constructor(picture, { feet, hem, is_pixel_art = false, has_outline = true, drips }) {
    Object.assign(this, { feet, isPixelArt: is_pixel_art, hasOutline: has_outline });
    this.drips = drips ?? Array.from({ length: 8 }, () => [Math.random(), Math.random()]);
    this.#picture = picture;
    this.texels = feet[1] / HEIGHT;
    this.hem = FEET + (hem - feet[1]) / this.texels;
    this.reach = Math.max(feet[0], picture.width - feet[0]) / this.texels;
    const solidIn = (y) => [...Array(picture.width).keys()].filter((x) => this.#channel(x, y, 3) >= 128);
    const [left, right] = [solidIn(hem - 1)[0] ?? 0, (solidIn(hem - 1).at(-1) ?? picture.width - 1) + 1];
    this.hemSpan = [left, right].map((x) => (x - feet[0]) / this.texels);

    // The tail's colour is that near the hem, where an outline counts for little.
    const sum = [0, 0, 0, 1e-9];
    for (let y = Math.floor((hem - 1) * 0.75); y < hem; y++) {
      for (const x of solidIn(y)) {
        const color = [0, 1, 2].map((channel) => this.#channel(x, y, channel));
        [...color, 1].forEach((own, channel) => (sum[channel] += own * (Math.max(...color) ** 2 + 1)));
      }
    }
    this.color = sum.slice(0, 3).map((own) => own / sum[3]);

    // The distance to the character as it would be if it went straight on down from its hem.
    const margin = (this.#margin = Math.floor(picture.height / 4) + 3);
    const [width, height] = [picture.width + 2 * margin, hem + 2 * margin];
    const cover = Float32Array.from({ length: width * height }, (_, cell) => {
      const [x, y] = [(cell % width) - margin, Math.floor(cell / width) - margin];
      const share = y >= hem ? Number(x >= left && x < right) : this.#channel(x, y, 3) / 255;
      return is_pixel_art ? Math.round(share) : share;
    });
    const [outside, inside] = [distancesTo(width, cover), distancesTo(width, cover.map((share) => 1 - share))];
    this.#field = { width, height, distances: cover.map((share, cell) => (share < 0.5 ? outside[cell] : -inside[cell])) };
  }

  /** A frame that the ghost never leaves. @param {object} tuning @param {number} scale @returns {Frame} */
  frame(tuning, scale) {
    const own = (name) => tuning[`ghost.${name}`];
    const pixels = (length) => Math.ceil((length + 2 * own("rim_width") + GLOW_REACH + 3 / this.texels) * scale);
    const x = pixels(this.reach + 0.1 + own("wave_amplitude"));
    const y = pixels(HEIGHT - FEET + own("hover_offset") + own("hover_amplitude"));
    const below = pixels(this.hem + own("tail_length") * (1 + own("length_variation") / 2) + own("hover_amplitude"));
    return { width: 2 * x, height: y + below, x, y, scale };
  }

  /** The ghost at a time in seconds. @param {object} tuning @param {Frame} frame @param {number} time @returns {ImageData} */
  draw(tuning, frame, time) {
    const ghost = Object.fromEntries(Object.entries(tuning).map(([key, value]) => [key.replace("ghost.", ""), value]));
    const toTexels = (length, round) => (this.isPixelArt ? round(length * this.texels) / this.texels : length);
    const snap = (length) => toTexels(length, (texel) => Math.floor(texel + 1e-3) + 0.5);
    const lift = toTexels(ghost.hover_offset + ghost.hover_amplitude * wave(ghost.hover_frequency, time), Math.round);
    const pulse = clamp(ghost.base_alpha + ghost.alpha_amplitude * wave(ghost.alpha_frequency, time));
    const rim = toTexels(ghost.rim_width, Math.ceil);
    const offset = this.hasOutline ? rim : 0;
    const own = tinted(ghost, this.color);
    const [pale, glowing, dark] = [mix(own, WHITE, 0.6), mix(own, WHITE, 0.3), mix(own, BLACK, 0.8)];

    const image = new ImageData(frame.width, frame.height);
    for (let row = 0; row < frame.height; row++) {
      const y = FEET + snap((row + 0.5 - frame.y) / frame.scale + lift - FEET);
      const down = y - this.hem;
      const tail = down > 0 && this.#tailRow(ghost, down, time);
      const rimLeft = 1 - ease((down + 0.25) / (0.25 + 0.6 * ghost.tail_length));
      const paling = 0.5 * ease((down + 0.4) / (ghost.tail_length + 0.4));
      for (let column = 0; column < frame.width; column++) {
        const x = snap((column + 0.5 - frame.x) / frame.scale);
        const [edge, along] = tail ? tail(x) : [this.#distance(x, y), 0];
        const halo = clamp(1 - (edge - offset - rim) / GLOW_REACH);
        if (halo === 0) continue;

        // From the inside out, each band has its share of the pixel, so none lies over another.
        const softness = this.isPixelArt ? 1e-6 : Math.max(0.025 * (1 + along), 1 / frame.scale);
        const within = (limit) => clamp(0.5 - (edge - limit) / softness);
        const lightLine = (within(offset) - within(offset - rim)) * rimLeft;
        const darkLine = (within(offset + rim) - within(offset)) * rimLeft;
        const inside = within(0) - (this.hasOutline ? 0 : lightLine);
        const sheen = this.hasOutline ? 0 : 0.6 * rimLeft * clamp(1 + edge / 0.25) ** 2;
        const paint = inside > 0 ? mix(tinted(ghost, this.#paint(x, y)), pale, 1 - 0.8 * (1 - sheen) * (1 - paling)) : own;
        const opacity = pulse * (1 - along * (1 - ghost.tip_alpha));
        const glow = (1 - inside - lightLine - darkLine) * ghost.glow_alpha * (1 - along) * halo * halo * opacity;
        const [body, lit, shaded] = [inside * opacity, lightLine * clamp(1.7 * pulse), darkLine * clamp(1.7 * pulse)];
        const [alpha, first] = [body + lit + shaded + glow, 4 * (row * frame.width + column)];
        for (let at = 0; at < 3; at++) {
          image.data[first + at] = (paint[at] * body + pale[at] * lit + dark[at] * shaded + glowing[at] * glow) / alpha;
        }
        image.data[first + 3] = 255 * alpha;
      }
    }
    return image;
  }

  #channel(x, y, channel) {
    const { width, height, data } = this.#picture;
    return x < 0 || y < 0 || x >= width || y >= height ? 0 : data[4 * (y * width + x) + channel];
  }

  #texel(x, y) {
    return [this.feet[0] + x * this.texels, this.feet[1] + (y - FEET) * this.texels];
  }

  #distance(x, y) {
    const { width, height, distances } = this.#field;
    const [across, down] = this.#texel(x, y).map((own) => own + this.#margin);
    const [left, top] = [clamp(across, 0.5, width - 1.5), clamp(down, 0.5, height - 1.5)];
    return (blend(left, top, (column, row) => distances[row * width + column]) + Math.hypot(across - left, down - top)) / this.texels;
  }

  /** The character's colour. Below the hem, the colours of the hem run down and together. */
  #paint(x, y) {
    const texel = this.#texel(x, Math.min(y, this.hem - 0.5 / this.texels));
    const drawn = this.color.map((own, channel) =>
      blend(...texel, (column, row) => own + ((this.#channel(column, row, channel) - own) * this.#channel(column, row, 3)) / 255));
    return mix(drawn, this.color, ease((y - this.hem) / 0.22));
  }

  /** For one row of the tail, a function from x to the distance to the tail and how far down it that is, from 0 to 1. */
  #tailRow(ghost, down, time) {
    const root = (this.hemSpan[1] - this.hemSpan[0]) / 2 / ghost.tendrils;
    const strands = this.drips.slice(0, ghost.tendrils).map(([length, lead], index) => {
      const reach = ghost.tail_length * (1 + (length - 0.5) * ghost.length_variation);
      const tip = Math.min(0.8 * root, reach / 2);
      const toTip = Math.min(1, down / (reach - tip));
      const phase = (index * ghost.phase_offset * Math.PI) / 180 + 0.3 * lead + 3 * toTip;
      const sway = (ghost.wave_amplitude * wave(ghost.wave_frequency, time, phase) - 0.1) * toTip ** 2;
      const middle = this.hemSpan[0] + root * (2 * index + 1) + sway;
      return { middle, half: root + (tip - root) * ease(toTip / 0.7), beyond: Math.max(0, down - reach + tip), along: clamp(down / reach) };
    });
    const left = Math.min(...strands.map(({ middle, half }) => middle - half));
    const right = Math.max(...strands.map(({ middle, half }) => middle + half));
    const belowSheet = down - 0.45 * ghost.tail_length;
    return (x) => {
      let [nearest, along, weights] = [Infinity, 0, 0];
      for (const strand of strands) {
        const fromMiddle = Math.sqrt((x - strand.middle) ** 2 + strand.beyond ** 2);
        nearest = Math.min(nearest, fromMiddle - strand.half);
        // Drips of different lengths fade at different rates, and must meet without a seam.
        const weight = (0.02 + fromMiddle) ** -4;
        along += weight * strand.along;
        weights += weight;
      }
      const rounding = Math.max(0, root - Math.abs(nearest - belowSheet)) ** 2 / root / 4;
      return [Math.max(Math.min(nearest, belowSheet) - rounding, left - x, x - right), along / weights];
    };
  }
}

/** A colour with the tuned saturation and tint. @type {(ghost: object, color: number[]) => number[]} */
function tinted(ghost, color) {
  const grey = 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2];
  const saturated = mix([grey, grey, grey], color, ghost.saturation).map((own) => clamp(own, 0, 255));
  if (ghost.tint_strength === 0) return saturated;
  const tint = [1, 3, 5].map((start) => parseInt(ghost.tint.slice(start, start + 2), 16));
  return mix(saturated, mix(BLACK, tint, 0.65 + (0.35 * grey) / 255), ghost.tint_strength);
}

// What a player sees. `tuning` is the `values` of a JSON preset.

/** @typedef {[number, number]} Point */

/** @type {(tuning: object, isImpostor: boolean, lightsOut: boolean) => number} */
export function sightRadius(tuning, isImpostor, lightsOut) {
  if (isImpostor) return tuning["vision.impostor_radius"];
  return tuning["vision.crew_radius"] * (lightsOut ? tuning["vision.lights_factor"] : 1);
}

/**
 * Fills a canvas with the fog around an eye at its centre.
 * @param {CanvasRenderingContext2D} context
 * @param {object} tuning
 * @param {{eye: Point, radius: number, scale: number}} view The `scale` is in pixels to a unit.
 * @param {[Point, Point][]} blockers The lines that block sight.
 */
export function drawFog(context, tuning, { eye, radius, scale }, blockers) {
  const { width, height } = context.canvas;
  context.resetTransform();
  context.globalCompositeOperation = "copy";
  context.fillStyle = "#000";
  context.fillRect(0, 0, width, height);

  // The light is cut out of the dark, and the shadows are put back.
  context.setTransform(scale, 0, 0, scale, width / 2, height / 2);
  context.globalCompositeOperation = "destination-out";
  const light = context.createRadialGradient(0, 0, 0, 0, 0, radius);
  const stops = [[tuning["vision.fade_start"], 1], [tuning["vision.fade_knee"], tuning["vision.knee_alpha"]], [1, 0]];
  for (const [share, brightness] of stops) light.addColorStop(share, `rgb(0 0 0 / ${brightness})`);
  context.fillStyle = light;
  context.fillRect(-radius, -radius, 2 * radius, 2 * radius);

  context.globalCompositeOperation = "source-over";
  context.fillStyle = "#000";
  context.beginPath();
  for (const line of blockers) {
    const ends = line.map(([x, y]) => [x - eye[0], y - eye[1]]);
    if ([0, 1].some((axis) => ends.every((end) => end[axis] > radius) || ends.every((end) => end[axis] < -radius))) continue;
    // All wind one way, so that shadows which overlap do not cancel.
    const [a, b] = ends[0][0] * ends[1][1] > ends[0][1] * ends[1][0] ? ends : ends.reverse();
    const far = 2 * (radius + Math.hypot(...a) + Math.hypot(...b));
    const [first, last] = [a, b].map(([x, y]) => Math.atan2(y, x));
    const turn = (last - first + 2 * Math.PI) % (2 * Math.PI);
    if (turn > Math.PI) continue;
    context.moveTo(...a);
    for (const angle of [first, first + turn / 2, last]) context.lineTo(far * Math.cos(angle), far * Math.sin(angle));
    context.lineTo(...b);
  }
  context.fill();

  context.resetTransform();
  context.globalCompositeOperation = "destination-in";
  context.fillStyle = `rgb(0 0 0 / ${tuning["vision.player_fog"]})`;
  context.fillRect(0, 0, width, height);
}

// Walls, doors and paths. Places are [x, y] in map units.

/** @typedef {[number, number]} Point */
/** @typedef {[Point, Point]} Line */

/** Everyone alive collides as a circle of this radius. */
export const RADIUS = 0.4;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/** Its sign says on which side of the line from `a` to `b` the point is. @type {(a: Point, b: Point, p: Point) => number} */
const side = (a, b, p) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);

/** @type {(one: Line, other: Line) => boolean} */
const cross = ([a, b], [c, d]) => side(a, b, c) > 0 !== side(a, b, d) > 0 && side(c, d, a) > 0 !== side(c, d, b) > 0;

/** @type {(outline: Point[]) => Line[]} */
const edges = (outline) => outline.map((corner, index) => [outline.at(index - 1), corner]);

/** The point of a line that is nearest to `p`. @type {(line: Line, p: Point) => Point} */
export function nearestOn([a, b], p) {
  const along = ((p[0] - a[0]) * (b[0] - a[0]) + (p[1] - a[1]) * (b[1] - a[1])) / (distance(a, b) ** 2 || 1);
  return between(a, b, Math.min(1, Math.max(0, along)));
}

export class Level {
  /** The ids of the closed doors. @type {Set<string>} */
  closed = new Set();

  /** @param {object} shapes As `ship/shapes.json` and a map edit have them. */
  constructor(shapes) {
    this.shapes = shapes;
    this.walls = shapes.colliders.flatMap(edges);
    this.occluders = shapes.occluders.flatMap(edges);
    const { vertices, triangles } = shapes.navigation;
    this.cells = triangles.map((corners) => ({ corners: corners.map((index) => vertices[index]), ways: [] }));
    // Two cells that share an edge are joined by its middle. An edge of only one is the floor's border.
    const unshared = new Map();
    triangles.forEach((corners, index) => {
      for (const [from, to] of edges(corners)) {
        const [key, cell, line] = [String([from, to].sort()), this.cells[index], [vertices[from], vertices[to]]];
        const other = unshared.get(key)?.cell;
        if (other) {
          const at = between(...line, 0.5);
          cell.ways.push({ to: other, at });
          other.ways.push({ to: cell, at });
          unshared.delete(key);
        } else unshared.set(key, { cell, line });
      }
    });
    this.border = [...unshared.values()].map(({ line }) => line);
  }

  /** @returns {Line[]} */
  closedDoors() {
    return this.shapes.doors.filter(({ id }) => this.closed.has(id)).map(({ from, to }) => [from, to]);
  }

  /** All that blocks sight now. @returns {Line[]} */
  sightBlockers() {
    return [...this.occluders, ...this.closedDoors()];
  }

  /** @param {Point} from @param {Point} to @returns {boolean} */
  sees(from, to) {
    return !this.sightBlockers().some((line) => cross(line, [from, to]));
  }

  /** Where a walker ends up who heads from `from` to `to`, sliding along walls. @param {Point} from @param {Point} to @returns {Point} */
  slide(from, to) {
    const reach = distance(from, to) + 2 * RADIUS;
    const near = [...this.walls, ...this.closedDoors()].filter((line) => distance(nearestOn(line, from), from) < reach);
    // In steps so short that none can jump a wall.
    const steps = Math.ceil((4 * distance(from, to)) / RADIUS);
    let at = from;
    for (let step = 0; step < steps; step++) {
      let next = [at[0] + (to[0] - from[0]) / steps, at[1] + (to[1] - from[1]) / steps];
      for (const line of [...near, ...near]) {
        const touch = nearestOn(line, next);
        const gap = distance(touch, next);
        if (gap < RADIUS && gap > 0) next = between(touch, next, RADIUS / gap);
      }
      if (near.every((line) => distance(nearestOn(line, next), next) > 0.9 * RADIUS)) at = next;
    }
    return at;
  }

  /** The nearest place where there is room to stand, and its cell. @param {Point} p @returns {{at: Point, cell?: object}} */
  land(p) {
    let best = { at: p, gap: Infinity };
    for (const cell of this.cells) {
      const sides = edges(cell.corners);
      if (new Set(sides.map(([a, b]) => side(a, b, p) > 0)).size === 1) return { at: p, cell };
      for (const at of sides.map((line) => nearestOn(line, p))) {
        if (distance(at, p) < best.gap) best = { at, cell, gap: distance(at, p) };
      }
    }
    return best;
  }

  /** The places to walk through with every door open. Empty if there is no way. @param {Point} from @param {Point} to @returns {Point[]} */
  path(from, to) {
    const [start, goal] = [this.land(from), this.land(to)];
    // A search by breadth from the goal, so that each cell knows its way there. A Map is iterated as it grows.
    const onward = new Map([[goal.cell, undefined]]);
    for (const cell of onward.keys()) {
      for (const way of cell?.ways ?? []) if (!onward.has(way.to)) onward.set(way.to, { to: cell, at: way.at });
    }
    if (!onward.has(start.cell)) return [];
    const places = [];
    for (let way = onward.get(start.cell); way; way = onward.get(way.to)) places.push(way.at);
    places.push(goal.at);
    // A place is left out if the next can be walked to without it.
    const path = [start.at];
    places.forEach((at, index) => {
      const next = places[index + 1];
      if (!next || this.border.some((line) => cross(line, [path.at(-1), next]))) path.push(at);
    });
    return path;
  }
}

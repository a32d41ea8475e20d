// A small game on the exported ship: walk, see, haunt, and report it all to Ghostlight. It draws nothing.

import { Ghostlight } from "./ghostlight.mjs";
import { Level, RADIUS, between, distance, nearestOn } from "./level.mjs";
import { sightRadius } from "./sight.mjs";

const CREW = [["Red", "#C51111"], ["Blue", "#132ED1"], ["Green", "#117F2D"], ["Pink", "#ED54BA"]];
/** The tunables that this game obeys, and so has sliders for. */
const OBEYED = /^(ghost\..*|game\.walk_speed|vision\.(.*_radius|lights_factor|fade_.*|knee_alpha|player_fog))$/;
/** Seconds for which a wanderer rests, also when a door is in its way. */
const REST = 1.5;
/** How near to a door the player must be to work it, in units. */
const DOOR_REACH = 3;

export class Game {
  seconds = 0;
  lightsOut = false;
  #debug;

  /** @param {object} shapes @param {object} tuning The `values` of a JSON preset. */
  constructor(shapes, tuning) {
    this.level = new Level(shapes);
    this.tuning = tuning;
    const starts = shapes.markers.filter(({ kind }) => kind === "start");
    this.crew = CREW.map(([name, color], index) => {
      const manner = { isImpostor: index === 3, isGhost: false, isWalking: false, facesLeft: false };
      return { name, color, at: starts[index].at, path: [], rest: 0, ...manner };
    });
    this.player = this.crew[0];
  }

  /** Reports to Ghostlight from now on, and obeys it. @param {object} map @param {number} [port] */
  attach(map, port) {
    const players = this.crew.map(({ name, color }) => ({ id: name, name, color }));
    this.#debug = new Ghostlight({ name: map.name, map, players, port, steps: true, onMap: ({ shapes }) => this.takeMap(shapes) });
    for (const key of Object.keys(this.tuning)) if (OBEYED.test(key)) this.#debug.bind(key, this.tuning, key);
    return this.#debug;
  }

  /** Replaces the map. A new wall may stand on someone, who then steps aside. @param {object} shapes */
  takeMap(shapes) {
    const closed = shapes.doors.map(({ id }) => id).filter((id) => this.level.closed.has(id));
    this.level = Object.assign(new Level(shapes), { closed: new Set(closed) });
    for (const walker of this.crew.filter(({ isGhost }) => !isGhost)) {
      Object.assign(walker, { at: this.level.land(walker.at).at, path: [] });
    }
  }

  /** Plays on, unless Ghostlight has paused the game. @param {number} seconds @param {[number, number]} heading The player's. */
  step(seconds, heading) {
    if (this.#debug && !this.#debug.shouldRun()) return;
    this.seconds += seconds;
    const { at } = this.player;
    this.#walk(this.player, [at[0] + heading[0] * 100, at[1] + heading[1] * 100], seconds);
    for (const other of this.crew.slice(1)) this.#wander(other, seconds);
    this.#debug?.frame(this.seconds, this.crew.map((walker) => this.#report(walker)), {
      closed: this.level.closed,
      sabotage: this.lightsOut ? "lights" : null,
    });
  }

  /** @param {object} walker @returns {number} */
  radiusOf(walker) {
    return sightRadius(this.tuning, walker.isImpostor, this.lightsOut);
  }

  /** Ghosts see everyone, and are seen by no one alive. @param {object} viewer @param {object} other @returns {boolean} */
  sees(viewer, other) {
    if (viewer.isGhost || other.isGhost) return viewer.isGhost;
    return distance(viewer.at, other.at) <= this.radiusOf(viewer) && this.level.sees(viewer.at, other.at);
  }

  toggleGhost() {
    this.player.isGhost = !this.player.isGhost;
    if (!this.player.isGhost) this.player.at = this.level.land(this.player.at).at;
  }

  workNearestDoor() {
    const gap = ({ from, to }, { at }) => distance(nearestOn([from, to], at), at);
    const inReach = this.level.shapes.doors.filter((door) => gap(door, this.player) < DOOR_REACH);
    const [door] = inReach.sort((one, other) => gap(one, this.player) - gap(other, this.player));
    if (!door || this.level.closed.delete(door.id)) return;
    if (this.crew.every((walker) => walker.isGhost || gap(door, walker) > RADIUS)) this.level.closed.add(door.id);
  }

  /** Gives the share of its stride that it got. */
  #walk(walker, goal, seconds) {
    const from = walker.at;
    const stride = Math.min(distance(from, goal), seconds * this.tuning[walker.isGhost ? "ghost.speed" : "game.walk_speed"]);
    walker.isWalking = stride > 0;
    if (stride === 0) return 1;
    const to = between(from, goal, stride / distance(from, goal));
    if (Math.abs(to[0] - from[0]) > 0.1 * stride) walker.facesLeft = to[0] < from[0];
    walker.at = walker.isGhost ? to : this.level.slide(from, to);
    return distance(from, walker.at) / stride;
  }

  #wander(walker, seconds) {
    while (walker.path.length > 0 && distance(walker.at, walker.path[0]) < 0.05) walker.path.shift();
    if (this.#walk(walker, walker.path[0] ?? walker.at, seconds) < 0.05) walker.path = [];
    walker.rest = walker.path.length > 0 ? 0 : walker.rest + seconds;
    if (walker.rest < REST) return;
    const { markers } = this.level.shapes;
    walker.path = this.level.path(walker.at, markers[Math.floor(Math.random() * markers.length)].at);
    walker.rest = 0;
  }

  #report(walker) {
    const sees = this.crew.filter((other) => other !== walker && this.sees(walker, other)).map(({ name }) => name);
    return { id: walker.name, at: walker.at, sees, state: walker.isGhost ? "ghost" : "alive", role: walker.isImpostor ? "impostor" : "crew" };
  }
}

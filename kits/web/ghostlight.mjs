// Tells Ghostlight what your game does, and lets its sliders tune the game.
// For browsers and Node 22; Node 20 needs --experimental-websocket.
//
//   const debug = new Ghostlight({ name: "My game", scale: 32 });
//   debug.bind("vision.crew_radius", settings, "sight");
//   debug.frame(seconds, [{ id: "a", at: [x, y] }]);
//
// No call waits or throws, whether or not Ghostlight listens.

const DEFAULT_PORT = 7373;
const RETRY_MS = 1000;
const POLL_MS = 10;
/** Ghostlight hangs up on a longer message. */
const MAX_MESSAGE = 16 << 20;
/** The characters that may wait for Ghostlight. Past that, only the newest state does. */
const MAX_BACKLOG = 8 << 20;
/** A socket would buffer without end, so it is given no more while it holds this many bytes. */
const MAX_BUFFERED = 1 << 20;
/** A player's fields of which a frame may change single entries. */
const TABLES = ["values", "suspicions"];

export class Ghostlight {
  #url;
  #onMap;
  #hello;
  #bindings = new Map();
  #warned = new Set();

  // The sum of this game's frames, for a listener that missed some.
  #started = false;
  #world = {};
  #players = new Map();

  /** Messages as JSON. A hello stays an object, to get the tunables' values when it is sent. */
  #backlog = [];
  #backlogSize = 0;

  #socket = null;
  #timer = null;
  #closing = null;
  #paused = false;
  #steps = 0;

  /**
   * @param {object} [options] Any fields of `hello`, such as `name`, `scale` and `steps`, and:
   * @param {number} [options.port] Where Ghostlight listens on this machine.
   * @param {string} [options.url] Its whole address instead.
   * @param {(message: object) => void} [options.onMap] Gets each edit of the map.
   */
  constructor({ port = DEFAULT_PORT, url = `ws://127.0.0.1:${port}`, onMap, ...hello } = {}) {
    this.#url = url;
    this.#onMap = onMap;
    this.#hello = { type: "hello", version: 1, ...(onMap && { takes_maps: true }), ...hello };
  }

  /** Whether Ghostlight is attached. */
  get connected() {
    return this.#socket !== null && this.#socket.readyState === this.#socket.OPEN;
  }

  /**
   * Lets the slider `key` change `target[property]`. Call it before the first frame.
   * A key of your own needs `range: [min, max]` or `choices`, and may have `unit` and `help`.
   */
  bind(key, target, property, details = {}) {
    this.#bindings.set(key, { target, property, details });
  }

  /** Reports the players, and any of `closed`, `bodies`, `sabotage` and `task_bar`. What is left out stays as it was. */
  frame(time, players = [], world = {}) {
    this.#report({ type: "frame", time, players, ...world });
  }

  /** Reports that something happened, such as a "kill" with its `killer` and `victim`. */
  event(time, kind, fields = {}) {
    this.#report({ type: "event", time, kind, ...fields });
  }

  /** Whether to advance the game now: false while Ghostlight has paused it, but for once after each step. */
  shouldRun() {
    this.#start();
    if (!this.#paused) return true;
    if (this.#steps === 0) return false;
    this.#steps -= 1;
    return true;
  }

  /** Starts another game, whose clock may start again. `hello` holds the fields that change. */
  newGame(hello = {}) {
    this.#hello = { ...this.#hello, ...hello };
    this.#started = false;
    this.#world = {};
    this.#players.clear();
    this.#setPaused(false);
  }

  /** Sends what still waits, for at most that many seconds, and hangs up. Node runs on until then. */
  close(seconds = 2) {
    this.#closing ??= this.#finish(Date.now() + seconds * 1000);
    return this.#closing;
  }

  async #finish(deadline) {
    if (this.#backlog.length > 0) this.#pump();
    while (this.#socket && Date.now() < deadline) {
      if (this.connected && this.#backlog.length === 0) this.#socket.close(1000);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    clearTimeout(this.#timer);
    this.#setPaused(false);
    this.#socket?.close();
  }

  #start() {
    if (this.#started || this.#closing) return;
    this.#started = true;
    this.#backlog.push(this.#hello);
    this.#pump();
  }

  #report(raw) {
    if (this.#closing) return;
    this.#start();
    this.#guard(() => {
      const message = this.#plain(raw);
      if (typeof message.time !== "number") throw new TypeError(`the ${raw.type}'s time is not a finite number`);
      this.#enqueue(message);
      if (message.type === "frame") this.#remember(message);
      if (this.#backlogSize > MAX_BACKLOG) this.#skipToNow(this.#backlog.includes(this.#hello));
      if (this.connected) this.#pump();
    });
  }

  #remember({ players = [], ...world }) {
    Object.assign(this.#world, world);
    for (const player of players) {
      const known = this.#players.get(player.id);
      const merged = { ...known, ...player };
      for (const field of TABLES) {
        if (player[field]) merged[field] = { ...known?.[field], ...player[field] };
      }
      this.#players.set(player.id, merged);
    }
  }

  #enqueue(message) {
    const text = JSON.stringify(message);
    if (text.length > MAX_MESSAGE) throw new RangeError(`left out a ${message.type} of more than 16 MiB`);
    this.#backlog.push(text);
    this.#backlogSize += text.length;
  }

  /** Replaces the backlog with one frame that holds everything, since later frames may only hold changes. */
  #skipToNow(needsHello) {
    this.#backlog = needsHello ? [this.#hello] : [];
    this.#backlogSize = 0;
    if (!("time" in this.#world)) return;
    this.#guard(() => this.#enqueue({ ...this.#world, players: [...this.#players.values()] }));
  }

  #pump() {
    if (!this.#socket) this.#guard(() => this.#connect());
    if (!this.connected) return;
    while (this.#backlog.length > 0 && this.#socket.bufferedAmount < MAX_BUFFERED) {
      const next = this.#backlog.shift();
      if (typeof next === "string") this.#backlogSize -= next.length;
      this.#guard(() => this.#socket.send(typeof next === "string" ? next : this.#helloText(next)));
    }
    if (this.#backlog.length > 0) this.#pumpAfter(POLL_MS);
  }

  #pumpAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#pump(), milliseconds);
    // Waiting for Ghostlight is no reason for Node to keep running.
    this.#timer.unref?.();
  }

  #helloText(hello) {
    const bound = [...this.#bindings].map(([key, { target, property, details }]) => ({
      ...details,
      key,
      value: target[property],
    }));
    const message = this.#plain({ ...hello, tunables: [...(hello.tunables ?? []), ...bound] });
    message.tunables = message.tunables.filter((tunable) => "value" in tunable);
    return JSON.stringify(message);
  }

  #connect() {
    if (!globalThis.WebSocket) throw new Error("no WebSocket here; Node 20 needs --experimental-websocket");
    const socket = (this.#socket = new WebSocket(this.#url));
    let opened = false;
    socket.onopen = () => {
      opened = true;
      this.#pump();
    };
    socket.onmessage = ({ data }) => this.#guard(() => this.#receive(JSON.parse(data)));
    // Some versions of Node report a failure with only one of the two.
    socket.onerror = socket.onclose = ({ reason }) => {
      if (reason) this.#warn(`hung up: ${reason}`);
      if (this.#socket !== socket) return;
      this.#socket = null;
      this.#setPaused(false);
      if (this.#closing) return;
      if (opened) this.#skipToNow(this.#started);
      this.#pumpAfter(RETRY_MS);
    };
  }

  #receive(message) {
    if (message.type === "set") {
      for (const [key, value] of Object.entries(message.values)) {
        const binding = this.#bindings.get(key);
        if (binding) this.#guard(() => (binding.target[binding.property] = value));
      }
    } else if (message.type === "pause" || message.type === "resume") {
      this.#setPaused(message.type === "pause");
    } else if (message.type === "step") {
      this.#paused = true;
      this.#steps += 1;
    } else if (message.type === "map") {
      // The next listener must judge the game by the map that it has now.
      this.#hello.map = message.map;
      this.#onMap?.(message);
    }
  }

  #setPaused(paused) {
    this.#paused = paused;
    this.#steps = 0;
  }

  /** Copies a value as JSON's types. A field that holds NaN is left out, so that the rest of its message counts. */
  #plain(value, key) {
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value !== "object") {
      if (Number.isFinite(value)) return value;
      if (value !== undefined) this.#warn(`left out "${key}", which JSON cannot hold`);
      return undefined;
    }
    // Most engines keep a place as an object.
    if ((key === "at" || key === "path") && "x" in value) return this.#plain([value.x, value.y], key);
    if (Symbol.iterator in value && !(value instanceof Map)) {
      const items = Array.from(value, (item) => this.#plain(item, key));
      return items.includes(undefined) ? undefined : items;
    }
    const fields = value instanceof Map ? [...value] : Object.entries(value);
    const copies = fields.map(([name, field]) => [name, this.#plain(field, name)]);
    return Object.fromEntries(copies.filter(([, copy]) => copy !== undefined));
  }

  #guard(action) {
    try {
      action();
    } catch (error) {
      this.#warn(String(error));
    }
  }

  /** Says each thing once, since most would come again with every frame. */
  #warn(text) {
    if (!this.#warned.has(text)) console.warn(`Ghostlight: ${text}`);
    this.#warned.add(text);
  }
}

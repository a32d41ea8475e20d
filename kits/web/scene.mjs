// The game's picture and keys, in Phaser.

import { Game } from "./game.mjs";
import { Ghost } from "./ghost.mjs";
import * as Phaser from "./phaser.js";
import { drawFog } from "./sight.mjs";

/** Pixels to a map unit. */
const UNIT = 64;
/** The fog has one pixel to this many, which also softens its edges. */
const FOG_PIXEL = 2;
const TRAIL_COPIES = 12;
const DEPTH = { ship: 0, doors: 1, fog: 2, edges: 3, crew: 4, ghost: 5 };

/** @type {(at: [number, number]) => {x: number, y: number}} */
const onScreen = ([x, y]) => ({ x: x * UNIT, y: y * UNIT });

class ShipScene extends Phaser.Scene {
  #ship = [];
  #shownLevel;
  /** Where the ghost has been, the latest last. */
  #places = [];

  /** @param {object} files The JSON of each file in `ship`. @param {(scene: ShipScene) => void} onReady */
  constructor(files, onReady) {
    super("ship");
    Object.assign(this, { files, onReady, world: new Game(files.shapes, files.tuning.values) });
  }

  preload() {
    this.load.multiatlas("crew", "ship/crew.json", "ship");
    this.load.image("character", "ship/character.png");
  }

  create() {
    const { world, files } = this;
    this.cache.json.add("crew", files.crew);
    this.anims.createFromAseprite("crew");
    this.sprites = world.crew.map(() => this.add.sprite(0, 0, "crew", "0"));
    this.ghost = new Ghost(pixelsOf(this.textures.get("character").getSourceImage()), files.character);
    this.ghostImages = Array.from({ length: TRAIL_COPIES + 1 }, (_, age) => this.add.image(0, 0).setDepth(DEPTH.ghost - age / 100));
    this.fog = this.add.image(0, 0).setDepth(DEPTH.fog).setScale(FOG_PIXEL);
    this.doors = this.add.graphics().setDepth(DEPTH.doors);

    this.keys = this.input.keyboard.addKeys("W,A,S,D,UP,LEFT,DOWN,RIGHT", false);
    const actions = {
      L: () => (world.lightsOut = !world.lightsOut),
      I: () => (world.player.isImpostor = !world.player.isImpostor),
      G: () => world.toggleGhost(),
      E: () => world.workNearestDoor(),
    };
    for (const [key, action] of Object.entries(actions)) this.input.keyboard.addKey(key, false).on("down", action);
    this.onReady(this);
  }

  update(_, milliseconds) {
    const { world, keys } = this;
    const held = (...names) => Number(names.some((name) => keys[name].isDown));
    world.step(Math.min(milliseconds / 1000, 0.1), [held("D", "RIGHT") - held("A", "LEFT"), held("S", "DOWN") - held("W", "UP")]);
    if (this.#shownLevel !== world.level) this.#drawShip((this.#shownLevel = world.level).shapes);
    const eye = onScreen(world.player.at);
    this.cameras.main.centerOn(eye.x, eye.y);
    this.#drawDoors();
    this.#drawCrew();
    this.#drawFog(eye);
    this.#drawGhost(eye);
  }

  #drawShip({ floors, walls, occluders, markers }) {
    for (const old of this.#ship) old.destroy();
    const [ground, edges] = [this.add.graphics().setDepth(DEPTH.ship), this.add.graphics().setDepth(DEPTH.edges)];
    this.#ship = [ground, edges];
    for (const { outline, color, opacity } of [...floors, ...walls]) {
      ground.fillStyle(parseInt(color.slice(1), 16), opacity).fillPoints(outline.map(onScreen), true);
    }
    for (const outline of occluders) edges.lineStyle(2, 0xd5dce5, 0.4).strokePoints(outline.map(onScreen), true);
    for (const { kind, name, at } of markers) {
      const { x, y } = onScreen(at);
      if (kind === "room") this.#ship.push(this.add.text(x, y - 90, name, { font: "28px sans-serif" }).setOrigin(0.5).setAlpha(0.7));
      if (kind === "console") ground.fillStyle(0x22262c).fillRect(x - 16, y - 12, 32, 24).fillStyle(0xf2d649).fillRect(x - 12, y - 8, 24, 16);
      if (kind === "vent") ground.fillStyle(0x22262c).fillRect(x - 26, y - 18, 52, 36).fillStyle(0x7d858f).fillRect(x - 20, y - 3, 40, 6);
      if (kind === "button") ground.fillStyle(0x22262c).fillCircle(x, y, 22).fillStyle(0xe01010).fillCircle(x, y, 16);
    }
  }

  #drawDoors() {
    const { shapes, closed } = this.world.level;
    this.doors.clear();
    for (const { id, from, to } of shapes.doors) {
      this.doors.lineStyle(closed.has(id) ? 20 : 3, 0x8b93a0).strokePoints([from, to].map(onScreen));
    }
  }

  #drawCrew() {
    const { world, files } = this;
    const zoom = (world.tuning["ghost.size"] * UNIT) / files.crew.pixels_per_size;
    world.crew.forEach((walker, index) => {
      const { x, y } = onScreen(walker.at);
      // An atlas of suits names each animation by its colour, and one of a character does not.
      const action = walker.isWalking ? "walk" : "idle";
      const inSuit = `crew-${walker.name.toLowerCase()}-${action}`;
      const sprite = this.sprites[index].play({ key: this.anims.exists(inSuit) ? inSuit : `crew-${action}`, repeat: -1 }, true);
      sprite.setPosition(x, y).setScale(walker.facesLeft ? -zoom : zoom, zoom).setDepth(DEPTH.crew + 0.4 + Math.atan(y / 1e4) / 4);
      sprite.setVisible(!walker.isGhost && (walker === world.player || world.sees(world.player, walker)));
    });
  }

  /** A texture to draw on, which is made again if it has another size. */
  #canvas(key, width, height, images) {
    const old = this.textures.exists(key) && this.textures.get(key);
    if (old?.width === width && old.height === height) return old;
    if (old) this.textures.remove(key);
    const texture = this.textures.createCanvas(key, width, height);
    for (const image of images) image.setTexture(key);
    return texture;
  }

  #drawFog(eye) {
    const { world } = this;
    this.fog.setPosition(eye.x, eye.y).setVisible(!world.player.isGhost);
    if (world.player.isGhost) return;
    const [width, height] = [this.scale.width, this.scale.height].map((side) => Math.ceil(side / this.cameras.main.zoom / FOG_PIXEL) + 2);
    const texture = this.#canvas("fog", width, height, [this.fog]);
    const view = { eye: world.player.at, radius: world.radiusOf(world.player), scale: UNIT / FOG_PIXEL };
    drawFog(texture.context, world.tuning, view, world.level.sightBlockers());
    texture.refresh();
  }

  /** Draws the ghost, and as its trail fainter copies where it has been. */
  #drawGhost(eye) {
    const { player, tuning, seconds } = this.world;
    for (const image of this.ghostImages) image.setVisible(false);
    this.#places = player.isGhost ? [...this.#places.filter((then) => then.seconds > seconds - tuning["ghost.trail"]), { ...eye, seconds }] : [];
    if (!player.isGhost) return;
    const size = tuning["ghost.size"] * UNIT;
    const frame = this.ghost.frame(tuning, size);
    const texture = this.#canvas("ghost", frame.width, frame.height, this.ghostImages);
    texture.context.putImageData(this.ghost.draw(tuning, frame, seconds), 0, 0);
    texture.refresh();
    let nearer = eye;
    this.ghostImages.forEach((image, index) => {
      const age = index / (TRAIL_COPIES + 1);
      const { x, y } = this.#places[Math.floor((this.#places.length - 1) * (1 - age))];
      // Copies that lie on each other would add up, so a ghost that stands still has none.
      const opacity = index === 0 ? 1 : 0.3 * (1 - age) * Math.min(1, Math.hypot(x - nearer.x, y - nearer.y) / (0.3 * size));
      nearer = { x, y };
      image.setPosition(x, y).setOrigin(0.5, frame.y / frame.height).setFlipX(player.facesLeft).setAlpha(opacity).setVisible(opacity > 0);
    });
  }
}

/** @param {HTMLImageElement} image @returns {ImageData} */
function pixelsOf(image) {
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

/** Starts the game. Another port than Ghostlight's usual one is given in the address: ?port=7374.
 * @returns {Promise<Phaser.Scene>} */
export async function start() {
  const load = async (name) => [name, await (await fetch(`ship/${name}.json`, { cache: "no-cache" })).json()];
  const files = Object.fromEntries(await Promise.all(["map", "shapes", "tuning", "character", "crew"].map(load)));
  document.title = files.map.name;
  const scene = await new Promise((onReady) => {
    const scale = { mode: Phaser.Scale.RESIZE };
    new Phaser.Game({ scale, pixelArt: files.character.is_pixel_art, audio: { noAudio: true }, scene: new ShipScene(files, onReady) });
  });
  // Only a developer's own machine has Ghostlight, so a published page does not look for it.
  if (["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) {
    scene.debug = scene.world.attach(files.map, Number(new URLSearchParams(location.search).get("port")) || undefined);
  }
  return scene;
}

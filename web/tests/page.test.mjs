// The built page in real Chromium, beside the desktop's program. Run `cargo build` and `web/build` first.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";

import { DIST, ROOT, Visitor, ghostlight, launch, serve } from "./driver.mjs";

// Places in the bundled layouts, at 1280 x 720.
const CREW_RADIUS = [[139, 183], [170, 183], [200, 183]];
const CANVAS_OF_TUNE = { x: 340, y: 130, width: 430, height: 370 };
const WALL_TOOL = [46, 158];
const IMPORT_BUTTON = [146, 666];
const ACROSS_CAFETERIA = [[520, 300], [540, 320], [560, 345]];

const folder = mkdtempSync(join(tmpdir(), "ghostlight-"));
const inFolder = (name) => join(folder, name);
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
let server;
let browser;

before(async () => {
  server = await serve();
  browser = await launch();
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

async function visit(address = server.address, options = {}) {
  const visitor = await Visitor.arrive(browser, options);
  await visitor.open(address);
  return visitor;
}

const wallsOf = async (visitor) => readJson(await visitor.download("export map", inFolder("map.json"))).map.walls.length;

test("the whole page is at most 4 MB", () => {
  const bytes = readdirSync(DIST).reduce((sum, name) => sum + statSync(join(DIST, name)).size, 0);
  assert.ok(bytes <= 4_000_000, `${bytes} bytes`);
});

test("tuning and an edit survive a reload, go to the desktop, and travel in a link", async () => {
  const sender = await visit();
  await sender.press("Home");
  await sender.command("layout tune");
  const picture = () => sender.page.screenshot({ clip: CANVAS_OF_TUNE });
  const untuned = await picture();
  assert.ok(untuned.equals(await picture()), "a paused canvas stands still");
  await sender.pointer(...CREW_RADIUS);
  await sender.page.mouse.move(640, 8);
  await sender.frames(20);
  assert.ok(!untuned.equals(await picture()));

  const usualWalls = await wallsOf(sender);
  await sender.command("layout edit");
  await sender.pointer(WALL_TOOL);
  await sender.pointer(...ACROSS_CAFETERIA);
  await sender.open();
  assert.equal(await wallsOf(sender), usualWalls + 1);
  const preset = await sender.download("export preset", inFolder("preset.json"));
  assert.ok(readJson(preset).values["vision.crew_radius"] > 10);
  assert.match(ghostlight("check", preset), /valid preset/);

  await sender.press("PageDown", "PageDown", "2", "e", "=", "=");
  const link = await sender.copyLink();
  assert.match(link, /tick=600&view=blue.*&edits=/);
  const receiver = await visit(link);
  assert.equal(await receiver.copyLink(), link);
  assert.equal(await wallsOf(receiver), usualWalls + 1);
  ghostlight("render", "--link", link, "--size", "64x64", "-o", inFolder("moment.png"));
  assert.deepEqual([...sender.complaints, ...receiver.complaints], []);
});

test("a seed gives the desktop's game, and each opens the other's recording", async () => {
  const hash = JSON.parse(ghostlight("run", "--seed", "14", "--json", "--record", inFolder("desktop.glr"))).hash;
  const visitor = await visit(`${server.address}#seed=14&tick=72000`);
  const replayed = JSON.parse(ghostlight("replay", await visitor.download("save recording", inFolder("page.glr")), "--json"));
  assert.deepEqual([replayed.hash, replayed.first_difference], [hash, null]);

  const link = await visitor.copyLink();
  await visitor.command("start afresh");
  await visitor.pick(inFolder("desktop.glr"));
  await visitor.press("End");
  assert.equal(/check=\w+/.exec(await visitor.copyLink())[0], /check=\w+/.exec(link)[0]);
  assert.deepEqual(visitor.complaints, []);
});

test("a map is opened together with its tileset", async () => {
  const tile = `<tile id="0" type="wall"/>`;
  writeFileSync(inFolder("bricks.tsx"), `<tileset tilewidth="8" tileheight="8">${tile}</tileset>`);
  const cells = Array.from({ length: 400 }, (_, index) => Number(index === 42 || index === 45));
  const layer = `<layer name="Things"><data encoding="csv">${cells}</data></layer>`;
  const tileset = `<tileset firstgid="1" source="../sets/bricks.tsx"/>`;
  writeFileSync(inFolder("yard.tmx"), `<map orientation="orthogonal" width="20" height="20" tilewidth="8" tileheight="8">${tileset}${layer}</map>`);
  const visitor = await visit();
  await visitor.pick(inFolder("bricks.tsx"), inFolder("yard.tmx"));
  await visitor.pointer(IMPORT_BUTTON);
  assert.equal(await wallsOf(visitor), 2);
});

test("it answers during a long job, and goes on when storage is denied", async () => {
  const prepare = () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } });
  const visitor = await visit(server.address, { prepare });
  await visitor.pick(join(ROOT, "presets/short-sighted.ron"));
  await visitor.command("is it fair");
  assert.match(await visitor.copyLink(), /edits=|set=/);
  assert.deepEqual(visitor.complaints, []);
});

// An emulated scale would not reach the page's ResizeObserver, so this takes a browser of its own.
test("it has a pixel for each of the screen's", async () => {
  const scaled = await launch("--force-device-scale-factor=1.5");
  try {
    const visitor = await Visitor.arrive(scaled, { viewport: null });
    await visitor.open(server.address);
    const ratio = await visitor.page.evaluate(() => document.getElementById("app").width / innerWidth);
    assert.ok(Math.abs(ratio - 1.5) < 0.01, `${ratio}`);
  } finally {
    await scaled.close();
  }
});

test("without WebGL it says so", async () => {
  const { page } = await Visitor.arrive(browser, { prepare: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  await page.goto(server.address);
  await page.getByText("draws with WebGL").waitFor();
  assert.ok(await page.locator("#progress").isHidden());
});

// The built page in a real browser, beside the desktop's program. Run `cargo build` and `web/build` first.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";

import { DIST, ROOT, Visitor, ghostlight, launch, serve } from "./driver.mjs";

// Places in the bundled layouts, at 1280 x 720.
const CREW_RADIUS = [[147, 212], [170, 212], [200, 212]];
const CANVAS_OF_TUNE = { x: 340, y: 130, width: 430, height: 370 };
const WALL_TOOL = [46, 158];
const IMPORT_BUTTON = [146, 667];
const ATLAS_BUTTON = [957, 627];
// These two once the Ghost lab is scrolled to its end.
const GHOST_ALONE = [980, 387];
const GIF_BUTTON = [932, 414];
const FILM_FRAMES = [616, 371];
const FILM_EXPORT = [446, 454];
const ACROSS_CAFETERIA = [[520, 300], [540, 320], [560, 345]];

// Software WebGL takes its time for each pixel, so what needs only the keys is done in a small window.
const SMALL = { width: 480, height: 300 };
const USUAL = { width: 1280, height: 720 };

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
  // The camera glides to fit the new canvas.
  await sender.frames(60);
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
  assert.match(await sender.page.title(), /\*.*Skeld|Skeld.*\*/);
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

for (const [where, prepare] of [["with Web Locks"], ["on plain HTTP", () => delete Navigator.prototype.locks]]) {
  test(`two tabs keep their own work, ${where}`, async () => {
    const first = await visit(`${server.address}#seed=3&tick=6&set=vision.crew_radius%3D9`, { viewport: SMALL, prepare });
    const radiusIn = async (visitor) => readJson(await visitor.download("export preset", inFolder("tab.json"))).values["vision.crew_radius"];
    await first.open(server.address);
    assert.equal(await radiusIn(first), 9);
    const second = Object.assign(new Visitor(), { context: first.context, page: await first.context.newPage() });
    await second.open(server.address);
    assert.equal(await radiusIn(second), 5);
    await first.page.bringToFront();
    await first.open();
    assert.equal(await radiusIn(first), 9);
  });
}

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

test("a gzipped trace is opened, and saved with the same findings", async () => {
  ghostlight("run", "--seed", "3", "--set", "game.time_limit=20", "--trace", inFolder("ours.jsonl.gz"));
  const visitor = await visit(server.address, { viewport: SMALL });
  await visitor.pick(inFolder("ours.jsonl.gz"));
  const saved = await visitor.download("save trace as", inFolder("saved.jsonl.gz"), "saved.jsonl.gz");
  const audit = (path) => JSON.parse(ghostlight("audit", path, "--json"));
  assert.deepEqual(audit(saved), audit(inFolder("ours.jsonl.gz")));
  assert.deepEqual(visitor.complaints, []);
});

/** Unpacks an archive with another program's reader, and gives the paths of its files. */
function unzip(archive) {
  execFileSync("python3", ["-m", "zipfile", "--extract", archive, `${archive}.files`]);
  return readdirSync(`${archive}.files`).sort().map((name) => join(`${archive}.files`, name));
}

test("every export is downloaded, and opens", async () => {
  const visitor = await visit(`${server.address}#seed=3&tick=6`, { viewport: SMALL });
  const text = (path) => readFileSync(path, "utf8");
  const save = (words, name) => visitor.download(words, inFolder(name), name);
  const documents = [["save map as", "map.ron"], ["save preset as", "preset.ron"], ["export preset", "preset.json"], ["save layout", "layout.ron"], ["save recording", "game.glr"]];
  for (const [words, name] of documents) assert.match(ghostlight("check", await save(words, name)), /valid/, name);
  assert.ok(readJson(await save("export map", "ship.json")).map.rooms.length > 10);
  for (const name of ["ship.tmx", "ship.tmj"]) ghostlight("import", await save("export map", name), "-o", inFolder(`${name}.ron`));
  assert.ok(await visitor.widthOfPicture(await save("export map", "ship.svg"), "image/svg+xml"));
  assert.match(text(await save("export events", "events.csv")), /^tick,kind,.*\n0,start,/);
  assert.equal(JSON.parse(text(await save("export suspicion", "suspicion.jsonl")).split("\n")[0]).observer, "Red");
  await visitor.command("save a picture of the canvas");
  await visitor.frames(10);
  assert.ok((await visitor.widthOfPicture(await visitor.confirmDownload(inFolder("canvas.png")))) > 100);

  assert.ok(unzip(await save("for godot", "project.zip")).some((path) => /project/.test(path)));

  await visitor.page.setViewportSize(USUAL);
  await visitor.command("export a film");
  await visitor.pointer(FILM_EXPORT);
  assert.equal(await visitor.widthOfPicture(await visitor.confirmDownload(inFolder("film.gif"))), 960);
  await visitor.frames(10);
  await visitor.press("Escape");
  await visitor.command("export a film");
  await visitor.pointer(FILM_FRAMES);
  await visitor.pointer(FILM_EXPORT);
  const frames = unzip(await visitor.confirmDownload(inFolder("frames.zip")));
  assert.deepEqual(await Promise.all(frames.map((frame) => visitor.widthOfPicture(frame))), [960, 960, 960]);
  await visitor.frames(10);
  await visitor.press("Escape");

  await visitor.command("layout tune");
  await visitor.pointer(ATLAS_BUTTON);
  const [description, page] = unzip(await visitor.confirmDownload(inFolder("atlas.zip")));
  assert.equal(await visitor.widthOfPicture(page), readJson(description).meta.size.w);
  await visitor.page.mouse.wheel(0, 2000);
  await visitor.frames(25);
  await visitor.pointer(GHOST_ALONE);
  await visitor.frames(20);
  await visitor.pointer(GIF_BUTTON);
  assert.ok(await visitor.widthOfPicture(await visitor.confirmDownload(inFolder("ghost.gif"))));

  await visitor.page.setViewportSize(SMALL);
  await visitor.command("run the sweep");
  await visitor.frames(10);
  ghostlight("merge", await save("export the sweep", "sweep.csv"), "-o", inFolder("merged.csv"));
  assert.match(text(inFolder("merged.csv")), /^vision.crew_radius,seed,.*\n2.5,0,/);
  await visitor.command("is it fair");
  await visitor.frames(10);
  assert.match(text(await save("save the balance report", "report.html")), /The crew wins/);
  assert.deepEqual(visitor.complaints, []);
});

for (const isSecure of [true, false]) {
  test(`Edit > Paste and Ctrl+V each paste once, ${isSecure ? "with" : "without"} a clipboard`, async () => {
    const prepare = isSecure ? undefined : () => Object.defineProperty(window, "isSecureContext", { value: false });
    const visitor = await visit(`${server.address}#seed=1&tick=0`, { prepare });
    await visitor.command("layout edit");
    await visitor.pointer(WALL_TOOL);
    await visitor.pointer(...ACROSS_CAFETERIA);
    await visitor.page.setViewportSize(SMALL);
    const walls = await wallsOf(visitor);
    await visitor.command("map editor copy");
    await visitor.command("map editor paste");
    await visitor.frames(10);
    assert.equal(await wallsOf(visitor), walls + 1);
    await visitor.press("Control+v");
    assert.equal(await wallsOf(visitor), walls + 2);
    if (!isSecure) {
      await visitor.command("copy a picture");
      await visitor.frames(10);
      assert.ok(await visitor.widthOfPicture(await visitor.confirmDownload(inFolder("copied.png"))));
    }
    assert.deepEqual(visitor.complaints, []);
  });
}

test("a game that was played outlasts another game and a reload", async () => {
  const visitor = await visit(server.address, { viewport: SMALL });
  await visitor.command("play as crew");
  await visitor.press("d", "s", "p", "Shift+R");
  await visitor.frames(10);
  await visitor.open();
  const recordings = () => visitor.page.evaluate(() => Object.keys(localStorage).filter((key) => key.endsWith(".glr")).length);
  assert.equal(await recordings(), 2);
  await visitor.command("map vision lab");
  await visitor.open();
  assert.equal(await recordings(), 2);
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
  // The button does nothing until the map has been converted.
  for (let tries = 0; tries < 20 && !/yard/i.test(await visitor.page.title()); tries++) await visitor.pointer(IMPORT_BUTTON);
  assert.match(await visitor.page.title(), /yard/i);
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

test("a film is finished while the tab gets no frames, as a hidden one does", async () => {
  const visitor = await visit(`${server.address}#seed=3&tick=60`);
  await visitor.command("export a film");
  await visitor.pointer(FILM_EXPORT);
  const film = await visitor.downloadAfter(inFolder("hidden.gif"), async () => {
    await visitor.page.keyboard.press("Enter");
    await visitor.frames(2);
    await visitor.page.evaluate(() => (window.requestAnimationFrame = () => 0));
  });
  assert.equal(await visitor.widthOfPicture(film), 960);
});

// An emulated scale would not reach the page's ResizeObserver, so this takes a browser of its own.
test("it has a pixel for each of the screen's", async () => {
  const scaled = await launch(1.5);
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

// Serves the built page under a path, and opens it in Chromium, or with BROWSER=firefox in Firefox.
import { execFileSync } from "node:child_process";
import { copyFile, mkdir, readFile, readdir, rm, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { env } from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "web/dist");

const BASE = "/some/path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Runs the desktop's program, and gives what it printed. */
export const ghostlight = (...args) =>
  execFileSync(env.GHOSTLIGHT ?? join(ROOT, "target/debug/ghostlight"), args, { encoding: "utf8" });

export async function serve() {
  const server = createServer(async (request, response) => {
    const name = request.url.slice(BASE.length) || "index.html";
    const bytes = request.url.startsWith(BASE) && (await readFile(join(DIST, name)).catch(() => undefined));
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(bytes || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { address: `http://127.0.0.1:${server.address().port}${BASE}`, close: () => server.close() };
}

export const IS_FIREFOX = env.BROWSER === "firefox";

const program = (names) => execFileSync("sh", ["-c", `command -v ${names}`], { encoding: "utf8" }).trim();

const FIREFOX_DOWNLOADS = join(ROOT, "target/firefox-downloads");

/** Playwright hears of no download that a script starts in Firefox, so this watches the folder. */
async function firefoxDownload(start, path) {
  await rm(FIREFOX_DOWNLOADS, { recursive: true, force: true });
  await mkdir(FIREFOX_DOWNLOADS);
  await start();
  for (let tries = 0; tries < 600; tries++) {
    await sleep(100);
    const files = (await readdir(FIREFOX_DOWNLOADS)).map((name) => join(FIREFOX_DOWNLOADS, name));
    const isWhole = files.length === 1 && !files[0].endsWith(".part") && (await stat(files[0])).size > 0;
    if (isWhole) return copyFile(files[0], path);
  }
  throw new Error("nothing was downloaded");
}

// Firefox has WebGL only on a display, so run it under xvfb-run.
const launchFirefox = (scale) =>
  firefox.launch({
    channel: "moz-firefox",
    executablePath: env.FIREFOX ?? program("firefox-esr || command -v firefox"),
    headless: false,
    downloadsPath: FIREFOX_DOWNLOADS,
    firefoxUserPrefs: { "webgl.force-enabled": true, "dom.events.testing.asyncClipboard": true, "layout.css.devPixelsPerPx": String(scale ?? -1) },
  });

const launchChromium = (scale) =>
  chromium.launch({
    executablePath: env.CHROMIUM ?? program("chromium"),
    // Software WebGL needs no display, but fails on a named one that is gone.
    env: { ...env, DISPLAY: undefined },
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking"]
      .concat(scale ? [`--force-device-scale-factor=${scale}`] : []),
  });

/** Starts the browser, with so many pixels to a point if a `scale` is given. */
export const launch = IS_FIREFOX ? launchFirefox : launchChromium;

/** Someone with a fresh profile. The app is one canvas, so it is worked by keys and by places on the screen. */
export class Visitor {
  /** All that went to the console as a warning or an error, and every request to another host. */
  complaints = [];

  static async arrive(browser, { prepare, ...options } = {}) {
    const visitor = new Visitor();
    const permissions = IS_FIREFOX ? undefined : ["clipboard-read", "clipboard-write"];
    visitor.context = await browser.newContext({ viewport: { width: 1280, height: 720 }, permissions, ...options });
    visitor.context.setDefaultTimeout(60_000);
    if (prepare) await visitor.context.addInitScript(prepare);
    visitor.page = await visitor.context.newPage();
    // The first listener makes the browser hand over its file dialogs, which takes a moment. One that opens sooner is missed.
    visitor.page.on("filechooser", () => {});
    visitor.page.on("pageerror", (error) => visitor.complaints.push(String(error)));
    visitor.page.on("request", (request) => {
      const isLocal = /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url());
      if (!isLocal) visitor.complaints.push(request.url());
    });
    visitor.page.on("console", (message) => {
      // The software renderer remarks on the test's own screenshots.
      const isComplaint = ["warning", "error"].includes(message.type()) && !message.text().includes("GPU stall");
      if (isComplaint) visitor.complaints.push(message.text());
    });
    return visitor;
  }

  /** Without an address, it reloads. */
  async open(address) {
    await (address ? this.page.goto(address) : this.page.reload());
    await this.page.waitForSelector("#cover", { state: "hidden" });
    await this.frames(4);
  }

  async frames(count = 3) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  async command(words) {
    await this.press("Control+k");
    await this.page.keyboard.type(words);
    await this.frames();
    await this.press("Enter");
  }

  /** Presses at the first place, and lets go at the last. */
  async pointer(...places) {
    for (const [index, [x, y]] of places.entries()) {
      await this.page.mouse.move(x, y);
      await this.frames(2);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
    await this.frames();
  }

  /** Runs a command that saves. Without a `name`, it takes the one that is suggested. */
  async download(words, path, name) {
    await this.command(words);
    if (name) {
      await this.press("Control+a");
      await this.page.keyboard.type(name);
      await this.frames();
    }
    return this.confirmDownload(path);
  }

  /** Answers the open question for a file's name. */
  confirmDownload(path) {
    return this.downloadAfter(path, () => this.press("Enter"));
  }

  /** Saves the download that `start` leads to. */
  async downloadAfter(path, start) {
    if (IS_FIREFOX) {
      await firefoxDownload(start, path);
    } else {
      const [download] = await Promise.all([this.page.waitForEvent("download"), start()]);
      await download.saveAs(path);
    }
    return path;
  }

  /** Has the browser decode a picture. It fails if that cannot be done. */
  async widthOfPicture(path, type = "") {
    const bytes = (await readFile(path)).toString("base64");
    return this.page.evaluate(async ([bytes, type]) => {
      const picture = new Image();
      picture.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], { type }));
      await picture.decode();
      return picture.naturalWidth;
    }, [bytes, type]);
  }

  async pick(...paths) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Control+o")]);
    await chooser.setFiles(paths);
    await this.frames(8);
  }

  async copyLink() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.command("copy link");
    let link = "";
    for (let tries = 0; !link && tries < 200; tries++) link = await this.page.evaluate(() => navigator.clipboard.readText());
    return link;
  }
}

// Serves the built page under a path, and opens it in Chromium.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { env } from "node:process";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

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

export const launch = (...flags) =>
  chromium.launch({
    executablePath: env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    // Software WebGL needs no display, but fails on a named one that is gone.
    env: { ...env, DISPLAY: undefined },
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking", ...flags],
  });

/** Someone with a fresh profile. The app is one canvas, so it is worked by keys and by places on the screen. */
export class Visitor {
  /** All that went to the console as a warning or an error, and every request to another host. */
  complaints = [];

  static async arrive(browser, { prepare, ...options } = {}) {
    const visitor = new Visitor();
    const permissions = ["clipboard-read", "clipboard-write"];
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
  async confirmDownload(path) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Enter")]);
    await download.saveAs(path);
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

// Drives an exported page in Chromium by its keys, and prints what came of it: project.mjs FOLDER PLAN.json

/* global ship, document, requestAnimationFrame */
import { execSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium } from "playwright-core";

const [folder, planFile] = process.argv.slice(2);
const plan = JSON.parse(await readFile(planFile, "utf8"));
const server = createServer(async ({ url }, response) => {
  const path = new URL(url, "http://localhost").pathname;
  response.setHeader("Content-Type", /js$/.test(path) ? "text/javascript" : "text/html");
  response.end(await readFile(join(folder, path === "/" ? "index.html" : path)).catch(() => void (response.statusCode = 404)));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
const page = await browser.newPage({ viewport: { width: 1152, height: 720 } });
page.on("pageerror", (error) => console.error(`ERROR: ${error.stack}`));
page.on("console", (message) => message.type() === "error" && !message.text().includes("WebSocket") && console.error(`ERROR: ${message.text()}`));

const frames = async (count) => {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
};

const steps = {
  async hold(key, seconds) {
    await page.keyboard.down(`Key${key}`);
    await frames(2);
    await page.waitForFunction((until) => ship.world.seconds >= until, seconds + (await page.evaluate(() => ship.world.seconds)));
    await page.keyboard.up(`Key${key}`);
    await frames(2);
    return page.evaluate(() => ship.world.player.at);
  },
  place: (...at) => page.evaluate((at) => void (ship.world.player.at = at), at),
  async shows(...at) {
    await page.evaluate((at) => void Object.assign(ship.world.crew[1], { at, path: [], rest: -Infinity }), at);
    await frames(2);
    return page.evaluate(() => ship.sprites[1].visible);
  },
  rooms: () => page.evaluate(() => ship.world.level.shapes.markers.filter(({ kind }) => kind === "room").map(({ name, at }) => [name, at])),
  path: (...ends) => page.evaluate((ends) => ship.world.level.path(...ends), ends),
  expect: async (...wanted) => void (await page.waitForFunction(([key, value]) => ship.world.tuning[key] === value, wanted)),
  async picture(path, fog, isImpostor) {
    await page.evaluate(([fog, isImpostor]) => {
      ship.world.tuning["vision.player_fog"] = fog;
      ship.world.player.isImpostor = isImpostor;
      document.getElementById("keys").hidden = true;
      ship.cameras.main.setZoom(60 / 64);
      for (const sprite of ship.sprites) sprite.setAlpha(0);
    }, [fog, isImpostor]);
    await frames(3);
    await page.screenshot({ path });
  },
  async ghost(file, ...how) {
    const address = await page.evaluate(([frame, time, ground]) => {
      const context = Object.assign(document.createElement("canvas"), frame).getContext("2d");
      context.putImageData(ship.ghost.draw(ship.world.tuning, frame, time), 0, 0);
      Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: ground }).fillRect(0, 0, frame.width, frame.height);
      return context.canvas.toDataURL();
    }, how);
    await writeFile(file, address.split(",")[1], "base64");
  },
};

try {
  await page.goto(`http://127.0.0.1:${server.address().port}/?port=${plan.port}`);
  await page.waitForFunction(() => globalThis.ship);
  const results = [];
  for (const [name, ...values] of plan.steps) results.push((await steps[name](...values)) ?? null);
  await page.evaluate(() => ship.debug.close());
  console.log("RESULT", JSON.stringify(results));
} finally {
  await browser.close();
  server.close();
}

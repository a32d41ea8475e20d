// Plays a scene in Chromium, and prints what the page logs: browser.mjs SCENE PORT

import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { chromium } from "playwright-core";

const MODULES = ["/web/ghostlight.mjs", "/tests/games/scenes.mjs"];

const server = createServer(async ({ url }, response) => {
  const isModule = MODULES.includes(url);
  response.setHeader("Content-Type", isModule ? "text/javascript" : "text/html");
  response.end(isModule ? await readFile(new URL(`../..${url}`, import.meta.url)) : "");
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage();
  page.on("console", (message) => message.type() === "log" && console.log(message.text()));
  page.on("pageerror", (error) => console.error(`ERROR: ${error}`));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.evaluate(async ([scene, port]) => {
    const { play } = await import("/tests/games/scenes.mjs");
    await play(scene, Number(port));
  }, process.argv.slice(2));
} finally {
  await browser.close();
  server.close();
}

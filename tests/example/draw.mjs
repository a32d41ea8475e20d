// Prints the pixels of `drawn.rgba`, which a test compares with Ghostlight's own: two ghosts and a fade for each preset.
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { stdout } from "node:process";
import { URL } from "node:url";

import { drawFade, drawGhost } from "../../examples/web/draw-preset.mjs";

const frame = { width: 56, height: 80, x: 28, y: 34 };
for (const name of ["usual.json", "tuned.json"]) {
  const preset = JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8"));
  for (const time of [0.3, 1.7]) stdout.write(Buffer.from(drawGhost(preset, { ...frame, scale: 24 }, [197, 17, 17], time)));
  stdout.write(Buffer.from(drawFade(preset, { ...frame, scale: 5 })));
}

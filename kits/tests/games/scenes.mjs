// The scenes that test_clients.py describes, for Node and for a browser.

import { Ghostlight } from "../../web/ghostlight.mjs";

const tick = () => new Promise((resolve) => setTimeout(resolve, 10));

const scenes = {
  async short(debug) {
    debug.frame(0, [{ id: "a", at: { x: 1088, y: 256 } }], { task_bar: 0.5 });
    debug.frame(0.5, [
      { id: "a", at: [NaN, 0], values: { speed: Infinity, fuel: 2 } },
      { id: "b", at: new Float32Array([1120, 256]), sees: new Set(["a"]) },
    ]);
    debug.frame(NaN);
    debug.frame(0.5, [{ id: "a", thought: "x".repeat(17 << 20) }]);
    debug.event(0.5, "kill", { killer: "a", victim: "b" });
  },

  async rematch(debug) {
    debug.frame(9, [{ id: "a", at: [1088, 256] }]);
    debug.newGame({ name: "Second" });
    debug.frame(0, [{ id: "b", at: [1120, 256] }]);
  },

  async tuned(debug, settings) {
    debug.frame(0, [{ id: "b", at: [1120, 256], values: { fuel: 2 } }], { task_bar: 0.5 });
    debug.frame(0, [{ id: "b", values: { ammo: 5 } }]);
    for (let count = 1, sight = settings.sight; settings.lives > 0; count++) {
      if (debug.shouldRun()) debug.frame(count / 100, [{ id: "a", at: [1088, 256], radius: settings.sight }]);
      if (sight !== settings.sight) console.log(`sight ${(sight = settings.sight)}`);
      await tick();
    }
  },

  async flood(debug, settings) {
    const thought = "x".repeat(100_000);
    for (let count = 0; count < 600; count++) {
      debug.frame(count, [{ id: "a", thought }], count === 300 ? { task_bar: 0.5 } : {});
      if (count % 20 === 0) await tick();
    }
    console.log("flooded");
    while (settings.lives > 0) await tick();
  },
};

export async function play(scene, port) {
  const settings = { sight: 160, lives: 3 };
  const onMap = (message) => console.log(`segments ${message.sight_segments.length}`);
  const debug = new Ghostlight({ name: "Test", scale: 32, steps: true, port, onMap });
  debug.bind("vision.crew_radius", settings, "sight");
  debug.bind("my.lives", settings, "lives", { range: [0, 9], help: "The game ends at 0." });
  await scenes[scene](debug, settings);
  await debug.close();
  console.log("done");
}

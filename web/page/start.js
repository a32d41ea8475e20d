// Loads the app and starts it.
import { showFailure, showProgress, uncover } from "./cover.js";
import instantiate, { start } from "./ghostlight.js";
import { listen, noteLink, startInTurn } from "./host.js";
import { PROGRAM_BYTES } from "./size.js";

/** The program is stored gzipped, since a plain file server would send it uncompressed.
 * @returns {Promise<ArrayBuffer>} */
async function fetchProgram() {
  const response = await fetch(new URL("ghostlight.bin", import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  let received = 0;
  const count = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      showProgress(received / PROGRAM_BYTES);
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @returns {boolean} */
function hasWebGl() {
  const canvas = document.createElement("canvas");
  return Boolean(canvas.getContext("webgl2") ?? canvas.getContext("webgl"));
}

async function main() {
  if (!hasWebGl()) {
    return showFailure("Ghostlight draws with WebGL, which this browser lacks or has switched off. Switch on hardware acceleration, or try another browser.");
  }
  showProgress(0);
  await instantiate({ module_or_path: await fetchProgram() });
  listen();
  const canvas = document.getElementById("app");
  canvas.addEventListener("webglcontextlost", () => showFailure("The browser has taken its graphics away from this page. Reload to go on where you were."));
  await startInTurn(() => start(canvas, noteLink()));
  uncover();
  canvas.focus();
}

main().catch((error) => showFailure("Ghostlight could not be loaded. Reload the page to try again.", String(error)));

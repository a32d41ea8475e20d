// All that the app asks of the browser. src/host/browser/script.rs declares these functions.
import { showFailure } from "./cover.js";

export * from "./kept.js";

/** The app refuses a file past 64 MiB, and needs no more of one than this to see that it is. */
const MAX_BYTES = 64 * 2 ** 20 + 1;

/** With Ctrl or Cmd, the app has a use for these, and browsers let it have them. */
const APP_KEYS = new Set(["a", "d", "e", "k", "y", "z"]);

/** The files that the user has picked or dropped, by name. @type {Map<string, Uint8Array>} */
const opened = new Map();

/** @type {string[][]} */
const droppedFiles = [];
/** @type {string[][]} */
const pickedFiles = [];
/** @type {string | undefined} */
let arrivedLink;
let wake = () => {};
let asksBeforeLeaving = false;
let hasCrashed = false;
/** @type {AudioContext | undefined} */
let audio;

export function listen() {
  addEventListener("hashchange", noteLink);
  addEventListener("beforeunload", (event) => {
    if (asksBeforeLeaving) event.preventDefault();
  });
  addEventListener("dragover", (event) => event.preventDefault(), true);
  addEventListener("drop", takeDrop, true);
  addEventListener("keydown", keepKeyFromBrowser, true);
  addEventListener("error", (event) => noteTrap(event.error));
  addEventListener("unhandledrejection", (event) => noteTrap(event.reason));
}

/** Running out of memory or of stack ends the program without a panic. @param {unknown} error */
function noteTrap(error) {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) showCrash(String(error));
}

/** @param {KeyboardEvent} event */
function keepKeyFromBrowser(event) {
  const isShortcut = (event.ctrlKey || event.metaKey) && APP_KEYS.has(event.key.toLowerCase());
  if (isShortcut || event.key === "F1") event.preventDefault();
}

/** @param {DragEvent} event */
function takeDrop(event) {
  event.preventDefault();
  event.stopPropagation();
  open([...event.dataTransfer.files], droppedFiles);
}

/** @param {File[]} files @param {string[][]} arrivals The list that their names join. */
async function open(files, arrivals) {
  for (const file of files) {
    // A folder, or a file that has gone, is left out, and the app says that it cannot be read.
    const bytes = await file.slice(0, MAX_BYTES).arrayBuffer().catch(() => undefined);
    if (bytes) opened.set(file.name, new Uint8Array(bytes));
    else opened.delete(file.name);
  }
  arrivals.push(files.map((file) => file.name));
  wake();
}

/** Takes the link out of the address, so that a reload goes on with the work rather than opening it again.
 * @returns {string | undefined} */
export function noteLink() {
  if (!location.hash) return undefined;
  arrivedLink = location.hash;
  history.replaceState(null, "", address());
  wake();
  return arrivedLink;
}

/** @param {() => void} callback Is called whenever files or a link have arrived. */
export function onArrival(callback) {
  wake = callback;
}

/** @returns {string | undefined} */
export function takeLink() {
  const link = arrivedLink;
  arrivedLink = undefined;
  return link;
}

/** @param {boolean} werePicked @returns {string[] | undefined} The names of files that came together. */
export const takeFiles = (werePicked) => (werePicked ? pickedFiles : droppedFiles).shift();

/** @param {string} name @returns {Uint8Array | undefined} */
export const readOpened = (name) => opened.get(name);

/** @param {string} name @returns {boolean} */
export const isOpened = (name) => opened.has(name);

/** It is kept here, since an element that nothing refers to may be collected while its dialog is open.
 * @type {HTMLInputElement | undefined} */
let fileInput;

export function pickFiles() {
  fileInput = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  fileInput.addEventListener("change", (event) => open([...event.target.files], pickedFiles));
  fileInput.click();
}

/** @param {string} name @param {Uint8Array} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @returns {string} Without the fragment. */
export const address = () => location.href.split("#")[0];

/** A page that is served by plain HTTP from another machine may not use the clipboard. @returns {boolean} */
export const hasClipboard = () => isSecureContext && Boolean(navigator.clipboard);

/** @type {string[]} */
const arrivedPastes = [];

/** Reads the clipboard. Where that is not allowed, the user is asked to paste into a field. */
export async function askForPaste() {
  const text = await Promise.resolve()
    .then(() => navigator.clipboard.readText())
    .catch(() => prompt("This page may not read the clipboard. Paste here:"));
  if (text) arrivedPastes.push(text);
  wake();
}

/** @returns {string | undefined} */
export const takePaste = () => arrivedPastes.shift();

/** @param {string} link */
export function showLink(link) {
  setTimeout(() => prompt("This page may not use the clipboard. Copy the link from here:", link));
}

/** @param {boolean} isWanted */
export function askBeforeLeaving(isWanted) {
  asksBeforeLeaving = isWanted;
}

/** @param {Float32Array} samples @param {number} sampleRate */
export function playSound(samples, sampleRate) {
  // A browser plays nothing before the first click or key.
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}

/** @param {string} cause */
export function showCrash(cause) {
  // A panic is followed by a trap, which says less.
  if (hasCrashed) return;
  hasCrashed = true;
  showFailure("Ghostlight has crashed. Reload the page to go on with the work that was last kept.", cause);
}

/** @returns {string[]} The names of the files that the user has picked or dropped. */
export const openedNames = () => [...opened.keys()];

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/** @type {(() => void)[]} */
const waitingForTurn = [];
/** A hidden tab's timers fire only once a second, but its messages are not slowed. */
const turns = new MessageChannel();
turns.port1.onmessage = () => waitingForTurn.shift()?.();

/** @returns {Promise<void>} Settles once the page has had its turn. */
export function makeWay() {
  return new Promise((resolve) => {
    waitingForTurn.push(resolve);
    turns.port2.postMessage(null);
  });
}

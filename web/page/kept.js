// Settings and kept work, as files in the browser's local storage, and the locks by which each tab has its own work.
// A file's value is the time it was written, a semicolon, and its bytes as characters.

const PREFIX = "ghostlight:";
const LOCK_CHECK_MILLISECONDS = 2000;

/** @returns {string} */
export const uniqueName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @returns {Storage | undefined} Nothing if the user has denied it. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** @param {string} path @returns {Uint8Array | undefined} */
export function readKept(path) {
  const value = storage()?.getItem(PREFIX + path);
  if (!value) return undefined;
  const characters = value.slice(value.indexOf(";") + 1);
  return Uint8Array.from(characters, (character) => character.charCodeAt(0));
}

/** @param {string} path @param {Uint8Array} bytes @returns {string | undefined} The name of the error, if there is one. */
export function writeKept(path, bytes) {
  try {
    const characters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    localStorage.setItem(PREFIX + path, `${Date.now()};${characters}`);
    sessionStorage.setItem(PREFIX + path, "");
  } catch (error) {
    return error.name;
  }
}

/** @param {string} path */
export function removeKept(path) {
  if (!storage()) return;
  localStorage.removeItem(PREFIX + path);
  sessionStorage.removeItem(PREFIX + path);
}

/** @param {string} path @returns {boolean} */
export const wasKeptByThisTab = (path) => Boolean(storage()) && sessionStorage.getItem(PREFIX + path) !== null;

/** @returns {string[]} */
export const keptPaths = () =>
  Object.keys(storage() ?? {}).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));

/** @param {string} path @returns {number | undefined} In milliseconds since 1970. */
export function keptTime(path) {
  const value = storage()?.getItem(PREFIX + path);
  return value ? parseInt(value, 10) : undefined;
}

// The browser frees a tab's Web Locks however it ends. They answer only later, and the app has to know at once.
// So each tab takes locks under a name of its own, and keeps a list of the paths that others have locked.
const tab = uniqueName();
let lockedElsewhere = new Set();

/** By path, the function that frees each. @type {Map<string, () => void>} */
const ownLocks = new Map();

// A page on plain HTTP has no Web Locks. There each tab lists its locks in the storage, and keeps renewing that list.
const LIST_PREFIX = "ghostlight-locks:";
/** An older list is that of a tab that crashed. A hidden tab's timers fire at least once a minute. */
const LIST_LIFE_MILLISECONDS = 150_000;

function listOwnLocks() {
  if (navigator.locks) return;
  try {
    localStorage.setItem(LIST_PREFIX + tab, JSON.stringify({ time: Date.now(), paths: [...ownLocks.keys()] }));
  } catch {
    // The storage is full or denied, which the app reports when it cannot keep the work.
  }
}

function lookAtLockLists() {
  lockedElsewhere = new Set();
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(LIST_PREFIX) && key !== LIST_PREFIX + tab)) {
    const { time, paths } = JSON.parse(localStorage.getItem(key)) ?? {};
    if (Date.now() - time < LIST_LIFE_MILLISECONDS) paths.forEach((path) => lockedElsewhere.add(path));
    else localStorage.removeItem(key);
  }
}

async function lookAtLocks() {
  const { held } = await navigator.locks.query();
  const others = held.filter(({ name }) => !name.startsWith(`${tab};`));
  lockedElsewhere = new Set(others.map(({ name }) => name.slice(name.indexOf(";") + 1)));
}

/** Tabs that a browser restores together start one by one, so that no two take up the same work.
 * @param {() => Promise<void>} start */
export async function startInTurn(start) {
  if (!storage()) return start();
  if (!navigator.locks) {
    setInterval(listOwnLocks, LOCK_CHECK_MILLISECONDS);
    addEventListener("pagehide", () => localStorage.removeItem(LIST_PREFIX + tab));
    return start();
  }
  setInterval(lookAtLocks, LOCK_CHECK_MILLISECONDS);
  await navigator.locks.request(`${PREFIX}start`, async () => {
    await lookAtLocks();
    await start();
  });
}

/** @param {string} path @returns {boolean} */
export function takeLock(path) {
  if (!navigator.locks && storage()) lookAtLockLists();
  if (lockedElsewhere.has(path) || ownLocks.has(path)) return false;
  const freed = new Promise((free) => ownLocks.set(path, free));
  listOwnLocks();
  // Where locks are denied, so is the storage that they would guard.
  navigator.locks?.request(`${tab};${path}`, () => freed).catch(() => {});
  return true;
}

/** @param {string} path */
export function freeLock(path) {
  ownLocks.get(path)?.();
  ownLocks.delete(path);
  listOwnLocks();
}

// What the designer has done, kept in the browser across reloads.

const PREFIX = "pixelstep:";

/** @type {Map<string, unknown>} What the browser would not take, because it is full or forbids it. */
const unsaved = new Map();

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

/**
 * @param {string} key
 * @returns {unknown} Null if there is none.
 */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 */
export function keep(key, value) {
  unsaved.delete(key);
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    if (value !== null) unsaved.set(key, value);
  }
}

/**
 * @param {string} start
 * @returns {string[]} The rest of each key that starts so.
 */
export function keysOf(start) {
  let keys = Array.from(unsaved.keys(), (key) => PREFIX + key);
  try {
    keys = [...keys, ...Object.keys(localStorage)];
  } catch {
    // The browser forbids it, so all that there is is unsaved.
  }
  const whole = PREFIX + start;
  return keys.filter((key) => key.startsWith(whole)).map((key) => key.slice(whole.length));
}

/**
 * Every tab follows what the others keep, so that none later writes over it with an older state.
 * @param {() => void} catchUp
 */
export function onOtherTab(catchUp) {
  addEventListener("storage", catchUp);
  // A page that comes back from the history has missed its events.
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
}

/**
 * The reader's own things, as JSON text in localStorage. Widgets, tabs and the workbench keep in
 * step by watching it.
 */

const PREFIX = "flashpoint.";
const CHANGED = "fp-stored";

/**
 * Where the browser refuses to store, values still reach the rest of this page. Each widget has
 * its own copy of this module, so they meet on the window.
 * @returns {Map<string, string>}
 */
function unsaved() {
  const shared = /** @type {any} */ (window);
  shared.fpUnsaved ??= new Map();
  return shared.fpUnsaved;
}

/**
 * @param {string} key
 * @returns {string | null}
 */
export function readStored(key) {
  try {
    return unsaved().get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether it will outlast this page.
 */
export function writeStored(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved().delete(key);
  } catch {
    unsaved().set(key, text);
  }
  dispatchEvent(new Event(CHANGED));
  return !unsaved().has(key);
}

/**
 * @param {() => void} listener Called when anything may have changed, here or in another tab.
 * @returns {() => void} Stops watching.
 */
export function watchStored(listener) {
  for (const event of [CHANGED, "storage"]) addEventListener(event, listener);
  return () => {
    for (const event of [CHANGED, "storage"]) removeEventListener(event, listener);
  };
}

/** A reload that starts a new kernel, and gives each widget its inputs back. */

const LEAVING = "fp-reloading";

export function reloadKeepingWork() {
  document.dispatchEvent(new Event(LEAVING));
  location.reload();
}

/**
 * @param {string} name Tells the widget from the others in its chapter.
 * @param {() => object} save
 * @param {(saved: object) => void} restore
 * @returns {() => void} Stops keeping it.
 */
export function keepAcrossReload(name, save, restore) {
  const key = `flashpoint.reloading ${location.pathname} ${name}`;
  const keep = () => sessionStorage.setItem(key, JSON.stringify(save()));
  try {
    const kept = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    if (kept) restore(JSON.parse(kept));
    document.addEventListener(LEAVING, keep);
  } catch {
    // The browser forbids storage, so the widget opens as the chapter has it.
  }
  return () => document.removeEventListener(LEAVING, keep);
}

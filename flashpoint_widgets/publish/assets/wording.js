import { fragmentOf, visitedLink } from "../../components/book/page/visit.js";
import { readStored, watchStored } from "../../runtime/scripts/storage.js";
import { h } from "../../ui/scripts/dom.js";

/**
 * A page comes with the book's words. Python then sends those that the reader's rules change.
 * Until it has, whatever they may change is marked as the book's.
 */

/** @type {{house: string | null, changed: Record<string, string>} | null} */
let sent = null;

/** @returns {string[]} */
function changedSettings() {
  try {
    return Object.keys(JSON.parse(readStored("house") ?? "{}"));
  } catch {
    return [];
  }
}

/** @param {string | undefined} settings Dotted keys, with spaces between. */
function mayChange(settings) {
  if (!settings) return false;
  if (visitedLink() || fragmentOf(location.hash)) return true;
  return changedSettings().some((key) => settings.split(" ").includes(key));
}

/**
 * @param {string | undefined} id One of the `passages` of figures/wording.py.
 * @param {string} text What the page came with.
 * @param {string | undefined} settings Those that it depends on.
 * @returns {{text: string, note: string}}
 */
export function inForce(id, text, settings) {
  if (id && sent && sent.house === readStored("house")) {
    const changed = sent.changed[id];
    return changed ? { text: changed, note: "House rule: " } : { text, note: "" };
  }
  return { text, note: mayChange(settings) ? "Before your house rules: " : "" };
}

function markStills() {
  for (const part of document.querySelectorAll(".fp-still [data-settings]")) {
    part.classList.toggle("fp-before-house", mayChange(part.getAttribute("data-settings") ?? ""));
  }
}

/**
 * A rule's or a term's id passes from its stored form to the live one that takes its place.
 * @param {AbortSignal} signal
 */
function passOnAnchors(signal) {
  const waiting = new Set(document.querySelectorAll(".fp-cell:has(> .fp-still [id])"));
  const watcher = new MutationObserver(() => {
    for (const cell of waiting) {
      if (!cell.querySelector(".fp-live .fp")) continue;
      for (const part of cell.querySelectorAll(".fp-still [id]")) part.removeAttribute("id");
      waiting.delete(cell);
    }
    if (!waiting.size) watcher.disconnect();
  });
  for (const cell of waiting) watcher.observe(cell, { childList: true, subtree: true });
  signal.addEventListener("abort", () => watcher.disconnect());
}

/**
 * `:target` would stay with the element that was replaced.
 * @param {AbortSignal} signal
 */
function highlightTarget(signal) {
  const style = document.head.appendChild(h("style"));
  const update = () => {
    style.textContent = `[id="${CSS.escape(location.hash.slice(1))}"] { --fp-target: solid; }`;
  };
  addEventListener("hashchange", update, { signal });
  signal.addEventListener("abort", () => style.remove());
  update();
}

export function hearWording() {
  addEventListener("fp-wording", (event) => {
    sent = /** @type {CustomEvent} */ (event).detail;
  });
}

/** @param {AbortSignal} signal */
export function markWording(signal) {
  signal.addEventListener("abort", watchStored(markStills));
  markStills();
  passOnAnchors(signal);
  highlightTarget(signal);
}

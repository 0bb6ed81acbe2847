import { LEAVING } from "../../ui/scripts/addresses.js";
import { storageKey } from "./keys.js";

/** What a tab remembers of its pages, so that Back and a reload find them as they were left. */

/**
 * @param {string | null} name Tells one widget from every other in the book. A picture has none.
 * @param {(leaving: boolean) => object} save Called as the page is hidden, and as it is left.
 * @returns {{remembered: any, forget: () => void}}
 */
export function keepForTab(name, save) {
  const key = storageKey(`tab ${name}`);
  const stop = new AbortController();
  const kept = { remembered: {}, forget: () => stop.abort() };
  // A notebook's kernel outlasts its page, and a cell that is run again should start afresh.
  if (!name || !document.body.classList.contains("fp-site")) return kept;
  let left = false;
  /** @param {Event} event */
  function keep(event) {
    // Hiding follows leaving, and would save over it.
    if (left) return;
    left = event.type !== "visibilitychange";
    try {
      sessionStorage.setItem(key, JSON.stringify(save(left)));
    } catch {
      // The browser forbids it, so the page will open as the chapter has it.
    }
  }
  for (const event of ["pagehide", LEAVING]) addEventListener(event, keep, { signal: stop.signal });
  // Back may bring the page out of the browser's cache, with its widgets still at work.
  addEventListener("pageshow", () => (left = false), { signal: stop.signal });
  // A phone may discard a hidden page with no further word.
  document.addEventListener("visibilitychange", keep, { signal: stop.signal });
  try {
    kept.remembered = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  } catch {
    // As above.
  }
  return kept;
}

export const PAGE_READY = "fp-page-ready";

/**
 * A widget's set-up may need the reader's rules and units, which the chapter's page sends first.
 * @param {() => void} start
 */
export function afterPage(start) {
  if (document.querySelector(".fp-bar-cell") && !document.querySelector(".fp-page")) {
    addEventListener(PAGE_READY, start, { once: true });
  } else start();
}

/**
 * A field gives its text only on a change, which leaving the page does not cause.
 * @param {HTMLElement} root
 */
export function finishTyping(root) {
  const field = document.activeElement;
  if (root.contains(field) && field?.matches("textarea, [type=text], [type=number]")) {
    field.dispatchEvent(new Event("change"));
  }
}

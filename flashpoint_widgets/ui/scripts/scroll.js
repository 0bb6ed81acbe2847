import { LEAVING } from "./addresses.js";

/** Widgets arrive after the text and push it down, so a place is held until the reader moves. */

const MOVES = ["wheel", "pointerdown", "keydown", "hashchange", LEAVING];
// On the document, as each widget has its own copy of this module.
const RETURNING = "data-fp-returning";

/**
 * @param {() => void} scroll
 * @param {() => void} [onRelease]
 */
function hold(scroll, onRelease) {
  const watcher = new ResizeObserver(scroll);
  watcher.observe(document.body);
  function release() {
    watcher.disconnect();
    for (const move of MOVES) removeEventListener(move, release, true);
    onRelease?.();
  }
  for (const move of MOVES) addEventListener(move, release, { capture: true, passive: true });
}

/** What the address names. A rule's box is replaced as it comes to life, and so is no `:target`. */
export function anchored() {
  return document.getElementById(location.hash.slice(1)) ?? document.querySelector(":target");
}

/**
 * Stay on an element, unless the reader has come back to a place of their own.
 * @param {() => Element | null} find It may not be there yet.
 */
export function holdInView(find) {
  if (!document.documentElement.hasAttribute(RETURNING)) hold(() => find()?.scrollIntoView());
}

/**
 * Bring the reader back to their place after Back or a reload. A browser counts pixels from the
 * top, which is wrong until every widget has come, so this counts from the nearest block.
 * @param {Element[]} blocks In order down the page, and the same on each visit.
 * @param {AbortSignal} signal
 * @param {boolean} [returning] By default, as the page was loaded.
 */
export function keepScrollPosition(blocks, signal, returning = loadedAgain()) {
  const root = document.documentElement;
  const { pathname } = location;
  let hash = "";
  function key() {
    // After Back inside the page, the address has changed before the chapter is left.
    if (location.pathname === pathname) hash = location.hash;
    return `flashpoint.scroll ${pathname}${hash.slice(0, 80)}`;
  }

  function keepPlace() {
    // With a place still held, the page is not yet as the reader will see it.
    if (!root.hasAttribute(RETURNING)) {
      const away = blocks.map((block) => Math.abs(block.getBoundingClientRect().top));
      const index = away.indexOf(Math.min(...away));
      const place = { index, top: blocks[index]?.getBoundingClientRect().top };
      try {
        sessionStorage.setItem(key(), JSON.stringify(place));
      } catch {
        return; // The browser forbids storage, and is left to do what it can.
      }
    }
    history.scrollRestoration = "manual";
  }
  key();
  addEventListener("hashchange", key, { signal });
  for (const event of ["pagehide", LEAVING]) addEventListener(event, keepPlace, { signal });

  const place = returning ? placeLeft(key()) : null;
  const block = blocks[place?.index ?? -1];
  // For Back from an anchor in this page, the browser's own way is right.
  const handBack = () => {
    root.removeAttribute(RETURNING);
    history.scrollRestoration = "auto";
  };
  addEventListener("pageshow", (event) => event.persisted && handBack(), { signal });
  if (!place || !block) return handBack();
  root.setAttribute(RETURNING, "");
  hold(() => scrollBy(0, block.getBoundingClientRect().top - place.top), handBack);
}

function loadedAgain() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return arrival?.type !== "navigate";
}

/**
 * @param {string} key
 * @returns {{index: number, top: number} | null}
 */
function placeLeft(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "");
  } catch {
    return null;
  }
}

import { readStored, watchStored, writeStored } from "../../runtime/scripts/storage.js";
import { h } from "../../ui/scripts/dom.js";
import { anchored } from "../../ui/scripts/scroll.js";
import { currentSection } from "./place.js";

/** Marks in the contents, and the way back to where the reader was. None of it needs a kernel. */

const VERSION = 1;
const DRILL_SECTION = "Check-yourself";

/**
 * What is damaged, or from a newer book, counts as nothing. The drill says what is wrong with it.
 * @param {string} key
 * @returns {any}
 */
function stored(key) {
  try {
    const data = JSON.parse(readStored(key) ?? "");
    return data.flashpoint === key && data.version === VERSION ? data : {};
  } catch {
    return {};
  }
}

function chapterLinks() {
  return /** @type {HTMLAnchorElement[]} */ ([
    ...document.querySelectorAll(".fp-contents a[data-chapter]"),
  ]);
}

/** @param {any} record One drill's, as drill/progress.py stores it. */
function mark(record) {
  const { right, of } = record?.best ?? {};
  if (Number.isInteger(right) && Number.isInteger(of)) {
    return { sign: right === of ? "✓" : `${right}/${of}`, words: `drill: ${right} of ${of} right` };
  }
  return record?.answers?.length ? { sign: "…", words: "drill begun" } : null;
}

/** @param {any} progress */
function markContents(progress) {
  for (const link of chapterLinks()) {
    link.querySelector(".fp-progress")?.remove();
    const earned = mark(progress.drills?.[link.dataset.chapter ?? ""]);
    if (!earned) continue;
    const { sign, words } = earned;
    link.append(
      h("span", { class: "fp-progress", role: "img", "aria-label": words, title: words }, sign),
    );
  }
}

/**
 * The section last read, or else the last drill of uploaded progress. After a finished drill, it
 * is the next chapter.
 * @param {any} progress
 */
function resumption(progress) {
  const links = chapterLinks();
  for (const place of [stored("place"), { chapter: progress.last, section: DRILL_SECTION }]) {
    const at = links.findIndex((link) => link.dataset.chapter === place.chapter);
    if (at < 0) continue;
    const record = progress.drills?.[place.chapter];
    const done = record?.best && record.answers?.length >= record.best.of;
    if (place.section === DRILL_SECTION && done && links[at + 1]) {
      return { link: links[at + 1], section: "", note: "Next up" };
    }
    const section = typeof place.section === "string" ? place.section : "";
    return { link: links[at], section, note: "Where you left off" };
  }
  return null;
}

/** @param {any} progress */
function offerToContinue(progress) {
  document.querySelector(".fp-continue")?.remove();
  const found = resumption(progress);
  if (!found) return;
  const { link, section, note } = found;
  const part = link.closest("div");
  const game = part?.querySelector(".fp-label")?.textContent;
  const href = link.getAttribute("href") + (section && `#${encodeURIComponent(section)}`);
  document
    .querySelector(".fp-chapter h1 + p")
    ?.after(
      h(
        "a",
        { class: `fp-continue ${part?.className}`, href },
        h("small", {}, game ? `${note} · ${game}` : note),
        `Continue: ${link.firstChild?.textContent}`,
      ),
    );
}

/**
 * Whether the reader came from elsewhere in the book only to look something up.
 * @param {string} here
 */
function cameToLookUp(here) {
  const { chapter } = stored("place");
  if (here.endsWith("-reference")) return true;
  return Boolean(chapter) && chapter !== here && location.hash !== "";
}

/**
 * @param {string} here
 * @param {AbortSignal} signal
 */
function rememberPlace(here, signal) {
  let waiting = 0;
  let lookingUp = cameToLookUp(here);
  /** @param {Event} event */
  function onClick({ target }) {
    if (!(target instanceof Element)) return;
    // To answer a chapter's drill is to read that chapter.
    if (target.closest(".fp-drill")) lookingUp = false;
    // A search result for a whole chapter is a look-up too.
    const result = /** @type {HTMLAnchorElement | null} */ (target.closest(".fp-search a"));
    if (result) result.hash ||= "chapter";
  }
  document.addEventListener("click", onClick, { signal });
  function remember() {
    const sought = anchored()?.getBoundingClientRect();
    const atSought = sought && Math.abs(sought.top) < innerHeight;
    if (lookingUp || (atSought && stored("place").chapter === here)) return;
    const passed = currentSection();
    const place = { flashpoint: "place", version: VERSION, chapter: here, section: passed?.id };
    const text = JSON.stringify(place);
    if (text !== readStored("place")) writeStored("place", text);
  }
  // Not on arrival: a chapter that was opened and never read is not where the reader left off.
  function soon() {
    clearTimeout(waiting);
    waiting = setTimeout(remember, 200);
  }
  addEventListener("click", soon, { signal });
  // A change of chapter inside the page scrolls to the top.
  addEventListener("scroll", () => scrollY && soon(), { signal });
  signal.addEventListener("abort", () => clearTimeout(waiting));
}

/** @param {AbortSignal} signal */
export function showProgress(signal) {
  const here = document.body.dataset.chapter ?? "";
  /** @type {string | undefined} */
  let shown;
  function show() {
    const state = JSON.stringify([readStored("progress"), here === "index" && readStored("place")]);
    if (state === shown) return;
    shown = state;
    const progress = stored("progress");
    markContents(progress);
    if (here === "index") offerToContinue(progress);
  }
  show();
  signal.addEventListener("abort", watchStored(show));
  // The Back button can bring back a page that has missed some changes.
  addEventListener("pageshow", show, { signal });
  // A look at the glossary does not lose the reader's place.
  if (!document.body.classList.contains("fp-game-book")) rememberPlace(here, signal);
}

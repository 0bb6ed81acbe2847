import { h } from "../../ui/scripts/dom.js";
import { drawFrozen } from "./frozen.js";

/** Binds the chapters into one document. pdf.py calls these once the widgets are drawn. */

/** @typedef {[string, string, Bookmark[]]} Bookmark */

/** In pixels: about a quarter of a page. */
const LONG = 260;

let anchors = 0;

/**
 * Two chapters may use the same id, so each target gets one of its own.
 * @param {Element} target
 */
function anchorOf(target) {
  if (target.matches(".fp-chapter, nav")) return target.id;
  if (!target.hasAttribute("data-anchor")) {
    anchors += 1;
    target.setAttribute("data-anchor", `at-${anchors}`);
    target.prepend(h("span", { id: `at-${anchors}` }));
  }
  return target.getAttribute("data-anchor") ?? "";
}

function joinLinks() {
  for (const link of document.querySelectorAll("a[href]")) {
    const [, name, id] =
      link.getAttribute("href")?.match(/^([\w-]+)\.(?:html|ipynb)(?:#(.*))?$/) ?? [];
    if (!name) continue;
    const chapter = document.querySelector(`#chapter-${name}`);
    const place = id ? chapter?.querySelector(`#${CSS.escape(decodeURIComponent(id))}`) : null;
    const target = place?.checkVisibility() ? place : chapter;
    if (target) link.setAttribute("href", `#${anchorOf(target)}`);
    else link.removeAttribute("href");
  }
}

/** A long box or list may run over a page, since keeping it whole would leave a gap as long. */
function markLong() {
  const parts = ".fp-box:has(> ul, .fp-steps), .fp-scroll, .fp-table, .fp-steps, .fp-box > ul";
  const long = [...document.querySelectorAll(parts)].filter(
    (part) => part.getBoundingClientRect().height > LONG,
  );
  for (const part of long) part.classList.add("fp-long");
}

/** @param {Element} link */
const targetOf = (link) => link.getAttribute("href")?.slice(1) ?? "";

/**
 * @param {Element} entry A line of the contents, or a part's lines.
 * @returns {Bookmark[]}
 */
function bookmarks(entry) {
  if (entry.matches("div")) {
    const chapters = [...entry.querySelectorAll("a")].flatMap(bookmarks);
    const part = entry.getAttribute("data-part");
    return part ? [[part, chapters[0][1], chapters]] : chapters;
  }
  const headings = [...document.querySelectorAll(`section#${targetOf(entry)} .fp-prose h2`)];
  const sections = headings.filter((heading) => heading.checkVisibility());
  return [
    [entry.textContent, targetOf(entry), sections.map((s) => [s.textContent, anchorOf(s), []])],
  ];
}

/** A board draws itself again, links and all, a frame after its width has changed. */
async function settle() {
  for (let frames = 0; frames < 3; frames += 1) await new Promise(requestAnimationFrame);
  joinLinks();
}

/** @returns {Promise<Bookmark[]>} */
async function bind() {
  await Promise.all([...document.fonts].map((font) => font.load()));
  await settle();
  markLong();
  const entries = document.querySelectorAll("#contents > :is(a, div)");
  /** @type {Bookmark[]} */
  const outline = [["Contents", "contents", []], ...[...entries].flatMap(bookmarks)];
  // Chromium records the page of an id only if something links to it.
  const ids = ["contents", ...[...document.querySelectorAll("[data-anchor]")].map(anchorOf)];
  const links = ids.map((id) => h("a", { href: `#${id}` }));
  document.body.append(h("div", { hidden: true }, links));
  return outline;
}

/** @param {Record<string, number>} pages */
function number(pages) {
  for (const link of document.querySelectorAll(".fp-listing a")) {
    link.setAttribute("data-page", String(pages[targetOf(link)]));
  }
}

/** @param {string[]} ids The chapters to set in slightly smaller type. */
async function tighten(ids) {
  for (const chapter of document.querySelectorAll(".fp-chapter")) {
    chapter.classList.toggle("fp-tight", ids.includes(chapter.id));
  }
  await settle();
}

drawFrozen(document);
Object.assign(window, { fpBook: { bind, number, tighten } });

import { GOING, pageAddress } from "../../../ui/scripts/addresses.js";
import { anchored } from "../../../ui/scripts/scroll.js";

/** Changes chapter inside the page, so that Python need not start again. */

/** Python and the widgets name a chapter as its notebook, whenever they draw. */
export function readdressLinks() {
  if (pageAddress("index.ipynb") === "index.ipynb") return;
  new MutationObserver(() => {
    for (const link of document.querySelectorAll('a[href*=".ipynb"]')) {
      const href = link.getAttribute("href") ?? "";
      if (pageAddress(href) !== href) link.setAttribute("href", pageAddress(href));
    }
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["href"] });
}

/**
 * @param {URL | Location} url
 * @returns {string | null} Its chapter, if it is one of this book's.
 */
function chapterAt(url) {
  const folder = new URL(".", location.href).href;
  if (!url.href.startsWith(folder)) return null;
  // Some hosts leave ".html" out of their addresses.
  const found = url.href.slice(folder.length).match(/^([\w-]*)(?:\.html|\.ipynb)?(?:[?#]|$)/);
  const name = found && (found[1] || "index");
  return name && document.querySelector(`nav [data-chapter="${name}"]`) ? name : null;
}

/** @param {Document} next */
function show(next) {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.replaceChildren(...(next.querySelector("main")?.childNodes ?? []));
  document.title = next.title;
  document.body.className = next.body.className;
  document.body.dataset.chapter = next.body.dataset.chapter;
  for (const link of document.querySelectorAll("nav a[data-chapter]")) {
    const current = link.getAttribute("data-chapter") === next.body.dataset.chapter;
    if (current) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  // A note's buttons belong to the chapter that has gone. An alert still holds.
  document.querySelector(".fp-toast[role=status]")?.remove();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  scrollTo(0, 0);
}

/** A keyboard or a screen reader goes on from the new chapter, as it would after a load. */
function moveFocus() {
  const start = anchored() ?? document.querySelector("main h1");
  if (!(start instanceof HTMLElement)) return;
  if (start.tabIndex < 0) start.tabIndex = -1;
  start.focus({ preventScroll: true });
}

/**
 * @param {URL} root The folder of the book's files.
 * @param {object} page
 * @param {() => void} page.leave Ends all that belongs to the chapter on show.
 * @param {(returning: boolean) => void} page.enter Starts the one that has taken its place.
 * @param {() => boolean} page.wanted Whether to do this at all.
 */
export function changeChapterInPage(root, { leave, enter, wanted }) {
  let latest = 0;
  let left = false;

  /**
   * @param {string} chapter
   * @returns {Promise<Document | null>} Null if it cannot be had, or is from another export.
   */
  async function load(chapter) {
    try {
      const answer = await fetch(new URL(`${chapter}.html`, root));
      const next = new DOMParser().parseFromString(await answer.text(), "text/html");
      const same =
        next.documentElement.dataset.fpBuild === document.documentElement.dataset.fpBuild;
      return same ? next : null;
    } catch {
      return null;
    }
  }

  /**
   * @param {URL} url
   * @param {"push" | "replace" | "return"} how After Back or Forward the address is already there.
   */
  async function go(url, how) {
    latest += 1;
    const turn = latest;
    if (how === "return" && !left) {
      left = true;
      leave();
    }
    const main = document.querySelector("main");
    main?.setAttribute("aria-busy", "true");
    const next = wanted() ? await load(chapterAt(url) ?? "") : null;
    if (turn !== latest) return;
    main?.removeAttribute("aria-busy");
    if (!next) {
      if (how === "return") location.reload();
      else location[how === "push" ? "assign" : "replace"](url);
      return;
    }
    if (!left) leave();
    left = false;
    if (how !== "return") history[how === "push" ? "pushState" : "replaceState"](null, "", url);
    show(next);
    enter(how === "return");
    moveFocus();
  }

  /**
   * @param {Event} event
   * @param {URL} url
   * @param {boolean} replace
   */
  function take(event, url, replace) {
    if (!wanted() || !chapterAt(url)) return;
    const samePage = url.href.split("#")[0] === location.href.split("#")[0];
    if (samePage && url.href.includes("#")) return;
    event.preventDefault();
    go(url, replace || url.href === location.href ? "replace" : "push");
  }

  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
    const modified =
      event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented || link.matches("[target], [download]")) return;
    take(event, new URL(link.getAttribute("href") ?? "", location.href), false);
  });
  addEventListener(GOING, (event) => {
    const { url, replace } = /** @type {CustomEvent} */ (event).detail;
    take(event, url, replace);
  });
  addEventListener("popstate", () => {
    if (left || chapterAt(location) !== document.body.dataset.chapter) {
      go(new URL(location.href), "return");
    } else {
      // A move within the chapter outranks a chapter that is still on its way.
      latest += 1;
      document.querySelector("main")?.removeAttribute("aria-busy");
    }
  });
}

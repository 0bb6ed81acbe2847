import { showNotice } from "../../components/book/page/notice.js";
import { linkedChapter } from "../../components/book/page/visit.js";
import { endKernelOnLeaving, expectLiveParts } from "../../hosts/voila/scripts/kernel.js";
import { drawOutputs } from "../../hosts/voila/scripts/outputs.js";
import { anchored, holdInView, keepScrollPosition } from "../../ui/scripts/scroll.js";
import { guardTaps } from "../../ui/scripts/taps.js";
import { addPolyfills } from "./polyfills.js";
import { showProgress } from "./progress.js";
import { wireSearch } from "./search.js";
import { wireTerms } from "./terms.js";
import { wireWording } from "./wording.js";

function wireContents() {
  const button = document.querySelector(".fp-contents-button");
  const contents = document.querySelector(".fp-contents");
  const current = contents?.querySelector("[aria-current]");
  if (!button || !contents) return;
  const showCurrent = () => {
    if (current instanceof HTMLElement) contents.scrollTop = current.offsetTop - innerHeight / 2;
  };
  /** @param {boolean} open */
  const setOpen = (open) => {
    button.setAttribute("aria-expanded", String(open));
    document.body.classList.toggle("fp-contents-open", open);
    if (open) showCurrent();
  };
  button.addEventListener("click", () => setOpen(button.ariaExpanded !== "true"));
  addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));
  // A link within this chapter, such as a search result, loads no page that would close them.
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a[href]")) setOpen(false);
  });
  showCurrent();
}

/**
 * A chapter's address, which is not the same in a static copy.
 * @param {string | undefined} chapter
 */
function addressOf(chapter) {
  return document.querySelector(`nav [data-chapter="${chapter}"]`)?.getAttribute("href");
}

/** Links name their chapter. Those to this one should scroll, whatever this page's address is. */
function keepLocalLinksLocal() {
  const own = `${addressOf(document.body.dataset.chapter)}#`;
  document.addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    const href = link?.getAttribute("href");
    if (href?.startsWith(own)) link?.setAttribute("href", href.slice(own.length - 1));
  });
}

/** A share link may start from any page of the book, such as its public front page. */
function goToLinkedChapter() {
  const chapter = linkedChapter(location.hash);
  if (chapter && chapter !== document.body.dataset.chapter) {
    location.replace(`${addressOf(chapter)}${location.hash}`);
  }
}

/** Binder's token lets its holder run code. By now a cookie does its job. */
function hideToken() {
  const address = new URL(location.href);
  if (!address.searchParams.has("token")) return;
  address.searchParams.delete("token");
  history.replaceState(history.state, "", address);
}

// Voila calls this to keep a slow page's connection open.
Object.assign(window, { voila_heartbeat() {} });
hideToken();
goToLinkedChapter();
addEventListener("hashchange", goToLinkedChapter);
addPolyfills();
guardTaps();
wireContents();
wireWording();
wireSearch();
wireTerms();
showProgress();
keepLocalLinksLocal();
keepScrollPosition([...document.querySelectorAll(".fp-chapter > *:not(.fp-continue)")]);
// A share link's fragment is no element's id, so this leaves it alone.
if (location.hash) holdInView(anchored);
document.addEventListener("fp-kernel", endKernelOnLeaving);
document.addEventListener("fp-outputs", () => {
  drawOutputs();
  expectLiveParts();
});
document.addEventListener("fp-busy", () => {
  showNotice(
    "The live parts are busy.",
    "You can read on, and try again in a minute.",
    "Try again",
  );
});

import { linkedChapter } from "../../components/book/page/visit.js";
import { goTo } from "../../ui/scripts/addresses.js";
import { anchored, holdInView, keepScrollPosition } from "../../ui/scripts/scroll.js";
import { guardTaps } from "../../ui/scripts/taps.js";
import { showPlace } from "./place.js";
import { showProgress } from "./progress.js";
import { keepTargetRevealed } from "./reveal.js";
import { wireRuleCards } from "./rule_cards.js";
import { wireSearch } from "./search.js";
import { wireTerms } from "./terms.js";
import { hearWording, markWording } from "./wording.js";

/** What a page of the book does on any host, with no help from Python. */

/** @param {boolean} [centred] Even if it is in view already. */
function showCurrentChapter(centred = true) {
  const contents = document.querySelector(".fp-contents");
  const current = contents?.querySelector("[aria-current]");
  if (!contents || !(current instanceof HTMLElement)) return;
  const { top, bottom } = current.getBoundingClientRect();
  const inView = top > contents.getBoundingClientRect().top && bottom < innerHeight;
  if (centred || !inView) contents.scrollTop = current.offsetTop - innerHeight / 2;
}

/** @param {boolean} open */
function openContents(open) {
  document.querySelector(".fp-contents-button")?.setAttribute("aria-expanded", String(open));
  document.body.classList.toggle("fp-contents-open", open);
  if (open) showCurrentChapter();
}

function wireContents() {
  const button = document.querySelector(".fp-contents-button");
  button?.addEventListener("click", () => openContents(button.ariaExpanded !== "true"));
  addEventListener("keydown", (event) => event.key === "Escape" && openContents(false));
  // A link within this chapter, such as a search result, loads no page that would close them.
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a[href], .fp-strip button"))
      openContents(false);
  });
  showCurrentChapter();
}

/** Links name their chapter. Those to this one should scroll, whatever this page's address is. */
function keepLocalLinksLocal() {
  document.addEventListener("click", ({ target }) => {
    const own = `${document.querySelector("nav [aria-current]")?.getAttribute("href")}#`;
    const link = target instanceof Element ? target.closest("a") : null;
    const href = link?.getAttribute("href");
    if (!link || !href?.startsWith(own)) return;
    link.setAttribute("href", href.slice(own.length - 1));
    // A search result outlasts its chapter.
    setTimeout(() => link.setAttribute("href", href));
  });
}

/** A share link may start from any page of the book, such as its public front page. */
function goToLinkedChapter() {
  const chapter = linkedChapter(location.hash);
  if (chapter && chapter !== document.body.dataset.chapter) {
    goTo(`${chapter}.ipynb${location.hash}`, true);
  }
}

/** Call it once, however many chapters the page goes on to show. */
export function wireSite() {
  guardTaps();
  wireContents();
  hearWording();
  wireSearch();
  wireRuleCards();
  keepLocalLinksLocal();
}

/**
 * @param {AbortSignal} signal Ends all this, as the chapter is left.
 * @param {boolean} [returning] Whether the reader came by Back, Forward or a reload.
 */
export function wireChapter(signal, returning) {
  goToLinkedChapter();
  addEventListener("hashchange", goToLinkedChapter, { signal });
  openContents(false);
  showCurrentChapter(false);
  markWording(signal);
  wireTerms(signal);
  keepTargetRevealed(signal);
  showProgress(signal);
  showPlace(signal);
  const blocks = [...document.querySelectorAll(".fp-chapter > *:not(.fp-continue, .fp-tip)")];
  keepScrollPosition(blocks, signal, returning);
  // A share link's fragment is no element's id, so this leaves it alone.
  if (location.hash) holdInView(anchored);
}

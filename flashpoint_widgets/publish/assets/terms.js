import { h } from "../../ui/scripts/dom.js";
import { inForce } from "./wording.js";

const MARGIN = 12;
const RULE_NUMBER = /\b([CMW][1-9]\d?)\b/;

/** @param {string} number Its card has the address of its chapter. */
const ruleLink = (number) => h("a", { class: "fp-rule-link", href: `#${number}` }, number);

/**
 * A glossary term shows its meaning on hover, focus or tap. Without this it is a plain link.
 * @param {AbortSignal} signal
 */
export function wireTerms(signal) {
  const tip = h("div", { class: "fp-tip", id: "fp-tip", role: "tooltip", hidden: true });
  document.querySelector("main")?.append(tip);
  /** @type {HTMLElement | null} */
  let shown = null;

  /** @param {HTMLElement | null} term */
  function show(term) {
    shown?.removeAttribute("aria-describedby");
    shown = term;
    tip.hidden = !term;
    if (!term) return;
    term.setAttribute("aria-describedby", tip.id);
    const { word: name, meaning = "", depends } = term.dataset;
    const { text, note } = inForce(term.getAttribute("href")?.split("#")[1], meaning, depends);
    const linked = text.split(RULE_NUMBER).map((piece, n) => (n % 2 ? ruleLink(piece) : piece));
    tip.replaceChildren(h("em", {}, note), `${name}: `, ...linked);
    const word = term.getBoundingClientRect();
    const rightmost = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
    const above = word.bottom + tip.offsetHeight > innerHeight;
    tip.style.left = `${Math.max(MARGIN, Math.min(word.left, rightmost))}px`;
    tip.style.top = `${scrollY + (above ? word.top - tip.offsetHeight : word.bottom)}px`;
  }

  /**
   * @param {Event} event
   * @returns {HTMLElement | null}
   */
  const termAt = ({ target }) => (target instanceof Element ? target.closest(".fp-term") : null);
  /** @param {Event} event */
  const follow = (event) =>
    !tip.contains(/** @type {Node} */ (event.target)) &&
    termAt(event) !== shown &&
    show(termAt(event));

  /** @param {MouseEvent} event */
  function onClick(event) {
    // A tap or a click explains. The Enter key, whose click has no count, goes to the glossary.
    if (termAt(event) && event.detail) event.preventDefault();
    follow(event);
  }

  const until = { signal };
  addEventListener("pointerover", (event) => event.pointerType === "mouse" && follow(event), until);
  addEventListener("focusin", follow, until);
  addEventListener("keydown", (event) => event.key === "Escape" && show(null), until);
  document.addEventListener("click", onClick, until);
}

import { goTo, pageAddress } from "../../ui/scripts/addresses.js";
import { h, html } from "../../ui/scripts/dom.js";
import { bookIndex } from "./book_index.js";
import { inForce } from "./wording.js";

/** A rule's number opens the rule over the page. Without this it is a link to its chapter. */

/** @typedef {Pick<import("./book_index.js").Index, "cards">} Index */

/** @param {(number: string) => Promise<Index | null>} [indexWith] A room has rules of its own. */
export function wireRuleCards(indexWith = bookIndex) {
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { class: "fp-rule-card" }));
  document.body.append(dialog);
  /** @type {string[]} The rules opened one from another. */
  let trail = [];

  /** @param {Index} index */
  function draw(index) {
    const number = trail[trail.length - 1];
    const card = index.cards[number];
    const { text, note } = inForce(`card-${number}`, card.html, card.settings);
    const outdated = note && text === card.html;
    const body = h("div", { class: outdated && "fp-before-house", tabindex: -1 }, html(text));
    for (const link of body.querySelectorAll("a")) {
      link.setAttribute("href", pageAddress(link.getAttribute("href") ?? ""));
    }
    const back = () => {
      trail.pop();
      draw(index);
    };
    /** @type {(label: string, onclick: () => void) => HTMLElement} */
    const button = (label, onclick) =>
      h("button", { class: "fp-button", type: "button", onclick }, label);
    const foot = h(
      "footer",
      {},
      h(
        "a",
        { href: pageAddress(card.href), onclick: () => dialog.close() },
        `Read in “${card.chapter}”`,
      ),
      trail.length > 1 && button(`Back to ${trail[trail.length - 2]}`, back),
      button("Close", () => dialog.close()),
    );
    dialog.setAttribute("aria-label", `Rule ${number}`);
    dialog.replaceChildren(body, foot);
    if (!dialog.open) dialog.showModal();
    body.focus();
  }

  /** @param {MouseEvent} event */
  async function onClick(event) {
    if (event.target === dialog) dialog.close();
    const link = event.target instanceof Element ? event.target.closest("a.fp-rule-link") : null;
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const href = link.getAttribute("href") ?? "";
    const number = href.split("#")[1];
    // The number that heads a box is that box's own address.
    if (link.closest(".fp-rule")?.id === number) return;
    event.preventDefault();
    const index = await indexWith(number);
    if (!index?.cards[number]) return goTo(href);
    if (!dialog.open) trail = [];
    if (trail[trail.length - 1] !== number) trail.push(number);
    draw(index);
  }

  document.addEventListener("click", onClick, { capture: true });
  addEventListener("fp-wording", async () => {
    const index = dialog.open && (await bookIndex());
    if (index && dialog.open) draw(index);
  });
}

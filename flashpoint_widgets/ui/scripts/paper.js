import { LEAVING } from "./addresses.js";
import { h, html } from "./dom.js";

/**
 * Print a figure and nothing else. paper.css hides the rest while it is in the page.
 * @param {string | undefined} markup None if Python refused.
 * @param {string} game
 */
export function printAlone(markup, game) {
  if (!markup) return;
  const sheet = h("div", { class: `fp fp-figure fp-paper fp-game-${game}` }, html(markup));
  document.querySelector(".fp-paper")?.remove();
  document.body.append(sheet);
  // A phone sends `afterprint` before it has drawn the pages, so the reader's next touch ends it.
  for (const event of ["pointerdown", "keydown", LEAVING]) {
    addEventListener(event, () => sheet.remove(), { once: true, capture: true });
  }
  print();
}

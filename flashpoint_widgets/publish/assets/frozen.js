import { h } from "../../ui/scripts/dom.js";

/** Each widget's own script draws the view that the export left for it. Nothing answers it. */

const HANDLING = ["click", "dblclick", "pointerdown", "pointermove", "pointerover", "wheel"];

/** @param {Element} holder */
function draw(holder) {
  const view = JSON.parse(holder.querySelector("script")?.textContent ?? "");
  const model = { get: () => view, send() {}, on() {}, off() {} };
  const el = h("fieldset", { disabled: true, role: "none" });
  // Links and folds need no listener, so they still work.
  for (const type of HANDLING) {
    el.addEventListener(type, (event) => event.stopPropagation(), { capture: true, passive: true });
  }
  holder.replaceChildren(el);
  /** @type {any} */ (globalThis).fpWidgets[view.widget].render({ model, el });
  const withdraw = () => {
    for (const piece of el.querySelectorAll("[tabindex]:not(.fp-scroll)")) {
      piece.removeAttribute("tabindex");
    }
  };
  withdraw();
  // A widget may draw itself again, as when it has measured its width.
  new MutationObserver(withdraw).observe(el, { subtree: true, attributeFilter: ["tabindex"] });
}

for (const holder of document.querySelectorAll(".fp-frozen")) draw(holder);

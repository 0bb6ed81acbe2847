import { h } from "../../ui/scripts/dom.js";

/** Each widget's own script draws the view that the export left for it. Nothing answers it. */

const HANDLING = ["click", "dblclick", "pointerdown", "pointermove", "pointerover", "wheel"];

/**
 * @param {string} id
 * @returns {{render: (context: {model: any, el: HTMLElement}) => () => void}}
 */
export const widgetModule = (id) => /** @type {any} */ (globalThis).fpWidgets[id];

/**
 * @param {Element} holder
 * @returns {any} What the export wrote there for a script.
 */
export const embedded = (holder) => JSON.parse(holder.querySelector("script")?.textContent ?? "");

/** @param {Element} holder */
function draw(holder) {
  const view = { ...embedded(holder), storage: null };
  // A picture takes nothing from the tab's memory of the widget, and leaves nothing there.
  view.identity = null;
  const model = { get: () => view, send() {}, on() {}, off() {} };
  const el = h("fieldset", { disabled: true, role: "none" });
  // Links and folds need no listener, so they still work.
  for (const type of HANDLING) {
    el.addEventListener(type, (event) => event.stopPropagation(), { capture: true, passive: true });
  }
  holder.replaceChildren(el);
  const remove = widgetModule(view.widget).render({ model, el });
  const withdraw = () => {
    for (const piece of el.querySelectorAll("[tabindex]:not(.fp-scroll)")) {
      piece.removeAttribute("tabindex");
    }
  };
  withdraw();
  // A widget may draw itself again, as when it has measured its width.
  new MutationObserver(withdraw).observe(el, { subtree: true, attributeFilter: ["tabindex"] });
  return remove;
}

/**
 * @param {ParentNode} within
 * @returns {(() => void)[]} What ends each.
 */
export function drawFrozen(within) {
  return [...within.querySelectorAll(".fp-frozen")].map(draw);
}

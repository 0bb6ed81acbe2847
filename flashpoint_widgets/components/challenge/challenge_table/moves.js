import { button } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";

/** @typedef {import("../../../ui/scripts/widget.js").Ui} Ui */

/**
 * Send one action at a time, so that a double tap counts once. Then go to what it brought up.
 * @param {Ui} ui
 * @param {string} name
 * @param {object} [args]
 */
export async function move(ui, name, args = {}) {
  if (ui.local.moving) return;
  ui.local.moving = name;
  ui.local.copied = "";
  ui.redraw();
  const view = await ui.act(name, args);
  ui.local.moving = "";
  ui.redraw();
  if (view.error) return;
  /** @type {HTMLElement | null} */
  const target = ui.root.querySelector(".fp-news") ?? ui.root.querySelector(".fp-now");
  target?.focus({ preventScroll: true });
  // The whole screen if it fits, and otherwise as much as leaves the next step in sight.
  ui.root.querySelector(".fp-screen")?.scrollIntoView({ block: "nearest" });
  ui.root.querySelector(".fp-onward")?.scrollIntoView({ block: "nearest" });
  target?.scrollIntoView({ block: "nearest" });
}

/**
 * The heading of the present step, which takes the focus.
 * @param {string} text
 */
export function now(text) {
  return heading(text, { class: "fp-now", tabindex: -1 });
}

/**
 * The one button that moves things on.
 * @param {string} label
 * @param {() => void} onclick
 */
export function onward(label, onclick) {
  return button(label, onclick, { class: "fp-button fp-primary fp-onward" });
}

/**
 * A large button with a title and more below it.
 * @param {import("../../../ui/scripts/dom.js").Child} title
 * @param {import("../../../ui/scripts/dom.js").Child} body
 * @param {() => void} onclick
 * @param {import("../../../ui/scripts/dom.js").Props} [props]
 */
export function card(title, body, onclick, props = {}) {
  return button([h("b", {}, title), " ", body], onclick, { class: "fp-offer", ...props });
}

/** @param {string} word */
export function capital(word) {
  return word[0].toUpperCase() + word.slice(1);
}

/**
 * Not an h2 element, which the page would dress as a section of the chapter.
 * @param {string} text
 * @param {import("../../../ui/scripts/dom.js").Props} [props]
 */
export function heading(text, props = { class: "fp-later", key: text }) {
  return h("p", { role: "heading", "aria-level": 2, ...props }, text);
}

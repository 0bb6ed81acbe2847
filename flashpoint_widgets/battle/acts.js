import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";

/**
 * @typedef {import("../shared/widget.js").Ui} Ui
 * @typedef {object} Button As made by panels.py.
 * @property {string} label
 * @property {string} act
 * @property {object} args
 * @property {string} [detail]
 * @property {boolean} [pressed]
 * @property {boolean} [done]
 */

/** Milliseconds for which each of the computer's commands stays on show. */
const PAUSE = { quiet: 650, loud: 1700 };

/**
 * @param {Ui} ui
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const find = (ui, selector) => ui.root.querySelector(selector);

/**
 * Send one action at a time, so that a double tap counts once. What is pressed while the
 * computer is in mid-command is not lost, but waits for it.
 * @param {Ui} ui
 * @param {string} name
 * @param {object} [args]
 */
export async function act(ui, name, args = {}) {
  if (ui.local.acting) return;
  ui.local.acting = true;
  clearTimeout(ui.local.timer);
  await ui.local.stepping;
  ui.local.acting = false;
  if (name === "step" && ui.local.data.stage !== "watching") return;
  ui.local.acting = true;
  const before = ui.local.data;
  const view = await ui.act(name, { ...args, at: before.at });
  ui.local.acting = false;
  // Only the tab in use lets the computer play, and never as a battle is opened.
  ui.local.running = !view.error && !["upload", "resume", "replay", "undo"].includes(name);
  ui.redraw();
  if (!view.error && view.data.at !== before.at) follow(ui, view.data.stage !== before.stage);
  pace(ui);
}

/**
 * Keep the keyboard's place, and the table in sight.
 * @param {Ui} ui
 * @param {boolean} fresh Whether the stage is a new one.
 */
function follow(ui, fresh) {
  if (fresh || !ui.root.contains(document.activeElement)) {
    (find(ui, ".fp-throw input") ?? find(ui, ".fp-now"))?.focus({ preventScroll: true });
  }
  const screen = find(ui, ".fp-screen");
  const top = screen?.getBoundingClientRect().top ?? 0;
  if (fresh && (top < 0 || top > innerHeight / 5)) screen?.scrollIntoView({ block: "start" });
}

/**
 * Ask for the computer's next command once the last has been seen.
 * @param {Ui} ui
 */
export function pace(ui) {
  const { stage, loud, at } = ui.local.data;
  clearTimeout(ui.local.timer);
  if (stage !== "watching" || !ui.local.running || ui.local.acting) return;
  ui.local.timer = setTimeout(
    async () => {
      if (!ui.root.isConnected || ui.local.data.at !== at) {
        ui.local.running = false;
        return ui.redraw();
      }
      const focused = ui.root.contains(document.activeElement);
      ui.local.stepping = ui.act("step", { at });
      const view = await ui.local.stepping;
      if (view.error) ui.local.running = false;
      ui.redraw();
      if (focused && view.data.stage !== "watching") {
        find(ui, ".fp-now")?.focus({ preventScroll: true });
      }
      pace(ui);
    },
    loud ? PAUSE.loud : PAUSE.quiet,
  );
}

/**
 * @param {Ui} ui
 * @param {Button} b
 * @param {import("../shared/dom.js").Props} [props]
 */
export function press(ui, b, props = {}) {
  const label = b.detail
    ? [h("b", {}, b.label), " ", h("span", {}, b.detail)]
    : [b.done && h("span", { role: "img", "aria-label": "done:" }, "✓ "), b.label];
  return button(label, () => act(ui, b.act, b.args), { "aria-pressed": b.pressed, ...props });
}

/**
 * The heading of the present step, which takes the focus.
 * @param {string} text
 */
export const now = (text) =>
  h("p", { class: "fp-now", role: "heading", "aria-level": 2, tabindex: -1 }, text);

/** @param {number} side */
export const emblem = (side) => h("i", { class: `fp-emblem fp-side-${side}`, "aria-hidden": true });

import { button } from "../../../../ui/scripts/controls.js";
import { h } from "../../../../ui/scripts/dom.js";

/**
 * @typedef {import("../../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {object} Button As made by panels.py.
 * @property {string} label
 * @property {string} act
 * @property {object} args
 * @property {string} [detail]
 * @property {boolean} [pressed]
 * @property {"done" | "idle" | null} [mark]
 * @property {string} [name]
 * @property {boolean} [off]
 */

/** Milliseconds for which each of the computer's commands stays on show. */
export const PAUSE = { quiet: 650, loud: 1700 };
/** Actions that are pressed several times on purpose. */
const REPEATED = ["turn", "pick"];
const MARKS = { done: "✓ ", idle: "– " };

/**
 * @param {Ui} ui
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const find = (ui, selector) => ui.root.querySelector(selector);

/**
 * Send what may follow in a stream: a drag, a key, or a step of the computer's.
 * @param {Ui} ui
 * @param {string} name
 * @param {object} args
 * @param {string} [key] A newer message with this key replaces one that is waiting.
 */
export function stream(ui, name, args, key) {
  ui.local.streaming = ui.act(name, args, key);
  return ui.local.streaming;
}

/**
 * Send one action at a time, so that a double tap counts once. It waits for any stream to end.
 * @param {Ui} ui
 * @param {string} name
 * @param {object} [args]
 */
export async function act(ui, name, args = {}) {
  if (ui.local.acting) return;
  ui.local.acting = true;
  clearTimeout(ui.local.timer);
  await ui.local.streaming;
  const before = ui.local.data;
  // The computer may have finished by itself while "Skip ahead" waited.
  const moot = name === "step" && before.stage !== "watching";
  const view = moot ? { data: before } : await ui.act(name, { ...args, at: before.at });
  ui.local.acting = false;
  // Only the tab in use lets the computer play.
  ui.local.running = !view.error && !["replay", "undo"].includes(name);
  // A replay that is opened at the start plays by itself.
  ui.local.replaying =
    view.data.stage === "replay" && view.data.step === 0 && view.data.log.length > 0;
  ui.redraw();
  const chip = find(ui, '.fp-chips [aria-pressed="true"]');
  chip?.parentElement?.scrollTo({ left: chip.offsetLeft - 60 });
  if (!view.error && view.data.at !== before.at) follow(ui, view.data.stage !== before.stage);
  pace(ui);
}

/**
 * Keep the keyboard's place, and the table in sight.
 * @param {Ui} ui
 * @param {boolean} fresh Whether the stage is a new one.
 */
function follow(ui, fresh) {
  if (fresh || ui.local.data.stage === "dice" || !ui.root.contains(document.activeElement)) {
    // A phone would raise its keyboard over the dice that are there to be tapped.
    const typed = matchMedia("(pointer: fine)").matches ? find(ui, ".fp-throw input") : null;
    (typed ?? find(ui, ".fp-now"))?.focus({ preventScroll: true });
  }

  find(ui, ".fp-panel")?.scrollTo({ top: 0 });
  const screen = find(ui, ".fp-screen");
  const { top = 0, bottom = 0 } = screen?.getBoundingClientRect() ?? {};
  const masthead = Number.parseFloat(getComputedStyle(ui.root).getPropertyValue("--fp-top")) || 0;
  if (fresh && (top < masthead || bottom > innerHeight)) screen?.scrollIntoView({ block: "start" });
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
      const view = await stream(ui, "step", { at });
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
 * @param {import("../../../../ui/scripts/dom.js").Props} [props]
 */
export function press(ui, b, props = {}) {
  const label = b.detail
    ? [h("b", {}, b.label), " ", h("span", {}, b.detail)]
    : [b.mark && h("span", { role: "img", "aria-label": `${b.mark}:` }, MARKS[b.mark]), b.label];
  return button(label, () => act(ui, b.act, b.args), {
    "aria-pressed": b.pressed,
    "aria-label": b.name,
    "data-repeats": REPEATED.includes(b.act),
    disabled: b.off,
    ...props,
  });
}

/**
 * The heading of the present step, which takes the focus.
 * @param {string} text
 */
export const now = (text) =>
  h("p", { class: "fp-now", role: "heading", "aria-level": 2, tabindex: -1 }, text);

/** @param {number} side */
export const emblem = (side) => h("i", { class: `fp-emblem fp-side-${side}`, "aria-hidden": true });

import { button } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";

/**
 * Buttons that add an Advantage, and the ones held, which come off with a tap.
 * @param {string} seat
 * @param {number[]} held
 * @param {number[]} sizes
 * @param {import("../../../ui/scripts/widget.js").Ui} ui
 */
export function advantages(seat, held, sizes, ui) {
  const id = `${ui.id}-${seat}-advantages`;
  const add = (/** @type {number} */ size) => ui.act("add_advantage", { seat, size });

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function addTyped(event) {
    event.preventDefault();
    add(Number(new FormData(event.currentTarget).get("size")));
    event.currentTarget.reset();
  }

  /** @param {number} size */
  async function drop(size) {
    await ui.act("drop_advantage", { seat, size });
    const group = ui.root.querySelector(`[aria-labelledby="${id}"]`);
    if (!group?.matches(":focus-within")) {
      group?.querySelector("button")?.focus({ preventScroll: true });
    }
  }

  const offered = sizes.map((size) =>
    button(`+${size}`, () => add(size), { "aria-label": `Add a +${size} Advantage` }),
  );
  const typed = h(
    "form",
    { onsubmit: addTyped },
    h("input", {
      class: "fp-field",
      type: "number",
      name: "size",
      min: 1,
      required: true,
      placeholder: "Other",
      "aria-label": "An Advantage of another size",
    }),
    h("button", { class: "fp-button" }, "Add"),
  );
  const chips = held.map((size) =>
    button(`+${size} ×`, () => drop(size), {
      class: "fp-button fp-chip",
      "aria-label": `Remove the +${size} Advantage`,
    }),
  );
  const none = held.length === 0 && h("span", { class: "fp-hint" }, "none yet");
  return h(
    "div",
    { class: "fp-advantages", role: "group", "aria-labelledby": id },
    h(
      "div",
      { class: "fp-row" },
      h("span", { class: "fp-caption", id }, "Advantages"),
      chips,
      none,
    ),
    h("div", { class: "fp-offered" }, offered, typed),
  );
}

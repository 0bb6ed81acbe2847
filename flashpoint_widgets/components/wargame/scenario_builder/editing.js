import { select } from "../../../ui/board/handling.js";
import { button, control } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";

/**
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {import("../../../ui/scripts/controls.js").Control} Control
 */

/**
 * A control that changes the draft through an action, so that the change can be undone.
 * @param {Control} c
 * @param {Ui} ui
 */
export function field(c, ui) {
  ui.local.sent ??= new Map();
  /** @type {Map<string, {value: any}>} What Python has not yet answered. */
  const sent = ui.local.sent;
  return control(c, {
    id: ui.id,
    value: (path, confirmed) => (sent.has(path) ? sent.get(path)?.value : confirmed),
    async set(path, value) {
      const change = { path, value };
      sent.set(path, change);
      const answer = ui.act("set", change, path);
      ui.redraw();
      await answer;
      if (sent.get(path) === change) sent.delete(path);
      ui.redraw();
    },
  });
}

/**
 * @param {Control[]} members
 * @param {Ui} ui
 */
export function fields(members, ui) {
  const drawn = members.map((member) => field(member, ui));
  return members.length > 0 && h("div", { class: "fp-muster-fields" }, drawn);
}

/**
 * @param {Ui} ui
 * @param {string} selector
 */
export function focusOn(ui, selector) {
  /** @type {HTMLElement | null} */ (ui.root.querySelector(selector))?.focus();
}

/**
 * A button that takes something off a list, and leaves the keyboard on that list's Add button.
 * @param {Ui} ui
 * @param {string} layer
 * @param {number} index
 * @param {string} name
 */
export function removal(ui, layer, index, name) {
  /** @param {MouseEvent} event */
  async function remove(event) {
    // The next piece takes over this one's number.
    select(ui, null);
    await ui.act(`remove_${layer}`, { index });
    if (event.detail === 0) focusOn(ui, `[data-adds="${layer}"]`);
  }
  const props = { class: "fp-button fp-quiet", "aria-label": `Remove ${name}` };
  return button("Remove", remove, props);
}

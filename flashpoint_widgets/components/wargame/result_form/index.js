import { button, control, fold, group } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { sendResult } from "../playtests/sending.js";

/**
 * @typedef {import("../../../ui/scripts/controls.js").Control} Control
 * @typedef {{controls: Control[], units: Control[], choices: string[]}} Side
 */

const QUIET = { class: "fp-button fp-quiet" };

/**
 * @param {Side} side
 * @param {number} number From 0.
 * @param {import("../../../ui/scripts/widget.js").Ui} ui
 */
function sideForm({ controls, units, choices }, number, ui) {
  const rows = units.map((unit, place) =>
    h(
      "div",
      { class: "fp-fielded", key: place },
      control(unit, ui),
      button("Remove", () => ui.act("remove_unit", { side: number, place }), {
        ...QUIET,
        "aria-label": `Remove ${unit.label}`,
      }),
    ),
  );
  const adding = h(
    "select",
    {
      class: "fp-field",
      "aria-label": `Add a unit to side ${number + 1}`,
      value: "",
      onchange: (/** @type {any} */ { currentTarget }) =>
        ui.act("add_unit", { side: number, unit: currentTarget.value }),
    },
    h("option", { value: "" }, "Add a unit…"),
    choices.map((name) => h("option", { value: name }, name)),
  );
  const hint = h("p", { class: "fp-hint" }, "Tick each unit that was lost.");
  return h(
    "div",
    { key: number },
    group(`Side ${number + 1}`, controls, ui),
    fold("Its units, if you have time", h("div", { class: "fp-force" }, hint, rows, adding)),
  );
}

export default widget((view, ui) => {
  /** @type {Side[]} */
  const sides = view.data.sides;
  return [
    ui.group("scenario"),
    h(
      "div",
      { class: "fp-pair" },
      sides.map((side, number) => sideForm(side, number, ui)),
    ),
    h(
      "div",
      { class: "fp-row" },
      sides.length < view.data.most_sides && button("Add a side", () => ui.act("add_side")),
      sides.length > 2 && button("Remove the last side", () => ui.act("remove_side"), QUIET),
    ),
    ui.group("survivor"),
    h("p", { class: "fp-summary", role: "status" }, view.summary),
    sendResult(view.data.sending, ui),
  ];
});

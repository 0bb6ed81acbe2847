import { button, fold, group, picker } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";

/**
 * @typedef {import("../../../ui/scripts/controls.js").Control} Control
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {{name: string, cost: string, controls: Control[]}} Pick
 * @typedef {{name: Control[], total: string, over: boolean, picks: Pick[]}} Side
 *
 * @typedef {object} Data As made by forces.py.
 * @property {Record<string, string>} scenarios
 * @property {Record<string, string>} units
 * @property {Side[]} sides
 * @property {number} most_sides
 * @property {boolean} printable
 * @property {boolean} ready
 */

const QUIET = { class: "fp-button fp-quiet" };

/**
 * @param {Side} force
 * @param {number} side
 * @param {Data["units"]} units
 * @param {Ui} ui
 */
function sideForm({ name, total, over, picks }, side, units, ui) {
  const rows = picks.map((pick, place) =>
    h(
      "div",
      { class: "fp-unit", key: place, role: "group", "aria-label": pick.name },
      h(
        "p",
        { class: "fp-pick" },
        h("b", {}, pick.name),
        pick.cost,
        button("Remove", () => ui.act("drop_unit", { side, place }), QUIET),
      ),
      group("", pick.controls, ui),
    ),
  );
  const add = (/** @type {string} */ label) => ui.act("add_unit", { side, name: units[label] });
  return h(
    "div",
    { class: "fp-stack fp-force", key: side },
    group("", name, ui),
    rows,
    h(
      "div",
      { class: "fp-row" },
      picker("Add a unit", Object.keys(units), add),
      h("b", { class: over ? "fp-barred" : null, role: "status" }, total),
    ),
  );
}

/** @param {Ui} ui */
export const printing = (ui) => [
  ui.print("Print force sheets", "sheets"),
  ui.print("Print unit cards", "cards"),
];

/**
 * @param {import("../../../ui/scripts/widget.js").View<Data>} view
 * @param {Ui} ui
 */
export function forces({ data, controls, summary }, ui) {
  const { scenarios, sides } = data;
  const load = (/** @type {string} */ name) => ui.act("scenario", { name: scenarios[name] });
  const scoring = [
    ui.group("objectives"),
    h(
      "div",
      { class: "fp-row" },
      button("Add an objective", () => ui.act("add_objective")),
      controls.objectives.length > 0 &&
        button("Remove the last", () => ui.act("drop_objective"), QUIET),
    ),
    h(
      "div",
      { class: "fp-row", key: "sides" },
      sides.length < data.most_sides && button("Add a side", () => ui.act("add_side")),
      sides.length > 2 && button("Remove the last side", () => ui.act("drop_side"), QUIET),
    ),
  ];
  return [
    h(
      "div",
      { class: "fp-row fp-terms" },
      ui.group("limit"),
      picker("Use a scenario", Object.keys(scenarios), load),
    ),
    h(
      "div",
      { class: "fp-pair" },
      sides.map((side, number) => sideForm(side, number, data.units, ui)),
    ),
    fold(
      `Objectives (${controls.objectives.length}), and more sides`,
      h("div", { class: "fp-stack" }, scoring),
    ),
    h("p", { class: "fp-summary", role: "status" }, summary),
    h(
      "div",
      { class: "fp-row", key: "go" },
      button("Start the game", () => ui.act("begin"), {
        class: "fp-button fp-primary",
        disabled: !data.ready,
      }),
      data.printable && printing(ui),
    ),
  ];
}

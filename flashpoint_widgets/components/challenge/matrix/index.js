import { button, fold } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { results, widget } from "../../../ui/scripts/widget.js";
import { grid } from "./grid.js";

/**
 * @typedef {object} Data As made by round_view.py and odds_view.py.
 * @property {"start" | "exchange" | "ending" | "odds" | "plan"} topic
 * @property {import("./grid.js").Grid | null} [grid]
 * @property {string} [tracks]
 * @property {string} [dice]
 * @property {string} [roll]
 * @property {string} [costs]
 * @property {string} [charts]
 *
 * @typedef {import("../../../ui/scripts/widget.js").View<Data>} View
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {(view: View, ui: Ui) => import("../../../ui/scripts/dom.js").Child} Layout
 */

/**
 * The scene's settings, folded away where they are not the point.
 * @param {View} view
 * @param {import("../../../ui/scripts/dom.js").Child[]} groups
 */
function settings(view, groups) {
  return view.show ? groups : fold("Set the scene", h("div", { class: "fp-stack" }, groups));
}

/** @param {Ui} ui */
function plans(ui) {
  const groups = [ui.group("party_plan"), ui.group("opposition_plan")];
  return groups.some(Boolean) && h("div", { class: "fp-pair fp-plans" }, groups);
}

/** @type {Record<Data["topic"], Layout>} */
const layouts = {
  start: (view, ui) => [ui.group("setup"), html(view.data.tracks), results(view)],
  exchange(view, ui) {
    const { data } = view;
    const roll = button(data.roll, () => ui.act("roll"), { class: "fp-button fp-primary" });
    return [
      ui.group("actions"),
      ui.group("totals"),
      ui.shows("roll") && h("div", { class: "fp-row" }, roll, html(data.dice)),
      data.grid && grid(data.grid, ui),
      ui.group("critical"),
      html(data.tracks),
      results(view),
      settings(
        view,
        ["sides", "standing", "setup", "modifiers"].map((name) => ui.group(name)),
      ),
    ];
  },
  ending: (view, ui) => [
    ui.group("standing"),
    html(view.data.tracks),
    html(view.data.costs),
    results(view),
    settings(view, [ui.group("setup")]),
  ],
  odds: (view, ui) => [
    ui.group("setup"),
    ui.group("modifiers"),
    results(view),
    html(view.data.charts),
  ],
  plan: (view, ui) => [
    ui.group("setup"),
    ui.group("modifiers"),
    ui.group("opponent"),
    plans(ui),
    results(view),
    html(view.data.charts),
  ],
};

export default widget((/** @type {View} */ view, ui) => [
  ui.group("topics"),
  layouts[view.data.topic](view, ui),
]);

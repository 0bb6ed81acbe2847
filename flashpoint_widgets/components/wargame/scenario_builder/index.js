import { board } from "../../../ui/board/board.js";
import { focus, select } from "../../../ui/board/handling.js";
import { pieceTools, terrainPalette } from "../../../ui/board/tools.js";
import { button, control, fold } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { field, fields, removal } from "./editing.js";
import { forces } from "./forces.js";

/**
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {import("../../../ui/scripts/controls.js").Control} Control
 */

/**
 * @param {any} data
 * @param {Ui} ui
 */
function objectives(data, ui) {
  async function add() {
    if ((await ui.act("add_objective")).error) return;
    focus(ui, `objective-${data.objectives.length}`);
    ui.root.querySelector(".fp-board")?.scrollIntoView({ block: "nearest" });
  }
  /** @type {(each: {name: string, controls: Control[]}, index: number) => Node} */
  const row = ({ name, controls }, index) =>
    h(
      "div",
      { class: "fp-muster-card", role: "group", "aria-label": name },
      h(
        "div",
        { class: "fp-muster-title" },
        h("b", {}, name),
        removal(ui, "objective", index, name),
      ),
      fields(controls, ui),
    );
  return [
    button("Add an objective", add, { "data-adds": "objective" }),
    data.objectives.map(row),
    h("p", { class: "fp-hint" }, html(data.scoring)),
  ];
}

/** @type {Record<string, (data: any, ui: Ui) => import("../../../ui/scripts/dom.js").Child>} */
const TABS = {
  Forces: forces,
  Terrain: (data, ui) => terrainPalette(data.board, ui),
  Objectives: objectives,
  Table: (data, ui) => [fields(data.settings, ui), h("p", { class: "fp-hint" }, html(data.zones))],
};

/** @param {Ui} ui */
function tabs(ui) {
  const options = Object.keys(TABS).map((name) => ({ value: name, label: name }));
  return control(
    { kind: "choice", path: "tab", label: "Work on", value: ui.tab.tab, options },
    {
      id: ui.id,
      value: (_, tab) => tab,
      async set(_, tab) {
        ui.tab.tab = tab;
        ui.redraw();
      },
    },
  );
}

/**
 * Act on the whole draft, after which the piece in hand may be another.
 * @param {Ui} ui
 * @param {string} action
 * @param {object} [args]
 */
function replace(ui, action, args) {
  select(ui, null);
  ui.act(action, args);
}

/**
 * @param {any} data
 * @param {Ui} ui
 */
function starts(data, ui) {
  const shipped = data.starts.map((/** @type {{scenario: string, name: string}} */ each) =>
    button(each.name, () => replace(ui, "start", { scenario: each.scenario })),
  );
  const row = h(
    "div",
    { class: "fp-board-tools fp-muster-starts" },
    button("An empty table", () => replace(ui, "start")),
    shipped,
    ui.upload("Upload a file", ".toml,text/plain", "upload"),
  );
  return fold("Start from", row, true);
}

/**
 * @param {any} data
 * @param {string} summary
 * @param {Ui} ui
 */
function finish(data, summary, ui) {
  async function play() {
    const view = await ui.act("play");
    if (view.error) return;
    document.dispatchEvent(new CustomEvent("fp-play-scenario", { detail: view.data.playing }));
    ui.local.alone = !document.querySelector(".fp-widget.fp-battle");
    ui.redraw();
  }
  const needs = data.needs.map((/** @type {string} */ need) => h("li", {}, html(need)));
  const main = needs.length ? "fp-button" : "fp-button fp-primary";
  return h(
    "div",
    { class: "fp-stack fp-muster-finish" },
    h(
      "div",
      { role: "status" },
      h("p", { class: "fp-summary" }, summary),
      needs.length > 0 && h("ul", { class: "fp-muster-needs" }, needs),
      ui.local.alone && h("p", {}, "This page has no battle table. Download the scenario instead."),
    ),
    h(
      "div",
      { class: "fp-row" },
      button("Play this battle", play, { class: main }),
      ui.download("Download", "scenario"),
    ),
  );
}

export default widget(({ data, summary }, ui) => {
  ui.tab.tab ??= "Forces";
  const undo = () => data.undo && replace(ui, "undo");
  // Whatever changes height during a drag comes after the table, which must not shift.
  return [
    starts(data, ui),
    h(
      "div",
      { class: "fp-muster-name" },
      field(data.name, ui),
      button("Undo", undo, { "aria-disabled": !data.undo }),
      h("p", { class: "fp-unseen", role: "status" }, data.notice),
    ),
    h(
      "div",
      { class: "fp-muster-desk fp-stack" },
      h(
        "div",
        {
          class: "fp-muster-table fp-stack",
          style: `--fp-shape:${data.board.width / data.board.depth}`,
        },
        board(data.board, ui),
        pieceTools(data.board, ui),
      ),
      h(
        "div",
        { class: "fp-muster-panel fp-stack" },
        tabs(ui),
        h("div", { class: "fp-stack", key: ui.tab.tab }, TABS[ui.tab.tab](data, ui)),
      ),
    ),
    finish(data, summary, ui),
  ];
});

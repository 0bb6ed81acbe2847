import { button } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";
import { advance, drawer, fields, options, pips, scoreboard, withLadder } from "./pieces.js";

/**
 * @typedef {import("./pieces.js").Ui} Ui
 * @typedef {import("./pieces.js").Control} Control
 * @typedef {{title: string, controls: Control[]}} Circumstances
 * @typedef {{title: string, controls: Control[], circumstances: Circumstances}} Corner
 * @typedef {object} Row
 * @property {number} key
 * @property {string} name
 * @property {string} sum
 * @property {import("./pieces.js").Pool} pool
 * @property {string} verdict
 * @property {string} tone
 * @property {import("./pieces.js").Option | null} action
 *
 * @typedef {object} Check
 * @property {Control[]} controls
 * @property {{name: string, score: number, now: boolean}[]} levels
 * @property {Circumstances} circumstances
 * @property {Row[]} rows
 * @property {Control} name
 * @property {{name: string, text: string}[]} tasks
 */

/**
 * @param {Circumstances} shown
 * @param {Ui} ui
 */
function circumstances({ title, controls }, ui) {
  return drawer("circumstances", title, fields(controls, ui));
}

/**
 * @param {Row} row
 * @param {Ui} ui
 */
export function prospect({ key, name, sum, pool, verdict, tone, action }, ui) {
  return h(
    "li",
    { class: `fp-prospect fp-tone-${tone}`, key },
    h("span", {}, h("b", {}, name), " ", h("small", {}, sum)),
    h("span", {}, h("em", {}, verdict), " ", pips(pool)),
    action &&
      button(action.label, () => ui.act(action.action, action.arguments), {
        "aria-label": action.detail,
      }),
  );
}

/**
 * @param {Check} page
 * @param {Ui} ui
 */
function preparedTasks({ name, tasks }, ui) {
  const kept = tasks.map((task) =>
    h(
      "div",
      { class: "fp-task", key: task.name },
      button(
        h("span", {}, h("b", {}, task.name), " ", h("small", {}, task.text)),
        () => ui.act("use_task", { name: task.name }),
        { class: "fp-button fp-way", "aria-pressed": task.name === name.value },
      ),
      button("Remove", () => ui.act("remove_task", { name: task.name }), {
        class: "fp-button fp-quiet",
        "aria-label": `Remove ${task.name}`,
      }),
    ),
  );
  return drawer(
    "tasks",
    `Prepared tasks${tasks.length ? ` (${tasks.length})` : ""}`,
    h(
      "div",
      { class: "fp-task", key: " new" },
      fields([name], ui),
      button("Keep this task", () => ui.act("keep_task")),
    ),
    kept,
  );
}

/**
 * @param {Check} page
 * @param {Ui} ui
 * @param {string} [_summary]
 * @param {import("../../../ui/scripts/dom.js").Child} [onward] In place of "Next attempt".
 */
export function check(page, ui, _summary, onward) {
  const levels = page.levels.map(({ name, score, now }) =>
    button(`${name} ${score}`, () => ui.set("task.challenge", score), { "aria-pressed": now }),
  );
  const rows = page.rows.map((row) => prospect(row, ui));
  return h(
    "div",
    { class: "fp-pair fp-check" },
    h(
      "div",
      { class: "fp-stack" },
      fields(page.controls, ui),
      h("div", { class: "fp-presets", role: "group", "aria-label": "Challenge by Level" }, levels),
      circumstances(page.circumstances, ui),
      preparedTasks(page, ui),
    ),
    h(
      "div",
      { class: "fp-stack" },
      rows.length ? h("ul", { class: "fp-prospects" }, rows) : h("p", {}, "Add a character first."),
      h(
        "div",
        { class: "fp-row" },
        onward ?? button("Next attempt", () => ui.act("next_task")),
        button("Refill everyone", () => ui.act("refill_all")),
      ),
    ),
  );
}

/**
 * @param {import("./pieces.js").Turn & {corners?: Corner[]}} page
 * @param {Ui} ui
 * @param {string} summary
 */
export function contest(page, ui, summary) {
  if (!page.corners) {
    return withLadder(
      page,
      h("div", { class: "fp-episode", tabindex: -1, "data-next": true }, scoreboard(page)),
      h("p", { class: "fp-summary", role: "status" }, page.prompt),
      options(page, ui),
      h(
        "div",
        { class: "fp-retreat" },
        button(page.at ? "Undo" : "Back", () => advance(ui, "unbid")),
      ),
    );
  }
  const corners = page.corners.map((corner, index) =>
    h(
      "fieldset",
      { class: `fp-group fp-tone-${index ? "theirs" : "ours"}` },
      h("legend", {}, corner.title),
      fields(corner.controls, ui),
      circumstances(corner.circumstances, ui),
    ),
  );
  return [
    h("div", { class: "fp-pair fp-setup", key: "setup" }, corners),
    h("p", { class: "fp-summary", role: "status" }, summary),
    button("Start the Contest", () => advance(ui, "start_contest"), {
      class: "fp-button fp-primary fp-onward",
      "data-next": true,
    }),
  ];
}

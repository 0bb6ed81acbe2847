import { button } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { act, find, now, pace } from "./scripts/acts.js";
import { table } from "./scripts/field.js";
import { acting, options, uploadBattle } from "./scripts/options.js";
import { play } from "./scripts/play.js";

/**
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {object} Setup As made by view.py.
 * @property {boolean} guided
 * @property {string[]} lessons
 * @property {string} name
 * @property {string} about
 * @property {import("./scripts/field.js").Field | null} field
 * @property {string} notice
 * @property {string} scenario
 * @property {{value: string, label: string}[]} scenarios
 * @property {import("./scripts/options.js").Seat[]} seats
 * @property {boolean} real_dice
 * @property {{id: string, name: string, text: string, date: string | null}[]} shelf
 */

/**
 * @param {Setup} data
 * @param {Ui} ui
 */
function shelf(data, ui) {
  /** @param {string} date */
  const played = (date) =>
    ` Last played ${new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}.`;
  const battles = data.shelf.map(({ id, name, text, date }) =>
    h(
      "div",
      { class: "fp-kept fp-cards", key: id },
      button([h("b", {}, name), " ", h("span", {}, text, date && played(date))], () =>
        act(ui, "resume", { text: id }),
      ),
      button("Remove", () => act(ui, "remove", { text: id }), { class: "fp-button fp-quiet" }),
    ),
  );
  const heading = h("p", { class: "fp-heading" }, "Your battles");
  return battles.length > 0 && h("div", { class: "fp-shelf" }, heading, battles);
}

/**
 * @param {Setup} data
 * @param {Ui} ui
 */
function setup(data, ui) {
  const menu = {
    path: "scenario",
    label: "Scenario",
    value: data.scenario,
    options: data.scenarios,
  };
  const choices = [
    acting(ui, { kind: "menu", ...menu }, (text) => act(ui, "choose_scenario", { text })),
    options(data, ui),
  ];
  const course = [
    h("p", { class: "fp-heading" }, "What you will learn"),
    h("p", {}, "You lead the blue patrol. A guide brings in one rule at a time."),
    h(
      "ol",
      { class: "fp-lessons" },
      data.lessons.map((lesson) => h("li", {}, lesson)),
    ),
  ];
  const start = { class: "fp-button fp-primary fp-onward", disabled: !data.field };
  return [
    h(
      "div",
      { class: "fp-screen fp-setup" },
      h(
        "div",
        { class: "fp-stage" },
        data.notice && h("p", { class: "fp-notice", role: "status" }, data.notice),
        h("div", { class: "fp-asks" }, now(data.name), h("p", { class: "fp-hint" }, data.about)),
        data.field && table(data.field, ui),
      ),
      h(
        "div",
        { class: "fp-side" },
        !data.guided && h("div", { class: "fp-panel" }, choices),
        h(
          "div",
          { class: "fp-actions" },
          button("Start the battle", () => act(ui, "begin"), start),
        ),
        !data.guided && data.field && ui.invite(),
        data.guided && h("div", { class: "fp-panel fp-course" }, course),
      ),
    ),
    shelf(data, ui),
    !data.guided &&
      h(
        "div",
        { class: "fp-row fp-files" },
        uploadBattle(ui),
        ui.upload("Open a scenario file", ".toml", "upload_scenario"),
      ),
  ];
}

/**
 * The scenario builder, further down the page, hands its scenario over.
 * @param {Ui} ui
 */
function listen(ui) {
  /** @param {Event} event */
  async function offered(event) {
    await ui.act("take_scenario", { text: String(/** @type {CustomEvent} */ (event).detail) });
    ui.root.scrollIntoView({ block: "start" });
    find(ui, ".fp-now")?.focus({ preventScroll: true });
  }
  document.addEventListener("fp-play-scenario", offered, { signal: ui.signal });
}

export default widget((view, ui) => {
  if (!ui.local.data) listen(ui);
  const opening = view.data.stage !== "setup" && (ui.local.data?.stage ?? "setup") === "setup";
  ui.local.data = view.data;
  if (opening) {
    // As after a reload: the computer goes on, if the reader is there to see it.
    ui.local.running = !document.hidden;
    pace(ui);
  }
  return view.data.stage === "setup" ? setup(view.data, ui) : play(view, ui);
});

import { replaceStored } from "../../../runtime/scripts/storage.js";
import { button } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { replaceUnits } from "../rules_editor/opening.js";

/**
 * @typedef {{id: string, name: string, date: string}} Version
 *
 * @typedef {object} Data
 * @property {Version[]} versions
 * @property {string} usual_name
 * @property {number} longest
 * @property {string} report
 * @property {{house: string, units: string}} restoring
 *
 * @typedef {import("../../../ui/scripts/widget.js").View<Data>} View
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 */

/**
 * The press may be what ended an edit, which must first reach the store, and then the page.
 * @param {Ui} ui
 */
async function editsSettled(ui) {
  const busy = '.fp-maker[aria-busy="true"], .fp-page[aria-busy="true"]';
  do await new Promise((resolve) => setTimeout(resolve, 30));
  while (document.querySelector(busy) && !ui.signal.aborted);
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function keepForm({ data }, ui) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    const form = event.currentTarget;
    const name = new FormData(form).get("name");
    await editsSettled(ui);
    if (!(await ui.act("keep", { name })).error) form.reset();
  }
  const field = { class: "fp-field", name: "name", autocomplete: "off", maxlength: data.longest };
  return h(
    "form",
    { class: "fp-row", onsubmit },
    h("label", {}, "Name of this version", h("input", { ...field, placeholder: data.usual_name })),
    h("button", { class: "fp-button fp-primary" }, "Keep this version"),
  );
}

/**
 * @param {Version} version
 * @param {Ui} ui
 */
function row({ id, name, date }, ui) {
  async function restore() {
    await editsSettled(ui);
    /** @type {View} */
    const { error, data } = await ui.act("restore", { id });
    if (error) return;
    replaceStored("house", data.restoring.house, `House rules, before “${name}”`);
    replaceUnits("units", data.restoring.units, `“${name}”`);
  }
  const when = new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li",
    { key: id },
    h("span", {}, name, h("small", { class: "fp-hint" }, when)),
    button("Restore", restore, { "aria-label": `Restore ${name}` }),
    button("Delete", () => ui.act("delete", { id }), {
      class: "fp-button fp-quiet",
      "aria-label": `Delete ${name}`,
    }),
  );
}

export default widget((/** @type {View} */ view, ui) => {
  const { versions, report } = view.data;
  const compare = async () => {
    await editsSettled(ui);
    ui.act("compare", { on: !report });
  };
  return [
    keepForm(view, ui),
    h("p", { class: "fp-summary", role: "status" }, view.summary),
    h(
      "ul",
      { class: "fp-kept" },
      versions.map((version) => row(version, ui)),
    ),
    ui.group("pair", "What changed"),
    h("div", { class: "fp-row" }, button(report ? "Hide the comparison" : "Compare", compare)),
    h("div", { class: "fp-stack" }, html(report)),
  ];
});

import { readStored } from "../../../runtime/scripts/storage.js";
import { button, fold } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { openButton } from "../rules_editor/opening.js";

/**
 * @typedef {object} Data
 * @property {string} release
 * @property {{release: number, title: number, text: number}} longest
 * @property {{name: string, label: string, on: boolean}[]} included
 * @property {Rule} rule
 * @property {boolean} wargame
 * @property {{place: string, words: string}[]} added
 *
 * @typedef {object} Rule
 * @property {string} number
 * @property {string} wording
 * @property {string} note
 * @property {{index: number, title: string, text: string}[]} new
 * @property {{braces: string, value: string}[]} settings
 * @property {string} preview
 *
 * @typedef {import("../../../ui/scripts/widget.js").View<Data>} View
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {Event & {currentTarget: HTMLInputElement}} Edit
 */

/**
 * A box of text. What Python refuses stays in it to be mended, with the reason below.
 * @param {string} label
 * @param {string} value
 * @param {{part: string, rule?: string, index?: number}} place
 * @param {{maxlength: number, rows?: number}} size
 * @param {Ui} ui
 */
function box(label, value, place, size, ui) {
  const key = Object.values(place).join("-");
  const id = `${ui.id}-${key}`;
  ui.tab.typed ??= {};
  /** @type {Record<string, {text: string, error?: string | null}>} */
  const typed = ui.tab.typed;
  /** @param {Edit} event */
  async function onchange({ currentTarget: { value: text } }) {
    typed[key] = { text };
    const { error } = await ui.act("write", { ...place, text });
    if (typed[key]?.text !== text) return;
    if (error) typed[key] = { text, error };
    else delete typed[key];
    ui.redraw();
  }
  const field = { id, class: "fp-field", value: typed[key]?.text ?? value, onchange, ...size };
  return h(
    "div",
    { class: "fp-control fp-text", key },
    h("label", { class: "fp-caption", for: id }, label),
    size.rows ? h("textarea", field) : h("input", { ...field, type: "text" }),
    typed[key]?.error && h("span", { class: "fp-refused" }, `Not kept yet: ${typed[key].error}`),
  );
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function heading({ data }, ui) {
  const ticks = data.included.map(({ name, label, on }) => {
    const id = `${ui.id}-${name}`;
    const onchange = (/** @type {Edit} */ e) =>
      ui.act("include", { name, on: e.currentTarget.checked });
    return h(
      "div",
      { class: "fp-control fp-toggle", key: name },
      h("input", { id, type: "checkbox", checked: on, onchange }),
      h("label", { class: "fp-caption", for: id }, label),
    );
  });
  return [
    ui.group("about"),
    box("Release", data.release, { part: "release" }, { maxlength: data.longest.release }, ui),
    h("p", { class: "fp-heading" }, "What it is published with"),
    h("div", { class: "fp-controls" }, ticks),
  ];
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function words({ data: { rule: shown, longest } }, ui) {
  const rule = shown.number;
  const text = { maxlength: longest.text, rows: 3 };
  const values = shown.settings.map(({ braces, value }) =>
    h("li", {}, h("code", {}, braces), ` shows “${value}”`),
  );
  return [
    h("p", { class: "fp-heading" }, "Words"),
    ui.group("rule"),
    box("Wording", shown.wording, { part: "wording", rule }, { ...text, rows: 5 }, ui),
    values.length > 0 && fold("This rule’s live values", h("ul", {}, values)),
    box("Your note under it", shown.note, { part: "notes", rule }, { ...text, rows: 2 }, ui),
    shown.new.map(({ index, ...own }) => [
      box(
        "New rule’s title",
        own.title,
        { part: "title", index },
        { maxlength: longest.title },
        ui,
      ),
      box("New rule’s text", own.text, { part: "text", index }, text, ui),
    ]),
    h(
      "div",
      { class: "fp-row", key: "add" },
      button(`Add a new rule after ${rule}`, () => ui.act("add_rule", { rule })),
    ),
    h("p", { class: "fp-heading", key: "as" }, "As readers see it"),
    h("div", { class: "fp-stack fp-preview", key: "preview" }, html(shown.preview)),
  ];
}

/** @param {Ui} ui */
function scenarios(ui) {
  const builder = h("a", { href: "wargame-table.ipynb#Make-your-own-battle" }, "scenario builder");
  return [
    h("p", { class: "fp-heading" }, "Scenarios"),
    h("p", { class: "fp-hint" }, "Lay one out in the ", builder, ", then add it here."),
    h(
      "div",
      { class: "fp-row" },
      button("Add the builder’s scenario", () =>
        ui.act("take_draft", { text: readStored("draft") }),
      ),
      ui.upload("Add a scenario file", ".toml", "upload_scenario"),
    ),
  ];
}

export default widget((/** @type {View} */ view, ui) => {
  const added = view.data.added.map(({ place, words }) => {
    const label = h("span", {}, html(words));
    function remove() {
      ui.tab.typed = {};
      ui.act("remove", { place });
    }
    const props = { class: "fp-button fp-quiet", "aria-label": `Remove ${label.textContent}` };
    return h("li", { key: place }, label, button("Remove", remove, props));
  });
  return [
    h("div", { class: "fp-stack" }, heading(view, ui)),
    h("div", { class: "fp-stack" }, words(view, ui)),
    h("div", { class: "fp-stack" }, view.data.wargame && scenarios(ui)),
    h(
      "div",
      { class: "fp-stack" },
      h("p", { class: "fp-summary", role: "status" }, view.summary),
      added.length > 0 && h("ul", { class: "fp-added" }, added),
      h(
        "div",
        { class: "fp-row", key: "files" },
        ui.download("Download the zip", "zip"),
        openButton("Open a zip or a file", view, ui),
      ),
      view.error && h("p", { class: "fp-refused", "aria-hidden": true }, view.error),
    ),
  ];
});

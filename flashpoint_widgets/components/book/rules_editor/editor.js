import { button, fold, group } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { openButton } from "./opening.js";
import { traitEditor } from "./traits.js";

/**
 * @typedef {object} Data
 * @property {{key: string, name: string, why: string}[]} presets
 * @property {{key: string, title: string, words: string}[]} changes
 * @property {string[]} added
 * @property {import("./traits.js").Traits} traits False for another game.
 * @property {Rule[]} rules
 *
 * @typedef {object} Rule
 * @property {string} number
 * @property {string} title
 * @property {number} changed
 * @property {{title: string, controls: import("../../../ui/scripts/controls.js").Control[]}[]} rows
 *
 * @typedef {import("../../../ui/scripts/widget.js").View<Data>} View
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 */

/**
 * @param {View} view
 * @param {Ui} ui
 */
function changes(view, ui) {
  const items = view.data.changes.map(({ key, title, words }) =>
    h(
      "li",
      { key },
      h("span", {}, html(words)),
      button("Undo", () => ui.act("revert", { key }), {
        class: "fp-button fp-quiet",
        "aria-label": `Undo ${title}`,
      }),
    ),
  );
  items.push(...view.data.added.map((words) => h("li", {}, h("span", {}, html(words)))));
  return h(
    "div",
    { class: "fp-stack fp-changes" },
    h("p", { class: "fp-summary", role: "status" }, view.summary),
    items.length > 0 && [h("ul", {}, items), ui.group("about")],
    h(
      "div",
      { class: "fp-row" },
      openButton("Load a file", view, ui),
      ui.download("Download", "toml"),
      items.length > 0 && button("Clear all", () => ui.act("clear")),
    ),
  );
}

/**
 * @param {Rule} rule
 * @param {Ui} ui
 */
function settings({ number, title, changed, rows }, ui) {
  return h(
    "details",
    { class: "fp-fold fp-settings", key: number },
    h(
      "summary",
      {},
      h("b", {}, number),
      ` ${title} `,
      changed > 0 && h("span", { class: "fp-badge fp-badge-house" }, "changed"),
    ),
    h(
      "div",
      { class: "fp-stack" },
      rows.map((row) => group(row.title, row.controls, ui)),
    ),
  );
}

export const editor = widget((/** @type {View} */ view, ui) => {
  const presets = view.data.presets.map(({ key, name, why }) =>
    button([h("b", {}, name), why], () => ui.act("preset", { name: key }), {
      class: "fp-button fp-preset",
    }),
  );
  const rules = view.data.rules.map((rule) => settings(rule, ui));
  // The list of changes comes last, so that it never moves a control from under the pointer.
  return [
    fold("Start from a preset", h("div", { class: "fp-stack" }, presets)),
    ui.group("game"),
    view.data.traits && fold("Traits: your own special rules", traitEditor(view, ui)),
    h("div", { class: "fp-rules" }, rules),
    changes(view, ui),
  ];
});

import { h } from "../../../ui/scripts/dom.js";

/**
 * @typedef {{name: string, score: string, original: boolean, linked: boolean}} Tile
 * @typedef {{primary: Tile[], derived: Tile[], chosen: string, about: string}} Sheet
 */

/**
 * Every ability, as one group of radio buttons, so that the arrow keys walk the sheet.
 * @param {Sheet} data
 * @param {import("../../../ui/scripts/widget.js").Ui} ui
 */
export function sheet(data, ui) {
  const chosen = ui.value("actor.ability", data.chosen);
  const tile = (/** @type {Tile} */ { name, score, original, linked }) =>
    h(
      "label",
      { class: linked ? "fp-tile fp-linked" : "fp-tile", key: name },
      h("input", {
        type: "radio",
        name: `${ui.id}-ability`,
        checked: name === chosen,
        onchange: () => ui.set("actor.ability", name),
      }),
      h("span", {}, name, original && h("sup", { title: "Named in the original" }, "*")),
      " ",
      h("b", {}, score),
    );
  return h(
    "div",
    { class: "fp-sheet", role: "radiogroup", "aria-label": "Ability" },
    h("p", { class: "fp-caption" }, "Primary Abilities"),
    h("div", { class: "fp-tiles" }, data.primary.map(tile)),
    h("p", { class: "fp-caption" }, "Derived Abilities"),
    h("div", { class: "fp-tiles" }, data.derived.map(tile)),
    h(
      "p",
      { class: "fp-hint" },
      "* Named in the original. The other abilities and the characters are ",
      h("span", { class: "fp-badge" }, "Sample"),
    ),
    h("p", { class: "fp-about" }, data.about),
  );
}

import { button, control, fold, group, picker } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { replaceUnits, unitsKey } from "./opening.js";

/**
 * @typedef {import("../../../ui/scripts/controls.js").Control} Control
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {import("../../../ui/scripts/widget.js").View<{traits: Traits}>} View
 * @typedef {{words: string, menus: Control[], faces: Control[]}} Effect
 *
 * @typedef {object} Traits As made by trait_view.py.
 * @property {Control[]} pick
 * @property {string[]} samples
 * @property {Open | null} open
 *
 * @typedef {object} Open
 * @property {string} name
 * @property {boolean} own
 * @property {boolean} in_book
 * @property {Control[]} about
 * @property {Effect[]} effects
 * @property {Control[]} more
 * @property {string} wording
 * @property {string[]} idle
 * @property {Control[]} give
 * @property {{value: string, name: string}[]} given
 * @property {string} carriers
 * @property {Control[]} details
 * @property {Control[]} trial
 * @property {string} odds
 */

const QUIET = { class: "fp-button fp-quiet" };

/**
 * @param {Effect} effect
 * @param {number} place
 * @param {Ui} ui
 */
function sentence({ words, menus, faces }, place, ui) {
  return h(
    "div",
    { class: "fp-effect", key: place, role: "group", "aria-label": `Effect ${place + 1}` },
    h("p", { class: "fp-effect-words" }, words),
    menus.map((menu) => control(menu, ui)),
    faces.length > 0 &&
      h(
        "fieldset",
        { class: "fp-faces" },
        h("legend", { class: "fp-caption" }, "Only on these faces (none ticked: any)"),
        faces.map((face) => control(face, ui)),
      ),
    button("Remove effect", () => ui.set("draft.less", place), QUIET),
  );
}

/**
 * @param {Open} trait
 * @param {View} view
 * @param {Ui} ui
 */
function making(trait, view, ui) {
  /** The reader's units name a trait, so they follow it to its new name. @type {Ui["set"]} */
  async function rename(path, name) {
    const { error, data } = await ui.set(path, name);
    if (!error && data.brought) replaceUnits(unitsKey(view), data.brought, "a trait’s new name");
  }
  const given = trait.given.map(({ value, name }) =>
    button(`${name} ×`, () => ui.set("draft.take", value), {
      key: value,
      "aria-label": `Take it from ${name}`,
    }),
  );
  const remove = () => ui.act("remove_trait", { name: trait.name });
  return h(
    "div",
    { class: "fp-stack", key: "making" },
    group("", trait.about, { ...ui, set: rename }),
    trait.effects.map((effect, place) => sentence(effect, place, ui)),
    group("", [...trait.more, ...trait.give], ui),
    given.length > 0 && h("div", { class: "fp-row" }, given),
    fold("Story, aura and price", group("", trait.details, ui)),
    trait.own &&
      h(
        "div",
        { class: "fp-row", key: "remove" },
        button(trait.in_book ? "Back to the book’s" : "Delete this trait", remove),
      ),
  );
}

/**
 * @param {Open} trait
 * @param {Ui} ui
 */
function result(trait, ui) {
  return h(
    "div",
    { class: "fp-stack fp-trait-result", key: "result" },
    h("p", { class: "fp-trait-words", role: "status" }, html(trait.wording)),
    trait.idle.map((words) => h("p", { class: "fp-trait-idle" }, words)),
    h("p", { class: "fp-hint" }, trait.carriers),
    group("", trait.trial, ui),
    html(trait.odds),
  );
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
export function traitEditor(view, ui) {
  const { pick, samples, open } = view.data.traits;
  return h(
    "div",
    { class: "fp-stack fp-trait-editor" },
    h(
      "div",
      { class: "fp-row" },
      button("New trait", () => ui.act("add_trait")),
      picker("Start from a sample", samples, (sample) => ui.act("add_trait", { sample })),
    ),
    group("", pick, ui),
    open && h("div", { class: "fp-trait" }, making(open, view, ui), result(open, ui)),
  );
}

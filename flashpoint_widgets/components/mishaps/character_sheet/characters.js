import { button } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";
import { sheet } from "../ability/sheet.js";
import { advance, drawer, fields, pips } from "./pieces.js";

/**
 * @typedef {import("./pieces.js").Ui} Ui
 * @typedef {import("./pieces.js").Control} Control
 * @typedef {{key: number, name: string}} Named
 * @typedef {object} Open
 * @property {number} key
 * @property {string} name
 * @property {string} personality
 * @property {import("./pieces.js").Pool} pool
 * @property {{grit: number, barred: boolean}[]} prices
 * @property {boolean} can_undo
 * @property {boolean} can_refill
 * @property {string} warning
 * @property {string} total
 * @property {import("../ability/sheet.js").Sheet} sheet
 * @property {Control[]} details
 * @property {Control[]} scores
 * @property {Control[]} naming
 */

/**
 * A stand-in for `ui`, whose controls call an action where they would set a path.
 * @param {Ui} ui
 * @param {(path: string, value: any) => Promise<any>} set
 * @returns {Ui}
 */
function acting(ui, set) {
  return { ...ui, set, value: (_path, confirmed) => confirmed };
}

/**
 * @param {Open} who
 * @param {Ui} ui
 */
function grit(who, ui) {
  /** @type {(label: string, action: string, allowed: boolean, grit?: number) => Node} */
  const press = (label, action, allowed, grit = 0) =>
    button(label, () => allowed && ui.act(action, { key: who.key, grit }), {
      "aria-disabled": !allowed,
    });
  return h(
    "div",
    { class: "fp-tracker", role: "group", "aria-label": "Grit" },
    pips(who.pool),
    who.prices.map(({ grit, barred }) => press(`Spend ${grit}`, "spend", !barred, grit)),
    press("Undo", "undo_grit", who.can_undo),
    press("Refill", "refill", who.can_refill),
  );
}

/**
 * @param {Open} who
 * @param {Ui} ui
 */
function opened(who, ui) {
  const picking = acting(ui, (_path, name) => ui.act("pick_ability", { name }));
  const naming = acting(ui, (path, value) => ui.act("edit_ability", { [path]: value }));
  return [
    h(
      "div",
      { class: "fp-episode", tabindex: -1, "data-next": true },
      h("p", { class: "fp-name", role: "heading", "aria-level": 2 }, who.name),
      who.personality && h("p", { class: "fp-tale" }, who.personality),
    ),
    grit(who, ui),
    who.warning && h("p", { class: "fp-lesson" }, who.warning),
    drawer(
      "editing",
      "Edit name and Scores",
      fields(who.details, ui),
      fields(who.scores, ui),
      h("p", { class: "fp-hint" }, who.total),
      h(
        "p",
        {},
        button(`Delete ${who.name}`, () => advance(ui, "delete", { key: who.key })),
      ),
    ),
    h("div", { class: "fp-ability" }, sheet(who.sheet, picking)),
    h("p", { key: "print" }, ui.print("Print this character", "sheet")),
    drawer(
      "naming",
      `Rename or change ${who.sheet.chosen}`,
      h("p", { class: "fp-hint" }, "Pick any ability above. A change is for every character."),
      fields(who.naming, naming),
    ),
  ];
}

/**
 * @param {{cast: Named[], open: Open | null}} page
 * @param {Ui} ui
 */
export function characters(page, ui) {
  const cast = page.cast.map(({ key, name }) =>
    button(name, () => ui.set("chosen", key), { key, "aria-pressed": key === page.open?.key }),
  );
  const create = { key: "new", "data-next": !page.open };
  return [
    h(
      "div",
      { class: "fp-names fp-row", role: "group", "aria-label": "Characters" },
      cast,
      button("+ New character", () => advance(ui, "create"), create),
    ),
    page.open && opened(page.open, ui),
  ];
}

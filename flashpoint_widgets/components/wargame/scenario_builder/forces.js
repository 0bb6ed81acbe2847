import { button, fold } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";
import { field, fields, focusOn, removal } from "./editing.js";

/**
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {import("../../../ui/scripts/controls.js").Control} Control
 *
 * @typedef {object} Card As made by forces_view.py.
 * @property {number} index
 * @property {string} marker
 * @property {string} name
 * @property {string} price
 * @property {string} fault
 * @property {string} stats
 * @property {boolean} placed
 * @property {Control[]} main
 * @property {Control[]} more
 *
 * @typedef {object} Side
 * @property {string} letter
 * @property {string} name
 * @property {string} total
 * @property {number} share
 * @property {boolean} over
 * @property {Control[]} controls
 * @property {Card[]} cards
 *
 * @typedef {{faction: string, units: {name: string, label: string}[]}} Faction
 */

/** @param {Side} side */
function total(side) {
  return [
    h(
      "span",
      { class: side.over ? "fp-muster-total fp-muster-over" : "fp-muster-total" },
      side.total,
    ),
    h("span", { class: "fp-muster-meter", style: `--fp-size:${100 * side.share}%` }),
  ];
}

/**
 * @param {Card} unit
 * @param {Ui} ui
 */
function card(unit, ui) {
  const named = `${unit.marker}, ${unit.name}`;
  const redeploy = () => unit.placed && ui.act("redeploy_unit", { index: unit.index });
  const more = h(
    "div",
    { class: "fp-stack" },
    h("p", { class: "fp-hint" }, unit.stats),
    fields(unit.more, ui),
    button("Line up by the edge", redeploy, { "aria-disabled": !unit.placed }),
  );
  return h(
    "div",
    { class: "fp-muster-card", key: unit.marker, role: "group", "aria-label": named },
    h(
      "div",
      { class: "fp-muster-title" },
      h("span", { class: "fp-muster-marker" }, unit.marker),
      h("b", {}, unit.name),
      h("span", { class: "fp-muster-price" }, unit.price),
      removal(ui, "unit", unit.index, named),
    ),
    fields(unit.main, ui),
    unit.fault && h("p", { class: "fp-muster-fault" }, unit.fault),
    unit.stats && fold("Stats and more", more),
  );
}

/**
 * @param {Faction[]} catalogue
 * @param {number} player
 * @param {Ui} ui
 */
function recruiter(catalogue, player, ui) {
  const names = catalogue.flatMap(({ units }) => units.map((unit) => unit.name));
  const unit = names.includes(ui.tab.recruit) ? ui.tab.recruit : names[0];
  const groups = catalogue.map(({ faction, units }) =>
    h(
      "optgroup",
      { label: faction },
      units.map(({ name, label }) => h("option", { value: name }, label)),
    ),
  );
  /** @param {Event & {currentTarget: HTMLSelectElement}} event */
  function onchange(event) {
    ui.tab.recruit = event.currentTarget.value;
    ui.redraw();
  }
  const menu = { class: "fp-field", "aria-label": "Unit to add", value: unit, onchange };
  return h(
    "div",
    { class: "fp-muster-recruit" },
    h("select", menu, groups),
    button("Add unit", () => ui.act("add_unit", { player, unit }), { "data-adds": "unit" }),
  );
}

/**
 * The players' totals, and the list of the one who is chosen.
 * @param {{sides: Side[], seats: number, limit: Control, catalogue: Faction[], clashes: string}} data
 * @param {Ui} ui
 */
export function forces(data, ui) {
  const { sides } = data;
  const chosen = Math.min(ui.tab.player ?? 0, sides.length - 1);
  const side = sides[chosen];
  /** @param {number} player */
  function choose(player) {
    ui.tab.player = player;
    ui.redraw();
  }
  /** @type {(action: string, args: object, player: number) => Promise<void>} */
  async function reseat(action, args, player) {
    if ((await ui.act(action, args)).error) return;
    choose(player);
    focusOn(ui, '.fp-muster-player[aria-current="true"]');
  }
  const players = sides.map((each, player) =>
    button([h("b", {}, `${each.letter} · ${each.name}`), " ", total(each)], () => choose(player), {
      class: `fp-button fp-muster-player fp-muster-side-${player}`,
      "aria-current": player === chosen,
    }),
  );
  return [
    h(
      "div",
      { class: "fp-muster-limit" },
      field(data.limit, ui),
      sides.length < data.seats &&
        button("Add a player", () => reseat("add_player", {}, sides.length)),
    ),
    h("div", { class: "fp-muster-players", role: "group", "aria-label": "Players" }, players),
    h(
      "div",
      { class: `fp-stack fp-muster-force fp-muster-side-${chosen}`, key: side.letter },
      fields(side.controls, ui),
      recruiter(data.catalogue, chosen, ui),
      side.cards.map((unit) => card(unit, ui)),
      h(
        "p",
        { class: "fp-muster-sum", role: "status" },
        side.cards.length > 0 && [h("b", {}, `${side.name}: `), total(side)],
      ),
      sides.length > 2 &&
        button(`Remove ${side.name}`, () => reseat("remove_player", { index: chosen }, 0)),
    ),
    data.clashes &&
      h(
        "p",
        { class: "fp-hint fp-row" },
        data.clashes,
        button("Use mine instead", () => ui.act("use_mine")),
      ),
  ];
}

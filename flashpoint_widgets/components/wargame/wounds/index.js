import { button, fold, group } from "../../../ui/scripts/controls.js";
import { h, html, svg } from "../../../ui/scripts/dom.js";
import { results, widget } from "../../../ui/scripts/widget.js";

/**
 * @typedef {import("../../../ui/scripts/controls.js").Control} Control
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {import("../../../ui/scripts/dom.js").Child} Child
 * @typedef {{values: Record<string, number>, met: string[], note: string}} Armour
 * @typedef {{slot: string, basics: Control[], details: Control[]}} Extra
 *
 * @typedef {object} Data As made by view.py. Its lists of strings are markup.
 * @property {string[]} titles
 * @property {string[]} needs
 * @property {string[]} funnel
 * @property {string[]} chart
 * @property {string[]} squad
 * @property {string[]} range
 * @property {Extra[]} extras
 * @property {string | null} spare
 * @property {Armour | null} armour
 * @property {string | null} example
 * @property {number | null} seed
 *
 * @typedef {import("../../../ui/scripts/widget.js").View<Data>} View
 */

/**
 * A box for those of `children` that are shown, or nothing if none are.
 * @param {string} classes
 * @param {Child[]} children
 */
function box(classes, ...children) {
  const shown = /** @type {any[]} */ (children).flat(3).filter(Boolean);
  return shown.length > 0 && h("div", { class: classes }, shown);
}

/**
 * The hull from above. Its diagonals divide the buttons, as they divide the Armour.
 * @param {Armour} armour
 * @param {Ui} ui
 */
function diagram(armour, ui) {
  /** @type {(side: string, label: string, classes: string, note?: string) => HTMLElement} */
  const plate = (side, label, classes, note = "") =>
    button(
      h("span", {}, `${label} `, h("b", {}, armour.values[side]), note && h("small", {}, note)),
      () => ui.act("aim", { side }),
      { class: classes, "aria-pressed": armour.met.includes(side), "data-side": side },
    );
  const hull = svg(
    "svg",
    { viewBox: "0 0 300 180", "aria-hidden": true },
    svg("path", { class: "fp-diagonals", d: "M0 0 300 180M300 0 0 180" }),
    svg("rect", { class: "fp-hull", x: 95, y: 57, width: 110, height: 66, rx: 5 }),
    svg("path", { class: "fp-treads", d: "M102 65h96M102 115h96" }),
    svg("path", { class: "fp-gun", d: "M150 90h66" }),
    svg("circle", { class: "fp-hull", cx: 144, cy: 90, r: 16 }),
  );
  return h(
    "div",
    { class: "fp-armour", role: "group", "aria-label": "The Armour that the attack meets" },
    h("p", { class: "fp-caption" }, "Choose where the attack comes from"),
    h(
      "div",
      { class: "fp-plates" },
      plate("front", "Front", "fp-plate-front"),
      plate("side", "Side", "fp-plate-sides"),
      plate("rear", "Rear", "fp-plate-rear"),
      hull,
    ),
    plate("top", "Top", "fp-button", " indirect fire"),
    plate("bottom", "Bottom", "fp-button", " grenades"),
    h("p", { class: "fp-hint", role: "status" }, armour.note),
  );
}

/**
 * @param {Extra} extra
 * @param {number} place
 * @param {Ui} ui
 */
function extraWeapon({ slot, basics, details }, place, ui) {
  const name = `weapon ${place + 2}`;
  return h(
    "div",
    { class: "fp-extra", key: slot },
    group(`Also firing: ${name}`, basics, ui),
    fold(`Range and type of ${name}`, group("", details, ui)),
    button(`Remove ${name}`, () => ui.set(`attacker.${slot}.models`, 0)),
  );
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function sides({ data, show, controls: groups }, ui) {
  /** @type {(name: string, title: string) => Child} */
  const more = (name, title) => {
    const controls = ui.group(name);
    return controls && (show ? controls : fold(title, controls));
  };
  /** One that counts is never folded away. @param {string} name */
  const traits = (name) =>
    groups[name]?.length > 1 ? ui.group(name, "Traits") : more(name, "Traits");
  /** @type {(name: string, title: string, ...children: Child[]) => Child} */
  const side = (name, title, ...children) => {
    const content = box("fp-stack", ...children);
    const heading = h("p", { class: "fp-heading" }, title);
    const props = { class: `fp-tone-${name}`, role: "group", "aria-label": title };
    return content && h("div", props, heading, content);
  };
  const { spare } = data;
  return box(
    "fp-sides fp-pair",
    side(
      "ours",
      data.titles[0],
      ui.group("attacker"),
      ui.group("weapon"),
      more("attacker_more", "Range, stance and orders"),
      traits("attacker_traits"),
      data.extras.map((extra, place) => extraWeapon(extra, place, ui)),
      spare &&
        button("Add a weapon to the volley", () => ui.set(`attacker.${spare}.models`, 1), {
          key: "add",
        }),
    ),
    side(
      "theirs",
      data.titles[1],
      ui.group("target"),
      data.armour && diagram(data.armour, ui),
      more("target_more", data.armour ? "Armour and weapons" : "Stance and orders"),
      traits("target_traits"),
    ),
  );
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function draw(view, ui) {
  const { data } = view;
  const charts = box("fp-charts fp-pair", data.chart.map(html));
  const roll = () => ui.act("roll");
  return [
    ui.group("mode"),
    h(
      "div",
      { class: "fp-dials" },
      sides(view, ui),
      box("fp-situation", ui.group("situation"), data.range.map(html)),
      results(view),
    ),
    box("fp-needs", data.needs.map(html)),
    box(
      data.funnel.length > 1 ? "fp-figures fp-stack" : "fp-figures fp-pair",
      box("fp-funnels fp-pair", data.funnel.map(html)),
      box("fp-spread fp-stack", charts, ui.group("chart")),
    ),
    box(
      "fp-actions fp-row",
      ui.shows("roll") &&
        button(data.example ? "Roll again" : "Roll it", roll, { class: "fp-button fp-primary" }),
      ui.shows("swap") && button("Swap sides", () => ui.act("swap"), { key: "swap" }),
    ),
    h(
      "div",
      { class: "fp-one-roll", "aria-live": "polite" },
      data.example && h("div", { class: "fp-box fp-example", key: data.seed }, html(data.example)),
    ),
    box("fp-squads fp-pair", data.squad.map(html)),
  ];
}

export default widget(draw);

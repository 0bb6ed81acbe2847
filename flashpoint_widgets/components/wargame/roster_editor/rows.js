import { button, control, picker } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";

/**
 * @typedef {object} Field As made by view.py.
 * @property {string} title
 * @property {"whole" | "number" | "text" | "menu" | "toggle" | "list"} kind
 * @property {{value: string, label: string}[]} options
 *
 * @typedef {{words: string, taken: boolean, far: boolean, reasons: string[]}} Price
 * @typedef {{values: Record<string, any>, note: string, price?: Price}} Row
 *
 * @typedef {object} Sheet
 * @property {string} noun
 * @property {string[]} columns
 * @property {Record<string, Field>} fields
 * @property {Row[]} rows
 * @property {string[]} sources
 *
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {import("../../../ui/scripts/controls.js").Edit} Edit
 * @typedef {(field: string, value: any) => Promise<any>} Setter
 */

/** @type {Record<string, string>} */
const KEYBOARDS = { whole: "numeric", number: "decimal", text: "text" };

/**
 * @param {string} name
 * @param {Field} field
 * @param {Row} row
 * @param {Setter} set
 */
function typedCell(name, field, row, set) {
  return h(
    "label",
    { key: name, class: `fp-typed fp-typed-${field.kind}` },
    h("span", { class: "fp-caption" }, field.title),
    h("input", {
      class: "fp-field",
      type: "text",
      inputmode: KEYBOARDS[field.kind],
      autocomplete: "off",
      "aria-label": `${field.title} of ${row.values.name}`,
      value: row.values[name],
      onfocus: (/** @type {Edit} */ e) => field.kind !== "text" && e.currentTarget.select(),
      onchange: (/** @type {Edit} */ e) => set(name, e.currentTarget.value),
    }),
  );
}

/**
 * @param {string} name
 * @param {Field} field
 * @param {string[]} held
 * @param {Setter} set
 */
function nameList(name, field, held, set) {
  const without = (/** @type {number} */ index) => held.filter((_, other) => other !== index);
  const chips = held.map((one, index) =>
    button(`${one} ×`, () => set(name, without(index)), {
      "aria-label": `Remove ${one} from ${field.title}`,
    }),
  );
  const names = field.options.map((option) => option.value);
  const more = names.length
    ? picker(`Add to ${field.title}`, names, (one) => set(name, [...held, one]))
    : h("a", { href: "designers-traits.ipynb" }, "Write a trait");
  return h(
    "div",
    { key: name, class: "fp-held" },
    h("span", { class: "fp-caption" }, field.title),
    h("div", { class: "fp-row" }, chips, more),
  );
}

/**
 * The fields that have no column of their own.
 * @param {Sheet} sheet
 * @param {Row} row
 * @param {Setter} set
 * @param {Ui} ui
 */
function otherFields(sheet, row, set, ui) {
  const names = Object.keys(row.values).filter((n) => n !== "name" && !sheet.columns.includes(n));
  return names.map((name) => {
    const field = sheet.fields[name];
    const { kind, title: label, options } = field;
    const value = row.values[name];
    if (kind === "list") return nameList(name, field, value, set);
    if (kind !== "menu" && kind !== "toggle") return typedCell(name, field, row, set);
    const inputs = { id: ui.id, set, value: () => value };
    return control({ kind, path: name, label, value, options }, inputs);
  });
}

/**
 * @param {Price} price
 * @param {string} name
 * @param {boolean} open
 * @param {Ui} ui
 */
function suggestion({ words, taken, far, reasons }, name, open, ui) {
  return h(
    "div",
    { class: far ? "fp-price fp-far-off" : "fp-price" },
    h("span", {}, far && h("b", {}, "Far off. "), `Suggested: ${words}.`),
    button(taken ? "In use" : "Accept", () => ui.act("accept_price", { name }), {
      class: "fp-button fp-quiet",
      disabled: taken,
      "aria-label": `Accept the suggested price of ${name}`,
    }),
    open && h("p", { class: "fp-hint" }, reasons.join(" ")),
  );
}

/**
 * One unit or weapon, and under it the rest of its fields if it is open.
 * @param {Sheet} sheet
 * @param {number} index
 * @param {Ui} ui
 */
export function sheetRow(sheet, index, ui) {
  const row = sheet.rows[index];
  const { name } = row.values;
  const table = `${sheet.noun}s`;
  const key = `${table} ${index}`;
  const open = ui.tab.open === key;
  /** @type {Setter} */
  const set = (field, value) => ui.act("edit", { table, row: index, field, value });
  function toggle() {
    ui.tab.open = open ? null : key;
    ui.redraw();
  }
  function remove() {
    ui.tab.open = null;
    ui.act("delete", { table, name });
  }
  const quiet = { class: "fp-button fp-quiet" };
  const cells = ["name", ...sheet.columns].map((field) =>
    field in row.values
      ? h("td", { key: field }, typedCell(field, sheet.fields[field], row, set))
      : h("td", { key: field, class: "fp-unused" }, "–"),
  );
  const buttons = [
    button(open ? "Less" : "More", toggle, {
      ...quiet,
      "aria-expanded": open,
      "aria-label": `More about ${name}`,
    }),
    button("Delete", remove, { ...quiet, "aria-label": `Delete ${name}` }),
  ];
  const rest = open
    ? h("div", { class: "fp-rest" }, otherFields(sheet, row, set, ui))
    : h("p", { class: "fp-hint" }, row.note);
  const price = row.price && suggestion(row.price, name, open, ui);
  return h(
    "tbody",
    { key },
    h("tr", {}, cells, h("td", { class: "fp-row-buttons" }, buttons)),
    h("tr", { class: "fp-under" }, h("td", { colspan: cells.length + 1 }, price, rest)),
  );
}

import { button, picker } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { sheetRow } from "./rows.js";

/**
 * @typedef {object} Data
 * @property {Record<string, import("./rows.js").Sheet>} tables
 * @property {{words: string, defaults: string[], ignored: string[]} | null} last
 * @property {string[]} formats
 * @property {string} limits
 *
 * @typedef {import("../../../ui/scripts/widget.js").View<Data>} View
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 */

const ROWS_A_PAGE = 12;

/**
 * @param {string} table
 * @param {import("./rows.js").Sheet} sheet
 * @param {Ui} ui
 */
function sheetSection(table, sheet, ui) {
  const pages = Math.max(1, Math.ceil(sheet.rows.length / ROWS_A_PAGE));
  const page = Math.min(ui.tab[table] ?? 0, pages - 1);
  const shown = [...sheet.rows.keys()].slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE);
  /** @param {number} to */
  function turn(to) {
    ui.tab[table] = to;
    ui.redraw();
  }
  /** @param {string} name */
  function add(name) {
    ui.tab[table] = Math.floor(sheet.rows.length / ROWS_A_PAGE);
    ui.act("add", { table, name });
  }
  const title = `Your ${table}`;
  const heads = ["name", ...sheet.columns].map((field) =>
    h("th", { scope: "col" }, sheet.fields[field].title),
  );
  return h(
    "section",
    { key: table, class: `fp-stack fp-own-${table}` },
    h("p", { class: "fp-heading" }, title),
    shown.length > 0 &&
      h(
        "table",
        { class: "fp-own", "aria-label": title },
        h("thead", {}, h("tr", {}, heads, h("td", {}))),
        shown.map((index) => sheetRow(sheet, index, ui)),
      ),
    pages > 1 &&
      h(
        "div",
        { key: "pages", class: "fp-row" },
        button("Previous", () => turn(page - 1), { disabled: page === 0 }),
        `Page ${page + 1} of ${pages}`,
        button("Next", () => turn(page + 1), { disabled: page === pages - 1 }),
      ),
    h(
      "div",
      { class: "fp-row" },
      button(`Add a ${sheet.noun}`, () => add("")),
      picker(`Copy a ${sheet.noun}`, sheet.sources, add),
    ),
  );
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function fileButtons(view, ui) {
  const { formats, limits, tables } = view.data;
  const any = Object.values(tables).some((sheet) => sheet.rows.length);
  const downloads = (/** @type {string} */ title, /** @type {string} */ prefix) =>
    h(
      "div",
      { key: title, class: "fp-row", role: "group", "aria-label": title },
      h("span", { class: "fp-caption" }, title),
      formats.map((format) => ui.download(format.toUpperCase(), prefix + format)),
    );
  return h(
    "section",
    { key: "files", class: "fp-stack" },
    h("p", { class: "fp-heading" }, "Files"),
    h(
      "div",
      { class: "fp-row fp-files" },
      ui.upload("Import a file", ".csv,.tsv,.txt,.xlsx,.toml", "upload"),
      downloads("Template", "template."),
      any && downloads("Export", ""),
      any && button("Delete all", () => ui.act("clear"), { class: "fp-button fp-quiet" }),
    ),
    h("p", { class: "fp-hint" }, limits),
  );
}

/**
 * @param {string} title
 * @param {string[] | undefined} lines
 */
function account(title, lines) {
  if (!lines?.length) return null;
  const items = lines.map((line) => h("li", {}, line));
  return h("div", { key: title, class: "fp-account" }, h("b", {}, title), h("ul", {}, items));
}

export const rosterEditor = widget((/** @type {View} */ view, ui) => {
  const { tables, last } = view.data;
  // What changed comes last, so that it never moves a cell from under the pointer.
  return [
    Object.entries(tables).map(([table, sheet]) => sheetSection(table, sheet, ui)),
    fileButtons(view, ui),
    account("Defaults used", last?.defaults),
    account("Ignored", last?.ignored),
    h(
      "div",
      { class: "fp-latest" },
      h("p", { role: "status" }, last && `${last.words} `, h("b", {}, view.summary)),
      last && button("Undo", () => ui.act("undo")),
    ),
  ];
});

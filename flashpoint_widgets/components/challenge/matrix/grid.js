import { h } from "../../../ui/scripts/dom.js";

/**
 * @typedef {object} Cell
 * @property {{party: string, opposition: string}} pick
 * @property {string} yours
 * @property {string} theirs
 * @property {string} label
 * @property {boolean} lit
 *
 * @typedef {{caption: string, side: string, actions: string[], rows: Cell[][]}} Grid
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The nine pairs of actions. Pressing a cell picks both, and the arrow keys move between them.
 * @param {Grid} data
 * @param {import("../../../ui/scripts/widget.js").Ui} ui
 */
export function grid({ caption, side, actions, rows }, ui) {
  const [you, they] = side === "party" ? ["ours", "theirs"] : ["theirs", "ours"];

  /**
   * @param {string} who
   * @param {string} change
   * @param {string} tone
   */
  const line = (who, change, tone) =>
    h("span", { class: `fp-tone-${tone}` }, who, " ", h("b", {}, change));

  /**
   * @param {Cell} cell
   * @param {number} row
   * @param {number} column
   */
  function draw(cell, row, column) {
    const props = {
      type: "button",
      class: "fp-cell-button",
      "data-cell": `${row}-${column}`,
      "aria-pressed": cell.lit,
      tabindex: cell.lit ? 0 : -1,
      onclick: () => ui.act("pick", cell.pick, "pick"),
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        const [down, across] = ARROWS[event.key];
        const next = ui.root.querySelector(`[data-cell="${row + down}-${column + across}"]`);
        if (next instanceof HTMLElement) {
          next.focus();
          next.click();
        }
      },
    };
    const lines = [line("You", cell.yours, you), line("They", cell.theirs, they)];
    const label = h("span", { class: "fp-unseen" }, cell.label);
    return h("td", {}, h("button", props, label, lines));
  }

  /**
   * @param {string} whose
   * @param {string} action
   * @param {"row" | "col"} scope
   * @param {Cell[]} cells
   */
  function heading(whose, action, scope, cells) {
    const tone = `fp-tone-${scope === "row" ? you : they}`;
    const lit = cells.some((cell) => cell.lit) ? " fp-lit" : "";
    return h("th", { scope, class: tone + lit }, h("small", {}, whose), " ", action);
  }

  const columns = actions.map((action, c) =>
    heading(
      "They",
      action,
      "col",
      rows.map((cells) => cells[c]),
    ),
  );
  const body = rows.map((cells, r) =>
    h(
      "tr",
      {},
      heading("You", actions[r], "row", cells),
      cells.map((cell, c) => draw(cell, r, c)),
    ),
  );
  return h(
    "table",
    { class: "fp-grid" },
    h(
      "caption",
      {},
      `${caption}.`,
      h("span", { class: "fp-hint fp-on-screen" }, " Press a cell to pick both actions."),
    ),
    h("thead", {}, h("tr", {}, h("td"), columns)),
    h("tbody", {}, body),
  );
}

import { h, html, patch } from "../ui/scripts/dom.js";

/**
 * @typedef {{title: string, labels: string[]}} Axis
 * @typedef {{layer: string, title: string, key: string, cells: [string, number][][]}} HeatMap
 *   A cell is its text, and its shade from −1 to 1.
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {{model: import("../runtime/scripts/channel.js").Model, el: HTMLElement}} context */
function render({ model, el }) {
  const root = h("div", { class: "fp fp-figure" });
  let clickedLayer = "";

  /**
   * @param {HeatMap} map
   * @param {{rows: Axis, columns: Axis, picked: number[] | null}} view
   */
  function figure({ layer, title, key, cells }, { rows, columns, picked }) {
    const [pickedRow, pickedColumn] = picked ?? [0, 0];

    /** @type {(cell: [string, number], row: number, column: number) => Node} */
    function cell([text, shade], row, column) {
      const current = row === pickedRow && column === pickedColumn;
      const props = {
        type: "button",
        class: shade < 0 ? "fp-down" : "fp-up",
        style: `--fp-shade:${Math.abs(shade)}`,
        // One stop for Tab in each map, and the arrows within it.
        tabindex: current ? 0 : -1,
        "aria-pressed": current && picked !== null,
        "data-cell": `${row} ${column}`,
        onclick() {
          const again = picked && current && clickedLayer === layer;
          clickedLayer = layer;
          model.send(again ? null : [row, column]);
        },
      };
      return h("td", {}, h("button", props, text));
    }

    /** @param {any} event */
    function onkeydown(event) {
      const step = ARROWS[event.key];
      if (!step || !event.target.dataset.cell) return;
      event.preventDefault();
      const [row, column] = event.target.dataset.cell.split(" ").map(Number);
      const next = `[data-cell="${row + step[0]} ${column + step[1]}"]`;
      event.currentTarget.querySelector(next)?.focus();
    }

    const named = columns.labels.some((label) => label.length > 4);
    const heads = columns.labels.map((label) => h("th", { scope: "col" }, h("span", {}, label)));
    const table = h(
      "table",
      { class: named && "fp-named", "aria-label": title, onkeydown },
      h(
        "thead",
        {},
        h("tr", {}, h("td"), h("th", { class: "fp-axis", colspan: heads.length }, columns.title)),
        h("tr", {}, h("th", { class: "fp-axis", scope: "col" }, rows.title), heads),
      ),
      h(
        "tbody",
        {},
        cells.map((line, row) =>
          h(
            "tr",
            {},
            h("th", { scope: "row" }, rows.labels[row]),
            line.map((entry, column) => cell(entry, row, column)),
          ),
        ),
      ),
    );
    return h(
      "figure",
      { class: `fp-heat fp-heat-${layer}`, key: layer },
      h("figcaption", {}, h("b", {}, title), " ", h("span", { class: "fp-hint" }, key)),
      h("div", { class: "fp-scroll" }, table),
    );
  }

  function redraw() {
    const view = model.get("view");
    const why = h("div", { class: "fp-why", key: "why" }, html(view.explanation));
    const maps = /** @type {HeatMap[]} */ (view.maps).map((map) => [
      figure(map, view),
      view.picked && map.layer === clickedLayer && why,
    ]);
    const spoken = h("p", { class: "fp-unseen", role: "status" }, view.spoken);
    patch(root, [h("div", { class: "fp-maps" }, maps), spoken]);
  }

  model.on("change:view", redraw);
  el.append(root);
  redraw();
}

export default { render };

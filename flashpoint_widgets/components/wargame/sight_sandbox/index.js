import { board } from "../../../ui/board/board.js";
import { handlingOf } from "../../../ui/board/handling.js";
import { pieceTools, terrainPalette } from "../../../ui/board/tools.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { results, widget } from "../../../ui/scripts/widget.js";

export default widget((view, ui) => {
  const { data } = view;
  if (ui.local.scene !== data.scene) {
    // Start with the viewer selected, so that its turning handle is on show.
    ui.local.scene = data.scene;
    handlingOf(ui).selected = data.viewer;
  }
  const caption = h("span", { class: "fp-caption" }, "The target's width, from the viewer");
  const gauge = data.gauge && h("div", { class: "fp-sight-seen" }, caption, html(data.gauge));
  // Whatever changes height during a drag comes after the table, which must not shift.
  return [
    ui.group("scene"),
    h(
      "div",
      { class: "fp-sight-table fp-stack" },
      board(data.board, ui),
      h("div", { class: "fp-stack" }, gauge, results(view)),
    ),
    pieceTools(data.board, ui),
    ui.shows("tools") && terrainPalette(data.board, ui),
    ui.group("roles", "Who looks at whom"),
    ui.group("shot", "The shot"),
  ];
});

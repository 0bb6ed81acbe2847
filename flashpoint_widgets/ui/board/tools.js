import { button } from "../scripts/controls.js";
import { h } from "../scripts/dom.js";
import { selected } from "./board.js";
import { focus, nudge, remove, STEP, TURN } from "./handling.js";

/**
 * @typedef {import("./handling.js").Board} Board
 * @typedef {import("../scripts/widget.js").Ui} Ui
 */

/** @type {[string, string, keyof import("./handling.js").Place, number][]} */
const NUDGES = [
  ["Turn left", "turn", "facing", -TURN],
  ["Turn right", "turn", "facing", TURN],
  ["Shorter", "resize", "length", -STEP],
  ["Longer", "resize", "length", STEP],
  ["Thinner", "resize", "width", -STEP],
  ["Thicker", "resize", "width", STEP],
];

/**
 * Buttons for the piece in hand, and the keys that do the same.
 * @param {Board} data
 * @param {Ui} ui
 */
export function pieceTools(data, ui) {
  const piece = selected(data, ui);
  const buttons = piece && [
    NUDGES.filter(([, ability]) => piece.can.includes(ability)).map(([label, , what, by]) =>
      button(label, () => nudge(data, ui, piece, what, by), { key: label, "data-repeats": true }),
    ),
    piece.can.includes("remove") && button("Remove", () => remove(ui, piece), { key: "remove" }),
  ];
  const keys = [
    "Arrow keys move, Q and E turn",
    piece?.can.includes("resize") && ", W, A, S and D resize",
    piece?.can.includes("remove") && ", Delete removes",
    ". Hold Shift for small steps.",
  ];
  return h(
    "div",
    { class: "fp-board-tools" },
    h("span", { class: "fp-caption" }, piece?.name ?? "Drag a piece, or pick one to turn it."),
    buttons,
    h("span", { class: "fp-hint fp-board-keys", id: `${ui.id}-keys` }, keys),
  );
}

/**
 * A button to add each kind of terrain. The new piece is left in hand.
 * @param {Board} data
 * @param {Ui} ui
 */
export function terrainPalette(data, ui) {
  const count = data.pieces.filter((piece) => piece.layer === "terrain").length;
  /** @param {string} kind */
  async function add(kind) {
    const view = await ui.act("add_terrain", { kind });
    if (view.error) return;
    focus(ui, `terrain-${count}`);
    ui.root.querySelector(".fp-board")?.scrollIntoView({ block: "nearest" });
  }
  const row = (/** @type {string} */ cover) =>
    h(
      "div",
      { class: "fp-board-tools", role: "group", "aria-label": `Add ${cover} terrain` },
      h("span", { class: "fp-caption" }, `Add ${cover} terrain`),
      data.kinds
        .filter((kind) => kind.cover === cover)
        .map(({ kind, name }) =>
          button(name, () => add(kind), { class: `fp-button fp-board-add fp-board-${cover}` }),
        ),
    );
  return h("div", { class: "fp-pair" }, row("heavy"), row("light"));
}

import { html, svg } from "../scripts/dom.js";
import {
  carry,
  clamp,
  grab,
  handlingOf,
  idOf,
  placing,
  pointOf,
  press,
  release,
  select,
  shown,
} from "./handling.js";

/**
 * @typedef {import("./handling.js").Board} Board
 * @typedef {import("./handling.js").Piece} Piece
 * @typedef {import("../scripts/widget.js").Ui} Ui
 */

/** Pixels: a fingertip, and a handle as it is drawn. */
const FINGER = 44;
const KNOB = 11;
const ICONS = {
  turn: "M4.3-2.5A5 5 0 1 0 5 1M5-6v4H1",
  resize: "M-4-4 4 4M-4.5 0v-4.5H0M4.5 0v4.5H0",
};

/** @type {WeakMap<Element, {pixels: number}>} */
const widths = new WeakMap();

/**
 * Inches to a pixel, so that handles keep one size on any screen.
 * @param {{width: number}} data
 * @param {Ui} ui
 */
export function pixel(data, ui) {
  if (!widths.has(ui.root)) {
    const width = { pixels: 600 };
    widths.set(ui.root, width);
    new ResizeObserver(() => {
      const pixels = ui.root.querySelector(".fp-board")?.clientWidth;
      if (!pixels || pixels === width.pixels) return;
      width.pixels = pixels;
      requestAnimationFrame(ui.redraw);
    }).observe(ui.root);
  }
  return data.width / (widths.get(ui.root)?.pixels ?? 1);
}

/** @param {string} markup */
export const art = (markup) => [...(html(`<svg>${markup}</svg>`).firstChild?.childNodes ?? [])];

/**
 * A piece's outline, grown to at least a size.
 * @param {{length: number, width: number, round: boolean}} p
 * @param {number} margin
 * @param {number} least
 */
export function outline(p, margin, least) {
  const [width, height] = [p.length, p.width].map((size) => Math.max(size + 2 * margin, least));
  return { x: -width / 2, y: -height / 2, width, height, rx: p.round ? width / 2 : margin };
}

/**
 * Only what can be picked up stops a finger from scrolling the page. Safari ignores
 * `touch-action` inside an SVG, hence the listener.
 * @param {(event: PointerEvent) => void} onpointerdown
 */
export const grip = (onpointerdown) => ({
  onpointerdown,
  ontouchstart: (/** @type {TouchEvent} */ event) => event.preventDefault(),
});

/**
 * @param {Board} data
 * @param {Ui} ui
 * @param {Piece} piece
 * @param {number} px
 */
function drawPiece(data, ui, piece, px) {
  const p = shown(piece, ui);
  const id = idOf(p);
  const stretch = `scale(${p.length / piece.length} ${p.width / piece.width})`;
  const picture = svg("g", { transform: stretch }, art(p.art));
  if (!p.can.length) return svg("g", { key: id, transform: placing(p) }, picture);
  const [x, y, facing] = [p.x, p.y, p.facing].map((value) => +value.toFixed(1));
  const props = {
    key: id,
    class: "fp-board-piece fp-board-grip",
    transform: placing(p),
    tabindex: 0,
    role: "application",
    "data-piece": id,
    "aria-roledescription": "movable piece",
    "aria-label": `${p.name}: ${x} across, ${y} down, facing ${facing}°`,
    "aria-describedby": `${ui.id}-keys`,
    onfocus: () => select(ui, id),
    onkeydown: (/** @type {KeyboardEvent} */ event) => press(data, ui, piece, event),
    ...grip((event) => grab(ui, piece, "move", event)),
  };
  const chosen = handlingOf(ui).selected === id;
  const ring = chosen && svg("rect", { class: "fp-board-ring", ...outline(p, 4 * px, 0) });
  return svg("g", props, picture, ring);
}

/**
 * Unseen margins that make small pieces a fingertip wide. Where those of round bases overlap,
 * the nearest base wins.
 * @param {Ui} ui
 * @param {Piece[]} pieces
 * @param {number} px
 */
function margins(ui, pieces, px) {
  const movable = pieces.filter((p) => p.can.length).map((p) => shown(p, ui));
  /** @param {DOMPoint} at */
  function nearestBase(at) {
    const far = (/** @type {Piece} */ p) => Math.hypot(p.x - at.x, p.y - at.y);
    return movable.filter((p) => p.round).sort((a, b) => far(a) - far(b))[0];
  }
  return movable.map((p) =>
    svg("rect", {
      key: `margin-${idOf(p)}`,
      class: "fp-board-margin fp-board-grip",
      transform: placing(p),
      ...outline(p, 0, FINGER * px),
      ...grip((event) => grab(ui, p.round ? nearestBase(pointOf(event)) : p, "move", event)),
    }),
  );
}

/**
 * @param {Board} data
 * @param {Ui} ui
 * @param {Piece} p
 * @param {"turn" | "resize"} kind
 * @param {number} px
 */
function handle(data, ui, p, kind, px) {
  const [ahead, aside] =
    kind === "turn"
      ? [(p.layer === "terrain" ? -1 : 1) * (p.length / 2 + 36 * px), 0]
      : [p.length / 2 + 18 * px, p.width / 2 + 18 * px];
  const place = new DOMMatrix().translate(p.x, p.y).rotate(p.facing);
  const at = new DOMPoint(ahead, aside).matrixTransform(place);
  const edge = (KNOB + 2) * px;
  const [x, y] = [clamp(at.x, edge, data.width - edge), clamp(at.y, edge, data.depth - edge)];
  return knob(kind, { x, y, facing: p.facing }, px, (event) => grab(ui, p, kind, event));
}

/**
 * @param {"turn" | "resize"} kind
 * @param {{x: number, y: number, facing: number}} at
 * @param {number} px
 * @param {(event: PointerEvent) => void} onpointerdown
 */
export function knob(kind, { x, y, facing }, px, onpointerdown) {
  return svg(
    "g",
    {
      key: kind,
      class: "fp-board-handle fp-board-grip",
      "data-handle": kind,
      transform: `translate(${x} ${y}) rotate(${facing}) scale(${px})`,
      ...grip(onpointerdown),
    },
    svg("title", {}, `Drag to ${kind}`),
    svg("circle", { class: "fp-board-margin", r: FINGER / 2 }),
    svg("circle", { class: "fp-board-knob", r: KNOB }),
    svg("path", { d: ICONS[kind] }),
  );
}

/**
 * The selected piece, if there is one.
 * @param {Board} data
 * @param {Ui} ui
 */
export function selected(data, ui) {
  const piece = data.pieces.find((p) => idOf(p) === handlingOf(ui).selected);
  return piece && shown(piece, ui);
}

/**
 * The table. Put `pieceTools` from tools.js near it, which also explains the keys.
 * @param {Board} data
 * @param {Ui} ui
 */
export function board(data, ui) {
  const px = pixel(data, ui);
  const chosen = selected(data, ui);
  handlingOf(ui).drawn = data.pieces;
  const terrain = data.pieces.filter((p) => p.layer === "terrain");
  const models = data.pieces.filter((p) => p.layer !== "terrain");
  const layer = (/** @type {Piece[]} */ pieces) =>
    svg(
      "g",
      {},
      svg("g", {}, margins(ui, pieces, px)),
      pieces.map((piece) => drawPiece(data, ui, piece, px)),
    );
  const captions = data.pieces
    .filter((p) => p.caption)
    .map((piece) => {
      const { x, y, drop, caption } = shown(piece, ui);
      const below = y + drop + 15 * px;
      const place = {
        x: clamp(x, 24 * px, data.width - 24 * px),
        y: below < data.depth - 8 * px ? below : y - drop - 14 * px,
      };
      return svg("text", { class: "fp-board-note", dy: "0.33em", ...place }, caption);
    });
  const handles = /** @type {const} */ (["turn", "resize"])
    .filter((kind) => chosen?.can.includes(kind))
    .map((kind) => chosen && handle(data, ui, chosen, kind, px));
  return svg(
    "svg",
    {
      class: "fp-board",
      viewBox: `0 0 ${data.width} ${data.depth}`,
      style: `--fp-px:${px}`,
      role: "group",
      tabindex: -1,
      "aria-label": `The table, ${data.width} by ${data.depth} inches`,
      // A tap on bare table puts the piece down. A scroll is cancelled, and never gets here.
      onpointerup: (/** @type {PointerEvent} */ event) => {
        if (event.target === event.currentTarget && !handlingOf(ui).drag) select(ui, null);
      },
      onpointermove: (/** @type {PointerEvent} */ event) => carry(data, ui, event),
      onlostpointercapture: (/** @type {PointerEvent} */ event) => release(ui, event),
    },
    svg("g", { class: "fp-board-under", "aria-hidden": true }, art(data.under)),
    layer(terrain),
    layer(models),
    svg("g", { class: "fp-board-over", "aria-hidden": true }, art(data.over), captions),
    svg("g", { "aria-hidden": true }, handles),
  );
}

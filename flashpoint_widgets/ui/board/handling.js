/**
 * Picking up, moving, turning and resizing. A change shows at once, and stays on show until
 * Python has answered it.
 *
 * @typedef {import("../scripts/widget.js").Ui} Ui
 * @typedef {{x: number, y: number, facing: number, length: number, width: number}} Place
 * @typedef {"move" | "turn" | "resize"} Grip
 *
 * @typedef {object} Details As made by drawing.py.
 * @property {string} layer
 * @property {number} index
 * @property {string} name
 * @property {string} art
 * @property {string[]} can
 * @property {boolean} round
 * @property {string} caption
 * @property {number} drop
 * @typedef {Place & Details} Piece
 *
 * @typedef {object} Board
 * @property {number} width
 * @property {number} depth
 * @property {string} under
 * @property {string} over
 * @property {Piece[]} pieces
 * @property {[number, number]} sizes The least and the most.
 * @property {{kind: string, name: string, cover: string}[]} kinds
 *
 * @typedef {object} Handling
 * @property {string | null} selected
 * @property {Map<string, Place>} previews
 * @property {{piece: Piece, grip: Grip, from: DOMPoint, pointer: number, begun?: true} | null} drag
 * @property {Piece[]} drawn As Python last gave them.
 * @property {boolean} drawing Whether a drawing is already due.
 */

export const TURN = 15;
export const STEP = 0.5;
const FINE_TURN = 1;
const FINE_STEP = 0.1;
/** Pixels that a tap may wander without moving anything. */
const SLACK = 4;
const TWO_FRAMES_MS = 33;

/** @param {Place} p */
export const placing = (p) => `translate(${p.x} ${p.y}) rotate(${p.facing})`;

/** @param {Piece} piece */
export const idOf = (piece) => `${piece.layer}-${piece.index}`;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @param {number} inches */
const snap = (inches) => Math.round(inches * 10) / 10;

/**
 * @param {Ui} ui
 * @returns {Handling}
 */
export function handlingOf(ui) {
  ui.local.board ??= { selected: null, previews: new Map(), drag: null, drawn: [], drawing: false };
  return ui.local.board;
}

/**
 * A piece where the reader last put it.
 * @param {Piece} piece
 * @param {Ui} ui
 * @returns {Piece}
 */
export function shown(piece, ui) {
  return { ...piece, ...handlingOf(ui).previews.get(idOf(piece)) };
}

/**
 * @param {Ui} ui
 * @param {string | null} id
 */
export function select(ui, id) {
  const handling = handlingOf(ui);
  if (handling.selected === id) return;
  handling.selected = id;
  ui.redraw();
}

/**
 * @param {Ui} ui
 * @param {string | null} id A piece, or else the table.
 */
export function focus(ui, id) {
  const found = ui.root.querySelector(id ? `[data-piece="${id}"]` : ".fp-board");
  /** @type {SVGElement | null} */ (found)?.focus({ preventScroll: true });
}

/**
 * @param {Board} board
 * @param {Ui} ui
 * @param {Piece} piece
 * @param {Partial<Place>} change
 */
export function put(board, ui, piece, change) {
  const handling = handlingOf(ui);
  const now = shown(piece, ui);
  const asked = { ...now, ...change };
  const place = {
    x: clamp(asked.x, 0, board.width),
    y: clamp(asked.y, 0, board.depth),
    facing: ((asked.facing % 360) + 360) % 360,
    length: clamp(asked.length, ...board.sizes),
    width: clamp(asked.width, ...board.sizes),
  };
  const id = idOf(piece);
  handling.previews.set(id, place);
  ui.act(`move_${piece.layer}`, { index: piece.index, ...place }, id).then(() => {
    if (handling.previews.get(id) !== place) return;
    handling.previews.delete(id);
    // The answer was drawn with the preview on top, which is right unless Python differed.
    const answer = handling.drawn.find((other) => idOf(other) === id);
    if (JSON.stringify(answer) !== JSON.stringify({ ...answer, ...place })) ui.redraw();
  });
  // The piece moves at once. Its handles and caption follow with the answer, unless that is late.
  ui.root.querySelector(`[data-piece="${id}"]`)?.setAttribute("transform", placing(place));
  if (handling.drawing) return;
  handling.drawing = true;
  setTimeout(() => {
    handling.drawing = false;
    if (handling.previews.size) ui.redraw();
  }, TWO_FRAMES_MS);
}

/**
 * @param {Board} board
 * @param {Ui} ui
 * @param {Piece} piece
 * @param {keyof Place} what
 * @param {number} by
 */
export function nudge(board, ui, piece, what, by) {
  put(board, ui, piece, { [what]: +(shown(piece, ui)[what] + by).toFixed(6) });
}

/**
 * @param {Ui} ui
 * @param {Piece} piece
 */
export function remove(ui, piece) {
  // Let go first: the next piece takes over this one's number.
  focus(ui, null);
  select(ui, null);
  ui.act(`remove_${piece.layer}`, { index: piece.index });
}

/** @type {Record<string, [Grip, keyof Place, number]>} */
const KEYS = {
  ArrowLeft: ["move", "x", -1],
  ArrowRight: ["move", "x", 1],
  ArrowUp: ["move", "y", -1],
  ArrowDown: ["move", "y", 1],
  q: ["turn", "facing", -1],
  e: ["turn", "facing", 1],
  a: ["resize", "length", -1],
  d: ["resize", "length", 1],
  s: ["resize", "width", -1],
  w: ["resize", "width", 1],
};

/**
 * @param {Board} board
 * @param {Ui} ui
 * @param {Piece} piece
 * @param {KeyboardEvent} event
 */
export function press(board, ui, piece, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const known = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (known && piece.can.includes(known[0])) {
    const [coarse, fine] = known[0] === "turn" ? [TURN, FINE_TURN] : [STEP, FINE_STEP];
    nudge(board, ui, piece, known[1], known[2] * (event.shiftKey ? fine : coarse));
  } else if (["Delete", "Backspace"].includes(event.key) && piece.can.includes("remove")) {
    remove(ui, piece);
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

/** @param {Event} event */
const tableOf = (event) =>
  /** @type {SVGSVGElement} */ (/** @type {Element} */ (event.target).closest(".fp-board"));

/**
 * Where a pointer is, in inches.
 * @param {PointerEvent} event
 */
export function pointOf(event) {
  const toInches = tableOf(event).getScreenCTM()?.inverse();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toInches);
}

/**
 * @param {Ui} ui
 * @param {Piece} piece
 * @param {Grip} grip
 * @param {PointerEvent} event
 */
export function grab(ui, piece, grip, event) {
  if (event.button !== 0 || !event.isPrimary) return;
  event.preventDefault();
  event.stopPropagation();
  if (piece.can.includes(grip)) {
    const from = pointOf(event);
    handlingOf(ui).drag = { piece: shown(piece, ui), grip, from, pointer: event.pointerId };
    tableOf(event).setPointerCapture(event.pointerId);
  }
  focus(ui, idOf(piece));
  select(ui, idOf(piece));
}

/**
 * @param {Board} board
 * @param {Ui} ui
 * @param {PointerEvent} event
 */
export function carry(board, ui, event) {
  const { drag } = handlingOf(ui);
  if (drag?.pointer !== event.pointerId) return;
  const { piece, grip, from } = drag;
  const to = pointOf(event);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (!drag.begun && Math.hypot(dx, dy) * (tableOf(event).getScreenCTM()?.a ?? 1) < SLACK) return;
  drag.begun = true;
  if (grip === "move") {
    put(board, ui, piece, { x: snap(piece.x + dx), y: snap(piece.y + dy) });
  } else if (grip === "turn") {
    const angle = (/** @type {DOMPoint} */ p) => Math.atan2(p.y - piece.y, p.x - piece.x);
    const turned = ((angle(to) - angle(from)) * 180) / Math.PI;
    put(board, ui, piece, { facing: Math.round(piece.facing + turned) });
  } else {
    // The piece grows about its centre, so by twice as much as its corner moves.
    const along = new DOMPoint(dx, dy).matrixTransform(new DOMMatrix().rotate(-piece.facing));
    const [length, width] = [piece.length + 2 * along.x, piece.width + 2 * along.y];
    put(board, ui, piece, { length: snap(length), width: snap(width) });
  }
}

/**
 * @param {Ui} ui
 * @param {PointerEvent} event
 */
export function release(ui, event) {
  const handling = handlingOf(ui);
  if (handling.drag?.pointer === event.pointerId) handling.drag = null;
}

/** Taps, drags and keys on the table. Each only says where: Python decides what comes of it. */

import { pointOf, STEP, TURN } from "../../../../ui/board/handling.js";
import { act, stream } from "./acts.js";

/**
 * @typedef {import("./field.js").Field} Field
 * @typedef {import("../../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {{x: number, y: number}} Spot
 */

/** Pixels: how far a tap may wander, and how far from a model it may land. */
const SLACK = 6;
const NEAR = { steering: 7, picking: 22 };

/**
 * The model nearest to a point, and the gap to its edge.
 * @param {import("./field.js").Unit[]} units
 * @param {Spot} at
 */
function nearest(units, at) {
  const all = units.flatMap((unit) =>
    unit.models.map((model) => ({
      unit,
      model,
      gap: Math.hypot(model.x - at.x, model.y - at.y) - model.radius,
    })),
  );
  return all.sort((a, b) => a.gap - b.gap)[0];
}

/**
 * @param {Field} field
 * @param {Spot} at
 */
const onTable = (field, { x, y }) => ({
  x: +Math.min(field.width, Math.max(0, x)).toFixed(2),
  y: +Math.min(field.depth, Math.max(0, y)).toFixed(2),
});

/**
 * Start to drag the nearest unit that can be moved, or else the turning handle.
 * @param {Field} field
 * @param {Ui} ui
 * @param {PointerEvent} event
 * @param {"steer" | "turn"} kind
 */
export function grab(field, ui, event, kind) {
  if (event.button !== 0 || !event.isPrimary) return;
  event.preventDefault();
  const from = pointOf(event);
  const movers = field.units.filter((unit) => field.movers?.includes(unit.name));
  const { unit, model } = nearest(movers, from);
  const mean = (/** @type {"x" | "y"} */ axis) =>
    unit.models.reduce((sum, each) => sum + each[axis], 0) / unit.models.length;
  const single = unit.name === field.chosen && field.model !== null;
  const start = single ? model : { x: mean("x"), y: mean("y") };
  const who = kind === "turn" ? {} : { unit: unit.name, model: model.id };
  ui.local.drag = { kind, who, from, start };
  const board = /** @type {Element} */ (event.target).closest("svg.fp-board");
  board?.setPointerCapture(event.pointerId);
  /** @type {SVGElement | null} */ (board)?.focus({ preventScroll: true });
}

/**
 * @param {Field} field
 * @param {Ui} ui
 * @param {PointerEvent} event
 * @param {number} px
 */
export function carry(field, ui, event, px) {
  const { drag } = ui.local;
  if (!drag || !event.isPrimary) return;
  const to = pointOf(event);
  const [dx, dy] = [to.x - drag.from.x, to.y - drag.from.y];
  if (!drag.asked && Math.hypot(dx, dy) < SLACK * px) return;
  if (drag.kind === "turn") {
    const [x, y] = field.centre ?? [0, 0];
    drag.asked = { facing: Math.round((Math.atan2(to.y - y, to.x - x) * 180) / Math.PI) };
  } else {
    drag.asked = onTable(field, { x: drag.start.x + dx, y: drag.start.y + dy });
    // Drawn at once, however slow the line to Python is.
    const pointer = ui.root.querySelector(".fp-pointer");
    pointer?.setAttribute("transform", `translate(${drag.asked.x} ${drag.asked.y})`);
    pointer?.removeAttribute("visibility");
  }
  stream(ui, drag.kind, { ...drag.who, ...drag.asked, dragging: true }, "drag");
}

/**
 * End a drag. It says whether there was one.
 * @param {Ui} ui
 */
export function drop(ui) {
  const { drag } = ui.local;
  ui.local.drag = null;
  ui.local.cursor = null;
  if (drag?.asked) stream(ui, drag.kind, { ...drag.who, ...drag.asked }, "drag");
  return Boolean(drag?.asked);
}

/**
 * @param {Field} field
 * @param {Ui} ui
 * @param {PointerEvent} event
 * @param {number} px
 */
export function lift(field, ui, event, px) {
  if (event.button !== 0 || !event.isPrimary || drop(ui) || !field.live) return;
  const at = pointOf(event);
  const hit = nearest(field.units, at);
  const held = hit?.unit.name === field.chosen && field.model === null;
  if (hit && hit.gap <= px * (field.steering ? NEAR.steering : NEAR.picking)) {
    if (!(held && field.steering)) {
      act(ui, "pick", { unit: hit.unit.name, model: hit.model.id });
      return;
    }
    if (hit.gap <= 0) return;
  }
  if (field.steering) stream(ui, "steer", onTable(field, at));
}

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const TURNS = { q: -1, e: 1 };

/**
 * @param {Field} field
 * @param {Ui} ui
 * @param {KeyboardEvent} event
 */
export function key(field, ui, event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select")) return;
  const [arrow, turn] = [ARROWS[event.key], TURNS[event.key.toLowerCase()]];
  const fine = event.shiftKey ? 0.2 : 1;
  // Keys may outrun their answers, so each counts from where the last one asked for.
  const [x, y] = field.centre ?? [0, 0];
  const from = ui.local.cursor ?? { x, y, facing: field.facing };
  /** @param {string} name @param {object} change */
  function nudge(name, change) {
    const cursor = { ...from, ...change };
    ui.local.cursor = cursor;
    stream(ui, name, name === "turn" ? change : onTable(field, cursor), name).then(() => {
      if (ui.local.cursor === cursor) ui.local.cursor = null;
    });
  }
  if (arrow && field.steering) {
    nudge("steer", { x: from.x + arrow[0] * STEP * fine, y: from.y + arrow[1] * STEP * fine });
  } else if (turn && field.movers?.includes(field.chosen ?? "")) {
    nudge("turn", { facing: (from.facing + turn * TURN * fine) % 360 });
  } else if (event.key === "Enter" && target.matches(".fp-board, .fp-now")) {
    /** @type {HTMLElement | null} */ (ui.root.querySelector(".fp-onward"))?.click();
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

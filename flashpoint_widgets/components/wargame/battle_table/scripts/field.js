import { art, grip, knob, outline, pixel } from "../../../../ui/board/board.js";
import { clamp } from "../../../../ui/board/handling.js";
import { button } from "../../../../ui/scripts/controls.js";
import { h, svg } from "../../../../ui/scripts/dom.js";
import { carry, drop, grab, lift } from "./gestures.js";

/**
 * @typedef {import("../../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {[number, number, number, number]} Box Left, top, right and bottom.
 * @typedef {{id: number, x: number, y: number, facing: number, radius: number, art: number,
 *   hull: [number, number] | null, hurt: boolean, solo: boolean}} Model
 * @typedef {{name: string, side: number, boxes: Box[], note: string, models: Model[]}} Unit
 *
 * @typedef {object} Field As made by picture.py. The optional parts come with a decision.
 * @property {number} width
 * @property {number} depth
 * @property {string} scenery
 * @property {string} under
 * @property {string} over
 * @property {string[]} arts
 * @property {Unit[]} units
 * @property {{x: number, y: number, text: string}[]} objectives
 * @property {boolean} [live]
 * @property {string[]} [movers]
 * @property {string} [chosen]
 * @property {number | null} [model]
 * @property {boolean} [steering]
 * @property {boolean} [turning]
 * @property {[number, number]} [centre]
 * @property {number} [facing]
 * @property {[number, number] | null} [goal]
 * @property {string[]} [targets]
 * @property {string | null} [aimed]
 * @property {Box} [focus]
 */

/** Pixels. */
const FINGER = 22;
const LETTER = { width: 6.2, height: 13 };
/** A unit that spreads over this many times its models' room. */
const SCATTERED = 4;

/**
 * The part of the table on show. It holds still during a drag.
 * @param {Field} field
 * @param {Ui} ui
 * @returns {Box}
 */
function camera(field, ui) {
  const { width, depth, focus } = field;
  if (ui.local.drag) return ui.local.camera;
  if (!focus || !(ui.local.zoom ?? field.model !== null)) return [0, 0, width, depth];
  const share = Math.min(1, Math.max((focus[2] - focus[0]) / width, (focus[3] - focus[1]) / depth));
  const left = clamp((focus[0] + focus[2] - width * share) / 2, 0, width * (1 - share));
  const top = clamp((focus[1] + focus[3] - depth * share) / 2, 0, depth * (1 - share));
  return [left, top, left + width * share, top + depth * share];
}

/**
 * @param {Field} field
 * @param {Unit} unit
 * @param {number} px
 */
function models(field, unit, px) {
  return unit.models.map((model) => {
    const held = unit.name === field.chosen && [null, model.id].includes(field.model ?? null);
    const ring = held ? "held" : unit.name === field.aimed ? "aimed" : "target";
    const [length, width] = model.hull ?? [2 * model.radius, 2 * model.radius];
    const size = { length, width, round: !model.hull };
    const ringed = held || field.targets?.includes(unit.name);
    return svg(
      "g",
      {
        key: model.id,
        class: `fp-model fp-side-${unit.side}`,
        "data-unit": unit.name,
        style: `translate:${model.x}px ${model.y}px`,
      },
      svg(
        "g",
        { transform: `rotate(${model.facing})` },
        ringed && svg("rect", { class: `fp-ring fp-ring-${ring}`, ...outline(size, 2.5 * px, 0) }),
        art(field.arts[model.art]),
      ),
      model.solo && svg("circle", { class: "fp-solo", r: model.radius }),
      model.hurt &&
        svg("circle", { class: "fp-hurt", cx: model.radius, cy: -model.radius, r: 3 * px }),
    );
  });
}

/**
 * What a name may stand beside: the whole unit unless it is scattered, and then each model.
 * @param {Unit} unit
 * @returns {Box[]}
 */
function anchorsOf({ boxes }) {
  const [left, top, right, bottom] = [Math.min, Math.min, Math.max, Math.max].map((most, edge) =>
    most(...boxes.map((box) => box[edge])),
  );
  const each = (boxes[0][2] - boxes[0][0]) * (boxes[0][3] - boxes[0][1]);
  const scattered = (right - left) * (bottom - top) > SCATTERED * each * boxes.length;
  return scattered ? boxes : [[left, top, right, bottom], ...boxes];
}

/**
 * Names go where they cover no model and no other name, or else wait for a closer view.
 * @param {Field} field
 * @param {Box} view
 * @param {number} px
 */
function captions(field, view, px) {
  const taken = field.units.flatMap((unit) => unit.boxes);
  /** @type {(a: Box, b: Box) => boolean} */
  const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
  /** @type {(text: string, anchors: Box[], name: string, needed?: boolean) => SVGElement | null} */
  function place(text, anchors, name, needed = false) {
    const [u, v, gap] = [(text.length * LETTER.width * px) / 2, (LETTER.height * px) / 2, 3 * px];
    const spots = anchors
      .filter((anchor) => meet(anchor, view))
      .flatMap(([left, top, right, bottom]) => [
        [(left + right) / 2, bottom + v + gap],
        [(left + right) / 2, top - v - gap],
        [right + u + gap, (top + bottom) / 2],
        [left - u - gap, (top + bottom) / 2],
      ])
      .map(([x, y]) => [
        clamp(x, view[0] + u + gap, view[2] - u - gap),
        clamp(y, view[1] + v + gap, view[3] - v - gap),
      ]);
    const free = spots.find(([x, y]) => !taken.some((b) => meet([x - u, y - v, x + u, y + v], b)));
    const spot = free ?? (needed && spots[0]);
    if (!spot) return null;
    const [x, y] = spot;
    taken.push([x - u, y - v, x + u, y + v]);
    return svg("text", { class: `fp-board-note ${name}`, x, y, dy: "0.33em" }, text);
  }
  const needed = (/** @type {Unit} */ unit) => [field.chosen, field.aimed].includes(unit.name);
  return [
    [...field.units]
      .sort((a, b) => +needed(b) - +needed(a))
      .map((unit) => {
        const text = `${"●▲■◆"[unit.side]} ${unit.name}${unit.note && ` (${unit.note})`}`;
        return place(text, anchorsOf(unit), `fp-side-${unit.side}`, needed(unit));
      }),
    field.objectives.map(({ x, y, text }) => place(text, [[x, y - 1.3, x + 1, y]], "fp-place")),
  ];
}

/**
 * @param {Field} field
 * @param {Ui} ui
 * @param {Box} view
 * @param {number} px
 */
function handle(field, ui, view, px) {
  const unit = field.units.find((each) => each.name === field.chosen);
  if (!unit || !field.turning || !field.centre) return null;
  const [[cx, cy], facing] = [field.centre, field.facing ?? 0];
  const [dx, dy] = [Math.cos, Math.sin].map((part) => part((facing * Math.PI) / 180));
  const held = unit.models.filter((model) => [null, model.id].includes(field.model ?? null));
  const front = Math.max(...held.map((m) => (m.x - cx) * dx + (m.y - cy) * dy + m.radius));
  const [out, edge] = [front + 36 * px, 13 * px];
  const x = clamp(cx + dx * out, view[0] + edge, view[2] - edge);
  const y = clamp(cy + dy * out, view[1] + edge, view[3] - edge);
  return knob("turn", { x, y, facing }, px, (event) => grab(field, ui, event, "turn"));
}

/**
 * @param {Field} field
 * @param {Ui} ui
 */
export function table(field, ui) {
  const view = camera(field, ui);
  ui.local.camera = view;
  const [width, depth] = [view[2] - view[0], view[3] - view[1]];
  const px = pixel({ width }, ui);
  const grips = field.units
    .filter((unit) => field.movers?.includes(unit.name))
    .flatMap((unit) => unit.models)
    .map(({ id, x, y, radius }) =>
      svg("circle", {
        key: id,
        class: "fp-board-margin fp-board-grip",
        cx: x,
        cy: y,
        r: Math.max(radius, FINGER * px),
        ...grip((event) => grab(field, ui, event, "steer")),
      }),
    );
  const asked = ui.local.drag?.kind === "steer" && ui.local.drag.asked;
  const size = `The table, ${field.width} by ${field.depth} inches`;
  const where = field.centre?.map((inches) => inches.toFixed(1));
  const board = svg(
    "svg",
    {
      class: `fp-board${field.steering ? " fp-steering" : ""}`,
      viewBox: `${view[0]} ${view[1]} ${width} ${depth}`,
      style: `--fp-px:${px}`,
      role: field.live ? "application" : "img",
      tabindex: field.live ? 0 : -1,
      "aria-label": where ? `${size}. ${field.chosen}: ${where[0]} across, ${where[1]} down` : size,
      "aria-describedby": field.steering && `${ui.id}-keys`,
      onpointermove: (/** @type {PointerEvent} */ event) => carry(field, ui, event, px),
      onpointerup: (/** @type {PointerEvent} */ event) => lift(field, ui, event, px),
      onpointercancel: () => drop(ui),
    },
    svg(
      "g",
      { class: "fp-board-under", "aria-hidden": true },
      svg("g", {}, art(field.scenery)),
      svg("g", {}, art(field.under)),
      svg(
        "g",
        {},
        field.units.map((unit) => models(field, unit, px)),
      ),
      svg("g", {}, art(field.over)),
      svg("g", {}, captions(field, view, px)),
      field.goal &&
        svg(
          "g",
          { class: "fp-goal", transform: `translate(${field.goal}) scale(${px})` },
          svg("circle", { r: 11 }),
          svg("path", { d: "M-4-4 4 4M4-4-4 4" }),
        ),
      svg("circle", {
        class: "fp-pointer",
        r: 9 * px,
        transform: asked && `translate(${asked.x} ${asked.y})`,
        visibility: !asked && "hidden",
      }),
    ),
    svg("g", { key: "grips", "aria-hidden": true }, grips, handle(field, ui, view, px)),
  );
  return h("div", { class: "fp-ground", style: `--fp-shape:${field.width / field.depth}` }, board);
}

/**
 * @param {Field} field
 * @param {Ui} ui
 */
export function zoom(field, ui) {
  const close = ui.local.zoom ?? (field.model ?? null) !== null;
  function toggle() {
    ui.local.zoom = !close;
    ui.redraw();
  }
  const props = {
    class: "fp-button fp-zoom",
    "aria-pressed": close && Boolean(field.focus),
    disabled: !field.focus,
  };
  return button("Zoom", toggle, props);
}

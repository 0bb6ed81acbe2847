import { guardSliders } from "./sliders.js";

/**
 * A tap changes the page, so the second half of a double tap would land on something that the
 * reader has not seen. It is dropped, unless it is on the same button and that has `data-repeats`.
 */

const DOUBLE_TAP_MS = 400;
/** Pixels between the halves of a double tap. */
const APART = { mouse: 6, finger: 30 };
const CONTROLS = "a, button, input, label, select, summary, textarea, [tabindex]";
/** Each widget carries its own copy of this module. */
const GUARDED = Symbol.for("flashpoint.taps");

/** @type {{time: number, x: number, y: number, control: Element, ours: boolean} | null} */
let first = null;
/** Whether the press under way is as near to the first, in time and place, as a second half. */
let hasty = false;
let byMouse = true;
let sameControl = false;

/**
 * The elements under an event, innermost first, through any shadow trees.
 * @param {Event} event
 */
const elementsOf = (event) => event.composedPath().filter((node) => node instanceof Element);

/** @param {PointerEvent} event */
function onPress(event) {
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const path = elementsOf(event);
  const control = path.find((element) => element.matches(CONTROLS)) ?? path[0];
  byMouse = event.pointerType === "mouse";
  sameControl = control === first?.control;
  // Safari gives every tap a `detail` of 1, so taps are counted here.
  hasty =
    !!first?.ours &&
    time - first.time < DOUBLE_TAP_MS &&
    Math.hypot(x - first.x, y - first.y) < (byMouse ? APART.mouse : APART.finger);
  // JupyterLab's own double clicks are left alone.
  if (!hasty) first = { time, x, y, control, ours: path.some((e) => e.matches(".fp")) };
  onPointer(event);
}

/**
 * A second press on the same thing may begin a drag, or select a word.
 * @param {PointerEvent} event
 */
function onPointer(event) {
  if (hasty && !sameControl) event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onMouse(event) {
  // Keys and scripts click with a `detail` of 0. A mouse counts its own clicks.
  if (!hasty || event.detail < (byMouse ? 2 : 1)) return;
  if (sameControl && (event.type !== "click" || first?.control.matches("[data-repeats]"))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Guard the whole page. A second call does nothing. */
export function guardTaps() {
  if (GUARDED in window) return;
  Object.assign(window, { [GUARDED]: true });
  addEventListener("pointerdown", onPress, true);
  addEventListener("pointerup", onPointer, true);
  addEventListener("mousedown", onMouse, true);
  addEventListener("click", onMouse, true);
  // A scroll is no tap.
  addEventListener("pointercancel", () => (first = null), true);
  guardSliders();
}

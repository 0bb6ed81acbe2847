/**
 * Browsers and the stock sliders move a slider as soon as a finger lands on it, though the finger
 * may be about to scroll. So they are kept from it, and it moves on a tap or a sideways drag.
 *
 * @typedef {{moveTo: (x: number) => void, release: () => void}} Slider
 */

/** Pixels that a finger goes before its direction is clear. */
const SLACK = 8;
const THUMB = 24;

/** @type {{slider: Slider, id: number, x: number, y: number, sliding: boolean} | null} */
let touch = null;
/** @type {{element: EventTarget, value: string} | null} The slider under a finger, as we set it. */
let held = null;

/**
 * @param {HTMLInputElement} element
 * @returns {Slider}
 */
function rangeInput(element) {
  held = { element, value: element.value };
  /** @param {number} x */
  function moveTo(x) {
    const { left, width } = element.getBoundingClientRect();
    const [min, max, before] = [+element.min, +element.max, element.value];
    element.valueAsNumber = min + ((max - min) * (x - left - THUMB / 2)) / (width - THUMB);
    held = { element, value: element.value };
    if (element.value !== before) element.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return { moveTo, release() {} };
}

/**
 * A stock slider is worked as a mouse would, so that ipywidgets hears all that it expects.
 * @param {Element} element
 * @param {number} finger Where it landed, which picks the nearer of two handles.
 * @returns {Slider}
 */
function stockSlider(element, finger) {
  const middle = (/** @type {Element} */ part) => {
    const { left, width } = part.getBoundingClientRect();
    return left + width / 2;
  };
  const [handle] = [...element.querySelectorAll(".noUi-handle")].sort(
    (a, b) => Math.abs(middle(a) - finger) - Math.abs(middle(b) - finger),
  );
  /** @type {(type: string, clientX: number) => void} */
  const mouse = (type, clientX) =>
    handle.dispatchEvent(new MouseEvent(type, { clientX, buttons: 1, bubbles: true }));
  let grabbed = false;
  return {
    moveTo(x) {
      if (!grabbed) mouse("mousedown", middle(handle));
      grabbed = true;
      mouse("mousemove", x);
    },
    release: () => grabbed && mouse("mouseup", middle(handle)),
  };
}

/** @param {PointerEvent} event */
function onPress(event) {
  if (!event.isPrimary) return;
  touch = held = null;
  const [target] = event.composedPath();
  if (event.pointerType === "mouse" || !(target instanceof Element)) return;
  const { pointerId: id, clientX: x, clientY: y } = event;
  const stock = target.closest(".fp .noUi-horizontal");
  const slider = target.matches(".fp input[type=range]:enabled")
    ? rangeInput(/** @type {HTMLInputElement} */ (target))
    : stock && stockSlider(stock, x);
  touch = slider && { slider, id, x, y, sliding: false };
}

/** @param {PointerEvent} event */
function onMove({ pointerId, clientX, clientY, type }) {
  if (touch?.id !== pointerId) return;
  const [across, down] = [Math.abs(clientX - touch.x), Math.abs(clientY - touch.y)];
  touch.sliding ||= type !== "pointercancel" && across > Math.max(SLACK, down);
  const tapped = type === "pointerup" && down <= 2 * SLACK;
  if (tapped || (touch.sliding && type === "pointermove")) touch.slider.moveTo(clientX);
  if (type === "pointermove") return;
  touch.slider.release();
  touch = null;
}

/** @param {Event} event */
function undoBrowsersMove(event) {
  if (!event.isTrusted || !held || held.element !== event.composedPath()[0]) return;
  Object.assign(held.element, { value: held.value });
  event.stopImmediatePropagation();
}

function letGo() {
  if (!touch) held = null;
}

export function guardSliders() {
  const first = { capture: true, passive: true };
  addEventListener("pointerdown", onPress, first);
  addEventListener("pointermove", onMove, first);
  addEventListener("pointerup", onMove, first);
  addEventListener("pointercancel", onMove, first);
  addEventListener("touchstart", (event) => touch && event.stopPropagation(), first);
  addEventListener("input", undoBrowsersMove, first);
  // A scroll goes on after its pointer is cancelled, so the hold lasts until the finger lifts.
  for (const end of ["touchend", "touchcancel"]) {
    addEventListener(end, () => setTimeout(letGo), first);
  }
}

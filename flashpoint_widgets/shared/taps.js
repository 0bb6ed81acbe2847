/** Milliseconds. */
const DOUBLE_TAP = 350;

/**
 * Drop the second half of a double tap, which a quick answer would land on the next step's button.
 * @param {import("../shared/widget.js").Ui} ui
 */
export function tappedOnce(ui) {
  /** @param {MouseEvent} event */
  function second(event) {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  }
  const signal = AbortSignal.timeout(DOUBLE_TAP);
  ui.root.addEventListener("click", second, { capture: true, signal });
}

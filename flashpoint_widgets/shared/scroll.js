/**
 * Widgets arrive after the text and push it down. Stay on an element until the reader moves.
 * @param {() => Element | null} find It may not be there yet.
 */
export function holdInView(find) {
  const watcher = new ResizeObserver(() => find()?.scrollIntoView());
  watcher.observe(document.body);
  for (const moved of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(moved, () => watcher.disconnect(), { once: true, passive: true });
  }
}

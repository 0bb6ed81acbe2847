/** Widgets arrive after the text and push it down. Stay on the anchor until the reader moves. */
export function holdAnchor() {
  const chapter = document.getElementById("chapter");
  const target = () => {
    try {
      return document.getElementById(decodeURIComponent(location.hash.slice(1)));
    } catch {
      return null;
    }
  };
  if (!chapter || !target()) return;
  const watcher = new ResizeObserver(() => target()?.scrollIntoView());
  watcher.observe(chapter);
  for (const moved of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(moved, () => watcher.disconnect(), { once: true, passive: true });
  }
}

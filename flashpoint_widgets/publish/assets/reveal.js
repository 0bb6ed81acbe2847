import { anchored } from "../../ui/scripts/scroll.js";

/** An address may name a ruling or an answer that is folded away. */

/** @returns {boolean} Whether there was a fold to open. */
function unfold() {
  const fold = anchored()?.closest("details");
  if (!fold || fold.open) return false;
  fold.open = true;
  return true;
}

export function revealTarget() {
  if (unfold()) anchored()?.scrollIntoView();
}

/** @param {AbortSignal} signal */
export function keepTargetRevealed(signal) {
  let last = anchored();
  unfold();
  // Its live form arrives folded. One that the reader has closed is left so.
  const watcher = new MutationObserver(() => {
    if (anchored() !== last) unfold();
    last = anchored();
  });
  watcher.observe(document.body, { childList: true, subtree: true, attributeFilter: ["id"] });
  signal.addEventListener("abort", () => watcher.disconnect());
  addEventListener("hashchange", revealTarget, { signal });
}

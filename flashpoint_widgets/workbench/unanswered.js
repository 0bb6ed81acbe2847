/**
 * The components that wait for Python. Each has its own copy of this module, so they meet on the
 * window.
 * @returns {Set<object>}
 */
export function unanswered() {
  const shared = /** @type {any} */ (window);
  shared.fpUnanswered ??= new Set();
  return shared.fpUnanswered;
}

/** Resolves once every edit has been answered and stored, and so is on its way to the tools. */
export async function allAnswered() {
  do await new Promise((resolve) => setTimeout(resolve, 20));
  while (unanswered().size);
}

import { h, patch } from "../../../ui/scripts/dom.js";

/**
 * @typedef {object} Progress As python.js reports it.
 * @property {"loading" | "starting" | "ready" | "fetching" | "failed"} state
 * @property {number} [loaded]
 * @property {number} [total]
 * @property {"unsupported" | "network" | "crashed"} [reason]
 */

const WORDS = {
  loading: "Loading the examples and games",
  starting: "Starting the examples and games",
  fetching: "Loading one more part",
};

/**
 * A note at the edge of the screen while Python is on its way.
 * @param {Progress} progress
 */
export function showStatus({ state, loaded, total }) {
  const shown = document.querySelector(".fp-loading");
  if (state === "ready" || state === "failed") return shown?.remove();
  const note = shown ?? document.body.appendChild(h("div", { class: "fp fp-loading" }));
  const share = state === "loading" && total ? { max: total, value: loaded ?? 0 } : {};
  patch(note, [
    h("p", { role: "status" }, `${WORDS[state]}…`),
    h("p", { class: "fp-loading-kept" }, "Your move is kept, and will follow."),
    h("progress", { key: state, "aria-label": WORDS[state], ...share }),
  ]);
  showKeptMove();
}

/** A style rule could do this, but would be checked over the whole page after every answer. */
export function showKeptMove() {
  const busy = '.fp-live:not([inert]) > .fp-widget[aria-busy="true"]';
  document
    .querySelector(".fp-loading-kept")
    ?.toggleAttribute("hidden", !document.querySelector(busy));
}

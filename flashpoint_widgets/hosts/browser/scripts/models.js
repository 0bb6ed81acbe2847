import { keepOffline } from "../../../publish/assets/offline.js";
import { bridge } from "../../../runtime/scripts/bridge.js";
import { showKeptMove } from "./status.js";

/** Gives each part of a chapter the model that anywidget would, with the worker behind it. */

export const PAGE = "page";
const LULL_MS = 700;

/**
 * @typedef {import("../../../runtime/scripts/channel.js").Model} Model
 * @typedef {ReturnType<typeof import("./python.js").startPython>} Python
 * @typedef {{cell: string, message: any}} Request
 */

/**
 * The page brings the reader's rules and units, which the rest may need. Then a touch comes before
 * another widget's setting up. A widget has one message on its way at most, so its own keep order.
 * @param {Request} request
 */
function rank({ cell, message }) {
  if (cell === PAGE) return 0;
  return message.type === "set" || message.type === "act" ? 1 : 2;
}

/**
 * @param {Python} python
 * @param {string} chapter
 * @param {(waiting: Request[]) => void} onStep Called once Python has the chapter, and after each answer.
 */
export function openModels(python, chapter, onStep) {
  /** @type {Map<string, (view: any) => void>} */
  const updates = new Map();
  /** @type {Request[]} */
  const waiting = [];
  let busy = true;
  let closed = false;
  let lull = 0;
  const next = document.querySelector("main [rel=next]")?.getAttribute("href")?.split(".")[0];
  const unrehearsed = next ? [chapter, next] : [chapter];

  /** @param {Record<string, any>} views */
  function answered(views) {
    if (closed) return;
    for (const [cell, view] of Object.entries(views)) {
      try {
        updates.get(cell)?.(view);
      } catch (error) {
        // One widget's fault must not stop the others.
        reportError(error);
      }
    }
    onStep(waiting);
    busy = false;
    sendNext();
  }

  /** Work that must not hold up an answer which the reader is waiting for. */
  async function useLull() {
    keepOffline();
    while (unrehearsed.length && !busy && !closed) {
      if (!(await python.rehearse(unrehearsed[0]).catch(() => null))?.more) unrehearsed.shift();
    }
  }

  function sendNext() {
    if (busy || closed) return;
    clearTimeout(lull);
    if (!waiting.length) {
      lull = setTimeout(useLull, LULL_MS);
      return;
    }
    busy = true;
    const [{ cell, message }] = waiting.sort((a, b) => rank(a) - rank(b)).splice(0, 1);
    // Python reports its own failure.
    python.send(cell, message).then(answered, () => {});
  }

  // The page's view is the one that the export wrote.
  python.open(chapter).then(
    () => answered({}),
    () => {},
  );
  return {
    /**
     * @param {string} cell
     * @param {any} view Its opening one.
     * @returns {Model}
     */
    model(cell, view) {
      const { model, update } = bridge(view, (message) => {
        waiting.push({ cell, message });
        queueMicrotask(showKeptMove);
        sendNext();
      });
      updates.set(cell, update);
      return model;
    },
    /** The requests that Python has not begun. */
    waiting,
    close() {
      closed = true;
    },
  };
}

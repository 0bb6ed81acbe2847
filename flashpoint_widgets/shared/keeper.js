import { readStored, watchStored, writeStored } from "./storage.js";

/**
 * Keeps a stored widget and the browser's storage in step. Another tab's change is loaded before
 * this one makes its own, so neither wipes the other's work.
 * @param {() => import("./widget.js").View} latest
 * @param {(message: Record<string, any>) => Promise<any>} send
 * @param {(problem: string) => void} complain
 */
export function keepInStorage(latest, send, complain) {
  const key = latest().storage;
  /** @type {string | null} The stored text that Python last took or gave. */
  let seen = null;
  /** @type {string | null} */
  let unreadable = null;

  async function load() {
    if (!key) return;
    const text = readStored(key);
    seen = text;
    const view = await send({ type: "load", text });
    unreadable = view.error ? text : null;
  }

  function catchUp() {
    if (key && !latest().borrowed && readStored(key) !== seen) load();
  }

  /** @param {import("./widget.js").View} view The answer to a change. */
  function save(view) {
    if (!key || view.error || view.borrowed) return view;
    const text = JSON.stringify(view.saved.inputs);
    if (text === seen) return view;
    // It may be from a newer book, so it is set aside and not lost.
    if (unreadable) writeStored(`${key}.unreadable`, unreadable);
    unreadable = null;
    seen = text;
    if (!writeStored(key, text))
      complain("This browser could not save that. Download it to keep it.");
    return view;
  }

  return { load, catchUp, save, close: key ? watchStored(catchUp) : () => {} };
}

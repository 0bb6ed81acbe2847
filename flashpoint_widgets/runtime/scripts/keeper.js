import { toast } from "../../ui/scripts/toast.js";
import {
  offerCopy,
  readStored,
  removeStored,
  setAside,
  unreadable,
  watchStored,
  writeStored,
} from "./storage.js";

/**
 * Keeps a stored widget and the store in step. It writes only over the text that it last saw;
 * if another tab has written since, Python first merges the two.
 * @param {() => import("../../ui/scripts/widget.js").View} latest
 * @param {(message: Record<string, any>, key?: string) => Promise<any>} send
 * @param {Record<string, any>} memory What the tab remembers for this widget.
 */
export function keepInStorage(latest, send, memory) {
  const key = latest().storage;
  /** @type {string | null} The stored text that Python last took or gave. */
  let seen = null;
  /** Python's own form of that text. */
  let base = latest().saved.inputs;
  let readable = true;
  let loading = false;
  /** How many changes are sent and not yet written. */
  let unwritten = 0;
  let deferred = 0;

  /** @param {boolean} [mine] Whether to leave what came from a link. */
  async function load(mine = false) {
    if (!key) return;
    const text = readStored(key);
    const merging = unwritten > 0 && !mine;
    loading = true;
    const view = await send({ type: "load", text, mine, base: merging ? base : null });
    loading = false;
    if (view.borrowed) return;
    if (mine) memory.borrowedAs = undefined;
    seen = text;
    readable = !view.error;
    if (!merging) base = view.saved.inputs;
    for (const piece of view.aside ?? []) setAside(piece);
    if (deferred || view.aside?.length) write(view);
    catchUp();
  }

  function catchUp() {
    if (key && !loading && !latest().borrowed && readStored(key) !== seen) load();
  }

  /** @param {import("../../ui/scripts/widget.js").View} view */
  function write(view) {
    if (!key) return;
    if (loading || readStored(key) !== seen) return catchUp();
    const text = JSON.stringify(view.saved.inputs);
    const replaced = readable ? null : seen;
    unwritten -= deferred;
    deferred = 0;
    base = view.saved.inputs;
    if (text === seen) return;
    seen = text;
    readable = true;
    if (replaced) setAside(unreadable(key, replaced));
    writeStored(key, text);
  }

  /** @param {import("./storage.js").Piece[]} pieces */
  function offerBack(pieces) {
    const ids = pieces.map((piece) => setAside(piece));
    async function bringBack() {
      for (const [at, { text }] of pieces.entries()) {
        const view = await change({ type: "join", text });
        if (!view.error) removeStored(ids[at]);
      }
    }
    const names =
      pieces.length > 2 ? `${pieces.length} things` : pieces.map((p) => p.name).join("; ");
    toast(`Kept in Your work: ${names}.`, { "Bring back": bringBack });
  }

  /**
   * @param {Record<string, any>} message
   * @param {string} [replaces] As for the channel.
   * @returns {Promise<import("../../ui/scripts/widget.js").View>}
   */
  async function change(message, replaces) {
    catchUp();
    const wasFinished = latest().finished;
    unwritten += 1;
    const view = await send(message, replaces);
    if (!key || view.error || view.borrowed) unwritten -= 1;
    if (!key || view.error) return view;
    if (view.borrowed) {
      const name = `${view.title}, as you changed it from a link`;
      const piece = { key, name, text: JSON.stringify(view.saved.inputs) };
      memory.borrowedAs = setAside(piece, memory.borrowedAs);
      return view;
    }
    if (view.aside?.length) offerBack(view.aside);
    else if ((view.finished && !wasFinished) || message.name === "upload") offerCopy();
    deferred += 1;
    write(view);
    return view;
  }

  /** Add what came from a link to the reader's own work. */
  async function adopt() {
    const [text, entry] = [JSON.stringify(latest().saved.inputs), memory.borrowedAs];
    await load(true);
    const view = await change({ type: "join", text });
    if (entry && !view.error) removeStored(entry);
  }

  return {
    change,
    catchUp,
    adopt,
    backToMine: () => load(true),
    /** What the store holds for this widget. */
    stamp: () => (key ? readStored(key) : null),
    close: key ? watchStored(catchUp) : () => {},
  };
}

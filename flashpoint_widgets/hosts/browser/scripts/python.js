/**
 * @typedef {object} Progress
 * @property {"loading" | "starting" | "ready" | "fetching" | "failed"} state
 * @property {number} [loaded] Bytes, while loading.
 * @property {number} [total]
 * @property {"unsupported" | "network" | "crashed"} [reason] Why it failed.
 */

/**
 * The book's Python, in a worker. Requests wait until it has started, and are answered in order,
 * each with the changed views by cell. Once it has failed, all are refused.
 * @param {string} base The address of the folder that holds python/.
 * @param {(progress: Progress) => void} onProgress
 */
export function startPython(base, onProgress) {
  /** @type {{resolve: (views: Record<string, any>) => void, reject: (error: Error) => void}[]} */
  const waiting = [];
  /** @type {Worker | null} */
  let worker = null;

  function stop() {
    worker?.terminate();
    worker = null;
    for (const { reject } of waiting.splice(0)) reject(new Error("Python has stopped"));
  }

  /** @param {Progress} progress */
  function report(progress) {
    if (progress.state === "failed") stop();
    onProgress(progress);
  }

  /**
   * @param {string[]} request A function of start.py, and its arguments.
   * @returns {Promise<Record<string, any>>}
   */
  function ask(...request) {
    return new Promise((resolve, reject) => {
      if (!worker) return reject(new Error("Python has stopped"));
      waiting.push({ resolve, reject });
      worker.postMessage(request);
    });
  }

  try {
    if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Error("too old");
    // The query keeps a cache from giving this page the files of another export.
    const { fpBuild = "" } = document.documentElement.dataset;
    worker = new Worker(new URL(`python/worker.js?${fpBuild}`, base), { type: "module" });
    worker.onmessage = ({ data }) => {
      if (!worker) return;
      if (data.progress) report(data.progress);
      else waiting.shift()?.resolve(JSON.parse(data.answer));
    };
    // An event with no message means that the script itself did not arrive.
    worker.onerror = ({ message }) =>
      report({ state: "failed", reason: message ? "crashed" : "network" });
    queueMicrotask(() => worker && report({ state: "loading", loaded: 0, total: 0 }));
  } catch {
    queueMicrotask(() => report({ state: "failed", reason: "unsupported" }));
  }

  return {
    /** @param {string} chapter Frees the last one. */
    open: (chapter) => ask("open_chapter", chapter),
    /**
     * @param {string | number} cell A position in the notebook, or "page".
     * @param {unknown} message
     */
    send: (cell, message) => ask("send", String(cell), JSON.stringify(message)),
    /** @param {string} chapter Readies one more of its widgets, and says if any was left. */
    rehearse: (chapter) => ask("rehearse", chapter),
    stop,
  };
}

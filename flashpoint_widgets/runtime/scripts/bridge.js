/**
 * The model that anywidget would give a front end, for a host that carries its own messages.
 * @param {any} view Its opening one.
 * @param {(message: any) => void} send
 * @returns {{model: import("./channel.js").Model, update: (view: any) => void}}
 */
export function bridge(view, send) {
  /** @type {Set<() => void>} */
  const listeners = new Set();
  return {
    model: {
      get: () => view,
      send,
      on: (_, listener) => listeners.add(listener),
      off: (_, listener) => listener && listeners.delete(listener),
    },
    update(next) {
      view = next;
      for (const listener of [...listeners]) listener();
    },
  };
}

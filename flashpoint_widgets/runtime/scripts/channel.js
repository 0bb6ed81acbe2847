/**
 * The line to Python. One message is in flight at a time, and a newer message with the same
 * key replaces one that is waiting, so a drag never builds a backlog.
 *
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(message: any) => void} send
 * @property {(event: string, listener: (...args: any[]) => void) => void} on
 * @property {(event: string, listener?: (...args: any[]) => void) => void} off
 * @property {any} [widget_manager]
 *
 * @typedef {object} Request
 * @property {Record<string, any>} message
 * @property {string} [key]
 * @property {((view: any) => void)[]} waiting
 */

/**
 * @param {Model} model
 * @param {() => void} onChange Called when the view changes.
 */
export function openChannel(model, onChange) {
  const sender = Math.random().toString(36).slice(2, 10);
  let count = 0;
  /** @type {Request[]} The first is in flight. */
  const queue = [];

  function sendFirst() {
    count += 1;
    model.send({ ...queue[0].message, id: `${sender}-${count}` });
  }

  function received() {
    const view = model.get("view");
    if (queue.length && view.ack === `${sender}-${count}`) {
      for (const resolve of queue.shift()?.waiting ?? []) resolve(view);
      if (queue.length) sendFirst();
    }
    onChange();
  }

  model.on("change:view", received);
  return {
    /**
     * @param {Record<string, any>} message
     * @param {string} [key]
     * @returns {Promise<any>} The view that answers it.
     */
    send(message, key) {
      return new Promise((resolve) => {
        const last = queue[queue.length - 1];
        if (key && queue.length > 1 && last.key === key) {
          last.message = message;
          last.waiting.push(resolve);
        } else if (queue.push({ message, key, waiting: [resolve] }) === 1) {
          sendFirst();
        }
      });
    },
    /** The messages that Python has not yet answered, oldest first. */
    pending: () => queue.map((request) => request.message),
    close: () => model.off("change:view", received),
  };
}

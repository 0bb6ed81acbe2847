/** The websocket to a room. It comes back by itself, and never has a message played twice. */

/** Milliseconds. */
const RETRY = { first: 400, longest: 4000 };
const PING = { every: 15_000, patience: 8000 };
/** Between one part's messages, so that a drag stays within the server's limit. */
const GAP = 34;

/**
 * @typedef {"room" | "game"} Part
 * @typedef {object} Listener
 * @property {(parts: Record<string, any>) => void} views Any of "about", "room" and "game".
 * @property {(up: boolean) => void} connected
 * @property {(reason: string) => void} ended
 */

/**
 * @param {URL} url
 * @param {Listener} listener
 * @returns {(to: Part, message: Record<string, any>) => void}
 */
export function openLine(url, listener) {
  /** @type {Map<Part, Record<string, any>>} Sent again after a break. The server knows them by id. */
  const unanswered = new Map();
  /** @type {Record<string, any>} */
  const latest = {};
  const next = { room: 0, game: 0 };
  /** @type {WebSocket | null} */
  let socket = null;
  let up = false;
  let ended = false;
  let retry = RETRY.first;
  let retrying = 0;
  let overdue = 0;

  function connect() {
    if (ended || socket) return;
    clearTimeout(retrying);
    socket = new WebSocket(url);
    socket.onmessage = (event) => received(JSON.parse(event.data));
    socket.onclose = lost;
    overdue = setTimeout(lost, 4 * PING.patience);
  }

  function lost() {
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    socket = null;
    up = false;
    clearTimeout(overdue);
    overdue = 0;
    if (ended) return;
    listener.connected(false);
    retrying = setTimeout(connect, retry);
    retry = Math.min(2 * retry, RETRY.longest);
  }

  /** @param {Record<string, any>} parts */
  function received({ ended: reason, refused, ...parts }) {
    clearTimeout(overdue);
    overdue = 0;
    if (reason) {
      ended = true;
      return listener.ended(reason);
    }
    if (refused) parts[refused.to] = { ...latest[refused.to], ...refused, file: undefined };
    for (const to of /** @type {Part[]} */ (["room", "game"])) {
      // It is this page that sent it again, and the player need not know.
      if (parts[to]?.repeated) parts[to].error = null;
      if (parts[to]?.ack === unanswered.get(to)?.id) unanswered.delete(to);
    }
    Object.assign(latest, parts);
    if (!up) {
      up = true;
      retry = RETRY.first;
      for (const message of unanswered.values()) socket?.send(JSON.stringify(message));
      listener.connected(true);
    }
    listener.views(parts);
  }

  /** A phone that wakes may hold a socket that died while it slept. */
  function check() {
    if (!socket) return connect();
    if (!up || overdue) return;
    socket.send('{"to":"ping"}');
    overdue = setTimeout(lost, PING.patience);
  }

  setInterval(() => document.hidden || check(), PING.every);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("online", check);
  addEventListener("pageshow", check);
  connect();

  return (to, message) => {
    const stamped = { ...message, to, epoch: latest.room.epoch };
    const wait = Math.max(0, next[to] - performance.now());
    next[to] = performance.now() + wait + GAP;
    function send() {
      unanswered.set(to, stamped);
      if (up) socket?.send(JSON.stringify(stamped));
    }
    if (wait) setTimeout(send, wait);
    else send();
  };
}

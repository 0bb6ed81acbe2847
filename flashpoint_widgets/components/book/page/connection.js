import { hideNotice, showNotice } from "./notice.js";

const BEAT_MS = 1000;
const SERVER_PATIENCE_MS = 4000;
const OVERDUE_MS = 2000;
/** For a kernel that has said that it is at work. */
const LONG_WORK_MS = 15_000;
const CRASHED = ["restarting", "autorestarting", "dead"];

/**
 * Follow all that the page's widgets send, the book's own and stock controls alike.
 * @param {any} kernel
 * @returns {() => {waiting: boolean, silence: number, working: boolean}}
 */
function watchAnswers(kernel) {
  const unanswered = new Set();
  let lastHeard = 0;
  let working = false;
  kernel.anyMessage.connect((/** @type {any} */ _, /** @type {any} */ { msg, direction }) => {
    if (direction === "send") {
      if (msg.header.msg_type !== "comm_msg") return;
      if (!unanswered.size) lastHeard = Date.now();
      unanswered.add(msg.header.msg_id);
      return;
    }
    lastHeard = Date.now();
    if (msg.header.msg_type !== "status" || !unanswered.has(msg.parent_header.msg_id)) return;
    working = msg.content.execution_state === "busy";
    if (!working) unanswered.delete(msg.parent_header.msg_id);
  });
  return () => {
    const waiting = unanswered.size > 0;
    return { waiting, working, silence: waiting ? Date.now() - lastHeard : 0 };
  };
}

/**
 * Notice when the site's kernel or its connection is lost, and come back if that is safe.
 * JupyterLab has notices of its own.
 * @param {any} kernel A JupyterLab KernelConnection.
 */
export function watchConnection(kernel) {
  if (!kernel || !document.body.classList.contains("fp-site")) return;
  const tell = () => showNotice("The live parts have stopped.", "Your work is kept.", "Reconnect");
  const connected = () => kernel.connectionStatus === "connected";
  const answers = watchAnswers(kernel);
  let ended = false;
  let inDoubt = false;
  let wasCut = false;
  let checking = false;
  let lastBeat = Date.now();

  /** @returns {Promise<number | undefined>} The HTTP status, which is 404 for an ended kernel. */
  async function askServer() {
    checking = true;
    const address = `${kernel.serverSettings.baseUrl}api/kernels/${kernel.id}`;
    const signal = AbortSignal.timeout(SERVER_PATIENCE_MS);
    const answer = await fetch(address, { signal }).catch(() => null);
    checking = false;
    return answer?.status;
  }

  /** The reader decides when to start again: the kernel may crash again, or they are mid-move. */
  function giveUp() {
    ended = true;
    tell();
  }

  /** A server can end an idle kernel and leave its socket open, so silence is the only sign. */
  async function checkAnswers() {
    if (answers().silence < OVERDUE_MS) return hideNotice();
    const status = await askServer();
    if (status === 404) return giveUp();
    const { silence, working } = answers();
    if (ended || silence < (working && status === 200 ? LONG_WORK_MS : 2 * OVERDUE_MS)) return;
    showNotice("The live parts are not answering.", "Wait, or reconnect.", "Reconnect");
  }

  async function recover() {
    if (!connected()) tell();
    const status = await askServer();
    // The server is there, but has ended the kernel as abandoned.
    if (status === 404) return location.reload();
    if (status !== 200) return tell();
    if (!connected()) return kernel.reconnect().catch(() => {});
    // A message sent just as the line died will never be answered.
    if (wasCut && answers().waiting) return location.reload();
    inDoubt = wasCut = false;
  }

  kernel.statusChanged.connect(() => {
    // A restarted kernel has forgotten every widget.
    if (CRASHED.includes(kernel.status)) giveUp();
  });
  kernel.connectionStatusChanged.connect(() => {
    if (!connected()) inDoubt = wasCut = true;
  });
  setInterval(() => {
    if (ended || document.hidden) return;
    // Timers stand still while a screen is locked, and the line may have died unnoticed.
    inDoubt ||= Date.now() - lastBeat > SERVER_PATIENCE_MS;
    lastBeat = Date.now();
    if (!checking) (inDoubt ? recover : checkAnswers)();
  }, BEAT_MS);
}

import { reloadKeepingWork } from "../shared/reload.js";
import { hideNotice, showNotice } from "./notice.js";

const BEAT_MS = 2000;
const CRASHED = ["restarting", "autorestarting"];

/**
 * Notice when the site's kernel or its connection is lost, and come back if that is safe.
 * JupyterLab has notices of its own.
 * @param {any} kernel A JupyterLab KernelConnection.
 */
export function watchConnection(kernel) {
  if (!kernel || !document.body.classList.contains("fp-site")) return;
  const tell = () => showNotice("The live parts have stopped.", "Your work is kept.", "Reconnect");
  const connected = () => kernel.connectionStatus === "connected";
  let crashed = false;
  let dropped = false;
  let checking = false;

  async function recover() {
    if (!dropped || crashed || checking || document.hidden) return;
    if (connected()) {
      // A message sent just as the line died will never be answered.
      if (document.querySelector(".fp [aria-busy=true]")) return reloadKeepingWork();
      dropped = false;
      return hideNotice();
    }
    tell();
    checking = true;
    const address = `${kernel.serverSettings.baseUrl}api/kernels/${kernel.id}`;
    const answer = await fetch(address, { signal: AbortSignal.timeout(BEAT_MS) }).catch(() => null);
    checking = false;
    // The server is there, but ended the kernel while the screen was locked.
    if (answer?.status === 404) reloadKeepingWork();
    else if (answer?.ok && !connected()) kernel.reconnect().catch(() => {});
  }

  kernel.statusChanged.connect(() => {
    // A restarted kernel has forgotten every widget. It could crash again, so the reader decides.
    crashed ||= CRASHED.includes(kernel.status);
    if (crashed) tell();
  });
  kernel.connectionStatusChanged.connect(() => {
    dropped ||= !connected();
  });
  setInterval(recover, BEAT_MS);
}

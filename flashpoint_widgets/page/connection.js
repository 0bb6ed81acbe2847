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
  let inDoubt = false;
  let wasCut = false;
  let checking = false;
  let lastBeat = Date.now();

  async function recover() {
    if (crashed || checking || document.hidden) return;
    // Timers stand still while a screen is locked, and the line may have died unnoticed.
    inDoubt ||= Date.now() - lastBeat > 2 * BEAT_MS;
    lastBeat = Date.now();
    if (!inDoubt) return;
    if (!connected()) tell();
    checking = true;
    const address = `${kernel.serverSettings.baseUrl}api/kernels/${kernel.id}`;
    const signal = AbortSignal.timeout(2 * BEAT_MS);
    const answer = await fetch(address, { signal }).catch(() => null);
    checking = false;
    // The server is there, but has ended the kernel as abandoned.
    if (answer?.status === 404) return location.reload();
    if (!answer?.ok) return tell();
    if (!connected()) return kernel.reconnect().catch(() => {});
    // A message sent just as the line died will never be answered.
    if (wasCut && document.querySelector(".fp [aria-busy=true]")) return location.reload();
    inDoubt = wasCut = false;
    hideNotice();
  }

  kernel.statusChanged.connect(() => {
    // A restarted kernel has forgotten every widget. It could crash again, so the reader decides.
    crashed ||= CRASHED.includes(kernel.status);
    if (crashed) tell();
  });
  kernel.connectionStatusChanged.connect(() => {
    if (!connected()) inDoubt = wasCut = true;
  });
  setInterval(recover, BEAT_MS);
}

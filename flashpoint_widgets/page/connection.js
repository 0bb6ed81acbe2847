import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { reloadKeepingWork } from "../shared/reload.js";

const PATIENCE_MS = 2500;

/**
 * Say so when the site's kernel or its connection is lost. JupyterLab has notices of its own.
 * @param {any} kernel A JupyterLab KernelConnection.
 */
export function watchConnection(kernel) {
  if (!kernel || !document.body.classList.contains("fp-site")) return;
  const notice = h(
    "div",
    { class: "fp-lost", role: "alert" },
    h("p", {}, h("strong", {}, "The live parts have stopped. "), "Your work is kept."),
    button("Reconnect", reloadKeepingWork, { class: "fp-button fp-primary" }),
  );
  let ended = false;
  const lost = () => ended || kernel.connectionStatus !== "connected";
  const update = () => (lost() ? document.body.append(notice) : notice.remove());

  kernel.statusChanged.connect(() => {
    // A restarted kernel has forgotten every widget.
    if (!["dead", "restarting", "autorestarting", "terminating"].includes(kernel.status)) return;
    ended = true;
    update();
  });
  kernel.connectionStatusChanged.connect(() => setTimeout(update, lost() ? PATIENCE_MS : 0));
}

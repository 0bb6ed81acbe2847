import { shareLink } from "../../../runtime/scripts/share.js";
import { keepForTab } from "../../../runtime/scripts/tab.js";
import { patch } from "../../../ui/scripts/dom.js";
import { guardTaps } from "../../../ui/scripts/taps.js";

const handles = document.getElementsByClassName("noUi-handle");

function mendSliders() {
  for (const handle of handles) {
    const slider = handle.closest(".fp-stock .widget-slider");
    // The label is not tied to the handle, so a screen reader would give it no name.
    handle.ariaLabel ||= slider?.querySelector("label")?.textContent ?? null;
    // The readout would take any typed number, and put the nearest bound in its place.
    slider?.querySelector(".widget-readout")?.removeAttribute("contenteditable");
  }
}

/**
 * Work the Copy link and Reset buttons above the chapter's stock controls, and keep their values.
 * @param {HTMLElement} page
 * @param {(message: Record<string, any>) => Promise<any>} send
 * @param {string} chapter
 * @returns {() => void} Stops that.
 */
export function wireExperiments(page, send, chapter) {
  /** @param {MouseEvent} event */
  async function onClick({ target }) {
    const button = target instanceof Element ? target.closest("[data-fp-command]") : null;
    // JupyterLab can show several chapters at once.
    if (!button || button.closest(".jp-Notebook") !== page.closest(".jp-Notebook")) return;
    const head = /** @type {HTMLElement} */ (button.parentElement);
    const type = button.getAttribute("data-fp-command");
    const answer = send({ type, title: head.dataset.fpTitle });
    const note = type === "link" ? await shareLink(answer) : null;
    if (head.nextElementSibling) patch(head.nextElementSibling, [note?.()]);
  }
  guardTaps();
  document.addEventListener("click", onClick);
  const watcher = new MutationObserver(mendSliders);
  watcher.observe(document.body, { childList: true, subtree: true });
  const values = () =>
    [...document.querySelectorAll(".fp-live [data-fp-saved]")].map((saved) =>
      JSON.parse(saved.getAttribute("data-fp-saved") ?? ""),
    );
  const { remembered, forget } = keepForTab(`${chapter} experiments`, () => ({
    ...remembered,
    ...Object.fromEntries(values()),
  }));
  if (Object.keys(remembered).length) send({ type: "restore", experiments: remembered });
  return () => {
    forget();
    watcher.disconnect();
    document.removeEventListener("click", onClick);
  };
}

import { h } from "../../../ui/scripts/dom.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const ANYWIDGET_PATIENCE_MS = 2000;

/** @returns {Promise<any>} Voila's widget manager, once it has every widget's state. */
async function readyManager() {
  for (;;) {
    const manager = /** @type {any} */ (window).jupyterapp?.widgetManager;
    if (manager?.restoredStatus) return manager;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

/** anywidget gives up for good on a module that takes two seconds, as one can on a slow phone. */
function lengthenPatience() {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms === ANYWIDGET_PATIENCE_MS ? 120_000 : ms);
}

/**
 * Draw each of the kernel's outputs in its cell. Voila's own drawing starts before the widgets'
 * state has come, and loses a widget whose state comes just as it stops waiting.
 */
export async function drawOutputs() {
  for (const failure of document.querySelectorAll("template[data-failed]")) {
    const notice = h("p", { class: "fp-error" }, "The live parts from here on failed to start.");
    document.getElementById(failure.getAttribute("data-failed") ?? "")?.replaceChildren(notice);
  }
  lengthenPatience();
  const manager = await readyManager();
  for (const output of document.querySelectorAll("script[data-cell]")) {
    const cell = document.getElementById(output.getAttribute("data-cell") ?? "");
    if (!cell) continue;
    const renderer = manager.rendermime.createRenderer(WIDGET);
    renderer.renderModel({ data: { [WIDGET]: JSON.parse(output.textContent ?? "") } });
    renderer.constructor.attach(renderer, cell.appendChild(h("div", { class: "fp-live" })));
  }
}

import { drawFrozen, embedded, widgetModule } from "../../../publish/assets/frozen.js";
import { h, html, patch } from "../../../ui/scripts/dom.js";
import { drawExperiment } from "./experiment.js";
import { openModels, PAGE } from "./models.js";

/** Brings a chapter's cells to life from their opening views, before Python is there to answer. */

/**
 * @param {Element} still
 * @param {import("./models.js").Model} model
 */
function followFigure(still, model) {
  model.on("change:view", () => patch(still, [html(model.get("view").html)]));
}

/**
 * @param {import("./models.js").Python} python
 * @returns {() => void} Stops the chapter, and leaves its widgets as the export wrote them.
 */
export function playChapter(python) {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const models = openModels(python, document.body.dataset.chapter ?? "", onStep);
  /** @type {(() => void)[]} */
  const stops = [];
  /** @type {Element[]} Figures that may not yet follow the reader's rules. */
  const figures = [];
  /** @type {Map<string, HTMLElement>} Widgets that do not yet show the reader's saved work. */
  const loading = new Map();

  /** @param {import("./models.js").Request[]} waiting */
  function onStep(waiting) {
    for (const [cell, el] of loading) {
      if (waiting.some((request) => request.cell === cell && request.message.type === "load"))
        continue;
      el.inert = false;
      loading.delete(cell);
    }
    if (waiting.some(({ cell }) => cell === PAGE)) return;
    document.body.classList.remove("fp-starting", "fp-awaiting-rules");
    for (const still of figures.splice(0)) {
      still.className = "fp-live";
      for (const part of still.querySelectorAll(".fp-before-house")) {
        part.classList.remove("fp-before-house");
      }
    }
  }

  /**
   * @param {Element} holder
   * @param {string} cell
   * @param {any} view
   * @param {(context: {model: any, el: HTMLElement}) => () => void} render
   */
  function draw(holder, cell, view, render) {
    const el = holder.appendChild(h("div", { class: "fp-live" }));
    const stop = render({ model: models.model(cell, view), el });
    stops.push(() => {
      stop();
      el.remove();
    });
    return el;
  }

  document.body.classList.add("fp-starting");
  const bar = /** @type {Element} */ (main.querySelector(".fp-bar-cell"));
  const note = /** @type {Element} */ (bar.querySelector(".fp-reading-only"));
  note.remove();
  draw(bar, PAGE, embedded(bar), widgetModule(PAGE).render);
  document.body.classList.toggle("fp-awaiting-rules", models.waiting.length > 0);
  for (const holder of main.querySelectorAll(".fp-cell")) {
    const cell = holder.id.replace("cell-", "");
    const still = /** @type {Element} */ (holder.firstElementChild);
    const part = holder.getAttribute("data-part");
    if (part === "figure") {
      figures.push(still);
      followFigure(still, models.model(cell, null));
    } else if (part === "experiment") {
      const figure = still.querySelector(".fp-figure")?.outerHTML;
      draw(holder, cell, { ...embedded(still), html: figure }, drawExperiment);
    } else if (part === "widget") {
      const view = embedded(still);
      const el = draw(holder, cell, view, widgetModule(view.widget).render);
      // A touch on its opening view would act on saved work that the reader cannot see.
      if (
        models.waiting.some((request) => request.cell === cell && request.message.type === "load")
      ) {
        el.inert = true;
        loading.set(cell, el);
      }
    } else {
      stops.push(...drawFrozen(holder));
    }
  }
  return () => {
    models.close();
    for (const stop of stops) stop();
    bar.append(note);
    document.body.classList.remove("fp-starting", "fp-awaiting-rules");
  };
}

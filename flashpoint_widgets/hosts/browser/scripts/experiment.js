import { openChannel } from "../../../runtime/scripts/channel.js";
import { button, control } from "../../../ui/scripts/controls.js";
import { h, html, patch } from "../../../ui/scripts/dom.js";

/**
 * An experiment's stock controls, drawn as the book's own. The page works its heading's buttons.
 * @param {{model: import("../../../runtime/scripts/channel.js").Model, el: HTMLElement}} context
 */
export function drawExperiment({ model, el }) {
  /** As made by stills.py. Python's later views have only `html` and `saved`. */
  const opening = model.get("view");
  const { title, game, heading, controls } = opening;
  const channel = openChannel(model, redraw);
  const body = h("div", { class: "fp-body" });
  const look = `fp fp-widget fp-experiment fp-game-${game}`;
  const root = h("div", { class: look, role: "group", "aria-label": title }, html(heading), body);

  /** The values, with any that Python has not yet confirmed. */
  const values = () =>
    Object.assign({}, model.get("view").saved, ...channel.pending().map(({ changes }) => changes));

  /** @type {import("../../../ui/scripts/controls.js").Inputs} */
  const inputs = {
    id: `fp-${Math.random().toString(36).slice(2, 10)}`,
    value: (name) => values()[name],
    set(name, value) {
      const answer = channel.send({ type: "set", changes: { [name]: value } }, name);
      redraw();
      return answer;
    },
  };

  /** @param {any} c */
  function draw(c) {
    if (c.kind !== "button") return control(c, inputs);
    const press = () => inputs.set(c.path, values()[c.path] + 1);
    return button(c.label, press, { class: "fp-button fp-primary", key: c.path });
  }

  /** @type {string | undefined} */
  let shown;
  const [panel, figure, memory] = [h("div", { class: "fp-controls" }), h("div"), h("template")];
  body.append(panel, figure, memory);

  function redraw() {
    const view = model.get("view");
    const busy = channel.pending().length > 0;
    root.setAttribute("aria-busy", String(busy));
    patch(panel, controls.map(draw));
    // For the tab's memory. The opening values must not replace any that are still to be restored.
    if (busy || view !== opening) memory.dataset.fpSaved = JSON.stringify([title, values()]);
    if (view.html === shown) return;
    shown = view.html;
    const fresh = html(shown);
    fresh.querySelector("[data-fp-saved]")?.remove();
    patch(figure, [fresh]);
  }

  el.append(root);
  redraw();
  return channel.close;
}

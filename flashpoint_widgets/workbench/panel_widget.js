import { unanswered } from "./unanswered.js";

/**
 * One of the book's widgets, as a Panel component. Panel's model cannot send, and Bokeh would
 * reshape nested data, so views and messages travel as JSON text.
 * @param {{render: (context: any) => any}} widget
 */
export function inPanel(widget) {
  /** @param {{model: any, view: any, el: HTMLElement}} context */
  function render({ model, view, el }) {
    let text = "";
    /** @type {any} */
    let parsed = {};
    /** @type {unknown} */
    let awaited;
    const adapter = {
      get() {
        if (model.get("view") !== text) {
          text = model.get("view");
          parsed = JSON.parse(text);
        }
        return parsed;
      },
      send(/** @type {any} */ message) {
        awaited = message?.id;
        if (awaited) unanswered().add(adapter);
        view.model_proxy.send_msg(JSON.stringify(message));
      },
      on: model.on.bind(model),
      off: model.off.bind(model),
    };
    model.on("change:view", () => adapter.get().ack === awaited && unanswered().delete(adapter));
    return widget.render({ model: adapter, el }) ?? (() => {});
  }
  return { render };
}

/**
 * One of the book's widgets, as a Panel component. Panel's model cannot send, and Bokeh would
 * reshape nested data, so views and messages travel as JSON text.
 * @param {{render: (context: any) => any}} widget
 */
export function inPanel(widget) {
  /** @param {{model: any, view: any, el: HTMLElement}} context */
  function render({ model, view, el }) {
    let text = "";
    let parsed = {};
    const twin = {
      get() {
        if (model.get("view") !== text) {
          text = model.get("view");
          parsed = JSON.parse(text);
        }
        return parsed;
      },
      send: (/** @type {object} */ message) => view.model_proxy.send_msg(JSON.stringify(message)),
      on: model.on.bind(model),
      off: model.off.bind(model),
    };
    return widget.render({ model: twin, el }) ?? (() => {});
  }
  return { render };
}

import { h } from "../shared/dom.js";
import { watchConnection } from "./connection.js";

export default {
  /** @param {{model: import("../shared/channel.js").Model, el: HTMLElement}} context */
  render({ model, el }) {
    el.append(h("div", { class: "fp fp-page" }));
    watchConnection(model.widget_manager?.kernel);
  },
};

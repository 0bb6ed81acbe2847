import { h } from "../shared/dom.js";

export default {
  /** @param {{model: import("../shared/channel.js").Model, el: HTMLElement}} context */
  render({ el }) {
    el.append(h("div", { class: "fp fp-page" }));
  },
};

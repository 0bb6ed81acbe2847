import { uploadButton } from "../runtime/scripts/files.js";
import { h } from "../ui/scripts/dom.js";

/** @param {{model: import("../runtime/scripts/channel.js").Model, el: HTMLElement}} context */
function render({ model, el }) {
  const { label, accept, largest } = model.get("view");
  const complain = (/** @type {string} */ problem) => model.send({ problem });
  el.append(h("div", { class: "fp" }, uploadButton(label, accept, largest, model.send, complain)));
}

export default { render };

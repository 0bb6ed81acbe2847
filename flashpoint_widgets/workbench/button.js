import { saveFile } from "../runtime/scripts/files.js";
import { button } from "../ui/scripts/controls.js";
import { h } from "../ui/scripts/dom.js";
import { allAnswered } from "./unanswered.js";

/** @param {{model: import("../runtime/scripts/channel.js").Model, el: HTMLElement}} context */
function render({ model, el }) {
  const { label, primary, name } = model.get("view");
  const element = button(label, press, {
    class: primary ? "fp-button fp-primary" : "fp-button",
    "aria-label": name,
  });

  async function press() {
    // A field gives up its text on losing the focus, which a tap alone may not take.
    element.focus();
    await allAnswered();
    model.send({});
  }

  model.on("change:view", () => saveFile(model.get("view").file));
  el.append(h("div", { class: "fp" }, element));
}

export default { render };

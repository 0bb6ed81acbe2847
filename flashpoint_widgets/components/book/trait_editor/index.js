import { h } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { traitEditor } from "../rules_editor/traits.js";

export default widget((view, ui) => [
  traitEditor(view, ui),
  h("p", { class: "fp-summary", role: "status" }, view.summary),
]);

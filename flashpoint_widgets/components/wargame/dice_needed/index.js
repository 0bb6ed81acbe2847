import { fold } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";

export default widget(({ data, summary }, ui) => [
  ui.group("picks"),
  html(data.table),
  h("p", { class: "fp-hint", role: "status" }, data.summary ? html(data.summary) : summary),
  ui.group("more") && fold("Stance, orders and moving", ui.group("more")),
]);

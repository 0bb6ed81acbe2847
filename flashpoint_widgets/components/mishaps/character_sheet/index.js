import { control } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { adventure } from "./adventure.js";
import { characters } from "./characters.js";
import { drawer } from "./pieces.js";
import { check, contest } from "./table.js";

/** @type {Record<string, (page: any, ui: import("./pieces.js").Ui, summary: string) => any>} */
const TABS = { adventure, characters, check, contest };

export default widget(({ data, summary }, ui) => [
  data.tabs && control(data.tabs, ui),
  h("div", { class: "fp-stack", key: data.tab }, TABS[data.tab](data.page, ui, summary)),
  ["characters", "check"].includes(data.tab) &&
    h("p", { class: "fp-unseen", role: "status" }, summary),
  h("p", { class: "fp-notice", role: "status" }, data.notice),
  data.tab !== "adventure" && ui.invite(),
  ui.shows("files") &&
    drawer(
      "files",
      "Download or upload",
      h("p", { class: "fp-hint" }, "This browser keeps it all. An upload adds to what is here."),
      h(
        "div",
        { class: "fp-row" },
        ui.download("Download", "characters"),
        ui.upload("Upload", ".json,application/json", "upload"),
      ),
    ),
]);

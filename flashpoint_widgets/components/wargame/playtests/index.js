import { uploadButton } from "../../../runtime/scripts/files.js";
import { button, fold } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";

/**
 * @typedef {object} Data As made by view.py.
 * @property {string} news
 * @property {string[]} unread
 * @property {string} report
 * @property {{id: string, about: string, forces: string}[]} games
 *
 * @typedef {import("../../../ui/scripts/widget.js").View<Data>} View
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 */

/**
 * @param {View} view
 * @param {Ui} ui
 */
function adding(view, ui) {
  function newBatch() {
    ui.local.batch = String(Math.random());
    ui.local.unsent = [];
  }
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    const form = event.currentTarget;
    newBatch();
    const answer = await ui.act("paste", { text: new FormData(form).get("links") });
    if (!answer.error && !answer.data.unread.length) form.reset();
  }
  const files = uploadButton(
    "Add results and saves",
    "",
    view.largest_file,
    (file) => ui.act("upload", { ...file, batch: ui.local.batch }),
    (problem) => {
      ui.local.unsent.push(problem);
      ui.redraw();
    },
    newBatch,
  );
  const field = { class: "fp-field", name: "links", rows: 2, required: true };
  return h(
    "form",
    { class: "fp-stack", onsubmit },
    h(
      "label",
      {},
      h("span", { class: "fp-caption" }, "Paste links, or the whole chat that has them"),
      h("textarea", field),
    ),
    h("div", { class: "fp-row" }, h("button", { class: "fp-button" }, "Add the links"), files),
  );
}

/**
 * @param {Data["games"]} games
 * @param {Ui} ui
 */
function everyGame(games, ui) {
  const rows = games.map(({ id, about, forces }) =>
    h(
      "li",
      { key: id },
      h("p", {}, about, " ", h("span", { class: "fp-hint" }, forces)),
      button("Remove", () => ui.act("remove", { id }), {
        class: "fp-button fp-quiet",
        "aria-label": `Remove ${about}`,
      }),
    ),
  );
  return [
    fold("Every game", h("ul", { class: "fp-games" }, rows), games.length === 1),
    h(
      "div",
      { class: "fp-row" },
      ui.download("Download these results", "results"),
      button("Remove them all", () => ui.act("remove"), { class: "fp-button fp-quiet" }),
    ),
  ];
}

export default widget((/** @type {View} */ view, ui) => {
  const { news, report, games } = view.data;
  const unread = [...view.data.unread, ...(ui.local.unsent ?? [])];
  return [
    !view.borrowed && adding(view, ui),
    h(
      "div",
      { class: "fp-news", role: "status" },
      h("p", {}, news),
      unread.length > 0 &&
        h(
          "div",
          { class: "fp-error" },
          "These could not be read:",
          h(
            "ul",
            {},
            unread.map((line) => h("li", {}, line)),
          ),
        ),
      h("p", { class: "fp-summary" }, view.summary),
    ),
    ui.group("filters"),
    html(report),
    games.length > 0 && everyGame(games, ui),
  ];
});

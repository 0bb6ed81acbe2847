import { button } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";

/**
 * @typedef {object} Bar As made by page.py.
 * @property {string} name
 * @property {string} why
 * @property {string} counts
 * @property {string[]} changes
 * @property {object | null} visiting What to store, to keep a link's rules and units.
 * @property {string[]} problems
 *
 * @typedef {object} Commands
 * @property {() => void} edit
 * @property {() => void} work
 * @property {() => void} togglePaste
 * @property {(text: string) => void} paste
 * @property {() => void} keep
 * @property {() => void} leave
 */

/** @param {Commands} commands */
function pasteBox(commands) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    commands.paste(String(new FormData(event.currentTarget).get("link")));
  }
  const field = { class: "fp-field", name: "link", required: true, autocomplete: "off" };
  return h(
    "form",
    { class: "fp-paste", onsubmit },
    h("label", {}, "Paste a link from any copy of this book", h("input", field)),
    h("button", { class: "fp-button fp-primary" }, "Open"),
  );
}

/**
 * @param {Bar} view
 * @param {boolean} pasting
 * @param {string} problem One that Python does not know of.
 * @param {Commands} commands
 */
export function bar(view, pasting, problem, commands) {
  const quiet = { class: "fp-button fp-quiet" };
  const whose = view.visiting ? "Rules from a link" : "House rules";
  const state = view.counts ? [view.name && h("b", {}, `${view.name} · `), view.counts] : "none";
  const active = Boolean(view.counts || view.visiting);
  const edit = { ...quiet, "aria-label": "Edit house rules" };
  const changes = view.changes.map((change) => h("li", {}, html(change)));
  return [
    h(
      "div",
      { class: `fp-strip ${active ? "fp-active" : "fp-idle"}` },
      active && h("p", { role: "status" }, h("span", { class: "fp-label" }, whose), state),
      view.visiting && [
        button("Make them mine", commands.keep),
        button("Back to mine", commands.leave),
      ],
      h(
        "div",
        { class: "fp-row" },
        !view.visiting && button(active ? "Edit" : "House rules", commands.edit, edit),
        button("Your work", commands.work, quiet),
        button("Open a link", commands.togglePaste, { ...quiet, "aria-expanded": pasting }),
      ),
      changes.length > 0 &&
        h(
          "details",
          { class: "fp-fold" },
          h("summary", {}, "What is changed"),
          view.why && h("p", {}, view.why),
          h("ul", {}, changes),
        ),
    ),
    pasting && pasteBox(commands),
    h("p", { class: "fp-error", role: "alert" }, [...view.problems, problem].join(" ").trim()),
  ];
}

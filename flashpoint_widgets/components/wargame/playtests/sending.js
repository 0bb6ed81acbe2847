import { saveFile } from "../../../runtime/scripts/files.js";
import { shareLink } from "../../../runtime/scripts/share.js";
import { button } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";

/** @typedef {{game: string, ending: string, edition: string | null, longest: number}} Offer As sending.py makes it. */

/**
 * "Send the result", for a widget whose spec has a `result`.
 * @param {Offer} offer
 * @param {import("../../../ui/scripts/widget.js").Ui} ui
 */
export function sendResult({ game, ending, edition, longest }, ui) {
  const comment = () => ui.tab.comments?.[game] ?? "";
  // A link stays on show only while it says what the screen does.
  const contents = () => `${ending} ${comment()}`;
  async function copy() {
    const note = await shareLink(ui.result(comment()));
    ui.local.sent = { note, contents: contents() };
    ui.redraw();
  }
  const field = h("textarea", {
    class: "fp-field",
    rows: 3,
    maxlength: longest,
    value: comment(),
    oninput(/** @type {Event & {currentTarget: HTMLTextAreaElement}} */ event) {
      ui.tab.comments = { ...ui.tab.comments, [game]: event.currentTarget.value };
      if (ui.local.sent) ui.redraw();
    },
  });
  if (ui.local.sent?.contents !== contents()) ui.local.sent = null;
  return h(
    "div",
    { class: "fp-sending fp-stack", role: "group", "aria-label": "Send the result" },
    h("p", { class: "fp-heading" }, "Send the result"),
    h(
      "p",
      { class: "fp-hint" },
      `It holds ${edition ? `the edition (${edition}), ` : ""}the forces, the score and your comment. `,
      "Pass the link or the file to the designer: nothing is sent for you.",
    ),
    h("label", {}, h("span", { class: "fp-caption" }, "How did it play?"), field),
    h(
      "div",
      { class: "fp-row" },
      button("Copy the result’s link", copy),
      button("Download the result", async () => saveFile((await ui.result(comment())).file)),
    ),
    h("div", { class: "fp-copied", role: "status" }, ui.local.sent?.note?.()),
  );
}

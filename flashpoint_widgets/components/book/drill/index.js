import { button, fold } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";

/**
 * @typedef {import("../../../ui/scripts/widget.js").View} View
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 */

/**
 * Act, and then put the focus where the reader goes on from.
 * @param {View} view
 * @param {Ui} ui
 * @param {string} action
 * @param {object} [args]
 */
async function press(view, ui, action, args) {
  await ui.act(action, { place: view.data.place, ...args });
  ui.redraw();
  const next = ui.root.querySelector(".fp-drill-next");
  const target = next ?? ui.root.querySelector(".fp-drill-ask");
  // The reader may have gone elsewhere while Python answered.
  const free = ui.root.matches(":focus-within") || document.activeElement === document.body;
  if (!(target instanceof HTMLElement) || !free) return;
  target.focus({ preventScroll: true });
  ui.root
    .querySelector(next ? ".fp-drill-marking" : ".fp-drill-track")
    ?.scrollIntoView({ block: "nearest" });
}

/** @param {View} view */
function track({ data }) {
  /** @type {(boolean | null)[]} */
  const marks = data.marks;
  const pips = marks.map((mark, index) =>
    h(
      "span",
      {
        class: `fp-drill-pip ${mark === null ? "" : mark ? "fp-drill-right" : "fp-drill-wrong"}`,
        role: "img",
        "aria-current": index === data.at && "step",
        "aria-label": `${index + 1}: ${mark === null ? "not answered" : mark ? "right" : "wrong"}`,
      },
      mark === null ? index + 1 : mark ? "✓" : "✕",
    ),
  );
  const where = data.score ? "Finished" : `Question ${data.at + 1} of ${marks.length}`;
  return h("div", { class: "fp-drill-track" }, h("span", {}, where), pips);
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function question(view, ui) {
  const { question, marking } = view.data;
  /** @type {[string, string][]} */
  const facts = question.facts;
  /** @type {string[]} */
  const options = question.options;
  const buttons = options.map((text, option) => {
    const right = marking?.right === option;
    const wrong = !right && marking?.chosen === option;
    return h(
      "button",
      {
        type: "button",
        class: `fp-button ${right ? "fp-drill-right" : wrong ? "fp-drill-wrong" : ""}`,
        disabled: Boolean(marking),
        onclick: () => press(view, ui, "answer", { option }),
      },
      h("span", {}, text),
      (right || wrong) &&
        h("b", { role: "img", "aria-label": right ? "right" : "wrong" }, right ? "✓" : "✕"),
    );
  });
  const short = options.every((text) => text.length <= 13);
  return h(
    "div",
    // A new key for each question, so that no option keeps the last one's focus.
    { class: "fp-drill-question", key: view.data.place },
    h("p", { class: "fp-drill-ask", id: `${ui.id}-ask`, tabindex: -1 }, question.text),
    html(question.picture),
    facts.length > 0 &&
      h(
        "dl",
        { class: "fp-drill-facts" },
        facts.map(([label, fact]) => [h("dt", {}, label), h("dd", {}, fact)]),
      ),
    h(
      "div",
      {
        class: `fp-drill-options ${short ? "fp-drill-short" : ""}`,
        role: "group",
        "aria-labelledby": `${ui.id}-ask`,
      },
      buttons,
    ),
  );
}

/**
 * The verdict's element is always there, so that a screen reader hears it change.
 * @param {View} view
 * @param {Ui} ui
 */
function feedback(view, ui) {
  const { marking, marks, at } = view.data;
  const right = marks[at];
  const tone = marking ? (right ? "fp-drill-right" : "fp-drill-wrong") : "fp-unseen";
  const onward = at + 1 < marks.length ? "Next question" : "See your score";
  return h(
    "div",
    { class: `fp-drill-marking ${tone}` },
    h("p", { class: "fp-drill-verdict", role: "status" }, marking && view.summary),
    marking && [
      right ? fold("Why: step by step", html(marking.steps)) : html(marking.steps),
      button(onward, () => press(view, ui, "next"), {
        class: "fp-drill-next fp-button fp-primary",
      }),
    ],
  );
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function score(view, ui) {
  const { revise, best } = view.data.score;
  const links = revise.map((/** @type {string} */ link) => [" ", html(link)]);
  return h(
    "div",
    { class: "fp-drill-score" },
    h("p", { class: "fp-drill-ask", tabindex: -1 }, view.summary),
    h("p", {}, links.length ? ["Worth another look:", links] : "You are ready to move on."),
    best && h("p", { class: "fp-hint" }, best),
    button("Try again", () => press(view, ui, "again"), {
      class: `fp-button ${links.length ? "fp-primary" : ""}`,
    }),
  );
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function keeping({ data, summary }, ui) {
  const body = h(
    "div",
    { class: "fp-stack" },
    !data.marks && h("p", { class: "fp-summary" }, summary),
    h(
      "p",
      { class: "fp-hint" },
      "Your progress is kept in this browser. Download it to take it elsewhere. ",
      "An upload adds to what is here.",
    ),
    h(
      "div",
      { class: "fp-row" },
      ui.download("Download progress", "progress"),
      ui.upload("Upload progress", ".json,application/json", "upload"),
    ),
    h("p", { class: "fp-drill-uploaded", role: "status" }, data.uploaded),
  );
  if (!data.marks) return body;
  return h("details", { class: "fp-fold" }, h("summary", {}, `Progress: ${data.overall}`), body);
}

export default widget((view, ui) => {
  // One spec serves all three games, so the topic supplies the accent.
  if (view.data.game) ui.root.classList.replace("fp-game-book", `fp-game-${view.data.game}`);
  return [
    view.data.marks && track(view),
    view.data.question && [question(view, ui), feedback(view, ui)],
    view.data.score && score(view, ui),
    ui.shows("progress") && keeping(view, ui),
  ];
});

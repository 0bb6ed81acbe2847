import { button } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { advance, drawer, options, pips, scoreboard, withLadder } from "./pieces.js";

/**
 * @typedef {object} Telling
 * @property {string} stage
 * @property {string} kicker
 * @property {string} title
 * @property {string} story
 * @property {string} [lesson]
 * @property {string} [tone]
 * @property {string[]} [trail]
 * @property {string[]} [recap]
 * @property {import("./pieces.js").Pool} [pool]
 */

/** @type {Record<string, string>} */
const MARKS = { won: "✓", lost: "✕" };

/** @param {string[]} marks */
function trail(marks) {
  const label = marks.map((mark, n) => `${n + 1} ${mark}`).join(", ");
  return h(
    "span",
    { class: "fp-trail", role: "img", "aria-label": `Episodes: ${label}` },
    marks.map((mark, n) => h("i", { class: `fp-mark fp-is-${mark}` }, MARKS[mark] ?? n + 1)),
  );
}

/**
 * @param {Telling & import("./pieces.js").Turn} page
 * @param {import("./pieces.js").Ui} ui
 */
export function adventure(page, ui) {
  const move = (/** @type {string} */ action) => () => advance(ui, action, { at: page.at });
  const heading = h(
    "div",
    { class: "fp-episode", tabindex: -1, "data-next": true },
    page.trail && page.pool && h("p", { class: "fp-headway" }, trail(page.trail), pips(page.pool)),
    h("p", { class: "fp-label" }, page.kicker),
    h("p", { class: "fp-name", role: "heading", "aria-level": 2 }, page.title),
    h("p", { class: `fp-tale${page.tone ? ` fp-told fp-tone-${page.tone}` : ""}` }, page.story),
  );
  const recap = page.recap?.map((line) => h("li", {}, line));
  const back = page.stage === "outcome" ? "Undo" : "Back";
  return withLadder(
    page,
    heading,
    page.lesson && h("p", { class: "fp-lesson" }, html(page.lesson)),
    scoreboard(page),
    h("p", { class: "fp-summary", role: "status" }, page.prompt),
    recap && h("ol", { class: "fp-recap" }, recap),
    options(page, ui),
    page.trail &&
      h(
        "div",
        { class: "fp-retreat" },
        button(back, move("back")),
        page.stage !== "end" &&
          drawer("leaving", "Start again", button("Yes, give up this run", move("leave"))),
      ),
  );
}

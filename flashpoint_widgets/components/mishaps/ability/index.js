import { button, control } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { results, widget } from "../../../ui/scripts/widget.js";
import { advantages } from "./advantages.js";
import { sheet } from "./sheet.js";

/**
 * @typedef {{seat: string, title: string, personality: string, advantages: number[]}} Side
 * @typedef {{text: string, label?: string, path: string, value: number}} Advice
 * @typedef {object} Data
 * @property {Side[]} sides
 * @property {import("./sheet.js").Sheet | null} sheet
 * @property {number[]} sizes
 * @property {string} ladder
 * @property {string} tone
 * @property {Advice[]} advice
 *
 * @typedef {import("../../../ui/scripts/widget.js").View<Data>} View
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 */

/**
 * The controls of some parts whose paths start with `prefix`, or nothing if there are none.
 * @param {View} view
 * @param {Ui} ui
 * @param {string} prefix
 * @param {string[]} parts
 */
function row(view, ui, prefix, ...parts) {
  const drawn = parts
    .flatMap((part) => view.controls[part] ?? [])
    .filter((member) => member.path.startsWith(prefix))
    .map((member) => control(member, ui));
  return drawn.length > 0 && h("div", { class: "fp-controls", key: parts[0] }, drawn);
}

/**
 * @param {View} view
 * @param {Ui} ui
 * @param {Side} side
 */
function circumstances(view, ui, side) {
  return [
    row(view, ui, side.seat, "score"),
    row(view, ui, side.seat, "monster"),
    ui.shows("advantages") && advantages(side.seat, side.advantages, view.data.sizes, ui),
    row(view, ui, side.seat, "shifts"),
    row(view, ui, side.seat, "grit"),
  ];
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function verdict(view, ui) {
  const advice = view.data.advice.map(({ text, label, path, value }) => {
    async function pay() {
      await ui.set(path, value);
      // The button has gone, so the keyboard moves on to the next raise or to the payment made.
      const next = ui.root.querySelector(".fp-advice button");
      const paid = ui.root.querySelector(`[data-path="${path}"] :checked`);
      /** @type {HTMLElement | null} */ (next ?? paid)?.focus({ preventScroll: true });
    }
    return h("div", { class: "fp-advice" }, h("p", {}, text), label && button(label, pay));
  });
  return h("div", { class: `fp-verdict fp-tone-${view.data.tone}` }, results(view), advice);
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function attempt(view, ui) {
  const { data } = view;
  const [side] = data.sides;
  const who = row(view, ui, side.seat, "character", "ability");
  const story = ui.shows("character") && h("p", { class: "fp-personality" }, side.personality);
  const settings = [circumstances(view, ui, side), row(view, ui, "", "challenge")];
  return [
    who && h("div", { class: "fp-pair fp-who", key: "who" }, who, story),
    data.sheet && sheet(data.sheet, ui),
    h(
      "div",
      { class: "fp-pair", key: "attempt" },
      h("div", { class: "fp-stack" }, settings, verdict(view, ui)),
      html(data.ladder),
    ),
  ];
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function contest(view, ui) {
  const sides = view.data.sides.map((side, index) =>
    h(
      "fieldset",
      { class: `fp-group fp-tone-${index ? "theirs" : "ours"}`, key: side.seat },
      h("legend", {}, side.title),
      h(
        "div",
        { class: "fp-stack" },
        row(view, ui, side.seat, "character", "ability"),
        circumstances(view, ui, side),
        index === 0 && h("p", { class: "fp-echo", "aria-hidden": true }, view.summary),
      ),
    ),
  );
  return [
    h("div", { class: "fp-pair fp-sides", key: "sides" }, sides),
    h("div", { class: "fp-pair", key: "contest" }, verdict(view, ui), html(view.data.ladder)),
  ];
}

export default widget((/** @type {View} */ view, ui) => [
  row(view, ui, "", "mode"),
  view.data.sides.length > 1 ? contest(view, ui) : attempt(view, ui),
]);

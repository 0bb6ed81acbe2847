import { button, fold, group } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { sendResult } from "../playtests/sending.js";
import { printing } from "./forces.js";

/**
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {{label: string, act: string, args: object, pressed?: boolean | null}} Choice
 * @typedef {(name: string, args?: object) => Promise<any>} Act
 * @typedef {{name: string, gone: boolean, head: string, card: string, buttons: Choice[], more: Choice[]}} Unit
 *
 * @typedef {object} Data As made by view.py.
 * @property {"round" | "attack" | "dice" | "over"} stage
 * @property {string} at
 * @property {string} now
 * @property {string} first
 * @property {string | null} told
 * @property {string} due
 * @property {Choice[]} onward
 * @property {{purpose: string, dice: string, most: number | null, faces: string[]}} roll
 * @property {{unit: string, controls: any[], needed: string, allowed: boolean}} attack
 * @property {{title: string, order: string, units: Unit[]}[]} sides
 * @property {{name: string, buttons: Choice[]}[]} objectives
 * @property {boolean} last_turn
 * @property {boolean} undo
 * @property {boolean} other_rules
 * @property {import("../playtests/sending.js").Offer} sending
 */

const MAIN = { class: "fp-button fp-primary" };

/**
 * @param {Choice[]} choices
 * @param {Act} act
 * @param {object} [props]
 */
function row(choices, act, props) {
  const buttons = choices.map(({ label, act: name, args, pressed }) =>
    button(label, () => act(name, args), { key: label, "aria-pressed": pressed, ...props }),
  );
  return buttons.length > 0 && h("div", { class: "fp-row" }, buttons);
}

/**
 * @param {Data["roll"]} roll
 * @param {Act} act
 */
function dice({ purpose, dice: words, most, faces }, act) {
  const counts = [...Array(most === null ? 0 : most + 1).keys()];
  return [
    h("p", { class: "fp-purpose" }, purpose),
    h("p", {}, words, most === null ? " Tap each face." : " How many succeed?"),
    h(
      "div",
      { class: "fp-answers" },
      counts.map((successes) => button(successes, () => act("dice", { successes }))),
      faces.map((face, n) => button(html(face), () => act("dice", { face: n + 1 }))),
    ),
    h(
      "div",
      { class: "fp-row" },
      button("Roll these for us", () => act("dice")),
    ),
  ];
}

/**
 * @param {Data["attack"]} attack
 * @param {Act} act
 * @param {Ui} ui
 */
function aiming({ unit, controls, needed, allowed }, act, ui) {
  const go = () => act("attack");
  return [
    group(unit, controls, ui),
    h("div", { class: "fp-needed", role: "status" }, html(needed)),
    h(
      "div",
      { class: "fp-row" },
      button("Make the attack", go, { ...MAIN, "aria-disabled": !allowed }),
    ),
  ];
}

/**
 * @param {Data["sides"][number]} side
 * @param {Act} act
 */
function force({ title, order, units }, act) {
  const rows = units.map(({ name, gone, head, card, buttons, more }) =>
    h(
      "div",
      { class: gone ? "fp-unit fp-gone" : "fp-unit", key: name, role: "group", "aria-label": name },
      h(
        "details",
        { class: "fp-fold" },
        h("summary", {}, html(head)),
        h("div", { class: "fp-stack" }, html(card), row(more, act)),
      ),
      row(buttons, act),
    ),
  );
  const heading = h("p", { class: "fp-heading" }, title, order && ` · ${order}`);
  return h("div", { class: "fp-stack fp-force", key: title.replace(/: \d+$/, "") }, heading, rows);
}

/**
 * @param {import("../../../ui/scripts/widget.js").View<Data>} view
 * @param {Ui} ui
 */
export function game({ data }, ui) {
  /** @type {Act} */
  async function act(name, args = {}) {
    const { data: next } = await ui.act(name, { ...args, at: data.at });
    // On a phone, the next thing to do may be a screen above the unit that was pressed.
    if (next.stage !== data.stage || next.now !== data.now) {
      ui.root.querySelector(".fp-doing")?.scrollIntoView({ block: "nearest" });
    }
  }
  const doing = {
    round: () => [
      html(data.told),
      html(data.due),
      row(data.onward, act, data.onward[1] ? {} : MAIN),
    ],
    attack: () => aiming(data.attack, act, ui),
    dice: () => dice(data.roll, act),
    over: () => [html(data.due), sendResult(data.sending, ui)],
  };
  const idle = data.stage === "round" || data.stage === "over";
  const objectives = data.objectives.map(({ name, buttons }) =>
    h("div", { key: name, role: "group", "aria-label": name }, h("b", {}, name), row(buttons, act)),
  );
  const title = data.last_turn ? "Who holds each objective?" : "Objectives";
  return [
    h(
      "div",
      { class: "fp-doing fp-stack", "data-stage": data.stage },
      h(
        "div",
        { class: "fp-turn-line" },
        h(
          "p",
          { role: "status" },
          h("b", {}, data.now),
          data.first && h("small", {}, `Initiative: ${data.first}`),
        ),
        button(idle ? "Undo" : "Back", () => act("undo"), { disabled: !data.undo }),
      ),
      h("div", { class: "fp-stack", key: data.stage }, doing[data.stage]()),
    ),
    idle && [
      objectives.length > 0 &&
        fold(title, h("div", { class: "fp-stack" }, objectives), data.last_turn),
      h(
        "div",
        { class: "fp-pair" },
        data.sides.map((side) => force(side, act)),
      ),
      data.other_rules &&
        h("p", { class: "fp-hint" }, "This game keeps the rules that it began under."),
      ui.group("dice"),
      h(
        "div",
        { class: "fp-row", key: "end" },
        printing(ui),
        button(data.stage === "over" ? "New game" : "Leave this game", () => act("leave_game")),
      ),
    ],
  ];
}

import { copyText } from "../../../runtime/scripts/share.js";
import { button, fold } from "../../../ui/scripts/controls.js";
import { h, html, svg } from "../../../ui/scripts/dom.js";
import { capital, card, move, now, onward } from "./moves.js";

/**
 * @typedef {"advance" | "fortify" | "subvert"} Action
 * @typedef {object} Table As made by table_view.py. Each step has only the parts that it needs.
 * @property {string} moment
 * @property {"opening" | "pick" | "pass" | "second" | "roll" | "critical" | "result" | "over"} step
 * @property {string} name
 * @property {string} round
 * @property {string} tracks
 * @property {string | null} goals
 * @property {string} lesson
 * @property {string[]} coach
 * @property {string} own_rules
 * @property {string | null} undo
 * @property {string} log
 * @property {boolean} real_dice
 * @property {string} heading
 * @property {string} next
 * @property {string} [text]
 * @property {string} [hint]
 * @property {string} [story]
 * @property {string} [dice]
 * @property {string} [why]
 * @property {string} [tone]
 * @property {number} die
 * @property {{action: Action, text: string, cells: {against: string, text: string}[]}[]} cards
 * @property {{side: string, tone: string, action: Action, deed: string, stakes: string}[]} sides
 * @property {{bonus: string, text: string}[]} options
 *
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {(name: string, args?: object) => () => void} Doing
 * @typedef {(data: Table, ui: Ui, doing: Doing) => import("../../../ui/scripts/dom.js").Child} Drawing
 */

const EMBLEMS = {
  advance: "M5 5l7 7-7 7M13 5l7 7-7 7",
  fortify: "M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6z",
  subvert: "M4 20h10a5 5 0 0 0 0-10H5M9 5l-5 5 5 5",
};

/** @param {Action} action */
function named(action) {
  const props = { class: "fp-emblem", viewBox: "0 0 24 24", "aria-hidden": true };
  return [svg("svg", props, svg("path", { d: EMBLEMS[action] })), capital(action)];
}

/**
 * @param {Table} data
 * @param {Doing} doing
 * @param {Action | null} [chosen] Where a pick waits to be locked in.
 */
export function actionCards(data, doing, chosen) {
  const cards = data.cards.map(({ action, text, cells }) => {
    const results = cells.map((cell) =>
      h("span", {}, h("small", {}, `against ${cell.against}`), " ", cell.text, " "),
    );
    const body = [h("span", {}, text), " ", h("span", { class: "fp-wins" }, results)];
    const props = {
      "data-action": action,
      "aria-pressed": chosen === undefined ? null : action === chosen,
    };
    return card(named(action), body, doing("pick", { action }), props);
  });
  return h("div", { class: `fp-offers fp-onward fp-tone-${data.tone}` }, cards);
}

/**
 * One side's revealed pick.
 * @param {Table["sides"][number]} revealed
 * @param {import("../../../ui/scripts/dom.js").Child} check What it rolls with.
 */
export function revealedSide({ side, tone, action, deed, stakes }, check) {
  return h(
    "div",
    { class: `fp-side fp-tone-${tone}`, key: side },
    h("p", { class: "fp-shown" }, h("small", {}, capital(side)), " ", h("b", {}, named(action))),
    h("p", { class: "fp-deed" }, deed),
    h("p", { class: "fp-stakes" }, stakes),
    check,
  );
}

/** @type {Drawing} */
function rolling(data, ui, doing) {
  // Kept for the round, so that after an undo only the wrong die needs typing again.
  if (ui.tab.typed?.at !== data.moment) ui.tab.typed = { at: data.moment };
  const { typed } = ui.tab;
  const face = (/** @type {string} */ side) =>
    h(
      "label",
      { class: "fp-face" },
      h("span", { class: "fp-caption" }, `${capital(side)} d${data.die}`),
      h("input", {
        class: "fp-field",
        type: "number",
        inputmode: "numeric",
        required: true,
        min: 1,
        max: data.die,
        value: typed[side] ?? "",
        onfocus: (/** @type {any} */ event) => event.currentTarget.select(),
        oninput(/** @type {any} */ event) {
          typed[side] = event.currentTarget.value;
        },
      }),
    );
  const sides = data.sides.map((revealed) => revealedSide(revealed, ui.group(revealed.side)));
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    doing("enter", { party: Number(typed.party), opposition: Number(typed.opposition) })();
  }
  const real = h(
    "form",
    { class: "fp-faces", onsubmit },
    data.sides.map(({ side }) => face(side)),
    h("button", { class: "fp-button fp-primary fp-onward" }, "Use these rolls"),
  );
  return [
    h("div", { class: "fp-sides" }, sides),
    data.real_dice ? real : onward("Roll the dice", doing("roll")),
  ];
}

/** @type {Record<Table["step"], Drawing>} */
export const STEPS = {
  opening: (data, ui, doing) => [ui.group("rival"), onward(data.next, doing("next"))],
  pick: (data, _, doing) => actionCards(data, doing),
  pass: (_, __, doing) => onward("I am the opposition", doing("hand_over")),
  second: (data, _, doing) => actionCards(data, doing),
  roll: rolling,
  critical: (data, _, doing) =>
    h(
      "div",
      { class: "fp-offers fp-onward" },
      data.options.map(({ bonus, text }) =>
        card(capital(bonus), h("span", {}, text), doing("spend", { bonus })),
      ),
    ),
  result: (data, _, doing) => onward(data.next, doing("next")),
  over: (_, ui) => [
    onward("Choose another scene", () => move(ui, "go", { screen: "home" })),
    button("Play this one again", () => move(ui, "again")),
  ],
};

/** @param {string[]} lines */
function coach(lines) {
  const small = "This supposes best play from now on, and that the latest modifiers hold.";
  return h(
    "div",
    { class: "fp-aside fp-coach" },
    lines.map((line, n) =>
      h("p", {}, n === 0 && [h("span", { class: "fp-label" }, "Coach"), " "], line),
    ),
    h("p", { class: "fp-hint" }, small),
  );
}

/**
 * @param {Table} data
 * @param {Ui} ui
 */
function log(data, ui) {
  async function copy() {
    const copied = await copyText(Promise.resolve(data.log));
    ui.local.copied = copied ? "Copied." : "This browser would not copy it. Copy it from here.";
    ui.redraw();
    ui.root.querySelector(".fp-note")?.scrollIntoView({ block: "nearest" });
    if (copied) return;
    const field = ui.root.querySelector("textarea");
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
    field?.select();
  }
  const rows = Math.min(14, data.log.split("\n").length + 2);
  const props = { class: "fp-field", readonly: true, rows, "aria-label": "The log" };
  return {
    copy: button("Copy the log", copy),
    shown: [
      h("p", { class: "fp-hint fp-note", role: "status" }, ui.local.copied),
      fold("Goals and log", [html(data.goals), h("textarea", { ...props, value: data.log })]),
    ],
  };
}

/**
 * @param {import("../../../ui/scripts/widget.js").View<Table>} view
 * @param {Ui} ui
 * @param {Partial<typeof STEPS>} [steps] Those that a room draws in its own way.
 */
export function table({ data, summary, in_room }, ui, steps = {}) {
  /** @type {Doing} */
  const doing = (name, args) => () => move(ui, name, { ...args, at: data.moment });
  const { copy, shown } = log(data, ui);
  const lesson = [h("span", { class: "fp-label" }, "Lesson"), " ", html(data.lesson)];
  const step = h(
    "div",
    { class: "fp-step", key: data.moment, "data-step": data.step },
    now(data.heading),
    html(data.dice),
    data.story && h("p", { class: "fp-story" }, data.story),
    data.step === "opening" && html(data.goals),
    data.text && h("p", { class: "fp-told" }, data.text),
    html(data.why),
    data.lesson && h("p", { class: "fp-aside" }, lesson),
    data.hint && h("p", { class: "fp-hint" }, data.hint),
    (steps[data.step] ?? STEPS[data.step])(data, ui, doing),
  );
  return [
    h(
      "div",
      { class: "fp-screen", key: "scene" },
      h(
        "div",
        { class: "fp-standing" },
        h("p", { class: "fp-billing" }, h("b", {}, data.name), " ", h("span", {}, data.round)),
        html(data.tracks),
        data.own_rules && h("p", { class: "fp-own-rules" }, data.own_rules),
      ),
      step,
    ),
    data.coach.length > 0 && coach(data.coach),
    h("p", { class: "fp-unseen", role: "status" }, summary),
    h(
      "div",
      { class: "fp-tools" },
      h("div", { class: "fp-row", key: "options" }, ui.group("coach"), ui.group("dice")),
      h(
        "div",
        { class: "fp-row" },
        data.undo && button(data.undo, doing("undo"), { key: "undo" }),
        copy,
        in_room
          ? ui.download("Download", "scenes")
          : button("All scenes", () => move(ui, "go", { screen: "home" })),
      ),
      data.step !== "over" && ui.invite(),
      shown,
    ),
  ];
}

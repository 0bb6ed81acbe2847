import { button, control } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";

/**
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {import("../../../ui/scripts/controls.js").Control} Control
 * @typedef {{left: number, full: number}} Pool
 * @typedef {object} Option
 * @property {string} label
 * @property {string} detail
 * @property {string} verdict
 * @property {string} tone
 * @property {string} action
 * @property {object} arguments
 * @property {boolean} [barred]
 *
 * @typedef {object} Turn One step of the adventure or of a Contest.
 * @property {number} [at]
 * @property {string} prompt
 * @property {Option[]} [options]
 * @property {Option | null} [onward]
 * @property {{name: string, total: string, grit: string, turn: boolean}[]} [sides]
 * @property {string[]} [log]
 * @property {string} [ladder]
 */

const MOST_PIPS = 12;

/**
 * Act, then move the keyboard and the screen to what comes next, as the button will have gone.
 * @param {Ui} ui
 * @param {string} action
 * @param {object} args
 */
export async function advance(ui, action, args = {}) {
  if ((await ui.act(action, args)).error) return;
  /** @type {HTMLElement | null} */
  const next = ui.root.querySelector("[data-next]");
  const fields = ui.root.querySelector("details.fp-editing");
  if (action === "create" && fields) {
    fields.setAttribute("open", "");
    fields.querySelector("input")?.focus();
    fields.querySelector("input")?.select();
  } else {
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Pool} pool */
export function pips({ left, full }) {
  const dots = Array.from({ length: full > MOST_PIPS ? 0 : full }, (_, n) =>
    h("i", { class: n < left ? "fp-pip fp-held" : "fp-pip" }),
  );
  const named = { class: "fp-pips", role: "img", "aria-label": `${left} of ${full} Grit` };
  return h("span", named, dots, h("b", {}, `${left} Grit`));
}

/**
 * @param {Control[]} members
 * @param {import("../../../ui/scripts/controls.js").Inputs} ui
 */
export function fields(members, ui) {
  return h(
    "div",
    { class: "fp-controls" },
    members.map((member) => control(member, ui)),
  );
}

/**
 * A fold that stays open while its title changes.
 * @param {string} kind
 * @param {string} title
 * @param {import("../../../ui/scripts/dom.js").Child[]} body
 */
export function drawer(kind, title, ...body) {
  const props = { class: `fp-fold fp-${kind}`, key: kind };
  return h("details", props, h("summary", {}, title), h("div", { class: "fp-stack" }, body));
}

/**
 * @param {Turn} turn
 * @param {Ui} ui
 */
export function options(turn, ui) {
  const take = (/** @type {Option} */ option) => () => {
    if (option.barred) return;
    advance(ui, option.action, { ...option.arguments, at: turn.at });
  };
  const drawn = turn.options?.map((option) =>
    button(
      [
        h("span", {}, h("b", {}, option.label), " ", h("small", {}, option.detail)),
        " ",
        h("em", {}, option.verdict || h("span", { "aria-hidden": true }, "›")),
      ],
      take(option),
      { class: `fp-button fp-way fp-tone-${option.tone}`, "aria-disabled": !!option.barred },
    ),
  );
  const onward = { class: "fp-button fp-primary fp-onward", key: "onward" };
  return h(
    "div",
    { class: "fp-ways" },
    drawn,
    turn.onward && button(turn.onward.label, take(turn.onward), onward),
  );
}

/** @param {Turn} turn */
export function scoreboard({ sides, log = [] }) {
  if (!sides) return null;
  const drawn = sides.map((side, index) =>
    h(
      "div",
      { class: `fp-corner fp-tone-${index ? "theirs" : "ours"}`, "aria-current": side.turn },
      h("span", {}, side.name),
      h("b", {}, side.total),
      h("small", {}, side.grit),
    ),
  );
  return [
    h("div", { class: "fp-corners" }, drawn),
    h("p", { class: "fp-bids fp-hint" }, log.slice(-2).join(" ") || "The initiator goes first."),
  ];
}

/**
 * A step, with the calculator's ladder beside it or, on a phone, below.
 * @param {Turn} turn
 * @param {import("../../../ui/scripts/dom.js").Child[]} step
 */
export function withLadder(turn, ...step) {
  return h(
    "div",
    { class: "fp-pair" },
    h("div", { class: "fp-stack" }, step),
    turn.ladder && h("div", { class: "fp-ability" }, html(turn.ladder)),
  );
}

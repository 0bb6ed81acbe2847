import { onward } from "../../../components/challenge/challenge_table/moves.js";
import {
  actionCards,
  revealedSide,
  STEPS,
  table,
} from "../../../components/challenge/challenge_table/table.js";
import { button, control } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { openRoom } from "./page.js";

/**
 * @typedef {import("../../../ui/scripts/controls.js").Control} Control
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {{title: string, name: Control, skills: Control[][], full: boolean}} Character
 * @typedef {import("../../../components/challenge/challenge_table/table.js").Drawing} Drawing
 *   Its data has more here, as made by challenge_view.py.
 */

/** @param {string} [text] */
const waiting = (text) => text && h("p", { class: "fp-aside fp-waiting-for" }, text);

/**
 * @param {Character} character
 * @param {Ui} ui
 * @param {boolean} open
 */
function characterFields({ title, name, skills, full }, ui, open) {
  const rows = skills.map((fields, place) =>
    h(
      "div",
      { class: "fp-skill", key: place },
      fields.map((field) => control(field, ui)),
      button("✕", () => ui.act("remove_skill", { place }), {
        class: "fp-button fp-quiet",
        "aria-label": `Remove ${fields[0].value}`,
      }),
    ),
  );
  async function add() {
    await ui.act("add_skill");
    /** @type {HTMLInputElement | null} */
    const field = ui.root.querySelector(`[data-path="skills.${skills.length}.name"] input`);
    field?.focus();
    field?.select();
  }
  return h(
    "details",
    { class: "fp-fold", key: "character", open },
    h("summary", {}, title),
    h("div", { class: "fp-stack" }, control(name, ui), rows, !full && button("Add a skill", add)),
  );
}

/** @type {(data: any, ...rest: [Ui, Parameters<Drawing>[2]]) => any} */
function picking(data, ui, doing) {
  if (!data.picks) return waiting(data.waiting);
  const { plan } = data;
  // The button may be pressed before the answer to a change of roller has brought the new plan.
  async function agree() {
    const changed = await ui.local.changing;
    doing("agree", { plan: changed?.data.plan?.id ?? plan.id })();
  }
  /** @type {import("../../../ui/scripts/controls.js").Inputs} */
  const inputs = {
    ...ui,
    set(path, value) {
      ui.local.changing = ui.set(path, value).finally(() => {
        ui.local.changing = null;
      });
      return ui.local.changing;
    },
  };
  return [
    actionCards(data, doing, plan?.action ?? null),
    plan && plan.roller.options.length > 1 && control(plan.roller, inputs),
    h(
      "div",
      { class: "fp-settle" },
      plan?.agreed && h("p", { class: "fp-locked" }, "✓ Locked in. To change it, pick again."),
      waiting(`${plan?.others ?? ""} ${data.waiting}`.trim()),
      plan && !plan.agreed && onward(plan.button, agree),
    ),
  ];
}

/** @type {typeof picking} */
function rolling(data, ui, doing) {
  const sides = data.sides.map((/** @type {any} */ side) =>
    revealedSide(
      side,
      ui.group(side.side) ?? h("p", { class: "fp-using" }, html(side.face), side.using),
    ),
  );
  /** @param {Event & {currentTarget: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    doing("roll", { face: Number(new FormData(event.currentTarget).get("face")) })();
  }
  const face = {
    class: "fp-field",
    name: "face",
    type: "number",
    inputmode: "numeric",
    required: true,
    min: 1,
    max: data.die,
  };
  const real = h(
    "form",
    { class: "fp-real-die", onsubmit },
    h(
      "label",
      { class: "fp-face" },
      h("span", { class: "fp-caption" }, `Or your real d${data.die}`),
      h("input", face),
    ),
    h("button", { class: "fp-button" }, "Use this roll"),
  );
  return [
    h("div", { class: "fp-sides" }, sides),
    data.yours
      ? [onward("Roll your die", doing("roll")), data.real_dice && real]
      : waiting(data.waiting),
  ];
}

/** @type {Record<string, typeof picking>} */
const IN_ROOM = {
  opening: (data, ui, doing) => [
    data.characters && characterFields(data.characters, ui, true),
    onward(data.next, doing("next")),
  ],
  pick: picking,
  roll: rolling,
  critical: (data, ui, doing) =>
    data.yours ? STEPS.critical(data, ui, doing) : waiting(data.waiting),
  over: (data, _, doing) => data.gm && button("Play this one again", doing("again")),
};

openRoom(
  widget((view, ui) => {
    const { characters, step } = view.data;
    return [
      table(view, ui, IN_ROOM),
      characters && step !== "opening" && characterFields(characters, ui, false),
    ];
  }),
);

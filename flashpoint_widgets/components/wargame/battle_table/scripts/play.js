import { button, fold } from "../../../../ui/scripts/controls.js";
import { h, html } from "../../../../ui/scripts/dom.js";
import { sendResult } from "../../playtests/sending.js";
import { act, emblem, find, now, pace, press, stream } from "./acts.js";
import { table, zoom } from "./field.js";
import { key } from "./gestures.js";
import { options, uploadBattle } from "./options.js";
import { playOn, playOrPause, replay, showLine } from "./replay.js";

/**
 * @typedef {import("./acts.js").Button} Button
 * @typedef {import("../../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {{name: string, kind: string, buttons: Button[]}} Row
 *
 * @typedef {object} Play As made by play_view.py.
 * @property {string} stage
 * @property {string} at
 * @property {{turn: string, whose: string, side: number | null, rounds: string[],
 *   round: number | null}} tracker
 * @property {import("./field.js").Field} field
 * @property {string | null} guide
 * @property {{title: string, hint: string, body: (string | Row)[], primary: Button | null,
 *   secondary: Button | null}} panel
 * @property {string | null} refusal
 * @property {string} notice
 * @property {boolean} other_rules
 * @property {boolean} undo
 * @property {boolean} drafted
 * @property {string[]} faces
 * @property {number} dice How many real ones are wanted.
 * @property {string} typed As many of them as have been entered.
 * @property {{step: number, turn: number, side: number, text: string}[]} log
 * @property {number} step
 * @property {{name: string, score: number, order: string,
 *   cards: {name: string, gone: boolean, html: string}[]}[]} forces
 * @property {string} held
 * @property {import("./options.js").Seat[]} seats
 * @property {boolean} real_dice
 * @property {import("../../playtests/sending.js").Offer | false} sending
 */

/**
 * @param {Play} data
 * @param {Ui} ui
 */
function tracker({ tracker: t, forces, field }, ui) {
  const scores = forces.map(({ name, score }, side) =>
    h("span", { title: name }, emblem(side), h("span", { class: "fp-unseen" }, `${name} `), score),
  );
  const rounds = t.rounds.map((name, place) =>
    h("li", { "aria-current": place === t.round ? "step" : null }, name),
  );
  return h(
    "div",
    { class: "fp-tracker" },
    h("p", { class: "fp-whose" }, t.side !== null && emblem(t.side), t.whose),
    h(
      "p",
      { class: "fp-score" },
      h("span", {}, t.turn),
      h("span", { class: "fp-unseen" }, "Score:"),
      scores,
    ),
    zoom(field, ui),
    h("ol", { class: "fp-rounds", "aria-label": "The rounds of a turn" }, rounds),
  );
}

/**
 * @param {Play} data
 * @param {Ui} ui
 */
function realDice(data, ui) {
  const field = () => /** @type {HTMLInputElement} */ (find(ui, ".fp-throw input"));
  /** @param {string} text */
  async function enter(text) {
    if (ui.local.acting) return;
    const entry = { text };
    ui.local.entry = entry;
    field().value = text;
    await stream(ui, "typed", { text, at: data.at }, "typed");
    if (ui.local.entry === entry) ui.local.entry = null;
  }
  /** @param {number} face */
  function tap(face) {
    if (data.dice === 1) act(ui, "dice", { text: String(face) });
    else enter(`${field().value} ${face}`.trim());
  }
  const faces = data.faces.map((face, place) =>
    button(html(face), () => tap(place + 1), { "data-repeats": data.dice > 1 }),
  );
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    act(ui, "dice", { text: field().value });
  }
  const input = h("input", {
    class: "fp-field",
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    value: ui.local.entry?.text ?? data.typed,
    oninput: () => enter(field().value),
  });
  return h(
    "form",
    { class: "fp-throw", id: `${ui.id}-throw`, key: data.at, onsubmit },
    h("label", {}, h("span", { class: "fp-caption" }, "Tap or type what each die shows"), input),
    h("div", { class: "fp-faces" }, faces),
  );
}

/**
 * @param {Play} data
 * @param {Ui} ui
 */
function panel(data, ui) {
  const { guide, stage } = data;
  const { title, hint, body } = data.panel;
  const parts = body.map((part) => {
    if (typeof part === "string") return html(part);
    const props = {
      class: `fp-${part.kind}`,
      key: part.name,
      role: "group",
      "aria-label": part.name,
    };
    const buttons = part.buttons.map((each, place) => press(ui, each, { key: place }));
    return buttons.length > 0 && h("div", props, buttons);
  });
  const advice = guide && h("div", { class: "fp-guide", "aria-live": "polite" }, html(guide));
  const keys = "Arrow keys move it, Q and E turn it, and Enter confirms. Shift takes small steps.";
  return h(
    "div",
    { class: "fp-panel", "data-stage": stage },
    h("div", { class: "fp-refusal", role: "alert" }, html(data.refusal)),
    stage !== "over" && advice,
    h("div", { class: "fp-asks" }, now(title), hint && h("p", { class: "fp-hint" }, html(hint))),
    stage === "dice" && realDice(data, ui),
    stage === "replay" && replay(data, ui),
    parts,
    stage === "over" && advice,
    data.sending && sendResult(data.sending, ui),
    data.field.steering && h("p", { class: "fp-hint fp-board-keys", id: `${ui.id}-keys` }, keys),
  );
}

/**
 * The same places at every stage, under the thumb.
 * @param {Play} data
 * @param {Ui} ui
 */
function bar(data, ui) {
  const { primary, secondary } = data.panel;
  const onward = { class: "fp-button fp-primary fp-onward", key: "onward" };
  function pause() {
    ui.local.running = false;
    pace(ui);
    ui.redraw();
  }
  const watching = data.stage === "watching";
  const paused = watching && !ui.local.running;
  return h(
    "div",
    { class: "fp-actions" },
    button(data.drafted ? "Cancel" : "Undo", () => act(ui, "undo"), { disabled: !data.undo }),
    secondary && press(ui, secondary, { key: "other" }),
    data.stage === "replay" && playOrPause(data, ui),
    watching && !paused && button("Pause", pause, { key: "other" }),
    paused
      ? button("Play on", () => act(ui, "step"), onward)
      : primary && press(ui, primary, onward),

    data.stage === "dice" &&
      h("button", { ...onward, type: "submit", form: `${ui.id}-throw` }, "Use these"),
  );
}

/**
 * @param {Play} data
 * @param {Ui} ui
 */
function forces({ forces: sides, field }, ui) {
  /** @param {string} unit */
  async function pick(unit) {
    await act(ui, "pick", { unit });
    find(ui, ".fp-ground")?.scrollIntoView({ block: "nearest" });
  }
  return sides.map(({ name, score, order, cards }, side) =>
    h(
      "div",
      { class: `fp-force fp-side-${side}`, key: side, role: "group", "aria-label": name },
      h(
        "p",
        { class: "fp-heading" },
        emblem(side),
        name,
        h("span", { class: "fp-hint" }, order && `“${order}” · `, `score ${score}`),
      ),
      cards.map((card) =>
        button(html(card.html), () => field.live && !card.gone && pick(card.name), {
          class: `fp-unit${card.gone ? " fp-gone" : ""}`,
          "aria-current": [field.chosen, field.aimed].includes(card.name),
        }),
      ),
    ),
  );
}

/**
 * @param {import("../../../../ui/scripts/widget.js").View<Play>} view
 * @param {Ui} ui
 */
export function play({ data, summary, in_room }, ui) {
  async function openLog() {
    await act(ui, "replay", { on: true, place: data.step });
    showLine(ui);
  }
  playOn(ui);
  const kept = "This battle keeps the rules that it began under. Your present rules differ.";
  return [
    data.notice && h("p", { class: "fp-notice", role: "status" }, data.notice),
    data.other_rules && h("p", { class: "fp-notice fp-kept-rules" }, kept),
    h(
      "div",
      {
        class: "fp-screen fp-playing",
        "data-showing": data.stage,
        onkeydown: (/** @type {KeyboardEvent} */ event) => key(data.field, ui, event),
      },
      h("div", { class: "fp-stage" }, tracker(data, ui), table(data.field, ui)),
      h("div", { class: "fp-side" }, panel(data, ui), bar(data, ui)),
    ),
    h("p", { class: "fp-unseen fp-summary", role: "status" }, summary),
    h(
      "div",
      { class: "fp-row fp-tools" },
      button("Log and replay", openLog),
      in_room
        ? ui.download("Download this battle", "battle")
        : button("All battles", () => act(ui, "leave")),
    ),
    !data.guide && data.stage !== "over" && ui.invite(),
    h("div", { class: "fp-pair" }, forces(data, ui)),
    h(
      "div",
      { class: "fp-folds" },
      data.held && fold("Who holds the objectives", html(data.held)),
      !in_room &&
        fold(
          "Players, dice and files",
          h(
            "div",
            { class: "fp-stack" },
            options(data, ui),
            h(
              "div",
              { class: "fp-row" },
              ui.download("Download this battle", "battle"),
              uploadBattle(ui),
            ),
          ),
        ),
    ),
  ];
}

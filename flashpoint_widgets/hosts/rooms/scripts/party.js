import {
  drawer,
  options,
  pips,
  scoreboard,
  withLadder,
} from "../../../components/mishaps/character_sheet/pieces.js";
import { check, contest, prospect } from "../../../components/mishaps/character_sheet/table.js";
import { button, control } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { openRoom } from "./page.js";

/**
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {(data: any, ui: Ui, summary: string) => import("../../../ui/scripts/dom.js").Child} Screen
 *   Its data is as made by party_view.py.
 */

const ONWARD = { class: "fp-button fp-primary fp-onward" };

/** @type {Screen} */
const party = ({ rows }, ui) =>
  h(
    "ul",
    { class: "fp-prospects" },
    rows.map((/** @type {any} */ row) => prospect(row, ui)),
  );

/** @type {Screen} */
const undoing = ({ undo, back }, ui) =>
  (undo || back) &&
  h(
    "div",
    { class: "fp-retreat" },
    button(back ? "Back" : "Undo", () => ui.act(back ? "back" : "undo")),
  );

/** @type {Record<string, Screen>} */
const SCREENS = {
  idle: (data, ui, summary) => [h("p", { class: "fp-summary" }, summary), party(data, ui, "")],
  check: ({ page }, ui) => [
    h("p", { class: "fp-hint" }, "Only you see this, until you call for the task."),
    check(
      page,
      ui,
      "",
      button("Call for this task", () => ui.act("call"), ONWARD),
    ),
  ],
  contest: ({ page }, ui, summary) => contest(page, ui, summary),
  called: (data, ui) => [
    h(
      "div",
      { class: "fp-episode" },
      h("p", { class: "fp-name" }, data.heading),
      h("p", {}, data.terms),
    ),
    data.options && options(data, ui),
    data.told && h("p", { class: `fp-told fp-tone-${data.told.tone}` }, h("b", {}, data.told.text)),
    party(data, ui, ""),
    data.gm && button("Finish this task", () => ui.act("end_call"), ONWARD),
    undoing(data, ui, ""),
  ],
  raising: (data, ui) =>
    withLadder(
      data,
      h("div", { class: "fp-episode" }, scoreboard(data)),
      h("p", { class: "fp-summary" }, data.prompt),
      options(data, ui),
      undoing(data, ui, ""),
    ),
};

openRoom(
  widget(({ data, summary }, frame) => {
    const { own, gm, at } = data;
    /** @type {Ui} */
    const ui = { ...frame, act: (name, args) => frame.act(name, { ...args, at }) };
    const scores = own?.scores.map((/** @type {any} */ { name, score }) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, score)),
    );
    return [
      own && h("p", { class: "fp-own fp-row" }, h("b", {}, own.name), pips(own.pool)),
      data.tabs && control(data.tabs, ui),
      h("p", { class: "fp-notice", role: "status" }, data.notice || data.news),
      h("div", { class: "fp-stack", key: data.screen }, SCREENS[data.screen](data, ui, summary)),
      h("p", { class: "fp-unseen", role: "status" }, summary),
      own && drawer("scores", "Your Scores", h("p", {}, own.personality), h("dl", {}, scores)),
      (own || gm) &&
        h(
          "div",
          { class: "fp-row" },
          ui.download(gm ? "Download the party" : "Download your character", "characters"),
        ),
    ];
  }),
);

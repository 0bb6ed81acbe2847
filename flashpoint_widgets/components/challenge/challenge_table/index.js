import { button } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";
import { widget } from "../../../ui/scripts/widget.js";
import { card, heading, move, now, onward } from "./moves.js";
import { table } from "./table.js";

/**
 * @typedef {object} Data As made by view.py. Each screen has only the parts that it needs.
 * @property {{key: string, name: string, lesson: boolean, text: string, terms: string}[]} ready
 * @property {{id: string, name: string, text: string}[]} scenes
 * @property {string} notice
 * @property {{chance: string, title: string, text: string, setup: object}[]} suggestions
 *
 * @typedef {import("../../../ui/scripts/widget.js").View<Data>} View
 * @typedef {import("../../../ui/scripts/widget.js").Ui} Ui
 */

/**
 * @param {Ui} ui
 * @param {string} screen
 */
const going = (ui, screen) => () => move(ui, "go", { screen });

/**
 * @param {View} view
 * @param {Ui} ui
 */
function home({ data }, ui) {
  const kept = data.scenes.map(({ id, name, text }) =>
    h(
      "div",
      { class: "fp-kept", key: id },
      card(name, h("span", {}, text), () => move(ui, "resume", { id })),
      button("Remove", () => move(ui, "remove", { id }), {
        class: "fp-button fp-quiet",
        "aria-label": `Remove ${name}`,
      }),
    ),
  );
  const ready = data.ready.map(({ key, name, lesson, text, terms }) => {
    const first = lesson && !kept.length;
    return card(
      [name, " ", first && h("span", { class: "fp-start" }, "Start here")],
      [h("span", {}, text), " ", h("small", {}, terms)],
      () => move(ui, "start_ready", { key }),
      { class: first ? "fp-offer fp-first" : "fp-offer", key },
    );
  });
  return [
    now(kept.length ? "Your scenes" : "Play a ready scene"),
    data.notice &&
      h("p", { class: "fp-news fp-aside fp-row", role: "status", tabindex: -1 }, data.notice),
    kept.length > 0 && [h("div", { class: "fp-shelf" }, kept), heading("Play a ready scene")],
    h("div", { class: "fp-offers" }, ready),
    heading("Run your own"),
    h(
      "div",
      { class: "fp-offers", key: "own" },
      card("Set a scene", h("span", {}, "Your goals, your party, your dice."), going(ui, "setup")),
      card("Choose the odds", h("span", {}, "For the GM: say how hard."), going(ui, "tuner")),
    ),
    h(
      "div",
      { class: "fp-row" },
      kept.length > 0 && ui.download("Download scenes", "scenes"),
      ui.upload("Upload scenes", ".json,application/json", "upload"),
      ui.print("Print action cards", "cards"),
    ),
  ];
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function setup(view, ui) {
  return [
    now("Set a scene"),
    ui.group("story"),
    ui.group("terms"),
    h("p", { class: "fp-summary", role: "status" }, view.summary),
    onward("Start the scene", () => move(ui, "start")),
    ui.invite(),
    button("All scenes", going(ui, "home")),
  ];
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function tuner({ data, summary }, ui) {
  const found = data.suggestions.map(({ chance, title, text, setup }) =>
    card(
      [title, " ", h("span", { class: "fp-start" }, `wins ${chance}`)],
      h("span", {}, text),
      () => move(ui, "suggested", setup),
    ),
  );
  const hint = "Choose one to set it up. Both sides play their best, and a draw is not a win.";
  return [
    now("Choose the odds"),
    ui.group("aim"),
    found.length
      ? [
          h("p", { class: "fp-news fp-summary", tabindex: -1 }, summary),
          h("p", { class: "fp-hint" }, hint),
          h("div", { class: "fp-offers fp-onward" }, found),
        ]
      : onward(ui.local.moving === "tune" ? "Working…" : "Find scenes", () => move(ui, "tune")),
    button("All scenes", going(ui, "home")),
  ];
}

/** @type {Record<string, (view: View, ui: Ui) => import("../../../ui/scripts/dom.js").Child>} */
const SCREENS = { home, setup, tuner };

export default widget((view, ui) => {
  const { screen } = view.data;
  if (screen === "scene") return table(view, ui);
  return h("div", { class: "fp-screen", key: screen }, SCREENS[screen](view, ui));
});

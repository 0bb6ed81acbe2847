import { button } from "../../../../ui/scripts/controls.js";
import { h } from "../../../../ui/scripts/dom.js";
import { emblem, find, PAUSE } from "./acts.js";

/**
 * @typedef {import("../../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {import("./play.js").Play} Play
 */

/**
 * How many of the log's lines have been played.
 * @param {Ui} ui
 * @returns {number}
 */
function placeOf(ui) {
  const { log, step } = /** @type {Play} */ (ui.local.data);
  return ui.local.seeking ?? log.findLastIndex((line) => line.step <= step) + 1;
}

/**
 * @param {Ui} ui
 * @param {number} to
 */
async function goTo(ui, to) {
  const { log } = ui.local.data;
  const sought = Math.min(log.length, Math.max(0, to));
  clearTimeout(ui.local.replayTimer);
  ui.local.seeking = sought;
  const view = await ui.act("replay", { on: true, place: log[sought - 1]?.step ?? 0 }, "replay");
  if (ui.local.seeking === sought) ui.local.seeking = null;
  if (view.error || sought === log.length) ui.local.replaying = false;
  ui.redraw();
  showLine(ui);
}

/**
 * While the replay plays, each line is followed by the next. Call it with every drawing.
 * @param {Ui} ui
 */
export function playOn(ui) {
  const { stage, loud } = ui.local.data;
  clearTimeout(ui.local.replayTimer);
  if (stage !== "replay" || !ui.local.replaying || ui.local.seeking != null) return;
  const next = () => ui.root.isConnected && !ui.local.acting && goTo(ui, placeOf(ui) + 1);
  ui.local.replayTimer = setTimeout(next, loud ? PAUSE.loud : PAUSE.quiet);
}

/**
 * @param {Play} data
 * @param {Ui} ui
 */
export function playOrPause({ log }, ui) {
  const ended = placeOf(ui) === log.length;
  function toggle() {
    ui.local.replaying = !ui.local.replaying;
    if (ui.local.replaying) goTo(ui, ended ? 0 : placeOf(ui) + 1);
    ui.redraw();
  }
  const label = ui.local.replaying ? "Pause" : ended ? "Play it all" : "Play";
  return button(label, toggle, { key: "other", disabled: !log.length });
}

/**
 * @param {Play} data
 * @param {Ui} ui
 */
export function replay({ log }, ui) {
  const place = placeOf(ui);
  /** @param {number} to */
  function seek(to) {
    ui.local.replaying = false;
    goTo(ui, to);
  }
  const slider = h("input", {
    type: "range",
    min: 0,
    max: log.length,
    value: place,
    style: `--fp-size:${(100 * place) / (log.length || 1)}%`,
    "aria-label": "Replay",
    "aria-valuetext": log[place - 1]?.text ?? "The start",
    oninput: (/** @type {any} */ event) => seek(event.currentTarget.valueAsNumber),
  });
  const lines = log.map((line, n) => [
    line.turn !== log[n - 1]?.turn && h("p", { class: "fp-caption" }, `Turn ${line.turn}`),
    button([emblem(line.side), line.text], () => seek(n + 1), {
      class: "fp-line",
      tabindex: -1,
      "aria-current": n + 1 === place,
    }),
  ]);
  return [
    h(
      "div",
      { class: "fp-seek" },
      button("◀", () => seek(place - 1), { "aria-label": "Earlier" }),
      h("div", { class: "fp-slider" }, slider),
      button("▶", () => seek(place + 1), { "aria-label": "Later" }),
    ),
    h("div", { class: "fp-log", role: "group", "aria-label": "The log", tabindex: 0 }, lines),
  ];
}

/**
 * Scroll the log, and never the page, to the line on show.
 * @param {Ui} ui
 */
export function showLine(ui) {
  const [log, line] = [find(ui, ".fp-log"), find(ui, '.fp-line[aria-current="true"]')];
  log?.scrollTo({ top: (line?.offsetTop ?? 0) - log.clientHeight / 2 });
}

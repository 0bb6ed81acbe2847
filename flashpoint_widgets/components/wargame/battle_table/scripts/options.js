import { control } from "../../../../ui/scripts/controls.js";
import { h } from "../../../../ui/scripts/dom.js";
import { act, emblem } from "./acts.js";

/**
 * @typedef {import("../../../../ui/scripts/widget.js").Ui} Ui
 * @typedef {{name: string, computer: boolean, force?: string}} Seat
 */

/**
 * A stock control that sends an action.
 * @param {Ui} ui
 * @param {import("../../../../ui/scripts/controls.js").Control} described
 * @param {(value: any) => Promise<any>} send
 */
export function acting(ui, described, send) {
  const chosen = ui.local.chosen ?? new Map();
  ui.local.chosen = chosen;
  return control(described, {
    id: ui.id,
    value: (path, confirmed) => chosen.get(path) ?? confirmed,
    async set(path, value) {
      chosen.set(path, value);
      await send(value);
      chosen.delete(path);
      ui.redraw();
    },
  });
}

/**
 * Who plays each side, and with which dice.
 * @param {{seats: Seat[], real_dice: boolean}} data
 * @param {Ui} ui
 */
export function options({ seats, real_dice }, ui) {
  const players = [
    { value: false, label: "A person" },
    { value: true, label: "The computer" },
  ];
  const sides = seats.map(({ name, computer, force }, place) =>
    h(
      "div",
      { class: "fp-seat", key: place },
      emblem(place),
      acting(
        ui,
        {
          kind: "choice",
          path: `seat.${place}`,
          label: name,
          value: computer,
          options: players,
          hint: force,
        },
        (on) => act(ui, "seat", { place, on }),
      ),
    ),
  );
  const dice = { path: "real_dice", label: "Use real dice", value: real_dice };
  return [sides, acting(ui, { kind: "toggle", ...dice }, (on) => act(ui, "real_dice", { on }))];
}

/** @param {Ui} ui */
export const uploadBattle = (ui) =>
  ui.upload("Open a saved battle", ".json,application/json", "upload");

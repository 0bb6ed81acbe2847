import { readStored, replaceStored } from "../../../runtime/scripts/storage.js";

/** @param {import("../../../ui/scripts/widget.js").View} view Of a house-rules editor. */
export const unitsKey = (view) => (view.storage === "workbench.a" ? "workbench.units" : "units");

/**
 * Put an edition's units in place of the reader's, which wait in "Your work".
 * @param {string} key
 * @param {string} text
 * @param {string} source Where they came from.
 */
export function replaceUnits(key, text, source) {
  const { units, weapons } = JSON.parse(text);
  if (readStored(key) || units?.length || weapons?.length) {
    replaceStored(key, text, `Units, before ${source}`);
  }
}

/**
 * A button that opens a house-rules file or an edition's zip, with its units.
 * @param {string} label
 * @param {import("../../../ui/scripts/widget.js").View} view
 * @param {import("../../../ui/scripts/widget.js").Ui} ui
 */
export function openButton(label, view, ui) {
  return ui.upload(label, ".zip,.toml", "upload", (answer, name) => {
    if (answer.error || !answer.data.brought) return;
    replaceUnits(unitsKey(view), answer.data.brought, name);
  });
}

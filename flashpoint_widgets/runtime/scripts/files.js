import { h } from "../../ui/scripts/dom.js";
import { saveBlob } from "./saving.js";

/** @typedef {{name: string, content: string}} Packed A file, with its content in base 64. */

/** @param {Packed | undefined} file */
export function saveFile(file) {
  if (!file) return;
  const bytes = Uint8Array.from(atob(file.content), (character) => character.charCodeAt(0));
  saveBlob(file.name, new Blob([bytes]));
}

/**
 * @param {string} label
 * @param {string} accept
 * @param {number} largest In bytes. Python checks too; this only spares the upload.
 * @param {(file: Packed) => void} onFile
 * @param {(problem: string) => void} complain
 * @param {() => void} [onSeveral] With this, it takes many files at once, and calls this first.
 */
export function uploadButton(label, accept, largest, onFile, complain, onSeveral) {
  /** @param {Event & {currentTarget: HTMLInputElement}} event */
  function onchange({ currentTarget: input }) {
    const files = Array.from(input.files ?? []);
    // So that choosing the same file again is a change.
    input.value = "";
    onSeveral?.();
    files.forEach(read);
  }
  /** @param {File} file */
  function read(file) {
    if (file.size > largest) {
      complain(`${file.name}: the file is larger than the limit of ${largest / 1e6} MB`);
      return;
    }
    const reader = new FileReader();
    reader.onload = () => {
      onFile({ name: file.name, content: String(reader.result).split(";base64,")[1] ?? "" });
    };
    reader.onerror = () => complain(`${file.name}: the file could not be read`);
    reader.readAsDataURL(file);
  }
  // A phone greys out every file of a kind that it does not know, such as .toml.
  const filter = navigator.maxTouchPoints ? null : accept;
  const input = h("input", {
    class: "fp-unseen",
    type: "file",
    accept: filter || null,
    multiple: !!onSeveral,
    onchange,
  });
  return h("label", { class: "fp-button fp-upload" }, label, input);
}

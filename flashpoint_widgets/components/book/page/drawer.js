import { button } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";

/**
 * A drawer that leaves the page in view and in use beside it.
 * @param {string} name
 * @param {string} words At its top.
 * @param {(dialog: HTMLElement) => Promise<() => void>} fill Gives what empties it again.
 * @param {() => void} [onClose]
 */
export function drawer(name, words, fill, onClose) {
  const done = button("Done", () => dialog.close(), { class: "fp-button fp-primary" });
  const top = h("div", { class: "fp-drawer-top" }, words, done);
  const dialog = /** @type {HTMLDialogElement} */ (
    h("dialog", {
      class: "fp fp-drawer",
      "aria-label": name,
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && dialog.close(),
      onclose: () => onClose?.(),
    })
  );
  /** @type {Promise<() => void> | undefined} */
  let filled;

  async function open() {
    for (const other of document.querySelectorAll("dialog.fp-drawer[open]")) {
      if (other !== dialog) /** @type {HTMLDialogElement} */ (other).close();
    }
    if (!filled) {
      dialog.append(top);
      document.body.append(dialog);
    }
    dialog.show();
    filled ??= fill(dialog);
    await filled;
  }

  function remove() {
    filled?.then((empty) => empty());
    dialog.remove();
  }
  return { open, remove, isOpen: () => dialog.open };
}

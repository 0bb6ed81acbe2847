import { editor } from "../editor/editor.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";

/**
 * The editor, in a drawer that leaves the page in view and in use beside it.
 * @param {import("../shared/channel.js").Model} model The page's, whose view holds the editor's.
 * @param {(message: Record<string, any>) => Promise<any>} send
 */
export function editorDrawer(model, send) {
  const dialog = /** @type {HTMLDialogElement} */ (
    h("dialog", {
      class: "fp fp-drawer",
      "aria-label": "House rules",
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && dialog.close(),
    })
  );
  /** @type {(() => void) | undefined} */
  let unmount;

  async function open() {
    await send({ type: "edit" });
    if (!unmount) {
      const done = button("Done", () => dialog.close(), { class: "fp-button fp-primary" });
      dialog.append(h("div", { class: "fp-drawer-top" }, "The whole book follows these.", done));
      const own = {
        get: () => model.get("view").editor,
        send: (/** @type {object} */ message) => send({ type: "editor", message }),
        on: model.on.bind(model),
        off: model.off.bind(model),
      };
      unmount = editor.render({ model: own, el: dialog });
      document.body.append(dialog);
    }
    dialog.show();
  }

  function remove() {
    unmount?.();
    dialog.remove();
  }
  return { open, remove };
}

import { openChannel } from "../../../runtime/scripts/channel.js";
import { offerCopy, readStored, watchStored } from "../../../runtime/scripts/storage.js";
import { keepForTab, PAGE_READY } from "../../../runtime/scripts/tab.js";
import { goTo } from "../../../ui/scripts/addresses.js";
import { h, patch } from "../../../ui/scripts/dom.js";
import { holdInView } from "../../../ui/scripts/scroll.js";
import { editor } from "../rules_editor/editor.js";
import { bar } from "./bar.js";
import { watchConnection } from "./connection.js";
import { drawer } from "./drawer.js";
import { wireExperiments } from "./experiment.js";
import { fragmentOf, linkedChapter, rememberVisit, visitedLink } from "./visit.js";
import { joinWork, showWork } from "./work.js";

const WORK = "#your-work";

/** @param {{model: import("../../../runtime/scripts/channel.js").Model, el: HTMLElement}} context */
function render({ model, el }) {
  const root = h("div", { class: "fp fp-page", "data-lm-suppress-shortcuts": "true" });
  const channel = openChannel(model, redraw);
  const { chapter, temporary } = model.get("view");
  const editing = drawer("House rules", "The whole book follows these.", fillEditor, offerCopy);
  const work = drawer("Your work", "Your work", async (dialog) =>
    showWork(dialog.appendChild(h("div", { class: "fp-work" })), channel.send),
  );
  let problem = "";
  let pasting = false;
  let link = visitedLink();
  const stored = () => ({ house: readStored("house"), units: readStored("units") });
  let told = JSON.stringify({ house: null, units: null });

  /** @param {HTMLElement} el */
  async function fillEditor(el) {
    await channel.send({ type: "edit" });
    const own = {
      get: () => model.get("view").editor,
      send: (/** @type {object} */ message) => channel.send({ type: "editor", message }),
      on: model.on.bind(model),
      off: model.off.bind(model),
    };
    return editor.render({ model: own, el });
  }

  /** @param {boolean} fresh Whether to open the link's widget too, and not only its rules. */
  async function tellPython(fresh) {
    told = JSON.stringify(stored());
    const message = { type: "read", ...stored(), link, fresh };
    const answer = channel.send(message, fresh ? undefined : "read");
    redraw();
    const view = await answer;
    const detail = { house: message.house, changed: view.wording ?? {} };
    dispatchEvent(new CustomEvent("fp-wording", { detail }));
    if (!view.visiting && !channel.pending().length) link = null;
    rememberVisit(link);
    if (view.opened) {
      const title = CSS.escape(view.opened);
      holdInView(() => document.querySelector(`[data-fp-title="${title}"]`));
    }
  }

  /** @param {string} text */
  function visit(text) {
    link = fragmentOf(text) ?? text;
    tellPython(true);
  }

  function leave() {
    link = null;
    problem = "";
    if (fragmentOf(location.hash)) history.replaceState(null, "", location.href.split("#")[0]);
    tellPython(false);
  }

  /** @type {import("./bar.js").Commands} */
  const commands = {
    edit: editing.open,
    work: work.open,
    leave,
    togglePaste() {
      pasting = !pasting;
      redraw();
      root.querySelector("input")?.focus();
    },
    paste(text) {
      pasting = false;
      const linked = linkedChapter(text);
      if (!linked || linked === chapter) visit(text);
      else goTo(`${linked}.ipynb#${fragmentOf(text)}`);
    },
    async keep() {
      for (const [key, text] of Object.entries(model.get("view").visiting ?? {})) {
        const refusal = await joinWork(channel.send, key, String(text), true);
        if (!refusal) continue;
        problem = `They are not yours yet, as ${refusal}. They still apply in this tab.`;
        return redraw();
      }
      leave();
    },
  };

  function redraw() {
    root.setAttribute("aria-busy", String(channel.pending().length > 0));
    patch(root, bar(model.get("view"), pasting, problem, commands));
  }

  function onHash() {
    if (location.hash === WORK) work.open();
    if (!fragmentOf(location.hash)) return;
    // Back and a reload come to this entry again, and must not undo what was done since.
    history.replaceState({ ...history.state, opened: location.hash }, "");
    visit(location.hash);
  }
  const changed = () => JSON.stringify(stored()) !== told;
  const unwatch = watchStored(() => changed() && tellPython(false));
  addEventListener("hashchange", onHash);
  const unwire = wireExperiments(el, channel.send, chapter);
  const { remembered, forget } = keepForTab(`${chapter} page`, () => ({
    editing: editing.isOpen(),
  }));

  el.append(root);
  redraw();
  root.toggleAttribute("data-fp-temporary", temporary);
  if (history.state?.opened === location.hash) link ??= fragmentOf(location.hash);
  else onHash();
  if (!channel.pending().some(({ type }) => type === "read") && (link || changed()))
    tellPython(false);
  dispatchEvent(new Event(PAGE_READY));
  if (remembered.editing) editing.open();
  watchConnection(model.widget_manager?.kernel);
  return () => {
    removeEventListener("hashchange", onHash);
    unwatch();
    unwire();
    forget();
    editing.remove();
    work.remove();
    channel.close();
  };
}

export default { render };

import { openChannel } from "../shared/channel.js";
import { h, patch } from "../shared/dom.js";
import { holdInView } from "../shared/scroll.js";
import { readStored, watchStored, writeStored } from "../shared/storage.js";
import { bar } from "./bar.js";
import { watchConnection } from "./connection.js";
import { editorDrawer } from "./drawer.js";
import { wireExperiments } from "./experiment.js";
import { fragmentOf, linkedChapter, rememberVisit, visitedLink } from "./visit.js";

/** @param {{model: import("../shared/channel.js").Model, el: HTMLElement}} context */
function render({ model, el }) {
  const root = h("div", { class: "fp fp-page", "data-lm-suppress-shortcuts": "true" });
  const channel = openChannel(model, redraw);
  const drawer = editorDrawer(model, channel.send);
  let pasting = false;
  let link = visitedLink();
  const stored = () => ({ house: readStored("house"), units: readStored("units") });
  let told = JSON.stringify({ house: null, units: null });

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
    if (fragmentOf(location.hash)) history.replaceState(null, "", location.href.split("#")[0]);
    tellPython(false);
  }

  /** @type {import("./bar.js").Commands} */
  const commands = {
    edit: drawer.open,
    leave,
    togglePaste() {
      pasting = !pasting;
      redraw();
      root.querySelector("input")?.focus();
    },
    paste(text) {
      pasting = false;
      const chapter = linkedChapter(text);
      if (!chapter || chapter === model.get("view").chapter) visit(text);
      else location.assign(`${chapter}.ipynb#${fragmentOf(text)}`);
    },
    keep() {
      const { house, units, warning } = model.get("view").visiting;
      if (warning && !confirm(warning)) return;
      writeStored("house", JSON.stringify(house));
      if (units) writeStored("units", JSON.stringify(units));
      leave();
    },
  };

  function redraw() {
    root.setAttribute("aria-busy", String(channel.pending().length > 0));
    patch(root, bar(model.get("view"), pasting, commands));
  }

  function onHash() {
    if (fragmentOf(location.hash)) visit(location.hash);
  }
  const changed = () => JSON.stringify(stored()) !== told;
  const unwatch = watchStored(() => changed() && tellPython(false));
  addEventListener("hashchange", onHash);
  const unwire = wireExperiments(el, channel.send);

  el.append(root);
  redraw();
  if (fragmentOf(location.hash)) onHash();
  else if (link || changed()) tellPython(false);
  watchConnection(model.widget_manager?.kernel);
  return () => {
    removeEventListener("hashchange", onHash);
    unwatch();
    unwire();
    drawer.remove();
    channel.close();
  };
}

export default { render };

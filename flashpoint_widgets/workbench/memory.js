import { fragmentOf, rememberVisit, visitedLink } from "../components/book/page/visit.js";
import { storageKey } from "../runtime/scripts/keys.js";
import { readStored, replaceStored, watchStored } from "../runtime/scripts/storage.js";

const SET_UP = storageKey("workbench");

/** @param {string} [text] To keep for this tab. */
function setUp(text) {
  try {
    if (text) sessionStorage.setItem(SET_UP, text);
    return sessionStorage.getItem(SET_UP);
  } catch {
    // The browser forbids storage, so a reload starts afresh.
    return null;
  }
}

/** @param {{model: import("../runtime/scripts/channel.js").Model}} context */
function render({ model }) {
  const opening = setUp();
  let link = visitedLink();
  let told = "";
  let sent = 0;
  let obeyed = 0;

  function tellPython() {
    const texts = [...model.get("view").keys.map(readStored), link];
    if (JSON.stringify(texts) === told) return;
    // With an id, buttons wait until the tools have it.
    sent += 1;
    model.send({ id: sent, texts, set_up: told ? null : opening });
    told = JSON.stringify(texts);
  }

  /** @param {string | null} next */
  function visit(next) {
    link = next;
    rememberVisit(link);
    tellPython();
  }

  function onHash() {
    const linked = fragmentOf(location.hash);
    if (!linked) return tellPython();
    history.replaceState(null, "", location.href.split("#")[0]);
    visit(linked);
  }

  model.on("change:view", () => {
    const { order, visiting, set_up } = model.get("view");
    document.body.classList.toggle("fp-visiting", visiting);
    setUp(set_up);
    if (order.count === obeyed) return;
    obeyed = order.count;
    for (const { key, text, name } of order.writes) replaceStored(key, text, name);
    if ("link" in order) visit(order.link);
  });
  /** @type {any} */ (window).Bokeh.documents[0].on_event("connection_lost", () => {
    document.getElementById("lost")?.removeAttribute("hidden");
  });
  document.body.classList.add("fp-ready");
  addEventListener("hashchange", onHash);
  onHash();
  return watchStored(tellPython);
}

export default { render };

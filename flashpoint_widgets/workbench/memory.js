import { readStored, watchStored, writeStored } from "../shared/storage.js";

/** @param {{model: import("../shared/channel.js").Model}} context */
function render({ model }) {
  let told = "";

  function tellPython() {
    const stored = model.get("view").keys.map(readStored);
    if (JSON.stringify(stored) === told) return;
    told = JSON.stringify(stored);
    model.send(stored);
  }

  model.on("change:view", () => {
    const { key, text, aside } = model.get("view");
    // It may be from a newer book, so it is set aside and not lost.
    if (aside) writeStored(`${key}.unreadable`, readStored(key) ?? "");
    writeStored(key, text);
  });
  /** @type {any} */ (window).Bokeh.documents[0].on_event("connection_lost", () => {
    document.getElementById("lost")?.removeAttribute("hidden");
  });
  document.body.classList.add("fp-ready");
  tellPython();
  return watchStored(tellPython);
}

export default { render };

import { h } from "./dom.js";

const SHOWN_MS = 12_000;

/**
 * A note at the edge of the screen, in place of the last one. It moves nothing on the page.
 * @param {import("./dom.js").Child} words
 * @param {Record<string, () => void>} offers Buttons, by label.
 * @param {boolean} [urgent] It then stays until it is closed, and no lesser note replaces it.
 */
export function toast(words, offers, urgent = false) {
  const last = document.querySelector(".fp-toast");
  if (last?.getAttribute("role") === "alert" && !urgent) return;
  last?.remove();
  const buttons = Object.entries({ ...offers, Close() {} }).map(([label, act]) => {
    const onclick = () => {
      note.remove();
      act();
    };
    const look = label === "Close" ? "fp-button fp-quiet" : "fp-button";
    return h("button", { type: "button", class: look, onclick }, label);
  });
  const role = urgent ? "alert" : "status";
  const note = h("div", { class: "fp fp-toast", role }, h("p", {}, words), buttons);
  document.body.append(note);
  if (!urgent) setTimeout(() => note.matches(":hover, :focus-within") || note.remove(), SHOWN_MS);
}

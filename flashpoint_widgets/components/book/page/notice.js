import { button } from "../../../ui/scripts/controls.js";
import { h } from "../../../ui/scripts/dom.js";

export function hideNotice() {
  document.querySelector(".fp-lost")?.remove();
  document.body.classList.remove("fp-no-kernel");
}

/**
 * Say that the page has no kernel, and offer to start one.
 * @param {string} headline
 * @param {string} detail
 * @param {string} offer
 */
export function showNotice(headline, detail, offer) {
  if (document.querySelector(".fp-lost strong")?.textContent === headline) return;
  hideNotice();
  document.body.classList.add("fp-no-kernel");
  document.body.append(
    h(
      "div",
      { class: "fp-lost", role: "alert" },
      h("p", {}, h("strong", {}, headline), ` ${detail}`),
      button(offer, () => location.reload(), { class: "fp-button fp-primary" }),
    ),
  );
}

import { showNotice } from "../../page/notice.js";
import { h } from "../../shared/dom.js";

/** Voila draws each output where it finds the output's script, so move them into their cells. */
export function placeOutputs() {
  for (const output of document.querySelectorAll("script[data-cell]")) {
    const cell = document.getElementById(output.getAttribute("data-cell") ?? "");
    if (cell) cell.append(h("div", { class: "fp-live" }, output));
    else output.remove();
  }
  for (const failure of document.querySelectorAll("template[data-failed]")) {
    const notice = h("p", { class: "fp-error" }, "The live parts from here on failed to start.");
    document.getElementById(failure.getAttribute("data-failed") ?? "")?.replaceChildren(notice);
  }
}

/** @returns {string} */
function xsrfToken() {
  const known = document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
  if (known) return known;
  // Voila never sets this cookie, and refuses a page's request to end its kernel without it.
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs https
  document.cookie = `_xsrf=${token}; path=${pageConfig().baseUrl}; samesite=lax`;
  return token;
}

/** @returns {{baseUrl: string, kernelId: string}} */
function pageConfig() {
  return JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
}

export function endKernelOnLeaving() {
  const { baseUrl, kernelId } = pageConfig();
  xsrfToken();
  // Voila's own request is sent on `beforeunload`, which phones skip and download links fire.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  addEventListener("pagehide", () => {
    const form = new FormData();
    form.append("_xsrf", xsrfToken());
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

/** On a very slow line the kernel can be ended as abandoned before the page has reached it. */
export function expectLiveParts() {
  const { baseUrl, kernelId } = pageConfig();
  const timer = setInterval(async () => {
    if (document.querySelector(".fp-page")) return clearInterval(timer);
    const answer = await fetch(`${baseUrl}api/kernels/${kernelId}`).catch(() => null);
    if (answer?.ok) return;
    clearInterval(timer);
    showNotice("The live parts did not start.", "You can still read on.", "Try again");
  }, 15_000);
}

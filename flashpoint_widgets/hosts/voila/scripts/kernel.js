import { showNotice } from "../../../components/book/page/notice.js";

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

/** Asking after the kernel keeps it from being ended as abandoned while a slow line loads. */
export function expectLiveParts() {
  const { baseUrl, kernelId } = pageConfig();
  const timer = setInterval(async () => {
    if (document.querySelector(".fp-page")) return clearInterval(timer);
    const answer = await fetch(`${baseUrl}api/kernels/${kernelId}`).catch(() => null);
    if (answer?.ok) return;
    clearInterval(timer);
    showNotice("The live parts did not start.", "You can still read on.", "Try again");
  }, 10_000);
}

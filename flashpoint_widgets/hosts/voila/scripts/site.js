import { showNotice } from "../../../components/book/page/notice.js";
import { wireChapter, wireSite } from "../../../publish/assets/site.js";
import { endKernelOnLeaving, expectLiveParts } from "./kernel.js";
import { drawOutputs } from "./outputs.js";
import { addPolyfills } from "./polyfills.js";

/** The script of a chapter whose Python is a kernel on the server. */

/** Binder's token lets its holder run code. By now a cookie does its job. */
function hideToken() {
  const address = new URL(location.href);
  if (!address.searchParams.has("token")) return;
  address.searchParams.delete("token");
  history.replaceState(history.state, "", address);
}

// Voila calls this to keep a slow page's connection open.
Object.assign(window, { voila_heartbeat() {} });
hideToken();
addPolyfills();
wireSite();
wireChapter(new AbortController().signal);
document.addEventListener("fp-kernel", endKernelOnLeaving);
document.addEventListener("fp-outputs", () => {
  drawOutputs();
  expectLiveParts();
});
document.addEventListener("fp-busy", () => {
  showNotice(
    "The live parts are busy.",
    "You can read on, and try again in a minute.",
    "Try again",
  );
});

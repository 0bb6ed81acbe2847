import { h } from "../../ui/scripts/dom.js";
import { toast } from "../../ui/scripts/toast.js";

/** Have the browser keep the whole book, and say when it has, or has a newer one. */
export function keepOffline() {
  const { fpBuild } = document.documentElement.dataset;
  const address = new URL("service-worker.js", location.href).href;
  // There is none on a disk, over plain http, or in some private windows.
  const workers = location.protocol === "file:" ? undefined : navigator.serviceWorker;
  if (!workers || workers.onmessage || !document.querySelector("link[rel=manifest]")) return;

  const note = h("p", { class: "fp-hint fp-offline" }, "This device can open the book offline.");
  workers.onmessage = ({ data }) => {
    document.getElementById("contents")?.append(note);
    // The next chapter comes from the newer export in any case.
    if (data.keptBuild !== fpBuild && !document.querySelector(".fp-toast")) {
      toast("The book has been updated. Your work is kept.", { Reload: () => location.reload() });
    }
  };
  const greet = () => {
    // An export in a folder of another's starts out under that one's worker.
    if (workers.controller?.scriptURL === address) workers.controller.postMessage(fpBuild);
  };
  workers.addEventListener("controllerchange", greet);
  greet();

  // A refusal or a lost network leaves the book as it is, until the next try.
  const update = () =>
    workers
      .register(address, { updateViaCache: "none" })
      .then((registration) => (registration.installing ? null : registration.update()))
      .catch(() => {});
  // Chapters change with no page load, and a book on a home screen may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || update());
  addEventListener("online", update);
  update();
}

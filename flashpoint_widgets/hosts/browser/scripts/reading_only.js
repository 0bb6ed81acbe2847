import { showNotice } from "../../../components/book/page/notice.js";
import { drawFrozen } from "../../../publish/assets/frozen.js";

/** @typedef {keyof typeof REASONS} Reason */

const REASONS = {
  unpublished: "this copy was published without the part that plays them",
  disk: "a browser will not play them from files on a disk. Put this folder on a website",
  unsupported: "this browser cannot play them. It may be too old, or have WebAssembly switched off",
  network: "the part that plays them could not be downloaded",
  crashed: "the part that plays them has stopped",
};

/**
 * Show the chapter's opening views as pictures, and say why they do not play.
 * @param {Reason} reason
 * @returns {() => void} Stops that.
 */
export function showReadingOnly(reason) {
  document.getElementById("fp-frozen-styles")?.setAttribute("media", "all");
  const words = `The examples and games are still pictures here, as ${REASONS[reason]}.`;
  document.querySelector(".fp-copy .fp-why")?.replaceChildren(words);
  if (reason === "network") {
    showNotice("The examples and games did not load.", "Check your connection.", "Try again");
  } else if (reason === "crashed") {
    showNotice("The examples and games have stopped.", "Your work is kept.", "Start again");
  }
  const stops = drawFrozen(document);
  return () => {
    for (const stop of stops) stop();
  };
}

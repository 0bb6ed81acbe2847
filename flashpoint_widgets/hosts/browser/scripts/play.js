import { keepOffline } from "../../../publish/assets/offline.js";
import { wireChapter, wireSite } from "../../../publish/assets/site.js";
import { LEAVING } from "../../../ui/scripts/addresses.js";
import { playChapter } from "./cells.js";
import { changeChapterInPage, readdressLinks } from "./navigation.js";
import { startPython } from "./python.js";
import { showReadingOnly } from "./reading_only.js";
import { showStatus } from "./status.js";

/** The script of a book whose Python runs in the reader's browser, once for the whole visit. */

const { fpRoot = "", fpPlays } = document.documentElement.dataset;
const root = new URL(fpRoot || ".", location.href);
/** @type {import("./reading_only.js").Reason | null} Why nothing plays, if nothing does. */
let missing = null;
if (fpPlays === undefined) missing = "unpublished";
else if (location.protocol === "file:") missing = "disk";
/** @type {(() => void) | null} */
let stopParts = null;
let chapter = new AbortController();

const python = missing ? null : startPython(root.href, onProgress);

/** @param {import("./status.js").Progress} progress */
function onProgress(progress) {
  showStatus(progress);
  if (progress.state !== "failed") return;
  keepOffline();
  missing = progress.reason ?? "crashed";
  // It may fail as it is asked to start, before any chapter is shown.
  queueMicrotask(() => {
    dispatchEvent(new Event(LEAVING));
    stopParts?.();
    showParts();
  });
}

function showParts() {
  stopParts = python && !missing ? playChapter(python) : showReadingOnly(missing ?? "crashed");
}

function leave() {
  dispatchEvent(new Event(LEAVING));
  stopParts?.();
  stopParts = null;
  chapter.abort();
}

/** @param {boolean} [returning] */
function enter(returning) {
  chapter = new AbortController();
  wireChapter(chapter.signal, returning);
  showParts();
}

wireSite();
readdressLinks();
// With no Python to keep, an ordinary link does as well, and gives Python another chance.
changeChapterInPage(root, { leave, enter, wanted: () => !missing });
enter();
if (missing) keepOffline();

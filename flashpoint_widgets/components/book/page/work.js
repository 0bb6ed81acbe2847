import {
  allSaved,
  downloadWork,
  earlierWork,
  presentWork,
  readStored,
  removeStored,
  riskToWork,
  setAside,
  unreadable,
  WORK_FILE,
  watchStored,
  writeStored,
} from "../../../runtime/scripts/storage.js";
import { button } from "../../../ui/scripts/controls.js";
import { h, patch } from "../../../ui/scripts/dom.js";

/**
 * @typedef {(message: Record<string, any>) => Promise<any>} Send
 * @typedef {import("../../../runtime/scripts/storage.js").Earlier} Earlier
 */

/** Bytes. A browser stores a quarter of this. */
const LARGEST_FILE = 40e6;

/**
 * Join some work to the reader's own, setting aside what it replaces.
 * @param {Send} send
 * @param {string} key
 * @param {string} text
 * @param {boolean} [whole] Whether it takes the place of all that is under its key.
 * @returns {Promise<string>} Why it could not be done, if it could not.
 */
export async function joinWork(send, key, text, whole = false) {
  for (;;) {
    const own = readStored(key);
    const { work, refusal } = await send({ type: "join", key, own, text, whole });
    if (refusal) return refusal;
    // Another tab has written meanwhile.
    if (readStored(key) !== own) continue;
    if (work.unreadable && own) setAside(unreadable(key, own));
    for (const piece of work.aside) setAside(piece);
    return writeStored(key, work.text) ? "" : "this browser could not save it";
  }
}

/**
 * @param {File} file
 * @returns {Promise<{kept: Record<string, string>, earlier: Earlier[]}>}
 */
async function readWork(file) {
  if (file.size > LARGEST_FILE) throw Error(`it is larger than ${LARGEST_FILE / 1e6} MB`);
  const data = await new Response(file).json().catch(() => null);
  if (data?.flashpoint !== WORK_FILE.flashpoint) {
    throw Error("it is not a whole file from “Download everything”");
  }
  if (data.version > WORK_FILE.version) throw Error("it is from a newer version of the book");
  const { kept, earlier } = data;
  const fields = (/** @type {any} */ piece) => [
    piece?.key,
    piece?.name,
    piece?.text,
    piece?.date ?? "",
  ];
  const texts = Array.isArray(earlier) &&
    kept && [...Object.values(kept), ...earlier.flatMap(fields)];
  if (!texts || texts.some((/** @type {unknown} */ text) => typeof text !== "string"))
    throw Error("it is damaged");
  return data;
}

/**
 * "Your work": all that the browser keeps for the reader, and all that they replaced or deleted.
 * @param {HTMLElement} root
 * @param {Send} send
 * @returns {() => void} Stops it.
 */
export function showWork(root, send) {
  /** @type {Map<string, {text: string, names: string[], chapter?: string}>} */
  const described = new Map();
  let news = "";
  let risk = "";
  /** The entry that the reader has asked to erase, and must ask again. */
  let erasing = "";

  /** @param {string} words */
  function say(words) {
    news = words;
    erasing = "";
    draw();
  }

  /** @param {Earlier} entry */
  async function bringBack({ id, key, name, text }) {
    const refusal = await joinWork(send, key, text);
    if (!refusal) removeStored(id);
    say(refusal ? `That could not be brought back: ${refusal}.` : `Brought back: ${name}.`);
  }

  /** @param {Event & {currentTarget: HTMLInputElement}} event */
  async function restore({ currentTarget: input }) {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    try {
      const { kept, earlier } = await readWork(file);
      const refusals = [];
      for (const piece of earlier) setAside(piece);
      for (const [key, text] of Object.entries(kept)) {
        const refusal = await joinWork(send, key, text);
        if (!refusal) continue;
        setAside({ key, text, name: `The ${key} from ${file.name}` });
        refusals.push(` Its ${key} wait below, as ${refusal}.`);
      }
      say(`Restored ${file.name}.${refusals.join("")}`);
    } catch (error) {
      say(`${file.name} was not restored: ${/** @type {Error} */ (error).message}.`);
    }
  }

  /** @param {Earlier} entry */
  function earlierRow(entry) {
    const { id, name, date } = entry;
    const when =
      date && new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const asking = (/** @type {string} */ about) => () => {
      erasing = about;
      draw();
    };
    /** @type {(label: string, act: () => void, look?: string) => Node} */
    const offer = (label, act, look = "") =>
      button(label, act, {
        class: `fp-button ${look}`,
        key: label,
        "aria-label": `${label}: ${name}`,
      });
    const buttons =
      erasing === id
        ? [offer("Erase for good", () => removeStored(id)), offer("Keep", asking(""), "fp-quiet")]
        : [offer("Bring back", () => bringBack(entry)), offer("Erase", asking(id), "fp-quiet")];
    return h("li", { key: id }, h("span", {}, name, h("small", {}, when)), buttons);
  }

  function draw() {
    const present = [...described.values()].flatMap(({ names, chapter }) => {
      const href = document.querySelector(`nav [data-chapter="${chapter}"]`)?.getAttribute("href");
      return names.map((name) => h("li", {}, href ? h("a", { href }, name) : h("span", {}, name)));
    });
    const earlier = earlierWork().map(earlierRow);
    const input = h("input", { class: "fp-unseen", type: "file", onchange: restore });
    patch(root, [
      h(
        "p",
        {},
        allSaved()
          ? "It is kept in this browser, and nowhere else. "
          : h(
              "strong",
              {},
              "Some of it is not saved, as this browser’s storage is full or switched off. ",
            ),
        risk,
      ),
      h(
        "div",
        { class: "fp-row" },
        button("Download everything", downloadWork, { class: "fp-button fp-primary" }),
        h("label", { class: "fp-button fp-upload" }, "Restore from a file", input),
      ),
      h("p", { class: "fp-work-news", role: "status" }, news),
      h("p", { class: "fp-heading" }, "In use"),
      present.length
        ? h("ul", { key: "present" }, present)
        : h(
            "p",
            { class: "fp-hint" },
            "Nothing yet. House rules, units, battles, scenes and characters are listed here.",
          ),
      h("p", { class: "fp-heading" }, "Replaced or deleted"),
      earlier.length
        ? h("ul", { key: "earlier" }, earlier)
        : h("p", { class: "fp-hint" }, "Nothing. Whatever you replace or delete waits here."),
    ]);
  }

  async function update() {
    if (!root.closest("[open]")) return;
    draw();
    const texts = presentWork();
    for (const key of described.keys()) if (!(key in texts)) described.delete(key);
    for (const [key, text] of Object.entries(texts)) {
      if (described.get(key)?.text === text) continue;
      described.set(key, { names: [], ...described.get(key), text });
      const { work, refusal } = await send({ type: "describe", key, text });
      described.set(key, {
        text,
        names: [`Your ${key} could not be opened: ${refusal}.`],
        ...work,
      });
      draw();
    }
    risk = await riskToWork();
    draw();
  }

  const unwatch = watchStored(update);
  new MutationObserver(update).observe(root.closest("dialog") ?? root, {
    attributeFilter: ["open"],
  });
  update();
  return unwatch;
}

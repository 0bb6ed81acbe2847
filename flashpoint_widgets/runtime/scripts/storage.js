import { h } from "../../ui/scripts/dom.js";
import { toast } from "../../ui/scripts/toast.js";
import { storageKey } from "./keys.js";
import { saveBlob } from "./saving.js";

/**
 * The one store of the reader's work: JSON text in localStorage. Widgets, tabs and the workbench
 * keep in step by watching it. It keeps what is replaced, and reports a write that fails.
 *
 * @typedef {object} Piece Work that was replaced or deleted.
 * @property {string} key Where it belongs.
 * @property {string} name
 * @property {string} text
 * @property {string} [date]
 *
 * @typedef {Piece & {id: string}} Earlier
 */

const PREFIX = storageKey("");
const CHANGED = "fp-stored";
const EARLIER = "earlier.";
const UNREADABLE = ".unreadable";
/** Present while there is work that no download has. */
const COPY_DUE = "copy-due";
/** A reader who has only read, and done drills, is not asked to keep a copy. */
const SLIGHT = ["place", "progress", COPY_DUE];
export const WORK_FILE = { flashpoint: "work", version: 1 };

/**
 * What the browser refused to store, which still reaches the rest of this page and its download.
 * Each widget has its own copy of this module, so they meet on the window.
 * @returns {Map<string, string>}
 */
function unsaved() {
  const shared = /** @type {any} */ (window);
  shared.fpUnsaved ??= new Map();
  return shared.fpUnsaved;
}

/**
 * A browser that forbids storage throws at any use of it.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} key */
export function readStored(key) {
  return unsaved().get(key) ?? attempt(() => localStorage.getItem(PREFIX + key));
}

function storedKeys() {
  const kept = (attempt(() => Object.keys(localStorage)) ?? []).filter((k) => k.startsWith(PREFIX));
  return [...new Set([...kept.map((key) => key.slice(PREFIX.length)), ...unsaved().keys()])];
}

/** Writes all that is waiting, the latest first, as that may make room for the rest. */
function flush() {
  for (const [key, text] of [...unsaved()].reverse()) {
    attempt(() => {
      localStorage.setItem(PREFIX + key, text);
      unsaved().delete(key);
    });
  }
  dispatchEvent(new Event(CHANGED));
}

export function allSaved() {
  return [...unsaved().keys()].every((key) => SLIGHT.includes(key));
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether it will outlast this page.
 */
export function writeStored(key, text) {
  if (!SLIGHT.includes(key) && !readStored(COPY_DUE)) {
    unsaved().set(COPY_DUE, "true");
    navigator.storage?.persist?.();
  }
  unsaved().set(key, text);
  flush();
  const saved = !unsaved().has(key);
  if (key !== "place" && !(saved && allSaved())) {
    const words =
      "This browser’s storage is full or switched off, so that lasts only on this page.";
    toast([h("strong", {}, "Not saved. "), words], { "Download your work": downloadWork }, true);
  }
  return saved;
}

/** @param {string} key */
export function removeStored(key) {
  unsaved().delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
  flush();
}

/** @returns {Earlier[]} The latest first. */
export function earlierWork() {
  /** @param {string} id */
  function entry(id) {
    const text = readStored(id) ?? "";
    if (id.startsWith(EARLIER)) return attempt(() => ({ ...JSON.parse(text), id })) ?? [];
    // Version 1 set aside only what it could not read, under a key of this form.
    return id.endsWith(UNREADABLE)
      ? { ...unreadable(id.slice(0, -UNREADABLE.length), text), id }
      : [];
  }
  return storedKeys()
    .flatMap(entry)
    .sort((a, b) => (b.date ?? "").localeCompare(a.date ?? ""));
}

/**
 * It may be from a newer book, so it is kept.
 * @param {string} key
 * @param {string} text
 * @returns {Piece}
 */
export function unreadable(key, text) {
  return { key, text, name: "Something that this book could not open" };
}

/**
 * @param {Piece} piece
 * @param {string} [id] Of an entry that this one is a later stage of.
 * @returns {string} Its id.
 */
export function setAside({ key, name, text, date = new Date().toISOString() }, id) {
  id ??= earlierWork().find((entry) => entry.key === key && entry.text === text)?.id;
  if (!id?.startsWith(EARLIER)) id = EARLIER + Math.random().toString(36).slice(2);
  writeStored(id, JSON.stringify({ key, name, date, text }));
  return id;
}

/**
 * Write over a value, which can then be brought back under `name`.
 * @param {string} key
 * @param {string} text
 * @param {string} name
 */
export function replaceStored(key, text, name) {
  const old = readStored(key);
  if (old !== null && old !== text) setAside({ key, name, text: old });
  return writeStored(key, text);
}

/** @returns {Record<string, string>} By key. */
export function presentWork() {
  const keys = storedKeys().filter(
    (key) => key !== COPY_DUE && !key.startsWith(EARLIER) && !key.endsWith(UNREADABLE),
  );
  return Object.fromEntries(keys.map((key) => [key, readStored(key) ?? ""]));
}

/** It needs no kernel. */
export function downloadWork() {
  const date = new Date().toISOString();
  const earlier = earlierWork().map(({ key, name, date, text }) => ({ key, name, date, text }));
  const work = { ...WORK_FILE, date, kept: presentWork(), earlier };
  saveBlob(`flashpoint-work-${date.slice(0, 10)}.json`, new Blob([JSON.stringify(work, null, 1)]));
  removeStored(COPY_DUE);
}

/** @returns {Promise<string>} Why the browser may not keep the reader's work, if it may not. */
export async function riskToWork() {
  if (document.querySelector("[data-fp-temporary]")) {
    return "This address is temporary, and your work will not follow you to the next one.";
  }
  const lasting = await navigator.storage?.persisted?.().catch(() => false);
  return lasting ? "" : "This browser may clear your work if it is short of space, or left unused.";
}

/** For a natural pause, such as the end of a game. */
export async function offerCopy() {
  const risk = await riskToWork();
  if (risk && readStored(COPY_DUE) && allSaved()) toast(risk, { "Download a copy": downloadWork });
}

/**
 * @param {() => void} listener Called when anything may have changed, here or in another tab.
 * @returns {() => void} Stops watching.
 */
export function watchStored(listener) {
  for (const event of [CHANGED, "storage"]) addEventListener(event, listener);
  return () => {
    for (const event of [CHANGED, "storage"]) removeEventListener(event, listener);
  };
}

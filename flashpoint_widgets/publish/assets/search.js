import { readStored } from "../../runtime/scripts/storage.js";
import { h, patch } from "../../ui/scripts/dom.js";
import { search, words } from "./ranking.js";
import { inForce } from "./wording.js";

/** @typedef {import("./ranking.js").Entry} Entry */

const MOST_SHOWN = 20;
const EXCERPT = 150;

/**
 * @param {string} src
 * @returns {Promise<Entry[]>}
 */
function loadIndex(src) {
  return new Promise((resolve, reject) => {
    const onload = () => resolve(/** @type {any} */ (window).fpSearchIndex);
    document.head.append(h("script", { src, onload, onerror: reject }));
  });
}

/** @returns {Entry[]} */
function ownUnits() {
  const href = document.querySelector('nav [data-chapter="designers-units"]')?.getAttribute("href");
  try {
    return JSON.parse(readStored("units") ?? "").units.map((/** @type {any} */ unit) => ({
      kind: "Unit",
      title: String(unit.name),
      href,
      text: "One of your own units.",
      keywords: [],
    }));
  } catch {
    return [];
  }
}

/**
 * The part of a text around the first word sought.
 * @param {string} text
 * @param {string} query
 */
function excerpt(text, query) {
  const found = text.toLowerCase().indexOf(words(query)[0].slice(0, 5));
  const start = found > EXCERPT - 30 ? text.lastIndexOf(" ", found - 40) + 1 : 0;
  const end = text.indexOf(" ", start + EXCERPT);
  return `${start ? "…" : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)}…`}`;
}

export function wireSearch() {
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector(".fp-search"));
  const field = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  const status = /** @type {HTMLElement} */ (dialog.querySelector("[role=status]"));
  const list = /** @type {HTMLElement} */ (dialog.querySelector("ol"));
  /** @type {Promise<Entry[]> | null} */
  let index = null;

  async function update() {
    index ??= loadIndex(dialog.dataset.index ?? "");
    const entries = await index.catch(() => null);
    if (!entries) {
      index = null;
      status.textContent = "The search could not be loaded. Check your connection.";
      return;
    }
    const query = field.value;
    const worded = entries.map((e) => ({ ...e, ...inForce(e.id, e.text, e.settings) }));
    const found = search([...worded, ...ownUnits()], query);
    if (!query.trim()) status.textContent = "Try a word, a unit or a rule number, such as W14.";
    else status.textContent = found.length ? `${found.length} found` : "Nothing has those words.";
    const item = (/** @type {Entry} */ { kind, title, href, text, note }) => {
      const label = h("span", { class: "fp-label" }, kind);
      const heading = h("b", {}, label, " ", title);
      const body = h("span", {}, note && h("em", {}, note), excerpt(text, query));
      return h("li", {}, h("a", { href }, heading, body));
    };
    patch(list, found.slice(0, MOST_SHOWN).map(item));
  }

  function open() {
    dialog.showModal();
    field.select();
    update();
  }

  /** @param {KeyboardEvent} event */
  async function onKey(event) {
    const stops = [field, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(/** @type {any} */ (event.target)) + step]?.focus();
    } else if (event.key === "Enter" && event.target === field) {
      event.preventDefault();
      await update();
      list.querySelector("a")?.click();
    }
  }

  field.addEventListener("input", update);
  addEventListener("fp-wording", () => dialog.open && update());
  dialog.addEventListener("keydown", onKey);
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || /** @type {Element} */ (target).closest("a, button")) dialog.close();
  });
  document.querySelector(".fp-search-button")?.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const typing = /** @type {Element} */ (event.target).closest("input, textarea, select");
    if (event.key !== "/" || typing || dialog.open) return;
    event.preventDefault();
    open();
  });
}

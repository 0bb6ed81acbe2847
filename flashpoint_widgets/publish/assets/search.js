import { readStored, watchStored } from "../../runtime/scripts/storage.js";
import { h, patch } from "../../ui/scripts/dom.js";
import { bookIndex } from "./book_index.js";
import { revealTarget } from "./reveal.js";
import { inForce } from "./wording.js";

/**
 * @typedef {import("./ranking.js").Entry} Entry
 * @typedef {import("./ranking.js").Found} Found
 */

const MOST_SHOWN = 12;
const EXCERPT = 200;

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
      game: "wargame",
    }));
  } catch {
    return [];
  }
}

/**
 * @param {Entry[]} entries
 * @returns {Entry[]}
 */
function withOwnTraits(entries) {
  const { text } = inForce("traits", "", undefined);
  return text ? [...entries.filter(({ kind }) => kind !== "Trait"), ...JSON.parse(text)] : entries;
}

/**
 * A text from its best sentence on, with the words sought marked.
 * @param {string} text
 * @param {Found["matches"]} matches
 */
function excerpt(text, matches) {
  const sentences = text.length > EXCERPT ? text.split(/(?<=[.?]) (?=[A-Z])/) : [text];
  const counts = sentences.map(matches);
  const start = counts.indexOf(Math.max(...counts));
  const rest = sentences.slice(start).join(" ");
  const end = rest.indexOf(" ", EXCERPT);
  return marked(`${start ? "… " : ""}${end < 0 ? rest : `${rest.slice(0, end)}…`}`, matches);
}

/**
 * @param {string} text
 * @param {Found["matches"]} matches
 */
function marked(text, matches) {
  return text.split(/(\p{L}+)/u).map((word) => (matches(word) ? h("mark", {}, word) : word));
}

/**
 * @param {Entry} entry
 * @param {Found["matches"]} matches
 */
function result({ kind, rule, title, href, text, note, game }, matches) {
  const label = kind === "Question" ? rule : kind === "Ruling" ? `${rule} ruling` : kind;
  const heading = h("b", {}, h("span", { class: "fp-label" }, label), " ", title);
  const body = h("span", {}, note && h("em", {}, note), excerpt(text, matches));
  return h("li", { class: `fp-game-${game}` }, h("a", { href }, heading, body));
}

const openGame = () => document.body.className.match(/fp-game-(\w+)/)?.[1] ?? "book";

export function wireSearch() {
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector(".fp-search"));
  const field = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  const status = /** @type {HTMLElement} */ (dialog.querySelector("[role=status]"));
  const list = /** @type {HTMLElement} */ (dialog.querySelector("ol"));
  /** @type {((query: string, game: string) => Found) | null} Made afresh when the wording changes. */
  let search = null;

  async function update() {
    const index = await bookIndex();
    if (!index) {
      status.textContent = "The search could not be loaded. Check your connection.";
      return;
    }
    const worded = (/** @type {Entry} */ e) => ({ ...e, ...inForce(e.id, e.text, e.settings) });
    const all = () => [...withOwnTraits(index.entries.map(worded)), ...ownUnits()];
    search ??= index.searcher(all(), index.synonyms);
    const { entries, matches } = search(field.value, openGame());
    if (!field.value.trim()) status.textContent = "Or try a word, a unit or a rule’s number.";
    else status.textContent = entries.length ? "Best answers first" : "Nothing has those words.";
    patch(
      list,
      entries.slice(0, MOST_SHOWN).map((entry) => result(entry, matches)),
    );
  }

  function forget() {
    search = null;
    if (dialog.open) update();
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
  addEventListener("fp-wording", forget);
  watchStored(forget);
  dialog.addEventListener("keydown", onKey);
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || /** @type {Element} */ (target).closest("a, button")) dialog.close();
    // The address may be the same as before, with its fold closed since.
    if (/** @type {Element} */ (target).closest("a")) setTimeout(revealTarget);
  });
  document.querySelector(".fp-search-button")?.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const typing = /** @type {Element} */ (event.target).closest("input, textarea, select");
    if (event.key !== "/" || typing || dialog.open) return;
    event.preventDefault();
    open();
  });
}

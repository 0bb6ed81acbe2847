import { h } from "../../ui/scripts/dom.js";

/**
 * @typedef {object} Index As made by search.py.
 * @property {import("./ranking.js").Entry[]} entries
 * @property {Record<string, string[]>} synonyms
 * @property {Record<string, {html: string, href: string, chapter: string, settings: string}>} cards
 * @property {typeof import("./ranking.js").searcher} searcher
 */

/** @type {Promise<Index | null> | null} */
let loading = null;

/** The book's words, for search and rule cards. Null if they cannot be had just now. */
export function bookIndex() {
  loading ??= new Promise((resolve) => {
    const src = document.querySelector(".fp-search")?.getAttribute("data-index");
    const onload = () => resolve(/** @type {any} */ (window).fpSearchIndex);
    const onerror = () => {
      loading = null;
      resolve(null);
    };
    document.head.append(h("script", { src, onload, onerror }));
  });
  return loading;
}

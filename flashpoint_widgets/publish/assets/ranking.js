import { MiniSearch } from "./vendor/minisearch.js";
import { stemmer } from "./vendor/stemmer.js";

/**
 * Finds and ranks. It comes with the index, and so is not loaded until it is wanted.
 *
 * @typedef {object} Entry As made by search.py.
 * @property {"Rule" | "Question" | "Ruling" | "Note" | "Term" | "Trait" | "Unit" | "Chapter" | "Section"} kind
 * @property {string} title A question's is what it asks.
 * @property {string} href
 * @property {string} text
 * @property {string[]} keywords
 * @property {string} game
 * @property {string} [rule] The number of the rule that it is, or is part of.
 * @property {string} [id] Of a text that house rules may reword.
 * @property {string} [settings]
 * @property {string} [note] Says whose rules the text follows.
 *
 * @typedef {object} Found
 * @property {Entry[]} entries Best first, and one at most for each rule.
 * @property {(text: string) => number} matches How many of the words sought a text has.
 */

/** Between equal matches, a rule comes first. */
const STANDING = { Unit: 0.7, Chapter: 0.6, Term: 0.35, Section: 0.35 };
const OTHER_GAME = 0.15;
const NAMED_EXACTLY = 4;
/** An answer is shown in place of its rule even if it matches a little less well. */
const ANSWER = 1.25;
/** The words that only make a question of a query. */
const FILLER = new Set(
  `a about allowed am an and any anything are as at be been being but by can cant could did do does
  doesnt dont for from get gets got had happen happens has have how i if im in into is it its just
  me my of on or our really s should so someone something still than that the their them then there
  they this to us use was we what whats when where which who why will with work works would you
  your`.split(/\s+/),
);

/** @type {Map<string, string>} */
const knownStems = new Map();

/** @param {string} word */
function stem(word) {
  if (!knownStems.has(word)) knownStems.set(word, stemmer(word));
  return /** @type {string} */ (knownStems.get(word));
}

/** @param {string} text */
function words(text) {
  const plain = text.normalize("NFD").replace(/[\p{M}'’]/gu, "");
  return plain.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * @param {Record<string, string[]>} synonyms
 * @returns {(words: string[]) => string[]} Stems, with no filler, and one for all synonyms.
 */
function reducer(synonyms) {
  const meant = new Map(
    Object.entries(synonyms).flatMap(([word, others]) =>
      others.map((other) => [words(other).map(stem).join(" "), stem(word)]),
    ),
  );
  return (all) => {
    const stems = all.map(stem);
    /** @type {string[]} */
    const terms = [];
    for (let at = 0; at < all.length; at += 1) {
      const longest = Math.min(3, all.length - at);
      const phrase = (/** @type {number} */ length) => stems.slice(at, at + length).join(" ");
      const length = [3, 2, 1].find((n) => n <= longest && meant.has(phrase(n)));
      if (length) terms.push(/** @type {string} */ (meant.get(phrase(length))));
      else if (!FILLER.has(all[at])) terms.push(stems[at]);
      at += (length ?? 1) - 1;
    }
    return terms;
  };
}

/**
 * Neighbours also count as a pair, which tells "charge after shooting" from its opposite.
 * @param {string[]} terms
 */
const withPairs = (terms) => [...terms, ...terms.slice(1).map((term, n) => `${terms[n]}_${term}`)];

/**
 * @param {Entry} entry
 * @param {(text: string) => string[]} termsOf
 * @returns {string} Its terms. Those that say most about it are repeated, and so count for more.
 */
function weighted({ kind, title, keywords, text }, termsOf) {
  const names = [title, title, ...(kind === "Question" ? [] : [title]), ...keywords, ...keywords];
  return [...(kind === "Ruling" ? [] : names), text]
    .flatMap((each) => withPairs(termsOf(each)))
    .join(" ");
}

/**
 * @param {string[]} texts Of terms, with spaces between.
 * @param {number} b How much a text's length counts against it, from 0 to 1.
 */
function indexOf(texts, b) {
  const index = new MiniSearch({
    fields: ["text"],
    tokenize: (/** @type {string} */ text) => text.split(" "),
    searchOptions: { bm25: { k: 3, b, d: 0 } },
  });
  index.addAll(texts.map((text, id) => ({ id, text })));
  return index;
}

/**
 * MiniSearch multiplies a score by the terms matched, which lets three common words beat a rare one.
 * @param {MiniSearch} index
 * @param {string} sought
 * @returns {[number, number][]} Ids and scores.
 */
function hits(index, sought) {
  return index.search(sought).map(({ id, score, terms }) => [id, score / terms.length ** 0.75]);
}

/**
 * @param {string[]} texts
 * @returns {(word: string, last: boolean) => string} The book's word that was most likely meant.
 */
function speller(texts) {
  const known = new Set(texts.flatMap(words));
  const stems = new Set([...known].map(stem));
  const index = new MiniSearch({ fields: ["id"] });
  index.addAll([...known].map((id) => ({ id })));
  return (word, last) => {
    if (stems.has(stem(word)) || FILLER.has(word) || /\d/.test(word)) return word;
    const swaps = [...word].map(
      (_, n) => word.slice(0, n) + word[n + 1] + word[n] + word.slice(n + 2),
    );
    const fuzzy = word.length < 5 ? false : word.length < 8 ? 1 : 2;
    // A slip seldom changes the first letter, and the last word may be half typed.
    const near = index.search(word, { fuzzy, prefix: last }).find(({ id }) => id[0] === word[0]);
    return swaps.find((swap) => known.has(swap)) ?? near?.id ?? word;
  };
}

/**
 * @param {Entry[]} entries
 * @param {Record<string, string[]>} synonyms
 * @returns {(query: string, game: string) => Found} `game` is the one that is open.
 */
export function searcher(entries, synonyms) {
  const reduce = reducer(synonyms);
  const termsOf = (/** @type {string} */ text) => reduce(words(text));
  const groups = entries
    .filter((entry) => entry.kind === "Rule" || !entry.rule)
    .map((head) => (head.rule ? entries.filter((entry) => entry.rule === head.rule) : [head]));
  const texts = new Map(entries.map((entry) => [entry, weighted(entry, termsOf)]));
  const parts = indexOf([...texts.values()], 0.6);
  const wholes = indexOf(
    groups.map((group) => group.map((entry) => texts.get(entry)).join(" ")),
    0.2,
  );
  const spelt = speller([
    ...entries.flatMap((entry) => [entry.title, entry.text, ...entry.keywords]),
    ...Object.values(synonyms).flat(),
  ]);

  return (query, game) => {
    const typed = words(query.slice(0, 200).replace(/\b([cmw]) (?=\d)/i, "$1"));
    const terms = reduce(typed.map((word, n) => spelt(word, n === typed.length - 1)));
    const sought = [...new Set(withPairs(terms))].join(" ");
    const scores = new Map(hits(parts, sought).map(([id, score]) => [entries[id], score]));
    const scoreOf = (/** @type {Entry} */ entry) =>
      (scores.get(entry) ?? 0) * (entry.kind === "Question" ? ANSWER : 1);
    const isSought = (/** @type {string} */ name) => termsOf(name).join(" ") === terms.join(" ");

    const ranked = hits(wholes, sought).map(([id, score]) => {
      const [head] = groups[id];
      const best = groups[id].reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a));
      const numbered = terms.includes(head.rule?.toLowerCase() ?? "");
      const titled = numbered || isSought(head.title.slice(head.rule?.length));
      const alias = [best.title, ...head.keywords].some(isSought);
      const named = titled ? NAMED_EXACTLY : alias ? NAMED_EXACTLY / 2 : 1;
      const elsewhere = !numbered && game !== "book" && ![game, "book"].includes(head.game);
      const standing = /** @type {any} */ (STANDING)[head.kind] ?? 1;
      const weight =
        standing * named * (numbered ? NAMED_EXACTLY : 1) * (elsewhere ? OTHER_GAME : 1);
      return { entry: titled ? head : best, points: (score + scoreOf(best)) * weight };
    });
    return {
      entries: ranked.sort((a, b) => b.points - a.points).map(({ entry }) => entry),
      matches: (text) => new Set(termsOf(text).filter((term) => terms.includes(term))).size,
    };
  };
}

/**
 * @typedef {object} Entry As made by search.py.
 * @property {"Rule" | "Term" | "Unit" | "Chapter" | "Section" | "Ruling"} kind
 * @property {string} title
 * @property {string} href
 * @property {string} text
 * @property {string[]} keywords
 * @property {string} [id] Of a text that house rules may reword.
 * @property {string} [settings]
 * @property {string} [note] Says whose rules the text follows.
 */

/** Between equal matches, the rule itself comes first. */
const STANDING = { Rule: 1, Unit: 0.9, Term: 0.5, Chapter: 0.5, Section: 0.4, Ruling: 0.3 };
/** The words that only make a question of a query. */
const FILLER = new Set(
  words("a an are can do does how i is it my of the to what when where which who why work"),
);

/**
 * Words reduced so that accents, plurals and American spellings make no difference.
 * @param {string} text
 */
export function words(text) {
  const plain = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) =>
    word
      .replace(/(?<=\w{3})our/, "or")
      .replace(/(?<=\w{3})ense/, "ence")
      .replace(/iz(?=e|ing)/, "is")
      .replace(/(?<=\w{3})ies$/, "y")
      .replace(/(?<=\w{2}[^s])s$/, ""),
  );
}

/**
 * "Moving" and "moved" are found by "mov", as are "move" and "movement".
 * @param {string} word
 */
const stem = (word) => word.replace(/(?<=\w{3})(?:(?<=([gmnpt]))\1)?(?:ing|ed)$/, "");

/** @param {string} text */
function terms(text) {
  const all = words(text);
  const telling = all.filter((word) => !FILLER.has(word));
  return telling.length ? telling : all;
}

/** @param {string} word */
const undoubled = (word) => word.replace(/(\p{L})\1/gu, "$1");

/**
 * @param {string} word As typed.
 * @param {boolean} loosely Whether to forgive a letter wrongly doubled, or left single.
 * @returns {(other: string) => boolean}
 */
function matcher(word, loosely) {
  // A rule number is matched whole, so that W1 does not find W14.
  if (/\d/.test(word)) return (other) => other === word;
  const start = stem(word);
  const plain = undoubled(start);
  return (other) => (loosely ? undoubled(other).startsWith(plain) : other.startsWith(start));
}

/**
 * @param {Entry} entry
 * @param {string} phrase
 * @param {((word: string) => boolean)[]} wanted
 */
function score(entry, phrase, wanted) {
  const title = terms(entry.title);
  const names = entry.keywords.map((keyword) => terms(keyword).join(" "));
  const others = [...words(entry.title), ...names.join(" ").split(" "), ...words(entry.text)];
  let total = 0;
  for (const fits of wanted) {
    const count = others.filter(fits).length;
    if (title.some(fits)) total += 20;
    else if (count) total += 3 + Math.min(count, 3);
    else return 0;
  }
  const numbered = entry.kind === "Rule" || entry.kind === "Ruling";
  if (title.slice(+numbered).join(" ") === phrase || (numbered && title[0] === phrase)) total += 80;
  else if (names.includes(phrase)) total += 60;
  return total * STANDING[entry.kind];
}

/**
 * The entries that have every telling word of the query, best first. If there are none, the
 * spelling is loosened, and then the last word is dropped.
 * @param {Entry[]} entries
 * @param {string} query
 * @returns {Entry[]}
 */
export function search(entries, query) {
  const typed = terms(query.replace(/\b([cmw]) (?=\d)/i, "$1"));
  const ranked = (/** @type {boolean} */ loosely) => {
    const wanted = typed.map((word) => matcher(word, loosely));
    return entries
      .map((entry) => ({ entry, points: score(entry, typed.join(" "), wanted) }))
      .filter(({ points }) => points > 0)
      .sort((a, b) => b.points - a.points)
      .map(({ entry }) => entry);
  };
  const found = ranked(false);
  if (found.length) return found;
  const near = ranked(true);
  return near.length || typed.length < 2 ? near : search(entries, typed.slice(0, -1).join(" "));
}

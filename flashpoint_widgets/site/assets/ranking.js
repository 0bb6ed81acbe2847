/**
 * @typedef {object} Entry As made by search.py.
 * @property {"Rule" | "Term" | "Unit" | "Chapter" | "Section" | "Ruling"} kind
 * @property {string} title
 * @property {string} href
 * @property {string} text
 * @property {string[]} keywords
 */

/** Between equal matches, the rule itself comes first. */
const STANDING = { Rule: 1, Unit: 0.9, Term: 0.5, Chapter: 0.5, Section: 0.4, Ruling: 0.3 };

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
 * @param {Entry} entry
 * @param {string[]} wanted
 */
function score(entry, wanted) {
  const phrase = wanted.join(" ");
  const title = words(entry.title);
  const names = entry.keywords.map((keyword) => words(keyword).join(" "));
  const others = [...names.join(" ").split(" "), ...words(entry.text)];
  let total = 0;
  for (const word of wanted) {
    // A rule number is matched whole, so that W1 does not find W14.
    const fits = (/** @type {string} */ w) => (/\d/.test(word) ? w === word : w.startsWith(word));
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
 * The entries that have every word of the query, best first.
 * @param {Entry[]} entries
 * @param {string} query
 */
export function search(entries, query) {
  const wanted = words(query.replace(/\b([cmw]) (?=\d)/i, "$1"));
  return entries
    .map((entry) => ({ entry, points: score(entry, wanted) }))
    .filter(({ points }) => points > 0)
    .sort((a, b) => b.points - a.points)
    .map(({ entry }) => entry);
}

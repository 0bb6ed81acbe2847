/**
 * The key of something of the reader's, in any of the browser's stores. A published edition has
 * keys of its own, so that two on one origin leave each other's work alone.
 * @param {string} name
 */
export function storageKey(name) {
  const edition = document.querySelector('meta[name="fp-edition"]')?.getAttribute("content");
  return edition ? `flashpoint/${edition}.${name}` : `flashpoint.${name}`;
}

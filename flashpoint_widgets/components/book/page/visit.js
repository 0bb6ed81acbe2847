import { storageKey } from "../../../runtime/scripts/keys.js";

/** The link whose rules this tab is reading under. It lasts until the reader leaves it. */

const KEY = storageKey("visiting");

/**
 * The part of a pasted link that matters, even if an e-mail has wrapped it.
 * @param {string} text
 */
export function fragmentOf(text) {
  return (
    text
      .replace(/\s/g, "")
      .replace(/%3D/gi, "=")
      .match(/(?:^|#|%23)(fp=[\w.-]*)/)?.[1] ?? null
  );
}

/**
 * The chapter that a link opens, if this site has it.
 * @param {string} text
 */
export function linkedChapter(text) {
  const name = fragmentOf(text)?.match(/^fp=\d+\.([\w-]+)\./)?.[1];
  return name && document.querySelector(`nav [data-chapter="${name}"]`) ? name : null;
}

export function visitedLink() {
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** @param {string | null} link */
export function rememberVisit(link) {
  try {
    if (link) sessionStorage.setItem(KEY, link);
    else sessionStorage.removeItem(KEY);
  } catch {
    // The browser forbids storage, so the link's rules last only for this page.
  }
}

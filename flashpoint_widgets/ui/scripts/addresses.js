/** The book's links name a chapter as its notebook. A host may have other addresses for them. */

/** Sent to the window when a chapter is about to give way to another inside the same page. */
export const LEAVING = "fp-leaving";
/** Sent to the window by `goTo`. A host that changes chapter inside the page cancels it. */
export const GOING = "fp-going";

/**
 * @param {string} href Any but a link to a chapter is left as it is.
 * @returns {string} As this host has it.
 */
export function pageAddress(href) {
  const suffix = document.documentElement.dataset.fpSuffix ?? ".ipynb";
  return href.replace(/^([\w-]+)\.ipynb(?=#|$)/, `$1${suffix}`);
}

/**
 * @param {string} href
 * @param {boolean} [replace] Whether it takes this page's place in the tab's history.
 */
export function goTo(href, replace = false) {
  const url = new URL(pageAddress(href), location.href);
  if (dispatchEvent(new CustomEvent(GOING, { cancelable: true, detail: { url, replace } }))) {
    location[replace ? "replace" : "assign"](url);
  }
}

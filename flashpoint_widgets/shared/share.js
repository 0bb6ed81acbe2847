import { h } from "./dom.js";

/**
 * @param {Promise<string>} text
 * @returns {Promise<boolean>} False where the browser forbids it, as on plain http.
 */
export async function copyText(text) {
  try {
    // Safari allows a copy only during the click, so hand over the promise and not its result.
    const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

/**
 * Copy a link, and make the note that shows it.
 * @param {Promise<{link?: {base: string, fragment: string}}>} answer
 * @returns {Promise<(() => Node) | null>}
 */
export async function shareLink(answer) {
  const address = answer.then(({ link }) => {
    // A page outside the chapters says where they are. Resolving drops any token in the query.
    const chapters = document.querySelector("[data-fp-chapters]")?.getAttribute("data-fp-chapters");
    const here = new URL(chapters ?? "", location.origin + location.pathname);
    return link ? `${new URL(link.base, here)}#${link.fragment}` : "";
  });
  const copied = await copyText(address);
  const value = await address;
  if (!value) return null;
  const onfocus = (/** @type {any} */ event) => event.currentTarget.select();
  return () =>
    h(
      "label",
      {},
      copied ? "Link copied. " : "Copy this link. ",
      "If its address is private, it still opens in any copy of the book, under “Open a link”.",
      h("input", { class: "fp-field", type: "url", readonly: true, value, onfocus }),
    );
}

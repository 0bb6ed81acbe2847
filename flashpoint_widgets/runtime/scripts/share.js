import { pageAddress } from "../../ui/scripts/addresses.js";
import { h } from "../../ui/scripts/dom.js";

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
 * @typedef {object} Link As made by links.py.
 * @property {string} address Relative to the chapters, unless the book has a public address.
 * @property {number} longest The characters that a chat message holds.
 * @property {string} [download] The name of the download that holds the same.
 */

/**
 * Copy a link, and make the note that shows it.
 * @param {Promise<{link?: Link}>} answer
 * @param {(label: string, name: string) => HTMLElement} [downloadButton]
 * @returns {Promise<(() => Node) | null>}
 */
export async function shareLink(answer, downloadButton) {
  const address = answer.then(({ link }) => {
    // A page outside the chapters says where they are. Resolving drops any token in the query.
    const chapters = document.querySelector("[data-fp-chapters]")?.getAttribute("data-fp-chapters");
    const here = new URL(chapters ?? "", location.origin + location.pathname);
    return link ? new URL(pageAddress(link.address), here).href : "";
  });
  const copied = await copyText(address);
  const [{ link }, value] = [await answer, await address];
  if (!link) return null;
  const onfocus = (/** @type {any} */ event) => event.currentTarget.select();
  return () =>
    h(
      "div",
      {},
      h(
        "label",
        {},
        copied ? "Link copied. " : "Copy this link. ",
        "If its address is private, it still opens in any copy of the book, under “Open a link”.",
        h("input", { class: "fp-field", type: "url", readonly: true, value, onfocus }),
      ),
      value.length > link.longest &&
        tooLong(value, link, link.download && downloadButton?.("Download the file", link.download)),
    );
}

/**
 * @param {string} address
 * @param {Link} link
 * @param {HTMLElement | "" | undefined} download
 */
function tooLong(address, { longest }, download) {
  const [length, limit] = [address.length, longest].map((n) => n.toLocaleString("en-GB"));
  return h(
    "p",
    { class: "fp-row" },
    `This link has ${length} characters, and some chat apps stop at ${limit}. `,
    download ? "Send it by email, or send the file." : "Send it by email.",
    download,
  );
}

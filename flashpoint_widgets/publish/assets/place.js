import { h } from "../../ui/scripts/dom.js";

/** Where the reader is in a chapter: a line along the top, and its sections in the contents. */

/** The last section whose heading has passed the middle of the screen. */
export function currentSection() {
  return sections().findLast((heading) => heading.getBoundingClientRect().top < innerHeight / 2);
}

function sections() {
  return [...document.querySelectorAll(".fp-chapter h2[id]")];
}

/** @param {AbortSignal} signal */
export function showPlace(signal) {
  const links = sections().map(({ id, textContent }) =>
    h("a", { href: `#${encodeURIComponent(id)}`, "data-section": id }, textContent),
  );
  const items = links.map((link) => h("li", {}, link));
  const list = h("ul", { class: "fp-sections", "aria-label": "In this chapter" }, items);
  const line = h("div", { class: "fp-read-line", "aria-hidden": true });
  if (links.length > 1) document.querySelector(".fp-contents [aria-current]")?.after(list);
  document.body.append(line);

  function show() {
    const length = document.documentElement.scrollHeight - innerHeight;
    line.style.scale = `${length > 0 ? Math.min(1, scrollY / length) : 0} 1`;
    const here = currentSection()?.id;
    for (const link of links) link.classList.toggle("fp-here", link.dataset.section === here);
  }
  addEventListener("scroll", show, { signal, passive: true });
  signal.addEventListener("abort", () => {
    list.remove();
    line.remove();
  });
}

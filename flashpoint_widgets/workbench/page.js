// On a phone the two editors would push the results two screens down.
document
  .querySelector(".fp-sides")
  ?.toggleAttribute("open", matchMedia("(width >= 700px)").matches);

// Panel's download listens on a link inside its button, which the keyboard cannot reach.
document.addEventListener("click", (event) => {
  const [target] = event.composedPath();
  if (target instanceof HTMLButtonElement) target.querySelector("a")?.click();
});

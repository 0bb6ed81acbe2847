import { guardTaps } from "../ui/scripts/taps.js";

guardTaps();

// On a phone the two editors would push the results two screens down.
document
  .querySelector(".fp-sides")
  ?.toggleAttribute("open", matchMedia("(width >= 700px)").matches);

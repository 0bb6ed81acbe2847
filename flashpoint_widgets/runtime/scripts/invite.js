import { button } from "../../ui/scripts/controls.js";
import { h } from "../../ui/scripts/dom.js";

/**
 * Where the page says that rooms are, or that the live book is.
 * @param {"rooms" | "live"} name
 */
const address = (name) =>
  document.querySelector(`meta[name="fp-${name}"]`)?.getAttribute("content");

/** @param {string} fragment The game, as a link has it. */
function noRooms(fragment) {
  const live = address("live");
  const inJupyter = document.getElementById("jupyter-config-data");
  const why = inJupyter
    ? "Here the book runs in a Jupyter server that is yours alone, as on Binder or in JupyterLab"
    : "This copy of the book has no server";
  return [
    `${why}, so it cannot hold a room for other players. `,
    live
      ? h("a", { href: `${live.split("#")[0]}#${fragment}` }, "Take this game to the live book")
      : ["Run ", h("code", {}, "flashpoint serve --host 0.0.0.0"), ", and invite them from there"],
    ".",
  ];
}

/**
 * @param {string} rooms
 * @param {string} fragment
 * @returns {Promise<string>} What went wrong, if the page is not now on its way to the room.
 */
async function openRoom(rooms, fragment) {
  try {
    const answer = await fetch(`${rooms}new`, { method: "POST", body: fragment });
    if (answer.status === 413) return "This game is too large for the server to take.";
    const { code, error } = await answer.json();
    if (error) return `No room was opened: ${error}`;
    location.assign(rooms + code);
    return "";
  } catch {
    return "The server cannot be reached, so no room was opened.";
  }
}

/**
 * @param {() => Promise<{link?: {fragment: string}}>} ask Gets the game from Python.
 * @param {() => void} redraw
 * @returns {() => HTMLElement} Draws the button, and what came of it.
 */
export function invitation(ask, redraw) {
  /** @type {() => import("../../ui/scripts/dom.js").Child} */
  let note = () => "";
  let busy = false;

  async function invite() {
    if (busy) return;
    busy = true;
    const [{ link }, rooms] = [await ask(), address("rooms")];
    const problem = link && rooms && (await openRoom(rooms, link.fragment));
    note = () => (link && !rooms ? noRooms(link.fragment) : problem);
    busy = false;
    redraw();
  }

  return () =>
    h(
      "div",
      { class: "fp-invite fp-row" },
      button("Invite players", invite),
      address("rooms") && h("a", { href: address("rooms") }, "Your rooms"),
      h("p", { role: "status" }, note()),
    );
}

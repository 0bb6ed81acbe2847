import { wireRuleCards } from "../../../publish/assets/rule_cards.js";
import { bridge } from "../../../runtime/scripts/bridge.js";
import { openChannel } from "../../../runtime/scripts/channel.js";
import { h, patch } from "../../../ui/scripts/dom.js";
import { guardTaps } from "../../../ui/scripts/taps.js";
import { openLine } from "./line.js";
import { lobby, notices, seatsButton } from "./lobby.js";

/** Milliseconds. A break that mends sooner is not worth a notice. */
const BRIEF_BREAK = 1200;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {import("../../../publish/assets/book_index.js").Index["cards"]} */
const cards = {};

/** @param {string} number */
async function cardsWith(number) {
  cards[number] = await fetch(`room/${document.body.dataset.code}/rule/${number}`)
    .then((answer) => answer.json())
    .catch(() => ({
      html: "<p>The server cannot be reached.</p>",
      href: "./",
      chapter: "the book",
    }));
  return { cards };
}

/**
 * Run a room's page round one game's front end.
 * @param {{render: (context: {model: any, el: HTMLElement}) => void}} game
 */
export function openRoom(game) {
  const url = new URL(`room/${document.body.dataset.code}/socket`, document.baseURI);
  url.protocol = url.protocol.replace("http", "ws");
  const send = openLine(url, { views, connected, ended });
  const room = bridge(null, (message) => send("room", message));
  const play = bridge(null, (message) => send("game", message));
  const channel = openChannel(room.model, redraw);
  const title = document.title;
  let breaking = 0;

  /** @type {import("./lobby.js").Page} */
  const page = {
    about: null,
    open: null,
    broken: false,
    local: {},
    redraw,
    act: (name, args = {}) => channel.send({ type: "act", name, arguments: args }),
  };

  /** @param {Record<string, any>} parts */
  function views(parts) {
    const first = !play.model.get("view");
    page.about = parts.about ?? page.about;
    if (parts.game) play.update(parts.game);
    if (first) game.render({ model: play.model, el: part("game") });
    if (parts.room) room.update(parts.room);
    if (parts.game) document.title = parts.game.data.yours ? `● Your move · ${title}` : title;
  }

  /** @param {boolean} up */
  function connected(up) {
    /** @param {boolean} broken */
    function show(broken) {
      page.broken = broken;
      redraw();
    }
    if (!up) breaking ||= setTimeout(() => show(true), BRIEF_BREAK);
    else {
      clearTimeout(breaking);
      breaking = 0;
      show(false);
    }
  }

  /** @param {string} reason */
  function ended(reason) {
    clearTimeout(breaking);
    const back = h("a", { href: "room/", target: "_self" }, "Your rooms");
    for (const id of ["seats", "notices", "game"]) part(id).hidden = true;
    part("lobby").replaceChildren(
      h("p", { class: "fp-room-card", role: "alert" }, reason, " ", back),
    );
  }

  function redraw() {
    const view = room.model.get("view");
    if (!view) return;
    // Someone new is asked to sit, and the host is shown the link until the others are here.
    page.open ??=
      !view.seat || (view.host && view.seats.filter((/** @type {any} */ s) => s.name).length < 2);
    patch(part("seats"), [seatsButton(view, page)]);
    patch(part("notices"), notices(view, page));
    patch(part("lobby"), [lobby(view, page)]);
    part("game").classList.toggle("fp-behind", Boolean(page.open));
    part("game").inert = part("lobby").inert = page.broken;
  }

  guardTaps();
  wireRuleCards(cardsWith);
}

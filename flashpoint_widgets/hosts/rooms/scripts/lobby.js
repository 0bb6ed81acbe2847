import { copyText } from "../../../runtime/scripts/share.js";
import { button, control, fold } from "../../../ui/scripts/controls.js";
import { h, html } from "../../../ui/scripts/dom.js";

/**
 * @typedef {{id: string, title: string, name: string, computer: boolean, present: boolean}} Seat
 * @typedef {object} Lobby As made by lobby.py.
 * @property {string | null} seat
 * @property {boolean} host
 * @property {Seat[]} seats
 * @property {number} watchers
 * @property {boolean | null} real_dice
 * @property {boolean} has_computer
 * @property {{id: string, what: string, asker: string, waiting: string[], asked: boolean,
 *   own: boolean} | null} request
 * @property {string} news
 * @property {string} expiry
 * @property {number} longest_name
 * @property {string} [error]
 *
 * @typedef {object} About What stays the same for as long as a page is open.
 * @property {string} link
 * @property {string} qr
 * @property {"machine" | "network" | "anywhere"} reach
 * @property {{name: string, why: string, changes: string[], link: string}} rules
 *
 * @typedef {object} Page
 * @property {About | null} about
 * @property {boolean | null} open Whether the seats are on show, in place of the game.
 * @property {boolean} broken
 * @property {Record<string, any>} local
 * @property {() => void} redraw
 * @property {(name: string, args?: object) => Promise<Lobby>} act
 */

const PRIMARY = { class: "fp-button fp-primary" };
const QUIET = { class: "fp-button fp-quiet" };

/**
 * @param {Page} page
 * @param {boolean} open
 */
function show(page, open) {
  page.open = open;
  page.local.sure = "";
  page.redraw();
  scrollTo(0, 0);
}

/**
 * @param {Lobby} view
 * @param {Page} page
 */
export function seatsButton({ seats }, page) {
  const taken = seats.filter((seat) => seat.name || seat.computer).length;
  const label = page.open ? "To the game" : `Seats ${taken}/${seats.length}`;
  return button(label, () => show(page, !page.open), { "aria-controls": "lobby" });
}

/**
 * What must be seen wherever on the page the player is.
 * @param {Lobby} view
 * @param {Page} page
 */
export function notices({ request, news, error }, page) {
  /** @type {(key: string, ...parts: import("../../../ui/scripts/dom.js").Child[]) => Node} */
  const note = (key, ...parts) => h("div", { class: "fp-room-note", key, role: "alert" }, parts);
  const answer = (/** @type {boolean} */ on) => () =>
    page.act("answer", { request: request?.id, on });
  function dismiss() {
    page.local.news = news;
    page.redraw();
  }
  // What happened before this page opened is no news.
  if (!news || page.local.news === undefined) page.local.news = news;
  if (page.broken) {
    return [
      note("broken", h("p", {}, "The connection is lost, and the game is safe. Trying again…")),
    ];
  }
  return [
    error && h("p", { class: "fp-error", role: "alert" }, error),
    request &&
      note(
        request.id,
        h(
          "p",
          {},
          `${request.own ? "You have asked" : `${request.asker} asks`} to undo ${request.what}. `,
          !request.asked && `Waiting for ${request.waiting.join(", ")}.`,
        ),
        request.asked && [button("Allow", answer(true), PRIMARY), button("Refuse", answer(false))],
        request.own && button("Never mind", answer(false)),
      ),
    news !== page.local.news && note("news", h("p", {}, news), button("OK", dismiss)),
  ];
}

/**
 * A button for something that cannot be taken back, which asks first.
 * @param {Page} page
 * @param {string} label
 * @param {string} question
 * @param {() => void} act
 */
function carefully(page, label, question, act) {
  /** @param {string} sure */
  const ask = (sure) => () => {
    page.local.sure = sure;
    page.redraw();
  };
  if (page.local.sure !== question) return button(label, ask(question), { key: "ask" });
  function go() {
    page.local.sure = "";
    act();
  }
  return h(
    "div",
    { class: "fp-sure fp-row", role: "alert" },
    h("p", {}, question),
    button(`Yes, ${label.toLowerCase()}`, go, PRIMARY),
    button("No", ask("")),
  );
}

/**
 * @param {Seat} seat
 * @param {Lobby} view
 * @param {Page} page
 */
function seatRow({ id, title, name, computer, present }, view, page) {
  const [own, empty] = [id === view.seat, !name && !computer];
  async function sit() {
    const field = /** @type {HTMLInputElement} */ (document.getElementById("name"));
    if (!field.value.trim()) return field.reportValidity();
    const answer = await page.act("sit", { seat: id, name: field.value });
    if (!answer.error && !view.host) show(page, false);
  }
  const free = () => page.act("free", { seat: id, name });
  const who = computer ? "The computer" : name || "Free";
  return h(
    "li",
    { key: id, "data-seat": id, "aria-current": own },
    h(
      "p",
      {},
      h("b", {}, title),
      " ",
      h(
        "span",
        { class: present ? "fp-present" : "fp-absent" },
        h("bdi", {}, who),
        own ? " (you)" : name && !present && " (away)",
      ),
    ),
    empty &&
      view.host &&
      view.has_computer &&
      button("Computer", () => page.act("computer", { seat: id }), {
        key: "computer",
        "aria-label": `Give ${title} to the computer`,
      }),
    empty &&
      !view.seat &&
      button("Sit here", sit, { ...PRIMARY, key: "sit", "aria-label": `Sit here: ${title}` }),
    own && carefully(page, "Leave", "Anyone with the link could then take your seat.", free),
    !own && name && view.host && carefully(page, "Free", `${name} would lose the seat.`, free),
    computer && view.host && button("Free", free, { key: "free" }),
  );
}

/**
 * @param {Lobby} view
 * @param {Page} page
 */
function seating(view, page) {
  const vacant = view.seats.some((seat) => !seat.name && !seat.computer);
  const joining = !view.seat && vacant;
  const field = h("input", {
    id: "name",
    class: "fp-field",
    type: "text",
    required: true,
    maxlength: view.longest_name,
    autocomplete: "nickname",
  });
  return h(
    "section",
    { class: "fp-room-card fp-stack", key: "seats" },
    h("h2", {}, joining ? "Take a seat" : "Seats"),
    joining &&
      h("label", { class: "fp-naming" }, h("span", { class: "fp-caption" }, "Your name"), field),
    h(
      "ul",
      { class: "fp-seats" },
      view.seats.map((seat) => seatRow(seat, view, page)),
    ),
    !view.seat &&
      !vacant &&
      !view.host &&
      h(
        "p",
        { class: "fp-hint", key: "full" },
        "Every seat is taken. If one is yours on another device, ask the host to free it.",
      ),
    view.watchers > 0 && h("p", { class: "fp-hint" }, `Others watching: ${view.watchers}.`),
    button(view.seat ? "Play" : "Just watch", () => show(page, false), view.seat ? PRIMARY : {}),
  );
}

/** @param {About["reach"]} reach */
function reachNote(reach) {
  if (reach === "anywhere") return null;
  const code = (/** @type {string} */ text) => h("code", {}, text);
  if (reach === "network") {
    const more = [
      "For players elsewhere, publish the book and give its ",
      code("--public-url"),
      ".",
    ];
    return h("p", { class: "fp-hint" }, "It works for devices on the same network. ", more);
  }
  return h(
    "p",
    { class: "fp-room-warning" },
    h("b", {}, "Other devices cannot reach this address. "),
    "For phones on your network, stop the book and start it again with ",
    code("flashpoint serve --host 0.0.0.0"),
    ". This room will still be here, with a link that they can open.",
  );
}

/**
 * @param {About} about
 * @param {Page} page
 */
function invitation({ link, qr, reach }, page) {
  const select = () => /** @type {HTMLInputElement} */ (document.getElementById("link")).select();
  async function copy() {
    const copied = await copyText(Promise.resolve(link));
    page.local.copied = copied ? "Copied." : "It is selected: copy it from there.";
    page.redraw();
    if (!copied) select();
  }
  const field = {
    id: "link",
    class: "fp-field",
    type: "url",
    readonly: true,
    value: link,
    onfocus: select,
  };
  return h(
    "section",
    { class: "fp-room-card fp-stack", key: "invite" },
    h("h2", {}, "Invite players"),
    reachNote(reach),
    h("div", { class: "fp-qr", role: "img", "aria-label": "The link, as a QR code" }, html(qr)),
    h("input", { ...field, "aria-label": "The room's link" }),
    h(
      "div",
      { class: "fp-row" },
      button("Copy the link", copy),
      "share" in navigator && button("Share", () => navigator.share({ url: link }).catch(() => {})),
      h("span", { class: "fp-hint", role: "status" }, page.local.copied),
    ),
    h("p", { class: "fp-hint" }, "Anyone with the link can watch, or take a free seat."),
  );
}

/**
 * @param {Lobby} view
 * @param {Page} page
 */
function terms({ host, real_dice, expiry }, page) {
  const rules = page.about?.rules;
  const dice = control(
    { kind: "toggle", path: "real_dice", label: "Allow real dice", value: real_dice },
    {
      id: "room",
      value: (_, confirmed) => confirmed,
      set: (_, on) => page.act("real_dice", { on }),
    },
  );
  const rolled = real_dice ? "The host allows real dice." : "The server rolls all the dice.";
  return h(
    "section",
    { class: "fp-room-card fp-stack", key: "terms" },
    h("h2", {}, "This room"),
    rules?.changes.length
      ? fold(
          `House rules${rules.name && `: ${rules.name}`}`,
          h(
            "div",
            { class: "fp-stack" },
            rules.why && h("p", {}, rules.why),
            h(
              "ul",
              {},
              rules.changes.map((change) => h("li", {}, html(change))),
            ),
            h("a", { href: rules.link }, "Read the book under these rules"),
          ),
        )
      : h("p", { key: "rules" }, `It is played under ${rules?.name || "the book's own rules"}.`),
    real_dice !== null && (host ? dice : h("p", { key: "dice" }, rolled)),
    h("p", { key: "expiry" }, expiry),
    h(
      "div",
      { class: "fp-row" },
      h("a", { ...QUIET, href: "room/", target: "_self" }, "Your rooms"),
      host &&
        carefully(
          page,
          "Close the room",
          "That deletes it for everyone. Download the game first to keep it.",
          () => page.act("close"),
        ),
    ),
  );
}

/**
 * @param {Lobby} view
 * @param {Page} page
 */
export function lobby(view, page) {
  if (!page.open) {
    const vacant = view.seats.some((seat) => !seat.name && !seat.computer);
    const sit = vacant && button("Take a seat", () => show(page, true));
    return !view.seat && h("p", { class: "fp-watching fp-row" }, "You are watching.", sit);
  }
  const cards = [seating(view, page), page.about && invitation(page.about, page)];
  // The host came for the link, and a guest for a seat.
  return h("div", { class: "fp-lobby" }, view.host ? cards.reverse() : cards, terms(view, page));
}

import { openChannel } from "../../runtime/scripts/channel.js";
import { saveFile, uploadButton } from "../../runtime/scripts/files.js";
import { invitation } from "../../runtime/scripts/invite.js";
import { keepInStorage } from "../../runtime/scripts/keeper.js";
import { addQuestion, workbench } from "../../runtime/scripts/questions.js";
import { shareLink } from "../../runtime/scripts/share.js";
import { afterPage, finishTyping, keepForTab } from "../../runtime/scripts/tab.js";
import { button, fold, group } from "./controls.js";
import { h, html, patch } from "./dom.js";
import { printAlone } from "./paper.js";
import { guardTaps } from "./taps.js";

const SLOW_ANSWER_MS = 60;

/**
 * @template [Data=any]
 * @typedef {object} View As made by session.py.
 * @property {string} widget
 * @property {string} identity
 * @property {string} game
 * @property {string} label
 * @property {string} title
 * @property {string[] | null} show
 * @property {string} summary
 * @property {{label: string, value: string, original: string | null}[]} results
 * @property {string} steps
 * @property {Record<string, import("./controls.js").Control[]>} controls
 * @property {import("./controls.js").Control[]} switches
 * @property {Data} data
 * @property {{inputs: any, switched: object}} saved
 * @property {string | null} storage
 * @property {boolean} borrowed
 * @property {boolean} asks
 * @property {boolean} finished
 * @property {import("../../runtime/scripts/storage.js").Piece[]} [aside]
 * @property {boolean} resettable
 * @property {number} largest_file
 * @property {boolean} [in_room] A room has a link of its own.
 * @property {string | null} error
 */

/**
 * @typedef {object} Ui
 * @property {string} id Unique on the page.
 * @property {HTMLElement} root
 * @property {AbortSignal} signal For listeners outside `root`. It ends as the widget is removed.
 * @property {Record<string, any>} local Kept between drawings, for a drag or a selection.
 * @property {Record<string, any>} tab As `local`, but JSON data that outlasts Back and a reload.
 * @property {(path: string, value: any) => Promise<any>} set
 * @property {(path: string, confirmed: any) => any} value The latest value, even if unconfirmed.
 * @property {(name: string, args?: object, key?: string) => Promise<any>} act
 *   With a key, a newer action replaces one that is still waiting.
 * @property {(label: string, name: string) => HTMLElement} print A button for one of its `papers`.
 * @property {(comment: string) => Promise<any>} result Asks for the spec's `result`.
 * @property {(part: string) => boolean} shows
 * @property {(name: string, title?: string) => HTMLElement | null} group A group of controls.
 * @property {(label: string, accept: string, action: string, then?: (answer: View, name: string) => void) => HTMLElement} upload
 *   A button that gives a file to an action, which reads it with `File.uploaded`.
 * @property {(label: string, name: string) => HTMLElement} download A button for one of the spec's.
 * @property {() => HTMLElement | null} invite "Invite players", for a spec with an `invitation`.
 * @property {() => void} redraw
 */

/**
 * The sentence and the headline figures.
 * @param {View} view
 */
export function results(view) {
  const tiles = view.results.map(({ label, value, original }) =>
    h(
      "div",
      { key: label, class: original !== null && original !== value && "fp-moved" },
      h("dt", {}, label),
      h("dd", {}, value),
      original !== null &&
        h("dd", { class: "fp-original" }, original === value ? "as the book" : `book: ${original}`),
    ),
  );
  return h(
    "div",
    { class: "fp-outcome" },
    tiles.length > 0 && h("dl", { class: "fp-results" }, tiles),
    h("p", { class: "fp-summary", role: "status" }, view.summary),
  );
}

/**
 * @param {View} view
 * @param {Ui} ui
 */
function footer(view, ui) {
  const switches = group("", view.switches, ui);
  const cutDown = view.show !== null;
  return [
    view.steps && fold("Why: step by step", html(view.steps), cutDown),
    switches && fold("Other readings of the rules", switches, cutDown),
  ];
}

/**
 * A widget's module: the frame, the line to Python, and `draw` for all that is its own.
 * @param {(view: View, ui: Ui) => import("./dom.js").Child} draw
 */
export function widget(draw) {
  /** @param {{model: import("../../runtime/scripts/channel.js").Model, el: HTMLElement}} context */
  function render({ model, el }) {
    const root = h("div", { role: "group" });
    const channel = openChannel(model, redraw);
    /** @returns {View} */
    const latest = () => model.get("view");
    /** What went wrong on this side, or the link just copied. Both last until the next change. */
    let problem = "";
    /** @type {(() => Node) | null} */
    let copied = null;

    /** @param {string} text */
    function complain(text) {
      problem = text;
      redraw();
    }

    /** @type {typeof channel.send} */
    function send(message, key) {
      root.setAttribute("aria-busy", "true");
      return channel.send(message, key);
    }
    const { remembered, forget } = keepForTab(latest().identity, remember);
    const memory = { tab: {}, ...remembered };
    const keeper = keepInStorage(latest, send, memory);
    let resumed = false;
    const removal = new AbortController();

    /** @type {typeof channel.send} */
    function change(message, key) {
      problem = "";
      copied = null;
      return keeper.change(message, key);
    }

    /** @type {Ui} */
    const ui = {
      id: `fp-${Math.random().toString(36).slice(2, 10)}`,
      root,
      signal: removal.signal,
      local: {},
      tab: memory.tab,
      set(path, value) {
        const answer = change({ type: "set", changes: { [path]: value } }, path);
        // A quick answer makes this drawing needless.
        const late = setTimeout(redraw, SLOW_ANSWER_MS);
        answer.then(() => clearTimeout(late));
        return answer;
      },
      value(path, confirmed) {
        const sent = channel.pending().findLast((message) => path in (message.changes ?? {}));
        return sent ? sent.changes[path] : confirmed;
      },
      act: (name, args = {}, key = undefined) =>
        change({ type: "act", name, arguments: args }, key),
      print: (label, name) =>
        button(label, async () =>
          printAlone((await send({ type: "paper", name })).paper, latest().game),
        ),
      result: (comment) => send({ type: "result", comment }),
      shows: (part) => latest().show?.includes(part) ?? true,
      group: (name, title = "") => group(title, latest().controls[name], ui),
      upload: (label, accept, action, then) =>
        uploadButton(
          label,
          accept,
          latest().largest_file,
          (file) => ui.act(action, file).then((answer) => then?.(answer, file.name)),
          complain,
        ),
      download: (label, name) =>
        button(label, async () => saveFile((await send({ type: "download", name })).file)),
      invite: () => (latest().in_room ? null : invite()),
      redraw,
    };
    const invite = invitation(() => send({ type: "invite" }), redraw);

    /** @param {boolean} leaving */
    function remember(leaving) {
      if (!resumed) return remembered;
      if (leaving) finishTyping(root);
      const { saved, borrowed, storage } = latest();
      const unanswered = channel.pending().filter(({ type }) => type === "set" || type === "act");
      const stamp = unanswered.length ? keeper.stamp() : null;
      return { ...memory, saved: (borrowed || !storage) && saved, borrowed, unanswered, stamp };
    }

    /** Carry on from where this tab left the widget, with any change that Python never answered. */
    async function resume() {
      const { saved, borrowed, unanswered = [], stamp } = remembered;
      const differs = saved && JSON.stringify(saved) !== JSON.stringify(latest().saved);
      const answers = [(differs || borrowed) && send({ type: "resume", saved, borrowed })];
      keeper.catchUp();
      const linked = latest().borrowed && !borrowed;
      if (stamp === keeper.stamp() && !linked)
        answers.push(...unanswered.map((/** @type {object} */ m) => change(m)));
      await Promise.all(answers);
      resumed = true;
    }

    function reset() {
      ui.local = {};
      change({ type: "reset" });
    }

    async function copyLink() {
      copied = await shareLink(send({ type: "link" }), ui.download);
      redraw();
    }

    async function ask() {
      complain((await addQuestion(send)) ?? "");
    }

    function redraw() {
      const view = latest();
      const size = view.show ? "fp-cut-down" : "fp-full";
      const quiet = { class: "fp-button fp-quiet" };
      root.className = `fp fp-widget fp-${view.widget} fp-game-${view.game} ${size}`;
      root.setAttribute("aria-label", view.title);
      root.setAttribute("aria-busy", String(channel.pending().length > 0));
      patch(root, [
        h(
          "div",
          { class: "fp-head", "data-fp-title": view.title },
          h(
            "p",
            { class: "fp-box-title" },
            h("span", { class: "fp-label" }, view.label),
            view.title,
          ),
          !view.in_room && button("Copy link", copyLink, quiet),
          view.resettable && button("Reset", reset, quiet),
        ),
        h("div", { class: "fp-copied", role: "status" }, copied?.()),
        view.storage &&
          view.borrowed &&
          h(
            "p",
            { class: "fp-borrowed fp-row" },
            "This came from a link, and your own is untouched.",
            button("Add to mine", keeper.adopt),
            button("Back to mine", keeper.backToMine),
          ),
        h("p", { class: "fp-error", role: "alert" }, problem || view.error),
        h("div", { class: "fp-body" }, draw(view, ui)),
        h(
          "div",
          { class: "fp-foot" },
          footer(view, ui),
          view.asks &&
            workbench() &&
            h("div", { class: "fp-ask" }, button("Ask this in the workbench", ask, quiet)),
        ),
      ]);
    }

    // JupyterLab would otherwise take keys such as the arrows for its own shortcuts.
    root.dataset.lmSuppressShortcuts = "true";
    guardTaps();
    el.append(root);
    redraw();
    afterPage(resume);
    return () => {
      removal.abort();
      forget();
      keeper.close();
      channel.close();
    };
  }
  return { render };
}

import { h, html, patch } from "./dom.js";

/**
 * @typedef {object} Control As made by controls.py.
 * @property {"slider" | "stepper" | "choice" | "menu" | "toggle" | "text"} kind
 * @property {string} path
 * @property {string} label
 * @property {any} value
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 * @property {boolean} [whole]
 * @property {string} [text]
 * @property {string} [hint]
 * @property {string} [rule]
 * @property {{value: any, label: string}[]} [options]
 *
 * @typedef {Pick<import("./widget.js").Ui, "id" | "set" | "value">} Inputs
 * @typedef {(c: Control, value: any, set: (value: any) => void, id: string, latest: () => any) => any} Drawing
 *   `latest` gives the value now, which a quick second press finds ahead of the drawing.
 * @typedef {Event & {currentTarget: HTMLInputElement & HTMLSelectElement}} Edit
 */

/** @type {Map<string, {value: number, text: string}>} By id. Each lasts until the value changes. */
const refusals = new Map();

/** @param {number} number */
const shown = (number) => String(number).replace("-", "−");

/**
 * What goes under a control: why a typed number was refused, or else its hint.
 * @param {Control} c
 * @param {string} id
 * @param {any} value
 */
function note(c, id, value) {
  const refusal = refusals.get(id);
  if (refusal && refusal.value === value) {
    return h("span", { class: "fp-refused", role: "alert" }, refusal.text);
  }
  refusals.delete(id);
  return c.hint && h("span", { class: "fp-hint" }, c.hint);
}

/**
 * @param {Control} c
 * @param {string} id
 */
function caption(c, id) {
  return h("span", { class: "fp-caption" }, h("label", { for: id }, c.label), " ", html(c.rule));
}

/** @type {Record<Control["kind"], Drawing>} */
const drawings = {
  slider(c, value, set, id) {
    const { min = 0, max = 1, step } = c;
    const text = (value === c.value && c.text) || shown(value);
    return [
      caption(c, id),
      h("span", { class: "fp-value", "aria-hidden": true }, text),
      h("input", {
        id,
        type: "range",
        min,
        max,
        step,
        value,
        style: `--fp-size:${(100 * (value - min)) / (max - min || 1)}%`,
        "aria-valuetext": text,
        oninput: (/** @type {Edit} */ e) => set(e.currentTarget.valueAsNumber),
      }),
    ];
  },
  stepper(c, value, set, id, latest) {
    const { min = 0, max = 1, step = 1 } = c;
    /** @type {(part: Element, to: number, refusal?: string) => void} */
    const settle = (part, to, refusal) => {
      if (refusal) refusals.set(id, { value: to, text: refusal });
      else refusals.delete(id);
      // Python hears nothing of a refusal, so no answer will redraw it.
      const drawn = part.closest(".fp-control");
      if (drawn) patch(drawn, [drawings.stepper(c, to, set, id, latest), note(c, id, to)]);
      if (!refusal) set(to);
      else if (part.matches(":focus")) drawn?.scrollIntoView({ block: "nearest" });
    };
    const clamp = (/** @type {number} */ n) => Math.min(max, Math.max(min, +n.toFixed(6)));
    const nudge = (/** @type {number} */ by) =>
      button(
        by < 0 ? "−" : "+",
        (e) => settle(/** @type {Element} */ (e.currentTarget), clamp(latest() + by)),
        {
          "aria-label": `${by < 0 ? "Lower" : "Raise"} ${c.label}`,
          "aria-disabled": by < 0 ? value <= min : value >= max,
          "data-repeats": true,
          tabindex: -1,
        },
      );
    const input = h("input", {
      id,
      type: "number",
      min,
      max,
      step,
      value,
      onchange(/** @type {Edit} */ { currentTarget: field }) {
        const typed = field.valueAsNumber;
        const fits = typed >= min && typed <= max && (!c.whole || Number.isInteger(typed));
        if (fits) return settle(field, typed);
        const wanted = `a ${c.whole ? "whole " : ""}number from ${shown(min)} to ${shown(max)}`;
        settle(field, latest(), `${c.label} must be ${wanted}. It is still ${shown(latest())}.`);
      },
    });
    return [caption(c, id), h("span", { class: "fp-nudges" }, nudge(-step), input, nudge(step))];
  },
  choice(c, value, set, id) {
    const radio = (/** @type {{value: any, label: string}} */ option) =>
      h(
        "label",
        {},
        h("input", {
          type: "radio",
          name: id,
          checked: option.value === value,
          onchange: () => set(option.value),
        }),
        h("span", {}, option.label),
      );
    const group = { class: "fp-options", role: "radiogroup", "aria-labelledby": id };
    return [
      h("span", { class: "fp-caption", id }, c.label),
      h("div", group, c.options?.map(radio)),
    ];
  },
  menu(c, value, set, id) {
    const { options = [] } = c;
    const props = {
      id,
      value: options.findIndex((option) => option.value === value),
      onchange: (/** @type {Edit} */ e) => set(options[e.currentTarget.selectedIndex].value),
    };
    const items = options.map((option, index) => h("option", { value: index }, option.label));
    return [caption(c, id), h("select", props, items)];
  },
  toggle(c, value, set, id) {
    const onchange = (/** @type {Edit} */ e) => set(e.currentTarget.checked);
    return [h("input", { id, type: "checkbox", checked: value, onchange }), caption(c, id)];
  },
  text(c, value, set, id) {
    const onchange = (/** @type {Edit} */ e) => set(e.currentTarget.value);
    return [caption(c, id), h("input", { id, type: "text", maxlength: c.max, value, onchange })];
  },
};

/**
 * @param {Control} c
 * @param {Inputs} ui
 */
export function control(c, ui) {
  const set = (/** @type {any} */ value) => ui.set(c.path, value);
  const id = `${ui.id}-${c.path}`;
  const latest = () => ui.value(c.path, c.value);
  return h(
    "div",
    { class: `fp-control fp-${c.kind}`, key: c.path, "data-path": c.path },
    drawings[c.kind](c, latest(), set, id, latest),
    note(c, id, latest()),
  );
}

/**
 * A titled group of controls, or nothing if there are none.
 * @param {string} title
 * @param {Control[] | undefined} members
 * @param {Inputs} ui
 */
export function group(title, members, ui) {
  if (!members?.length) return null;
  const drawn = members.map((member) => control(member, ui));
  return h(
    "fieldset",
    { class: "fp-group", key: title || members[0].path },
    title && h("legend", {}, title),
    h("div", { class: "fp-controls" }, drawn),
  );
}

/**
 * @param {import("./dom.js").Child} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {import("./dom.js").Props} [props] `class: "fp-button fp-primary"` marks the main one.
 */
export function button(label, onclick, props) {
  return h("button", { type: "button", class: "fp-button", onclick, ...props }, label);
}

/**
 * @param {string} title
 * @param {import("./dom.js").Child} body
 * @param {boolean} [open] At first.
 */
export function fold(title, body, open = false) {
  return h("details", { class: "fp-fold", key: title, open }, h("summary", {}, title), body);
}

/**
 * A menu that does something with the choice, and then shows its prompt again.
 * @param {string} prompt
 * @param {string[]} names
 * @param {(name: string) => void} choose
 */
export function picker(prompt, names, choose) {
  const onchange = (/** @type {Edit} */ e) => choose(names[e.currentTarget.selectedIndex - 1]);
  return h(
    "select",
    { class: "fp-field fp-picker", "aria-label": prompt, value: "", onchange },
    h("option", { value: "" }, `${prompt}…`),
    names.map((name) => h("option", {}, name)),
  );
}

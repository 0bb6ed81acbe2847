/**
 * Elements are built afresh for each view, then merged into those on the page, so that the
 * control being held, the focus and running transitions all survive.
 *
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | any[]} Child
 * @typedef {Record<string, any>} Props
 */

/** Marks the elements that have listeners or form state. */
const WIRED = "data-wired";
/** @type {WeakMap<Node, Props>} */
const propsOf = new WeakMap();
/** @type {WeakSet<EventTarget>} Fields with an edit that is not yet finished. */
const typing = new WeakSet();
/** @type {Map<string, DocumentFragment>} Oldest first. Copying is far quicker than parsing. */
const parsed = new Map();
const MOST_PARSED = 150;

/** @param {Event} event */
function dispatch(event) {
  propsOf.get(/** @type {Node} */ (event.currentTarget))?.[`on${event.type}`]?.(event);
}

/**
 * Give an element all that its markup does not hold.
 * @param {any} element
 * @param {Props} props
 */
function wire(element, props) {
  const before = propsOf.get(element) ?? {};
  propsOf.set(element, props);
  for (const name in props) {
    if (name.startsWith("on") && !(name in before))
      element.addEventListener(name.slice(2), dispatch);
  }
  // Form state is a property, not an attribute. Text that is being typed is left alone.
  if ("checked" in props) element.checked = props.checked;
  if ("value" in props && !typing.has(element) && element.value !== String(props.value)) {
    element.value = props.value;
  }
}

/**
 * @param {ParentNode} parent
 * @param {Child} child
 */
function append(parent, child) {
  if (Array.isArray(child)) for (const each of child) append(parent, each);
  else if (child instanceof Node) parent.appendChild(child);
  else if (child || child === 0) parent.append(String(child));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Props} props
 * @param {Child[]} children
 */
function build(element, props, children) {
  let wired = false;
  for (const name in props) {
    const value = props[name];
    if (name.startsWith("on") || name === "value" || name === "checked") {
      wired = true;
    } else if (name.startsWith("aria-") && typeof value === "boolean") {
      element.setAttribute(name, String(value));
    } else if (value !== false && value != null) {
      element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : value);
    }
  }
  append(element, children);
  if (!wired) return element;
  element.setAttribute(WIRED, "");
  if (element.matches("textarea, input[type=text], input[type=number]")) {
    element.addEventListener("input", () => typing.add(element));
    for (const end of ["change", "blur"])
      element.addEventListener(end, () => typing.delete(element));
  }
  wire(element, props);
  return element;
}

/**
 * An HTML element. Strings are always text. `onclick` and the like are listeners, and `key`
 * keeps an element's identity when its siblings come and go.
 * @param {string} name
 * @param {Props} props
 * @param {Child[]} children
 */
export function h(name, props = {}, ...children) {
  return build(document.createElement(name), props, children);
}

/**
 * An SVG element, as `h`.
 * @param {string} name
 * @param {Props} props
 * @param {Child[]} children
 */
export function svg(name, props = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", name), props, children);
}

/**
 * Markup made by the Python side, which has escaped all text in it.
 * @param {string | null | undefined} markup
 */
export function html(markup) {
  if (!markup) return document.createDocumentFragment();
  let content = parsed.get(markup);
  if (!content) {
    const template = document.createElement("template");
    template.innerHTML = markup;
    content = template.content;
  }
  parsed.delete(markup);
  parsed.set(markup, content);
  if (parsed.size > MOST_PARSED) parsed.delete(parsed.keys().next().value ?? "");
  return document.importNode(content, true);
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.getAttribute("class")?.split(" ", 1)[0] ?? ""}`;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function merge(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh)) {
    // Most of a view is as it was, and the browser compares it far faster than a script can.
    const twins = fresh.querySelectorAll(`[${WIRED}]`);
    old.querySelectorAll(`[${WIRED}]`).forEach((element, index) => {
      wire(element, propsOf.get(twins[index]) ?? {});
    });
  } else {
    // Whether a fold or a dialog is open is the reader's business.
    for (const name of old.getAttributeNames()) {
      if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const name of fresh.getAttributeNames()) {
      const value = fresh.getAttribute(name) ?? "";
      if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    mergeChildren(old, childrenOf(fresh));
  }
  if (propsOf.has(old) || propsOf.has(fresh)) wire(old, propsOf.get(fresh) ?? {});
}

/** @param {Node} parent */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * @param {Element} parent
 * @param {Node[]} children
 */
function mergeChildren(parent, children) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const old of childrenOf(parent)) {
    const id = identity(old);
    (spare.get(id) ?? spare.set(id, []).get(id))?.push(old);
  }
  const kept = children.map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    if (old) merge(old, fresh);
    return old ?? fresh;
  });
  for (const old of [...spare.values()].flat()) parent.removeChild(old);
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * Make `parent`'s children match `children`, keeping the elements that are already there.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const fresh = document.createDocumentFragment();
  append(fresh, children);
  mergeChildren(parent, childrenOf(fresh));
}

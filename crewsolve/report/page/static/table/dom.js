// Building and updating elements. Text reaches the page as text nodes alone, so a name is never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */

const SVG_TAGS = new Set(["svg", "path", "circle", "line"]);
const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown"];

/**
 * An element, such as h("p.note", {}, "Text"). A child that is false leaves an empty text node, so that
 * its neighbours keep their places for `show`.
 * @param {string} selector
 * @param {Props} props
 * @param {...(Child | Child[])} children
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  const names = [...classes, props.class].filter(Boolean).join(" ");
  for (const [name, value] of Object.entries({ ...props, class: names || null })) {
    if (typeof value === "function") Object.assign(made, { [name]: value });
    else if (typeof value === "boolean" && !name.startsWith("aria-")) made.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) setAttribute(made, name, String(value));
  }
  made.append(...children.flat().map((child) => (child instanceof Node ? child : text(child))));
  return made;
}

/** @param {Exclude<Child, Node>} child */
const text = (child) => (child || child === 0 ? String(child) : "");

/**
 * The names whose values are true, as a class attribute.
 * @param {Record<string, unknown>} flags
 */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/** @type {(element: Element, name: string, value: string) => void} */
function setAttribute(element, name, value) {
  // The content security policy allows styles from scripts, but no style attribute.
  if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
  else element.setAttribute(name, value);
}

/**
 * Make `root` hold these children, changing only what differs: an answer that arrives under a finger must
 * not swallow the tap, or take the focus. Focus that is lost all the same stays in its `data-group`.
 * @param {Element} root
 * @param {...(Child | Child[])} children
 */
export function show(root, ...children) {
  const focused = document.activeElement;
  const group = focused?.closest("[data-group]")?.getAttribute("data-group");
  matchChildren(root, h("div", {}, ...children));
  if (!group || focused?.isConnected) return;
  const around = root.querySelector(`[data-group="${group}"]`);
  const next = around?.querySelector("button") ?? around;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * Not `childNodes`, and below not `attributes`: a browser makes objects for them, and frees those late.
 * @param {Element} parent
 */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** @type {(old: Element, fresh: Element) => void} */
function matchChildren(old, fresh) {
  const [present, wanted] = [childrenOf(old), childrenOf(fresh)];
  for (const spare of present.slice(wanted.length)) spare.remove();
  wanted.forEach((child, index) => {
    const there = present[index];
    if (!there) old.append(child);
    else if (there.nodeName !== child.nodeName) there.replaceWith(child);
    else if (there instanceof Element && child instanceof Element) matchElement(there, child);
    else if (there.nodeValue !== child.nodeValue) there.nodeValue = child.nodeValue;
  });
}

/** @type {(old: Element, fresh: Element) => void} */
function matchElement(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  const inputs = old instanceof HTMLSelectElement || old instanceof HTMLInputElement;
  const isLive = inputs && (old !== document.activeElement || old instanceof HTMLSelectElement);
  const live = (isLive && old.type !== "file") || old instanceof HTMLTextAreaElement ? ["value"] : [];
  const properties = [...HANDLERS, ...live].map((name) => [name, Reflect.get(fresh, name)]);
  matchChildren(old, fresh);
  Object.assign(old, Object.fromEntries(properties));
}

const ICONS = {
  first: "M5 4v12M15 4l-6 6 6 6",
  back: "M13 4l-6 6 6 6",
  forward: "M7 4l6 6-6 6",
  last: "M15 4v12M5 4l6 6-6 6",
  undo: "M7 4L3 8l4 4M3 8h9a4.5 4.5 0 010 9H9",
  plus: "M10 4v12M4 10h12",
  tick: "M4 10.5l4 4 8-9",
  cross: "M5 5l10 10M15 5L5 15",
  wave: "M3 12c2-6 5-5 7-2s5 4 7-2",
  query: "M6.5 7a3.5 3.5 0 115 3c-1 .6-1.5 1-1.5 2.5M10 16.5v.1",
  radio: "M10 10v.1M6.5 6.5a5 5 0 000 7M13.5 6.5a5 5 0 010 7M3.8 4a8.5 8.5 0 000 12M16.2 4a8.5 8.5 0 010 12",
  flag: "M5 17V3.5h10l-2.5 3.5 2.5 3.5H5",
  again: "M16 10a6 6 0 11-2-4.5M14.5 2.5V6H11",
  swap: "M4 7h12l-3-3M16 13H4l3 3",
  pencil: "M4 16l1-4 8.5-8.5 3 3L8 15z",
  lead: "M3 10h13M11 5l5 5-5 5",
  crew: "M7 4.5a2.3 2.3 0 100 4.6 2.3 2.3 0 000-4.6zM2 16.5a5 4.5 0 0110 0M13 5a2.2 2.2 0 010 4M15 12.3a5 4.5 0 013 4.2",
  speech: "M3 4h14v9H9l-4 4v-4H3z",
  lock: "M4.5 9h11v8h-11zM7 9V6a3 3 0 016 0v3",
  crown: "M-3 19L-5 3l9 7 6-9 6 9 9-7-2 16z",
  lens: "M8.5 3a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM12.7 12.7L17 17",
  star: "M10 2.5l2.3 5 5.4.6-4 3.7 1.1 5.4-4.8-2.7-4.8 2.7 1.1-5.4-4-3.7 5.4-.6z",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  h(`svg.icon.${name}`, { viewBox: "0 0 20 20", "aria-hidden": true }, h("path", { d: ICONS[name] }));

// Describing and updating elements. Text reaches the page as text nodes alone, so a name is never markup.

/**
 * What an element should be like. A redraw makes no real ones to compare with: a browser frees those late.
 * @typedef {object} View
 * @property {string} tag
 * @property {Record<string, string>} attributes
 * @property {Record<string, Function>} handlers
 * @property {(View | string)[]} children
 */
/** @typedef {View | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */

const SVG_TAGS = new Set(["svg", "path", "circle", "line"]);
const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown"];

/**
 * A view, such as h("p.note", {}, "Text"). A child that is false leaves an empty text, so that its
 * neighbours keep their places for `show`.
 * @param {string} selector
 * @param {Props} props
 * @param {...(Child | Child[])} children
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  /** @type {View} */
  const view = { tag, attributes: {}, handlers: {}, children: children.flat().map(viewOrText) };
  const names = [...classes, props.class].filter(Boolean).join(" ");
  for (const [name, value] of Object.entries({ ...props, class: names || null })) {
    if (typeof value === "function") view.handlers[name] = value;
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      if (value) view.attributes[name] = "";
    } else if (value !== null && value !== undefined) view.attributes[name] = String(value);
  }
  return view;
}

/** @param {Child} child */
function viewOrText(child) {
  if (child && typeof child === "object") return child;
  return child || child === 0 ? String(child) : "";
}

/**
 * The names whose values are true, as a class attribute.
 * @param {Record<string, unknown>} flags
 */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/** @type {(view: View, name: string) => void} */
export function addClass(view, name) {
  view.attributes.class = `${view.attributes.class ?? ""} ${name}`.trim();
}

/** A real element. @param {View} view */
export function build(view) {
  const element = SVG_TAGS.has(view.tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", view.tag)
    : document.createElement(view.tag);
  matchElement(element, view);
  return element;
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
  matchChildren(root, children.flat().map(viewOrText));
  if (!group || focused?.isConnected) return;
  const around = root.querySelector(`[data-group="${group}"]`);
  const next = around?.querySelector("button") ?? around;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @type {(parent: Element, wanted: (View | string)[]) => void} */
function matchChildren(parent, wanted) {
  const present = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) present.push(child);
  for (const spare of present.slice(wanted.length)) spare.remove();
  for (const [index, child] of wanted.entries()) {
    const there = present[index];
    if (typeof child === "string" && there instanceof Text) {
      if (there.data !== child) there.data = child;
    } else if (typeof child !== "string" && there instanceof Element && there.localName === child.tag) {
      matchElement(there, child);
    } else {
      const made = typeof child === "string" ? child : build(child);
      if (there) there.replaceWith(made);
      else parent.append(made);
    }
  }
}

/** @type {(element: Element, view: View) => void} */
function matchElement(element, view) {
  for (const name of element.getAttributeNames()) {
    if (name !== "open" && !(name in view.attributes)) element.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(view.attributes)) {
    if (element.getAttribute(name) === value) continue;
    // The content security policy allows styles from scripts, but no style attribute.
    if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
    else element.setAttribute(name, value);
  }
  for (const name of HANDLERS) {
    const handler = view.handlers[name] ?? null;
    if (Reflect.get(element, name) !== handler) Reflect.set(element, name, handler);
  }
  matchChildren(element, view.children);
  matchValue(element);
}

/** What was typed or chosen in a field gives way to the view, except in a line that is being typed in. */
function matchValue(/** @type {Element} */ field) {
  if (field instanceof HTMLSelectElement) {
    const chosen = [...field.options].findIndex((option) => option.defaultSelected);
    field.selectedIndex = Math.max(0, chosen);
  } else if (
    field instanceof HTMLTextAreaElement ||
    (field instanceof HTMLInputElement && field.type !== "file" && field !== document.activeElement)
  ) {
    field.value = field.defaultValue;
  }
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

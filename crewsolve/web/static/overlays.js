// What lies over a screen: a passing message, and the one dialog.
/** @import {Child} from "./table/dom.js" */
import { messageOf } from "./server.js";
import { h, icon, show } from "./table/dom.js";
import { inWords } from "./table/prose.js";

const toast = /** @type {HTMLElement} */ (document.querySelector(".toast"));
export const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
let toastTimer = 0;

/** @param {string} message */
export function tell(message) {
  toast.textContent = inWords(message, []);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), 3000 + 50 * message.length);
}

/**
 * A handler that runs one at a time, so that a double tap does nothing twice, and tells of its failure.
 * @param {() => Promise<unknown>} action
 */
export const guarded = (action) => async () => {
  if (document.body.classList.contains("busy")) return;
  document.body.classList.add("busy");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) tell(messageOf(error));
  } finally {
    document.body.classList.remove("busy");
  }
};

/** @type {(title: string, ...children: (Child | Child[])[]) => void} */
export function showDialog(title, ...children) {
  const close = h("button.close", { "aria-label": "Close", onclick: () => dialog.close() }, icon("cross"));
  dialog.setAttribute("aria-label", title);
  show(dialog, h("div.stack", {}, h("header", {}, h("h2", {}, title), close), ...children));
  if (!dialog.open) dialog.showModal();
}

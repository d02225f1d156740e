// The dialog for sharing and backing up.
import { here, link, visit } from "../address.js";
import { dialog, guarded, showDialog, tell } from "../overlays.js";
import { ask, messageOf } from "../server.js";
import { h } from "../table/dom.js";
import { linkToHere, showsFile } from "./links.js";
import { offline } from "./offline.js";
import { storage } from "./storage.js";

export const openMenu = guarded(async () => {
  const [sharing, keeping] = await Promise.all([
    linkToHere().then(shareView, (error) => [h("p.soft", {}, `There is no link yet. ${messageOf(error)}`)]),
    storage.words(),
  ]);
  const picker = h("input", { type: "file", accept: ".zip,application/zip", hidden: true, onchange: takeIn });
  const pick = () => dialog.querySelector("input[type=file]")?.dispatchEvent(new MouseEvent("click"));
  showDialog(
    "Share and back up",
    ...sharing,
    here().name.startsWith("shared/") && h("button.button", { onclick: adopt }, "Add it to my campaign"),
    h("h3", {}, "The campaign"),
    h("p.soft", {}, keeping, " ", offline.words),
    h(
      "div.buttons",
      {},
      h("button.button", { onclick: storage.export }, "Export a zip"),
      h("button.button", { onclick: pick }, "Import a zip"),
    ),
    picker,
  );
});

/** @param {string} url */
function shareView(url) {
  const copy = () =>
    closing(() => navigator.clipboard.writeText(url).then(() => tell("The link is copied.")));
  const send = () => closing(() => navigator.share({ url }));
  return [
    h(
      "p.soft",
      {},
      showsFile() ? "This link holds the whole attempt, with the players' names." : "A link to this screen.",
    ),
    h("input.address", { readonly: true, value: url, "aria-label": "The link" }),
    h(
      "div.buttons",
      {},
      navigator.clipboard && h("button.button", { onclick: copy }, "Copy the link"),
      "share" in navigator && h("button.button", { onclick: send }, "Send it"),
    ),
  ];
}

/** Messages would lie under the dialog. @param {() => Promise<unknown>} action */
function closing(action) {
  dialog.close();
  return guarded(action)();
}

/** @param {{target: HTMLInputElement}} event */
function takeIn({ target }) {
  const [file] = target.files ?? [];
  target.value = "";
  if (file) closing(() => storage.import(file));
}

const adopt = () =>
  closing(async () => {
    const { text } = await ask("text", { name: here().name });
    visit(link("board", (await ask("text/save", { text })).name), false);
    tell("It is in your campaign now.");
  });

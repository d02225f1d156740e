// What only the static site has: the engines' progress, notices about storage and updates, and the menu.
/** @import {Report} from "./queue.js" */
/** @import {View} from "../table/dom.js" */
import { here } from "../address.js";
import { build, h, show } from "../table/dom.js";
import { followLink } from "./links.js";
import { openMenu } from "./menu.js";
import { offline } from "./offline.js";
import { storage } from "./storage.js";
import { engines } from "./transport.js";

const DOWNLOADED = 0.85; // The share of the bar. The rest is Python's start.
const MENU_ICON = "M10 12V2.5M6.5 6L10 2.5 13.5 6M6.5 9H4v8.5h12V9h-2.5";

const progress = build(
  h("div.starting", { role: "progressbar", "aria-label": "Starting the engines" }, h("i")),
);
const notices = build(h("div.notices"));

/** @param {Report} report */
function showProgress(report) {
  if (report.ready) document.documentElement.dataset.engines = "ready";
  if (report.downloaded === undefined) return;
  const percent = Math.round(100 * DOWNLOADED * report.downloaded);
  progress.ariaValueNow = String(percent);
  /** @type {HTMLElement} */ (progress.firstChild).style.width = `${Math.max(percent, 5)}%`;
}

/** @type {(words: string, ...buttons: [string, () => unknown][]) => View} */
const notice = (words, ...buttons) =>
  h(
    "section.panel",
    { role: "status" },
    h("p", {}, words),
    buttons.map(([label, onclick]) => h("button.button", { onclick }, label)),
  );

/** On the first screen alone, where nothing moves under a finger that is entering cards. */
function showNotices() {
  const isFirst = !here().screen;
  show(
    notices,
    isFirst && offline.hasUpdate && notice("A new version is ready.", ["Update", offline.update]),
    isFirst &&
      storage.warning &&
      notice(storage.warning, ["Export", storage.export], ["OK", storage.dismiss]),
  );
}

/**
 * Chromium lets 60 MB of old layouts pile up before it first collects garbage, and then keeps that memory.
 * Later collections come far sooner. A large buffer brings the first one on, and untouched it takes no memory.
 */
const startCollectingGarbage = () => new ArrayBuffer(1 << 27);

engines.addEventListener("report", (event) => {
  /** @type {Report} */
  const report = /** @type {CustomEvent} */ (event).detail;
  showProgress(report);
  if (report.ready) offline.start(showNotices); // A look for updates must not slow the start.
  if (report.wrote) storage.askToLast(showNotices);
  if (report.ready) startCollectingGarbage();
});
for (const type of ["popstate", "visit"]) addEventListener(type, showNotices);
addEventListener("popstate", followLink);

const symbol = h("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": true }, h("path", { d: MENU_ICON }));
const top = /** @type {HTMLElement} */ (document.querySelector(".top"));
top.append(build(h("button.menu", { "aria-label": "Share and back up", onclick: openMenu }, symbol)));
top.after(progress, notices);
showProgress({ downloaded: 0 });
followLink();

// Shows the screen that the address names.
/** @import {Context, Screen} from "./types.js" */
/** @import {View} from "./table/dom.js" */
import { here } from "./address.js";
import { boardScreen } from "./board/screen.js";
import { outbox } from "./entry/outbox.js";
import { entryScreen } from "./entry/screen.js";
import { newScreen } from "./entry/setup.js";
import { logbookScreen } from "./logbook.js";
import { missionsScreen } from "./missions.js";
import { dialog } from "./overlays.js";
import { playScreen } from "./practice/play.js";
import { startScreen } from "./practice/start.js";
import { puzzleScreen } from "./puzzles/play.js";
import { puzzlesScreen } from "./puzzles/start.js";
import { h, show } from "./table/dom.js";
import { onNavigation } from "./table/history.js";
import { ignoreDoubleTaps } from "./table/taps.js";
import { textScreen } from "./text.js";

/** @type {Map<string, (context: Context) => Screen>} */
const SCREENS = new Map([
  ["new", newScreen],
  ["table", newScreen],
  ["text", textScreen],
  ["enter", entryScreen],
  ["board", boardScreen],
  ["practice", startScreen],
  ["play", playScreen],
  ["puzzles", puzzlesScreen],
  ["puzzle", puzzleScreen],
  ["missions", missionsScreen],
]);

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const unsaved = /** @type {HTMLElement} */ (document.querySelector(".unsaved"));
/** @type {{path: string, leave: AbortController, screen: Screen} | undefined} */
let current;

function unsavedView() {
  /** @type {(words: string, onclick: () => unknown) => View} */
  const button = (words, onclick) => h("button.button", { onclick }, words);
  const clashing = outbox.clashing();
  if (clashing)
    return [
      h("p", {}, clashing.clash),
      button(clashing.mark.isUndo ? "Undo it anyway" : "Count it anyway", () => outbox.insist(clashing.id)),
      button(clashing.mark.isUndo ? "Leave it" : "Drop it", () => outbox.drop(clashing.id)),
    ];
  const words = outbox.waitingWords();
  const drop = () => confirm("Drop the taps that are not saved?") && outbox.dropAll();
  return words && [h("p", {}, words), button("Drop them", drop)];
}

function redraw() {
  show(main, current?.screen.view());
  show(unsaved, unsavedView());
  document.title = [main.querySelector("h1")?.textContent, "crewsolve"].filter(Boolean).join(" · ");
}

function route() {
  const { screen, name } = here();
  const path = `${screen}/${name}`;
  dialog.close();
  if (path !== current?.path) {
    if (current) main.focus();
    current?.leave.abort();
    const leave = new AbortController();
    current = {
      path,
      leave,
      screen: (SCREENS.get(screen) ?? logbookScreen)({ name, signal: leave.signal, redraw }),
    };
    main.replaceChildren();
    scrollTo(0, 0);
    for (const tab of document.querySelectorAll(".top a:not(.brand)")) {
      tab.ariaCurrent = tab.getAttribute("href") === `#/${screen}` ? "page" : null;
    }
  }
  redraw();
}

onNavigation(route);
ignoreDoubleTaps();
addEventListener("visit", route);
addEventListener("keydown", (event) => dialog.open || current?.screen.onKey?.(event));
route();
outbox.start(redraw);

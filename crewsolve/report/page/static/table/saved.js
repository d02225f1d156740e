// The saved page: every position is worked out beforehand, and the address says which is shown.
/** @import {Page} from "./types.js" */
/** @import {Board} from "./board.js" */
import { boardView, onBoardKey, placeAfter, placeIn } from "./board.js";
import { show } from "./dom.js";

/** @type {Page} */
const saved = JSON.parse(document.getElementById("page")?.textContent ?? "");

/** @returns {Board} */
function savedBoard() {
  const place = placeIn(saved.lines, new URLSearchParams(location.hash.slice(1)));
  /** @type {Board["go"]} */
  const go = ({ line, step }, jump) => {
    history[jump ? "pushState" : "replaceState"](null, "", `#line=${line}&step=${step}`);
    drawSaved();
  };
  /** @param {string} card */
  const after = (card) => placeAfter(saved.lines, place, card);
  return {
    page: saved,
    place,
    go,
    offer: { allows: (card) => Boolean(after(card)), play: (card) => go(after(card) ?? place, true) },
  };
}

function drawSaved() {
  show(/** @type {Element} */ (document.querySelector("main")), boardView(savedBoard()));
}

addEventListener("popstate", drawSaved);
addEventListener("keydown", (event) => onBoardKey(event, savedBoard()));
drawSaved();

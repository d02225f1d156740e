// The saved page: every position is worked out beforehand, and the address says which is shown.
/** @import {Page} from "./types.js" */
/** @import {Board} from "./board.js" */
import { boardView, onBoardKey, placeAfter, placeIn } from "./board.js";
import { show } from "./dom.js";
import { currentHash, onNavigation, setHash } from "./history.js";
import { ignoreDoubleTaps } from "./taps.js";

/** @type {Page} */
const saved = JSON.parse(document.getElementById("page")?.textContent ?? "");

/** @returns {Board} */
function savedBoard() {
  const place = placeIn(saved.lines, new URLSearchParams(currentHash().slice(1)));
  /** @type {Board["go"]} */
  const go = ({ line, step }, jump) => {
    setHash(`#line=${line}&step=${step}`, Boolean(jump));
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

onNavigation(drawSaved);
ignoreDoubleTaps();
addEventListener("keydown", (event) => onBoardKey(event, savedBoard()));
drawSaved();

// The whole board: verdict, curve, table and details. The saved page and the app both show it.
/** @import {Line, Page, Section} from "./types.js" */
/** @import {Child, View} from "./dom.js" */
/** @import {Offer} from "./tray.js" */
import { showGame } from "./cards.js";
import { controlsView, isShortcut, stepForKey } from "./controls.js";
import { curveView } from "./curve.js";
import { h } from "./dom.js";
import { proseAbout } from "./prose.js";
import { keepTableInView, seatsView } from "./seats.js";
import { keyView, trayView } from "./tray.js";
import { tricksView } from "./tricks.js";

/** @typedef {{line: number, step: number}} Place */

/**
 * @typedef {object} Board
 * @property {Page} page
 * @property {Place} place
 * @property {(place: Place, jump?: boolean) => void} go A jump is a move that Back should undo.
 * @property {Offer} offer
 * @property {Child} [awaited] Stands in for a curve that is still to come.
 * @property {Child} [above] Shown over the table.
 * @property {Child} [actions] Shown under it.
 */

/** @param {Board} board */
export function boardView({ page, place, go, offer, awaited, above, actions }) {
  const line = page.lines[place.line];
  const { step } = place;
  const { story, note } = line.steps[step];
  showGame(line.game);
  keepTableInView(`${place.line} ${step} ${line.setup}`);
  const tabs = page.lines.map((each, index) =>
    h(
      "button",
      { "aria-pressed": index === place.line, onclick: () => go(switched(page.lines, place, index), true) },
      each.label,
    ),
  );
  return h(
    "div.board",
    {},
    h(
      "header.verdict",
      { class: page.tone },
      h("h1", {}, page.title),
      h("p.deal", {}, page.deal),
      h("button.why", { onclick: showReasons }, "Why?"),
    ),
    page.curve.length > 1
      ? curveView(page.curve, page.lines[0].mistake, place.line ? null : step, (to) =>
          go({ line: 0, step: to }, true),
        )
      : awaited,
    above,
    h(
      "section.table.panel",
      { "aria-label": "The table" },
      h("div.tabs", { role: "group", "aria-label": "Line of play" }, tabs),
      line.changes && h("p.changes", {}, proseAbout(line.changes, line)),
      seatsView(line, step, (card) => (offer.allows?.(card) ?? true) && offer.play(card)),
      trayView(line, step, offer),
      controlsView(line, step, (to) => go({ ...place, step: to })),
      actions,
      h("p.story", { role: "status" }, proseAbout([story, note].filter(Boolean).join(" "), line)),
      keyView(line, step),
    ),
    h(
      "div.details",
      {},
      h(
        "section.panel.headline",
        { "aria-label": "The verdict", tabindex: -1 },
        page.headline.map((words) => h("p", {}, proseAbout(words, line))),
        page.summary && h("p.soft", {}, proseAbout(`The mission: ${page.summary}`, line)),
      ),
      page.sections.map((section) => sectionView(section, line)),
    ),
    tricksView(line, step, (to) => go({ ...place, step: to }, true)),
  );
}

/** On a phone they lie below the table. */
function showReasons() {
  const reasons = /** @type {HTMLElement} */ (document.querySelector(".headline"));
  reasons.focus({ preventScroll: true });
  reasons.scrollIntoView();
}

/** @type {(section: Section, line: Line) => View} */
function sectionView({ title, paragraphs, header, rows }, line) {
  /** @type {(tag: string, cells: string[]) => View} */
  const row = (tag, cells) =>
    h("tr", {}, ...cells.map((cell) => h(cell ? tag : "td", {}, proseAbout(cell, line))));
  return h(
    "section.panel.extra",
    {},
    h("h2", {}, title),
    paragraphs.map((words) => h("p", {}, proseAbout(words, line))),
    rows.length > 0 &&
      h(
        "table",
        {},
        h("thead", {}, row("th", header)),
        h("tbody", {}, ...rows.map((cells) => row("td", cells))),
      ),
  );
}

/**
 * How many cards two lines have in common from the start, or -1 if their choices differ.
 * @type {(one: Line, other: Line) => number}
 */
export function inCommon(one, other) {
  if (one.setup !== other.setup) return -1;
  const parted = one.plays.findIndex((card, step) => card !== other.plays[step]);
  return parted < 0 ? one.plays.length : parted;
}

/**
 * The same position in another line if that passes through it, or else where the two part.
 * @type {(lines: Line[], place: Place, line: number) => Place}
 */
function switched(lines, place, line) {
  const shared = inCommon(lines[place.line], lines[line]);
  return { line, step: shared < 0 ? lines[line].start : Math.min(shared, place.step) };
}

/**
 * Where a card leads, if a line plays it here. The line that is shown comes first.
 * @type {(lines: Line[], place: Place, card: string) => Place | undefined}
 */
export function placeAfter(lines, { line, step }, card) {
  const found = [line, ...lines.keys()].find(
    (index) => lines[index].plays[step] === card && inCommon(lines[line], lines[index]) >= step,
  );
  return found === undefined ? undefined : { line: found, step: step + 1 };
}

/**
 * The place that an address names, or else the one that the page opens at.
 * @type {(lines: Line[], query: URLSearchParams) => Place}
 */
export function placeIn(lines, query) {
  const asked = Number(query.get("line"));
  const line = asked in lines ? asked : 0;
  const step = Number(query.get("step") ?? Number.NaN);
  return { line, step: step in lines[line].steps && step >= lines[line].first ? step : lines[line].start };
}

/** @type {(event: KeyboardEvent, board: Board) => void} */
export function onBoardKey(event, { page: { lines }, place, go }) {
  if (!isShortcut(event)) return;
  const step = stepForKey(event, lines[place.line], place.step);
  if (step !== undefined) go({ ...place, step });
  else if (event.key === "s") go(switched(lines, place, (place.line + 1) % lines.length), true);
  else return;
  event.preventDefault();
}

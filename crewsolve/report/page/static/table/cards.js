// Cards and tasks. Each suit has its own symbol as well as its colour.
/** @import {Card, Edition, Task} from "./types.js" */
/** @import {Child} from "./dom.js" */
import { classes, h, icon } from "./dom.js";

/** @type {Record<string, [name: string, symbol: string]>} */
const SUITS = {
  P: ["pink", "M3 3h14v14H3z"],
  B: ["blue", "M10 2a8 8 0 100 16 8 8 0 000-16z"],
  G: ["green", "M10 2l9 15.5H1z"],
  Y: ["yellow", "M7 2h6v5h5v6h-5v5H7v-5H2V7h5z"],
  R: [
    "rocket",
    "M10 0c3 2.5 4 6 3.8 10.5L17 14v4l-4.5-2.5h-5L3 18v-4l3.2-3.5C6 6 7 2.5 10 0zm0 5.5a1.6 1.6 0 100 3.2 1.6 1.6 0 000-3.2zM8.3 16.5h3.4L10 20z",
  ],
};

/** @type {[name: string, symbol: string]} */
const SUBMARINE = [
  "submarine",
  "M8 2h5v1.8h-3V5h2.5v2.5H14a5 4.5 0 010 9H8c-2 0-3.5-1-4.8-2.6L.5 16V8l2.7 2.1C4.2 8.8 5.2 8 6.5 7.7V5H8zm1 8.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zm5 0a1.5 1.5 0 100 3 1.5 1.5 0 000-3z",
];
const ROCKET = SUITS.R;

/** @type {Record<string, string>} Deep Sea's word for each of Planet Nine's, in which the scripts are written. */
const DEEP_SEA_WORDS = {
  commander: "captain",
  Commander: "Captain",
  radio: "sonar",
  Radio: "Sonar",
  JARVIS: "Tonoja",
};
let isDeepSea = false;

/**
 * From now on, draw and name things as this game does.
 * @param {Edition} game
 */
export function showGame(game) {
  isDeepSea = game === "deep-sea";
  SUITS.R = isDeepSea ? SUBMARINE : ROCKET;
}

/** @param {string} text The scripts' own words, never a player's name. */
export const says = (text) =>
  isDeepSea ? text.replace(/[Cc]ommander|[Rr]adio|JARVIS/g, (word) => DEEP_SEA_WORDS[word]) : text;

/** @param {string} task Whether it is a card to win, and not the id of a goal. */
export const isCard = (task) => /^[PBGYR][1-9]$/.test(task);

export const UNSEEN = "?";

/** @param {Card} card */
export const spoken = (card) =>
  isCard(card) ? `${SUITS[card[0]][0]} ${card[1]}` : card === UNSEEN ? "unknown card" : card;

/** @param {string} token */
export const tokenSign = (token) => token.replace("omega", "Ω").replaceAll(">", "›");

/** @param {number} share From 0 to 1. It is never rounded to all or nothing. */
export function percent(share) {
  if (share > 0 && share < 0.01) return "<1%";
  return share > 0.99 && share < 1 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** @param {...unknown} words */
export const labelled = (...words) => ({ role: "img", "aria-label": words.filter(Boolean).join(", ") });

/** @param {Card} card */
export const suitSymbol = (card) =>
  h(
    "svg.suit",
    { viewBox: "0 0 20 20", "aria-hidden": true },
    h("path", { d: SUITS[card[0]][1], "fill-rule": "evenodd" }),
  );

/**
 * A card, for the eye only: whatever holds it gives the label.
 * @param {Card} card
 * @param {Record<string, unknown>} looks
 */
export function cardFace(card, looks = {}) {
  const props = { class: classes(looks), "data-card": card, "aria-hidden": true };
  if (card === UNSEEN) return h("span.card.unseen", props);
  return h(`span.card.${card[0]}`, props, card[1], suitSymbol(card));
}

/**
 * A card the size of a word.
 * @param {Card} card
 * @param {Record<string, unknown>} looks
 * @param {...Child} extras
 */
export function cardChip(card, looks = {}, ...extras) {
  const props = { class: classes(looks), "aria-hidden": true };
  if (card === UNSEEN) return h("span.chip.unseen", props, UNSEEN, extras);
  return h(`span.chip.${card[0]}`, props, suitSymbol(card), card[1], extras);
}

/**
 * @param {Task} task
 * @param {boolean} [done] False if it failed, and undefined while it is open.
 */
export function taskChip({ card, token, changed }, done) {
  const state = done === undefined ? "" : done ? "done" : "failed";
  const chip = cardChip(
    card,
    { task: true, changed, done, failed: done === false },
    token && h("small", {}, tokenSign(token)),
    state && icon(done ? "tick" : "cross"),
  );
  return h(
    "span",
    labelled(`task ${spoken(card)}`, token && `token ${token}`, state, changed && "changed"),
    chip,
  );
}

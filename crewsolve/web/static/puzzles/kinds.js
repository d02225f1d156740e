// What tells one puzzle from another, and which this phone has solved.
/** @import {Grade} from "../payloads.js" */
/** @import {Edition} from "../table/types.js" */
import { link } from "../address.js";
import { gameNamed } from "../fields.js";
import { kept } from "../kept.js";

/** @typedef {{game: Edition, grade: Grade, oneHand: boolean}} Kind */

const SOLVED_KEPT = 500;

/** @type {[Grade, string][]} */
export const GRADES = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

/** @type {(query: URLSearchParams) => Kind} */
export const kindIn = (query) => ({
  game: gameNamed(query.get("game")) ?? "planet-nine",
  grade: GRADES.find(([grade]) => grade === query.get("grade"))?.[0] ?? "medium",
  oneHand: query.get("hands") === "one",
});

/** @param {string} name */
export const isOwnLoss = (name) => /\.crew/i.test(name);

/** @type {(name: string | number, kind: Kind) => string} The name is a seed, a day or a lost attempt. */
export const puzzleLink = (name, { game, grade, oneHand }) =>
  link("puzzle", name, isOwnLoss(String(name)) ? {} : { game, grade, hands: oneHand ? "one" : null });

/** @param {Kind} kind */
export const newPuzzleLink = (kind) => puzzleLink(1 + Math.floor(Math.random() * 9_999_999), kind);

const solved = kept(localStorage, "solved", /** @type {string[]} */ ([]));

/** @param {string} address */
export const isSolved = (address) => solved.get().includes(address);

/** @param {string} address */
export function noteSolved(address) {
  if (!isSolved(address)) solved.set([...solved.get().slice(-SOLVED_KEPT), address]);
}

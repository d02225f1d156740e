// The cards of a form, and where they are.
/** @import {Card} from "../table/types.js" */
/** @import {Form} from "./types.js" */

export const ALL_CARDS = [..."PBGYR"].flatMap((suit) =>
  [...(suit === "R" ? "1234" : "123456789")].map((rank) => suit + rank),
);

/** @param {Form} form */
export const deckOf = (form) =>
  ALL_CARDS.filter((card) => !form.variant || (card[0] !== "G" && card !== "R1"));

/** @param {Form} form */
export const trickCount = (form) => Math.floor(deckOf(form).length / form.hands.length);

/** @param {Form} form */
export const playedCards = (form) => form.tricks.flatMap((trick) => trick.cards);

/** @param {Form} form */
export const piledCards = (form) => [...form.tops, ...form.unders];

/**
 * The cards that are in no hand and, if the hands are left over, in no trick.
 * @param {Form} form
 */
export function unplaced(form) {
  const placed = [...form.hands.flat(), ...piledCards(form), ...(form.left_over ? playedCards(form) : [])];
  return deckOf(form).filter((card) => !placed.includes(card));
}

/**
 * In deck order, with forgotten cards last.
 * @param {Card[]} cards
 */
export const sorted = (cards) =>
  cards.toSorted((a, b) => (ALL_CARDS.indexOf(a) >>> 0) - (ALL_CARDS.indexOf(b) >>> 0));

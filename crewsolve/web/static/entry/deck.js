// The cards of a form, and where they are.
/** @import {Form} from "../payloads.js" */
/** @import {Card} from "../table/types.js" */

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
 * The fewest and the most cards that a hand can have. Of three players, one has a card more.
 * @type {(form: Form, seat: number) => [number, number]}
 */
export function handSize(form, seat) {
  const { hands, tricks, left_over, jarvis } = form;
  const whole = tricks.filter(({ cards }) => cards.length === hands.length).length;
  const [fewest, most] = [tricks.length, whole].map((played) => trickCount(form) - (left_over ? played : 0));
  const isTaken = jarvis !== null || hands.some((hand, other) => other !== seat && hand.length > most);
  const extra = Number(deckOf(form).length % hands.length > 0 && !isTaken);
  if (form.leader === null) return [fewest, most + extra];
  return [Math.max(...hands.map(({ length }) => length)) - extra, trickCount(form)]; // An endgame.
}

/** @param {Form} form The seats whose hands are entered. */
export const handSeats = (form) =>
  form.seat === null ? [...form.hands.keys()].filter((seat) => seat !== form.jarvis) : [form.seat];

/** @param {Form} form */
export const shortSeats = (form) =>
  handSeats(form).filter((seat) => form.hands[seat].length < handSize(form, seat)[0]);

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

// Places for single cards: JARVIS's piles, the pass and the draw.
/** @import {Card} from "../table/types.js" */
/** @import {Editor, Keys} from "./types.js" */
/** @import {View} from "../table/dom.js" */
import { cardFace, says, spoken } from "../table/cards.js";
import { h } from "../table/dom.js";
import { piledCards, playedCards, unplaced } from "./deck.js";

/**
 * @typedef {object} Slot
 * @property {string} id
 * @property {string} label It is the keypad's prompt too.
 * @property {string} [caption]
 * @property {Card | null} card
 * @property {(card: Card | null) => void} fill
 * @property {Keys["state"]} state
 */

/**
 * A tap aims the keypad at the slot, and a second tap empties it.
 * @type {(editor: Editor, slot: Slot, aimed: Slot | undefined) => View}
 */
export function slotView(editor, slot, aimed) {
  const isAimed = slot.id === aimed?.id;
  return h(
    "button.place",
    {
      "aria-label": `${slot.label}: ${slot.card ? spoken(slot.card) : "empty"}`,
      "aria-pressed": isAimed,
      onclick: () => (isAimed && slot.card ? slot.fill(null) : editor.setAim({ slot: slot.id })),
    },
    slot.card ? cardFace(slot.card) : h("span.slot"),
    slot.caption && h("bdi", {}, slot.caption),
  );
}

/** @type {(slot: Slot) => Keys} */
export const slotKeys = ({ label, state, fill }) => ({
  prompt: label,
  state: (card) => (card === "?" ? "gone" : state(card)),
  tap: fill,
});

/**
 * The face-up cards, and then those beneath them.
 * @type {(editor: Editor) => Slot[]}
 */
export function pileSlots({ form, change }) {
  // Left-over piles may be given as they were dealt, with the cards that were played.
  const played = form.left_over ? playedCards(form).filter((card) => !piledCards(form).includes(card)) : [];
  /** @type {Keys["state"]} */
  const state = (card) =>
    card === "R4"
      ? "gone"
      : unplaced(form).includes(card)
        ? "free"
        : played.includes(card)
          ? "unlikely"
          : "gone";
  const { tops, unders } = form;
  return /** @type {const} */ (["tops", "unders"]).flatMap((row) =>
    form[row].map((card, pile) => {
      const top = tops[pile];
      const beneath = `${says("JARVIS")}'s card beneath ${top ? spoken(top) : `pile ${pile + 1}`}`;
      return {
        id: `${row}${pile}`,
        label: row === "tops" ? `${says("JARVIS")}'s face-up card ${pile + 1}` : beneath,
        card,
        state,
        fill: (/** @type {Card | null} */ tapped) =>
          change({ tops, unders, [row]: form[row].with(pile, tapped) }, {}),
      };
    }),
  );
}

/**
 * The cards that change hands, as far as they were seen.
 * @type {(editor: Editor, field: "passed" | "drawn") => Slot[]}
 */
export function movedSlots({ entry, form, change }, field) {
  const seats = form[field].length ? entry.seen[field] : [];
  return seats.map((seat) => {
    const name = entry.names[seat];
    const known =
      seat === form.jarvis ? piledCards(form) : seat === entry.rest ? unplaced(form) : form.hands[seat];
    const isKnown = !form.left_over && (form.seat === null || form.seat === seat);
    return {
      id: `${field}${seat}`,
      label: field === "passed" ? `The card that ${name} passed` : `The card drawn from ${name}`,
      caption: name,
      card: form[field][seat],
      fill: (card) => change({ [field]: form[field].with(seat, card) }, {}),
      state: (card) => {
        if (form[field].includes(card) || (field === "passed" && card[0] === "R")) return "gone";
        return !isKnown || known.includes(card) ? "free" : "unlikely";
      },
    };
  });
}

// The grid of cards. Each keeps its place, so that a hand can be tapped in without searching.
/** @import {Form} from "../payloads.js" */
/** @import {Child, View} from "../table/dom.js" */
/** @import {Keys} from "./types.js" */
import { cardFace, spoken, UNSEEN } from "../table/cards.js";
import { isShortcut } from "../table/controls.js";
import { h } from "../table/dom.js";
import { ALL_CARDS, deckOf } from "./deck.js";

const COLUMNS = 9;

/** @type {(form: Form, keys: Keys, card: string) => ReturnType<Keys["state"]>} */
const stateOf = (form, keys, card) =>
  card === UNSEEN || deckOf(form).includes(card) ? keys.state(card) : "gone";

/** @type {(form: Form, keys: Keys, ...buttons: Child[]) => View} */
export function keypadView(form, keys, ...buttons) {
  const cards = [...ALL_CARDS.filter((card) => !form.variant || card[0] !== "G"), UNSEEN];
  const first = cards.find((card) => stateOf(form, keys, card) === "free");
  const cardKeys = cards.map((card) => {
    const state = stateOf(form, keys, card);
    return h(
      `button.pad.${state}`,
      {
        "aria-label": card === UNSEEN ? "a forgotten card" : spoken(card),
        "aria-disabled": state === "gone",
        "data-key": card,
        tabindex: card === first ? 0 : -1,
        onclick: () => state !== "gone" && keys.tap(card),
      },
      card === UNSEEN ? h("span.card.forgotten", {}, UNSEEN) : cardFace(card),
    );
  });
  return h("div.keypad", { role: "group", "aria-label": "Cards", onkeydown: moveFocus }, cardKeys, buttons);
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS }[event.key];
  const buttons = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
  if (!stride) return;
  buttons[buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + stride]?.focus();
  event.preventDefault();
}

let typedSuit = "";

/**
 * A suit's letter and then digits tap those cards: p269 is three of them.
 * @type {(event: KeyboardEvent, form: Form, keys: Keys) => void}
 */
export function onKeypadKey(event, form, keys) {
  if (!isShortcut(event)) return;
  if (/^[pbgyr]$/i.test(event.key)) typedSuit = event.key.toUpperCase();
  const card = event.key === UNSEEN ? UNSEEN : typedSuit + event.key;
  if (stateOf(form, keys, card) !== "gone") keys.tap(card);
}

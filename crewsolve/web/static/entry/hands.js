// Entering the hands.
/** @import {Card} from "../table/types.js" */
/** @import {Editor, Keys, Part} from "./types.js" */
/** @import {View} from "../table/dom.js" */
import { picker, seatOptions } from "../fields.js";
import { cardFace, labelled, says, spoken, UNSEEN } from "../table/cards.js";
import { classes, h, icon } from "../table/dom.js";
import { handSeats, handSize, shortSeats, sorted, unplaced } from "./deck.js";
import { seatFacts } from "./facts.js";
import { pileSlots, slotKeys, slotView } from "./slots.js";
import { stageView } from "./stage.js";

/** @type {(editor: Editor) => Part} */
export function handsPart(editor) {
  const { entry, form, aim, change, setAim } = editor;
  const seats = handSeats(form);
  const piles = pileSlots(editor).filter(
    (slot) => form.seat === null || slot.card || slot.id.startsWith("tops"),
  );
  const lacking = shortSeats(form).filter((seat) => seat !== entry.rest);
  const emptySlot = aim.seat === undefined ? piles.find((each) => !each.card) : undefined;
  const slot = piles.find((each) => each.id === aim.slot) ?? emptySlot;
  const fallback = lacking.find((each) => !form.hands[each].length) ?? lacking[0] ?? seats[0];
  const seat = slot ? undefined : (seats.find((each) => each === aim.seat) ?? fallback);

  /** @type {(seat: number, card: Card) => void} */
  function add(seat, card) {
    const hand = sorted([...form.hands[seat], card]);
    const others = lacking.filter((other) => other !== seat);
    const isFull = !form.left_over && hand.length >= handSize(form, seat)[1];
    change({ hands: form.hands.with(seat, hand) }, isFull && others.length ? {} : { seat });
    const isLast = form.seat === null && others.length <= 1 && piles.every((each) => each.card);
    if (isFull && isLast && !form.tasks.length) editor.open("tasks");
  }

  /** @type {(seat: number) => Keys} */
  function handKeys(seat) {
    const [fewest, most] = handSize(form, seat);
    const name = entry.names[seat];
    const count = form.hands[seat].length;
    const isFull = count >= most || seat === entry.rest;
    const free = [...unplaced(form), ...(form.seat === null ? [UNSEEN] : [])];
    const isLeft = form.left_over || form.leader !== null;
    const goal = isLeft ? "" : ` of ${fewest}${most > fewest ? ` or ${most}` : ""}`;
    return {
      prompt: isFull
        ? `${name}: complete`
        : `${isLeft ? "Still held by" : "Dealt to"} ${name}: ${count}${goal}`,
      state: (card) => (!isFull && free.includes(card) ? "free" : "gone"),
      tap: (card) => add(seat, card),
    };
  }

  /** @param {number} each */
  function handRow(each) {
    const isRest = each === entry.rest;
    const hand = isRest ? unplaced(form) : form.hands[each];
    const fits = hand.length <= handSize(form, each)[1];
    const cards = hand.map((card, place) => {
      const face = card === UNSEEN ? h("span.card.forgotten", {}, UNSEEN) : cardFace(card);
      if (each !== seat || isRest) return h("span", labelled(spoken(card)), face);
      const onclick = () =>
        change({ hands: form.hands.with(each, hand.toSpliced(place, 1)) }, { seat: each });
      return h("button", { "aria-label": `Remove ${spoken(card)}`, onclick }, face);
    });
    const note = isRest
      ? "holds the rest"
      : each === seat && hand.length > 0
        ? "tap a card to remove it"
        : "";
    const isLast =
      form.seat === null &&
      form.leader === null &&
      each === seats.findLast((other) => !form.hands[other].length);
    const invitation =
      each === seat
        ? "Tap its cards on the keypad"
        : isLast
          ? "The last hand fills itself"
          : "Tap to enter this hand";
    return seatRow(
      editor,
      each,
      each === seat,
      note,
      h(
        "div.hand",
        { "data-group": "hand", tabindex: -1 },
        hand.length && (fits || !isRest) ? cards : h("span.empty", {}, isRest ? "" : invitation),
      ),
    );
  }

  const pilesRow =
    form.jarvis !== null &&
    h(
      "div.row",
      { class: classes({ aimed: slot }), role: "group", "aria-label": says("JARVIS") },
      h(
        "p.who",
        {},
        h("b.name", {}, says("JARVIS")),
        h("span.soft", {}, form.seat === null ? "face up, and beneath" : "face up at the start"),
      ),
      ["tops", "unders"].map((row) =>
        h(
          "div.places",
          {},
          piles.filter(({ id }) => id.startsWith(row)).map((each) => slotView(editor, each, slot)),
        ),
      ),
    );
  const following = lacking.find(
    (other) => (seat === undefined || other > seat) && !form.hands[other].length,
  );
  const isImplied = form.seat === null && !form.left_over && lacking.length <= 1 && !slot;
  const lastIsLeft = form.left_over && seats.filter((each) => !form.hands[each].length).length === 1;
  const [last] = lacking;
  const mayFill =
    form.seat === null && form.leader === null && lacking.length === 1 && entry.rest === null && !slot;
  return {
    content: [
      h("div.stack.asked", { class: classes({ aimed: !lacking.length && !slot }) }, handQuestions(editor)),
      pilesRow,
      ...seats.map(handRow),
      mayFill &&
        form.hands[last].length > 0 &&
        h(
          "button.button",
          { onclick: () => change({ hands: form.hands.with(last, []) }, {}) },
          `${entry.names[last]} holds the rest`,
        ),
      form.left_over &&
        form.seat === null &&
        h("p.soft", {}, "Leave one hand empty: it fills itself once the tricks are in."),
      // A result from the logbook gets its cards here, and nobody has said yet which cards they are.
      form.result !== null && entry.resultAlone && h("div.field", {}, stageView(editor)),
      ...seatFacts(editor, "holders", entry.asksHolders),
    ],
    keys: slot ? slotKeys(slot) : handKeys(seat ?? 0),
    next:
      following === undefined || isImplied || lastIsLeft
        ? undefined
        : { label: "Next", go: () => setAim({ seat: following }) },
  };
}

/**
 * A row that a tap aims the keypad at.
 * @type {(editor: Editor, seat: number | "open", aimed: boolean, note: string, body: View) => View}
 */
export function seatRow({ entry, setAim }, seat, aimed, note, body) {
  const name = seat === "open" ? "Not taken yet" : entry.names[seat];
  return h(
    "div.row",
    { class: classes({ aimed }), role: "group", "aria-label": name },
    h(
      "button.who",
      { "aria-pressed": aimed, "aria-label": name, onclick: () => setAim({ seat }) },
      h("bdi.name", {}, name),
      seat === entry.commander && h("span.commander", { title: says("Commander") }, icon("star")),
      h("span.soft", {}, note),
    ),
    body,
  );
}

/**
 * What the cards do not show. An answer that is stored always shows, and a second tap takes it back.
 * @param {Editor} editor
 */
function handQuestions({ entry, form, change }) {
  const everyone = seatOptions(entry.names);
  const people = everyone.filter(([seat]) => seat !== form.jarvis);
  const others = people.filter(([seat]) => seat !== form.seat);
  const [fewest, most] = handSize({ ...form, left_over: false }, form.seat ?? 0);
  const asksLong = form.seat !== null && most > fewest && form.hands[form.seat].length <= fewest;
  /** @type {(label: string, options: [number, string][], field: "commander" | "long") => View} */
  const seatPicker = (label, options, field) =>
    picker(label, options, form[field], (seat) => change({ [field]: seat === form[field] ? null : seat }));
  const mayBeOwn = form.left_over || form.commander === form.seat;
  return [
    form.leader !== null && picker("Who leads?", everyone, form.leader, (leader) => change({ leader })),
    (entry.asksCommander || form.commander !== null) &&
      seatPicker(says("Who was the commander?"), mayBeOwn ? people : others, "commander"),
    (asksLong || form.long !== null) && seatPicker("Who was dealt a card more?", others, "long"),
    ...entry.asksHolders.map((card) =>
      picker(
        `Who was dealt ${spoken(card)}?`,
        everyone.filter(([seat]) => seat !== form.seat),
        form.holders[card],
        (seat) => change({ holders: { ...form.holders, [card]: seat } }),
      ),
    ),
  ].filter(Boolean);
}

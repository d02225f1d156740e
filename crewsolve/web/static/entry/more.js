// Entering the distress pass, the draw, the radio and a bare result.
/** @import {Radio} from "../payloads.js" */
/** @import {Editor, Keys, Part} from "./types.js" */
import { menu, picker, seatOptions } from "../fields.js";
import { says, spoken, UNSEEN } from "../table/cards.js";
import { h } from "../table/dom.js";
import { trickCount, unplaced } from "./deck.js";
import { factView, talkFacts } from "./facts.js";
import { movedSlots, slotKeys, slotView } from "./slots.js";

/** @type {() => Keys} */
const idleKeys = () => ({
  prompt: says("Add a pass, radio or result, if any"),
  state: () => "gone",
  tap: () => {},
});

/** @type {(editor: Editor) => Part} */
export function morePart(editor) {
  const { form, aim, change } = editor;
  const passed = movedSlots(editor, "passed");
  const drawn = movedSlots(editor, "drawn");
  const slot = aim.radio
    ? undefined
    : ([...passed, ...drawn].find(({ id }) => id === aim.slot) ?? passed.find(({ card }) => !card));
  /** @param {typeof passed} slots */
  const places = (slots) =>
    slots.length > 0 &&
    h(
      "div.places",
      {},
      slots.map((each) => slotView(editor, each, slot)),
    );
  /** @param {string} choice */
  const setDistress = (choice) => {
    const direction = ["left", "right"].includes(choice) ? choice : null;
    const cards = direction
      ? form.hands.map((_, seat) => (form.seat === null && form.passed[seat]) || null)
      : [];
    change({ direction, passed: cards, distress_on: choice === "on" }, {});
  };
  /** @type {[string, string][]} */
  const signals = [
    ["", "Off"],
    ["on", "On"],
    ["left", "Pass left"],
    ["right", "Pass right"],
  ];
  /** @type {[string | null, string][]} */
  const piles = [
    [null, "None yet"],
    ...form.tops.map((top) => /** @type {[string | null, string]} */ ([top, spoken(top ?? UNSEEN)])),
  ];
  return {
    content: [
      picker("Distress signal", signals, form.direction ?? (form.distress_on ? "on" : ""), setDistress),
      places(passed),
      drawn.length > 0 && h("div.field", {}, h("span.label", {}, "Drawn after trick 1, from"), places(drawn)),
      drawn.length > 0 &&
        form.seat !== null &&
        form.jarvis !== null &&
        menu("JARVIS lost the card beneath", piles, form.drawn_from, (top) => change({ drawn_from: top })),
      radioView(editor),
      picker(
        "Result, if the tricks do not show it",
        /** @type {[string | null, string][]} */ ([
          [null, "Not given"],
          ["lost", "Lost"],
          ["won", "Won"],
        ]),
        form.result,
        (result) => change({ result }),
      ),
      ...talkFacts(editor),
    ],
    keys: aim.radio ? radioKeys(editor, aim.radio) : slot ? slotKeys(slot) : idleKeys(),
  };
}

/** @type {(editor: Editor, signal: Omit<Radio, "card">) => Keys} */
const radioKeys = ({ entry, form, change }, signal) => ({
  prompt: `The ${signal.position ?? ""} card that ${entry.names[signal.seat]} showed`,
  state: (card) => {
    if (card === UNSEEN || card[0] === "R") return "gone";
    const hands = form.hands.map((hand, seat) => (seat === entry.rest ? unplaced(form) : hand));
    const isElsewhere = hands.some((hand, seat) => seat !== signal.seat && hand.includes(card));
    return isElsewhere && ![...form.passed, ...form.drawn].includes(card) ? "unlikely" : "free";
  },
  tap: (card) => change({ radio: [...form.radio, { ...signal, card }] }, {}),
});

/** @param {Editor} editor */
function radioView(editor) {
  const { entry, form, aim, setAim } = editor;
  const { names, signalling } = entry;
  const isDeadZone = signalling === "currents";
  const silent = seatOptions(names).filter(
    ([seat]) =>
      seat !== form.jarvis && (signalling === "rapture" || form.radio.every((each) => each.seat !== seat)),
  );
  const given = form.radio.map(({ seat, card, position, before_trick }, place) => {
    const words = `${names[seat]} showed ${spoken(card)}${position ? `, their ${position},` : ""} before trick ${before_trick}`;
    return factView(editor, words, { radio: form.radio.toSpliced(place, 1) });
  });
  const next = Math.min(
    form.tricks.filter((trick) => trick.cards.length === names.length).length + 1,
    trickCount(form),
  );
  /** @param {number} seat */
  const begin = (seat) => {
    const radio = {
      seat,
      before_trick: form.seat === null ? 1 : next,
      position: isDeadZone ? null : "highest",
    };
    setAim(seat === aim.radio?.seat ? {} : { radio });
  };
  const { radio } = aim;
  /** @type {[string | null | undefined, string][]} */
  const positions = [
    ["highest", "Highest"],
    ["only", "Only"],
    ["lowest", "Lowest"],
    [null, "Not known"],
  ];
  return h(
    "div.stack.tight",
    {},
    silent.length > 0 && picker(says("Radio: who showed a card?"), silent, radio?.seat, begin),
    radio &&
      h(
        "div.pairs.aimed",
        {},
        !isDeadZone &&
          menu("As their", positions, radio.position, (position) =>
            setAim({ radio: { ...radio, position } }),
          ),
        menu(
          "Before trick",
          Array.from({ length: trickCount(form) }, (_, index) => [index + 1, String(index + 1)]),
          radio.before_trick,
          (trick) => setAim({ radio: { ...radio, before_trick: trick } }),
        ),
      ),
    given,
  );
}

// Which cards there are to enter: the hands as dealt, those left over, or one's own.
/** @import {Child, View} from "../table/dom.js" */
/** @import {Editor} from "./types.js" */
import { picker, seatOptions } from "../fields.js";
import { UNSEEN } from "../table/cards.js";
import { h } from "../table/dom.js";

const STAGES = {
  dealt: ["As dealt", "Everyone lays out the hand that they started with."],
  left: ["Left over", "The cards still in hand, and the tricks in their piles."],
  own: ["Only mine", "For advice during a game, or a review of your own choices."],
  end: ["Endgame", "The cards still in hand, with nothing known of the earlier tricks."],
};

/** @typedef {keyof typeof STAGES} Stage */

/** @type {(isLeft: boolean, choose: (isLeft: boolean) => void) => View} */
export const ownCardsPicker = (isLeft, choose) =>
  picker(
    "Your cards",
    [
      [false, "As dealt"],
      [true, "Those still held"],
    ],
    isLeft,
    choose,
  );

/** @type {(stages: Stage[], chosen: Stage, choose: (stage: Stage) => void) => View} */
export const stagePicker = (stages, chosen, choose) =>
  h(
    "div",
    {},
    picker(
      "The hands that you have",
      stages.map((stage) => [stage, STAGES[stage][0]]),
      chosen,
      choose,
    ),
    h("p.soft", {}, STAGES[chosen][1]),
  );

/** @type {(editor: Editor) => Child[]} */
export function stageView({ entry, form, change }) {
  const seats = seatOptions(entry.names).filter(([seat]) => seat !== form.jarvis);
  /** @param {number} seat Only that hand stays. */
  const ownHand = (seat) => ({
    seat,
    hands: form.hands.map((_, each) =>
      each === seat ? form.hands[form.seat ?? seat].filter((card) => card !== UNSEEN) : [],
    ),
  });
  const stage = form.leader !== null ? "end" : form.seat !== null ? "own" : form.left_over ? "left" : "dealt";
  /** @param {Stage} chosen */
  function setStage(chosen) {
    if (chosen === stage) return;
    if (chosen === "own") change({ ...ownHand(seats[0][0]), leader: null });
    else
      change({
        left_over: chosen === "left",
        leader: null,
        seat: null,
        long: null,
        holders: {},
        drawn_from: null,
      });
  }

  return [
    stagePicker(stage === "end" ? ["dealt", "left", "end"] : ["dealt", "left", "own"], stage, setStage),
    stage === "own" &&
      picker("Which are you?", seats, form.seat, (seat) => seat !== null && change(ownHand(seat))),
    stage === "own" && ownCardsPicker(form.left_over, (left_over) => change({ left_over })),
  ];
}

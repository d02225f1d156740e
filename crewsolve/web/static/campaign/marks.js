// Won, lost, undo and the distress signal. A tap shows at once, and waits on the phone until it is saved.
/** @import {Up} from "../payloads.js" */
import { outbox } from "../entry/outbox.js";

/**
 * @typedef {object} Mark As web/marking.py takes it.
 * @property {Up["mission"]["game"]} game
 * @property {Up["mission"]["value"]} mission
 * @property {number} played
 * @property {NonNullable<Up["last"]>["result"]} [result]
 * @property {boolean} [distress]
 * @property {boolean} [isUndo] Whether it takes the result back.
 * @property {boolean} [sure] Whether that result is known to be counted.
 */

/** @type {(up: Up, change: Pick<Mark, "result" | "distress">) => void} */
export const mark = ({ folder, mission: { game, value }, played }, change) =>
  outbox.add({ folder, mark: { game, mission: value, played, ...change } });

/** @param {Up} up */
const waitingMarks = ({ folder, mission }) =>
  outbox.marks().filter((tap) => tap.folder === folder && tap.mark.game === mission.game);

/**
 * A result that has not left the phone is simply dropped. One that has may be counted already.
 * @type {(up: Up, last: NonNullable<Up["last"]>) => void}
 */
export function undo(up, { mission: { game, value }, result }) {
  const [waiting, played] = [waitingMarks(up), up.played - 1];
  const place = waiting.findLastIndex(
    ({ mark }) => !mark.isUndo && mark.result === result && mark.played === played,
  );
  const tap = waiting[place];
  if (tap) for (const { id } of waiting.slice(place)) outbox.drop(id);
  const mark = { game, mission: value, played, result, isUndo: true, sure: !tap };
  if (!tap || (tap.isSent && !tap.clash)) outbox.add({ folder: up.folder, mark, undoes: tap?.id });
}

/** @type {(up: Up) => Up} As it will be once the waiting taps are saved. It may show some of them already. */
export function foreseen(saved) {
  let up = saved;
  for (const { mark, clash } of waitingMarks(saved)) {
    if (!mark.isUndo) up = mark.played >= up.played ? after(up, mark) : up;
    else if (!clash && mark.played === up.played - 1 && up.last?.result === mark.result) up = undone(up);
  }
  return up;
}

/** What belongs to one attempt, or to one mission, and only the server can tell of the next. */
const NO_ATTEMPT = { begun: null, tasks: [], mayDraw: false };
const NO_MISSION = { expected: null, distressAdvice: null, isFinished: false };

/** @type {(up: Up, mark: Mark) => Up} */
function after(up, { result, distress }) {
  if (!result) return { ...up, distress: distress ? "on" : "off" };
  const last = { name: "", result, mission: up.mission, attempt: up.attempt, distress: up.distress };
  const counted = { ...up, ...NO_ATTEMPT, last, played: up.played + 1 };
  if (result === "lost")
    return { ...counted, attempt: up.attempt + 1, distress: up.distress === "off" ? "off" : "paid" };
  const [mission = up.mission, ...ahead] = up.ahead;
  return { ...counted, ...NO_MISSION, mission, ahead, attempt: 1, distress: "off" };
}

/** @type {(up: Up) => Up} */
function undone(up) {
  const { mission, attempt, distress } = up.last ?? up;
  const open = { ...up, ...NO_ATTEMPT, last: null, played: up.played - 1, attempt, distress };
  if (mission.title === up.mission.title) return open;
  return { ...open, ...NO_MISSION, mission, ahead: [up.mission, ...up.ahead] };
}

// Won, lost and the distress signal. A tap shows at once, and waits on the phone until it is saved.
/** @import {Up} from "../payloads.js" */
import { outbox } from "../entry/outbox.js";

/**
 * @typedef {object} Mark As web/marking.py takes it.
 * @property {Up["mission"]["game"]} game
 * @property {Up["mission"]["value"]} mission
 * @property {number} played
 * @property {"won" | "lost"} [result]
 * @property {boolean} [distress]
 */

/** @type {(up: Up, change: Pick<Mark, "result" | "distress">) => void} */
export const mark = ({ folder, mission: { game, value }, played }, change) =>
  outbox.add({ folder, mark: { game, mission: value, played, ...change } });

/** @param {Up} up The taps that it does not show yet. */
export const waitingMarks = ({ folder, mission, played }) =>
  outbox
    .marks()
    .filter((tap) => tap.folder === folder && tap.mark.game === mission.game && tap.mark.played >= played);

/** @type {(up: Up) => Up} As it will be once the waiting taps are saved. */
export const foreseen = (up) => waitingMarks(up).reduce((now, tap) => after(now, tap.mark), up);

/** @type {(up: Up, mark: Mark) => Up} */
function after(up, { result, distress }) {
  if (!result) return { ...up, distress: distress ? "on" : "off" };
  const last = { name: "", title: up.mission.title, result };
  const counted = { ...up, last, played: up.played + 1, begun: null, tasks: [], mayDraw: false };
  if (result === "lost")
    return { ...counted, attempt: up.attempt + 1, distress: up.distress === "off" ? "off" : "paid" };
  const [mission = up.mission, ...ahead] = up.ahead;
  return { ...counted, mission, ahead, attempt: 1, distress: "off", expected: null, distressAdvice: null };
}

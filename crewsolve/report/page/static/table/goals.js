// Tasks and conditions that are goals: a line of words, and how far each has come.
/** @import {Line, Progress, Step, Task} from "./types.js" */
import { labelled } from "./cards.js";
import { classes, h, icon } from "./dom.js";
import { prose } from "./prose.js";

/**
 * @param {string} words
 * @param {Progress} [progress]
 * @param {boolean} [changed]
 */
export function goalView(words, progress, changed) {
  const state = progress?.state ?? "open";
  return h(
    "div.goal",
    {
      ...labelled(words, progress?.words, state !== "open" && state, changed && "changed"),
      class: classes({ [state]: true, changed }),
    },
    h("span.goal-state", {}, state !== "open" && icon(state === "done" ? "tick" : "cross")),
    h("span", {}, prose(words)),
    progress?.words && h("small", {}, progress.words),
  );
}

/** @type {(tasks: Task[], now: Step) => Element[]} */
export const taskGoals = (tasks, now) =>
  tasks.flatMap(({ card, words, changed }) => (words ? [goalView(words, now.progress[card], changed)] : []));

/** @type {(line: Line, now: Step) => Element[]} */
export const crewGoals = (line, now) =>
  line.conditions.map((words, index) => goalView(words, now.conditions[index]));

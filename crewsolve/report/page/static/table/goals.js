// Tasks and conditions that are goals: a picture, a line of words, and how far each has come.
/** @import {Glyph, Line, Progress, Step, Task} from "./types.js" */
/** @import {View} from "./dom.js" */
import { labelled, suitSymbol } from "./cards.js";
import { classes, h, icon } from "./dom.js";
import { prose } from "./prose.js";

/** @type {Partial<Record<Glyph["shape"], Parameters<typeof icon>[0]>>} */
const GLYPH_ICONS = { lead: "lead", captain: "star", crew: "crew", said: "speech", secret: "lock" };

// A goal with more letters or glyphs has no room beside a name.
const [LONG_WORDS, LONG_PICTURE] = [30, 3];

/** @param {Glyph} glyph */
function glyphView({ shape, text, suit, struck }) {
  const sign = GLYPH_ICONS[shape];
  const isFace = shape === "card" || shape === "winner";
  return h(
    `span.glyph.as-${shape}`,
    { class: classes({ face: isFace, [suit || "any"]: isFace, struck }) },
    shape === "winner" && icon("crown"),
    text && h("b", {}, text),
    suit && suitSymbol(suit),
    sign && icon(sign),
  );
}

/** @param {Glyph[]} picture For the eye only: the words stand beside it. */
export const pictureView = (picture) => h("span.picture", { "aria-hidden": true }, picture.map(glyphView));

/**
 * @param {{words?: string, picture?: Glyph[], changed?: boolean}} goal
 * @param {Progress} [progress]
 */
export function goalView({ words = "", picture, changed }, progress) {
  const state = progress?.state ?? "open";
  const count = state !== "done" && progress?.words; // It would run on, to "4 of 2 tricks".
  const long = words.length > LONG_WORDS || (picture ?? []).length > LONG_PICTURE;
  const share = progress?.needed ? Math.min(progress.reached / progress.needed, 1) : 0;
  return h(
    "span.goal",
    {
      ...labelled(words, progress?.words, state !== "open" && state, changed && "changed"),
      class: classes({ [state]: true, changed, long }),
    },
    progress &&
      h(
        "span.goal-state",
        { style: `--share: ${share}` },
        state !== "open" && icon(state === "done" ? "tick" : "cross"),
      ),
    picture && pictureView(picture),
    h("span.goal-words", {}, prose(words), count && h("small", {}, ` · ${count}`)),
  );
}

/** @type {(tasks: Task[], now: Step) => View[]} */
export const taskGoals = (tasks, now) =>
  tasks.flatMap((task) => (task.words ? [goalView(task, now.progress[task.card])] : []));

/** @type {(line: Line, now: Step) => View[]} */
export const crewGoals = (line, now) =>
  line.conditions.map((words, index) => goalView({ words }, now.conditions[index]));

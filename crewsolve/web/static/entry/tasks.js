// Entering the tasks, their tokens and the roles.
/** @import {Taken as Task, TaskCard} from "../payloads.js" */
/** @import {Card} from "../table/types.js" */
/** @import {Editor, Keys, Part} from "./types.js" */
import { picker, seatOptions } from "../fields.js";
import { isCard, spoken, taskChip, tokenSign, UNSEEN } from "../table/cards.js";
import { addClass, h } from "../table/dom.js";
import { answersView } from "./answers.js";
import { seatFacts } from "./facts.js";
import { openFinder } from "./finder.js";
import { drawButton, finderFor, predictionsView, takenGoal } from "./goals.js";
import { seatRow } from "./hands.js";

const ALL_TOKENS = ["1", "2", "3", "4", "5", ">", ">>", ">>>", ">>>>", "omega"];

/**
 * The first seat from the commander that has fewer tasks than a draft gives it.
 * @type {(editor: Editor) => number}
 */
function nextOwner({ entry, form }) {
  const seats = form.hands.length;
  const { tasks, owners } = entry.mission;
  const order = form.hands.map((_, place) => ((entry.commander ?? 0) + place) % seats);
  if (owners === "decision") return form.tasks[0]?.owner ?? order[1];
  /** @type {(seat: number, place: number) => boolean} */
  const isShort = (seat, place) =>
    form.tasks.filter((task) => task.owner === seat).length < Math.ceil((tasks - place) / seats);
  return order.find(isShort) ?? order[0];
}

/** @type {(editor: Editor, goals: TaskCard[]) => Part} */
export function tasksPart(editor, goals) {
  const { entry, form, aim, change, setAim } = editor;
  const { mission } = entry;
  const limit = form.mission ? mission.tasks : Number.POSITIVE_INFINITY;
  const tokens = ALL_TOKENS.filter(
    (each) =>
      !form.mission || mission.tokens.includes(each) || form.tasks.some((task) => task.token === each),
  );
  /** @param {Task[]} tasks */
  const unusedToken = (tasks) => mission.tokens.find((each) => tasks.every((task) => task.token !== each));
  const isFull = form.tasks.length >= limit;
  const token = aim.token ?? (isFull && aim.seat === undefined ? unusedToken(form.tasks) : undefined);
  const seat = token ? undefined : (aim.seat ?? nextOwner(editor));
  /** @param {Card} card */
  const taskOf = (card) => form.tasks.find((task) => task.card === card);

  /** @type {(tasks: Task[], keepSeat: boolean) => void} */
  function setTasks(tasks, keepSeat) {
    const isDone = tasks.length === limit && !unusedToken(tasks);
    change({ tasks }, keepSeat && (isFull || tasks.length < limit) ? { seat } : {});
    const isSettled = tasks.every((task) => Number.isInteger(task.owner)) && !mission.roles.length;
    if (isDone && isSettled && (!isFull || unusedToken(form.tasks))) editor.open("tricks");
  }

  /** @type {Keys} */
  const tokenKeys = {
    prompt: `Which task has token ${tokenSign(token ?? "")}?`,
    state: (card) => (taskOf(card) ? "free" : "gone"),
    tap: (card) => {
      const own = taskOf(card)?.token ?? null;
      /** @param {Task} task */
      const tokenOf = (task) =>
        task.card === card
          ? own === token
            ? null
            : (token ?? null)
          : task.token === token
            ? own
            : task.token;
      setTasks(
        form.tasks.map((task) => ({ ...task, token: tokenOf(task) })),
        false,
      );
    },
  };
  const owner = typeof seat === "number" ? seat : null;
  const whose = owner === null ? "nobody yet" : entry.names[owner];
  const progress = form.mission ? ` ${form.tasks.length + 1} of ${limit}` : "";
  /** @type {Keys} */
  const taskKeys = {
    prompt:
      form.tasks.length > limit
        ? "Remove the tasks that are too many"
        : isFull
          ? limit
            ? `Move a task to ${whose}`
            : "This mission has no tasks"
          : `Task${progress}, taken by ${whose}`,
    state: (card) => {
      const task = taskOf(card);
      if (task) return (task.owner ?? null) === owner ? "gone" : isFull ? "free" : "unlikely";
      return isFull || card === UNSEEN || card[0] === "R" ? "gone" : "free";
    },
    tap: (card) => {
      const moved = form.tasks.map((task) => (task.card === card ? { ...task, owner } : task));
      const followsDraft = aim.seat === undefined && form.mission && mission.owners !== "decision";
      setTasks(taskOf(card) ? moved : [...form.tasks, { card, owner, token: null }], !followsDraft);
    },
  };

  /** @param {number | "open"} each */
  function taskRow(each) {
    const tasks = form.tasks.filter((task) => (task.owner ?? "open") === each);
    const chips = tasks.map((task) => {
      const onclick = () => change({ tasks: form.tasks.filter((other) => other !== task) }, { seat: each });
      const chip = isCard(task.card) ? taskChip(task) : takenGoal(goals, task);
      return each === seat
        ? h("button", { "aria-label": `Remove task ${spoken(task.card)}`, onclick }, chip)
        : chip;
    });
    const row = seatRow(
      editor,
      each,
      each === seat,
      "",
      h("div.chips", { "data-group": "tasks", tabindex: -1 }, chips),
    );
    addClass(row, "short");
    return row;
  }

  const eligible = seatOptions(entry.names).filter(
    ([each]) =>
      mission.commanderTakesRole || each !== entry.commander || Object.values(form.roles).includes(each),
  );
  const roles = mission.roles.map((role) =>
    picker(
      role === "chosen" ? "Whom did the commander choose?" : `Who has the role “${role}”?`,
      eligible,
      form.roles[role],
      (each) => {
        const others = Object.entries(form.roles).filter(
          ([other, holder]) => other !== role && holder !== each,
        );
        change({ roles: Object.fromEntries(form.roles[role] === each ? others : [...others, [role, each]]) });
      },
    ),
  );
  const hasRows = limit > 0 || form.tasks.length > 0;
  const rows = hasRows
    ? [...form.hands.keys(), /** @type {const} */ ("open")].map(taskRow)
    : [h("p", {}, mission.summary)];
  return {
    content: [
      ...rows,
      hasRows && h("p.soft", {}, "Tap a name to give them a task, and then a task of theirs to remove it."),
      goals.length > 0 &&
        h(
          "button.button",
          { onclick: () => openFinder(finderFor(editor, goals, owner ?? "open", taskKeys.tap), "own") },
          "A task of the mission's own",
        ),
      ...predictionsView(editor, goals),
      tokens.length > 0 &&
        picker(
          "Place a token",
          tokens.map((each) => [each, tokenSign(each)]),
          token,
          (each) => setAim({ token: each }),
        ),
      ...roles,
      ...seatFacts(editor, "roles", mission.roles),
      drawButton(editor),
      answersView(editor, goals),
    ],
    keys: token ? tokenKeys : taskKeys,
  };
}

// Entering tasks that are goals: Deep Sea's, and a mission's own.
/** @import {Form, Taken, TaskCard} from "../payloads.js" */
/** @import {Finder} from "./finder.js" */
/** @import {Editor, Part} from "./types.js" */
/** @import {View} from "../table/dom.js" */
import { picker } from "../fields.js";
import { guarded } from "../overlays.js";
import { ask } from "../server.js";
import { says } from "../table/cards.js";
import { isShortcut } from "../table/controls.js";
import { addClass, h, icon } from "../table/dom.js";
import { goalView } from "../table/goals.js";
import { answersView } from "./answers.js";
import { trickCount } from "./deck.js";
import { groupsView, openFinder } from "./finder.js";
import { seatRow } from "./hands.js";

/** @type {(cards: TaskCard[], task: Taken) => TaskCard | undefined} */
const cardOf = (cards, task) => cards.find(({ id }) => id === task.card);

/** @type {(cards: TaskCard[], task: Taken) => View} */
export const takenGoal = (cards, task) => goalView(cardOf(cards, task) ?? { words: task.card });

/** @param {Taken} task */
const isOwned = (task) => Number.isInteger(task.owner);

/** @type {(editor: Editor, cards: TaskCard[], seat: number | "open", give: (card: string) => void) => Finder} */
export const finderFor = ({ entry, form }, cards, seat, give) => ({
  cards,
  rules: { game: form.game, mission: form.mission },
  title: seat === "open" ? "A task that nobody has yet" : `A task for ${entry.names[seat]}`,
  hindrance: ({ id, barred }) =>
    barred && seat === entry.commander
      ? says("Not for the commander")
      : form.tasks.some((task) => task.card === id && (task.owner ?? "open") === seat)
        ? "Taken"
        : "",
  choose: ({ id }) => give(id),
});

/** @type {(editor: Editor, cards: TaskCard[]) => View[]} */
export const predictionsView = ({ entry, form, change }, cards) =>
  form.tasks
    .filter((task) => cardOf(cards, task)?.predicts && (isOwned(task) || Number.isInteger(task.prediction)))
    .map((task) =>
      h(
        "div.field.prediction",
        { class: Number.isInteger(task.prediction) ? null : "aimed" },
        picker(
          `How many tricks did ${entry.names[task.owner ?? -1] ?? "its owner"} predict?`,
          Array.from({ length: trickCount(form) + 1 }, (_, count) => [count, count]),
          task.prediction,
          (count) => {
            const prediction = count === task.prediction ? null : count;
            change({ tasks: form.tasks.map((each) => (each === task ? { ...task, prediction } : each)) });
          },
        ),
      ),
    );

/** @type {(editor: Editor) => View | false} The app stands in for the deck of tasks. */
export function drawButton({ entry, form, change }) {
  const { tasks, points, fixed } = entry.mission;
  const draw = guarded(async () => {
    const { game, mission, variant, timer } = form;
    const players = form.hands.length - Number(form.jarvis !== null);
    change(await ask("tasks/draw", { game, mission, variant, timer, players }), {});
  });
  const isRandom = points > 0 || tasks > fixed.length;
  return (
    !form.tasks.length &&
    (isRandom || fixed.length > 0) &&
    h("button.button", { onclick: draw }, isRandom ? "Draw the tasks here" : "Lay out the mission's tasks")
  );
}

/** @type {(editor: Editor, cards: TaskCard[]) => Part} */
export function goalsPart(editor, cards) {
  const { entry, form, aim, change } = editor;
  const { mission } = entry;
  const seats = form.hands.length;
  const round = form.hands
    .map((_, place) => ((entry.commander ?? 0) + place) % seats)
    .slice(Number(mission.skipsCommander));
  const owned = form.tasks.filter(isOwned);
  const isDraft = mission.owners === "draft";
  const seat = aim.seat ?? (isDraft ? round[owned.length % round.length] : (owned.at(-1)?.owner ?? round[0]));
  const points = (form.timer && mission.timedPoints) || mission.points;
  /** @param {Taken[]} tasks */
  const sum = (tasks) => tasks.reduce((total, task) => total + (cardOf(cards, task)?.cost ?? 0), 0);
  const asksSonar = mission.sonar === "unfamiliar" || form.sonar !== null;

  /** @param {string} card */
  function give(card) {
    const owner = seat === "open" ? null : seat;
    const isNew = form.tasks.every((task) => task.card !== card);
    const tasks = isNew
      ? [...form.tasks, { card, owner, token: null }]
      : form.tasks.map((task) => (task.card === card ? { ...task, owner } : task));
    const next = isDraft && owner !== null ? round[(round.indexOf(owner) + 1) % round.length] : seat;
    change({ tasks }, { seat: next });
    const isWhole = points ? sum(tasks) === points : tasks.length === mission.fixed.length;
    const isSettled = tasks.every((task) => isOwned(task) && !cardOf(cards, task)?.predicts);
    const wasSettled = !isNew && owned.length === tasks.length;
    if (isWhole && isSettled && !wasSettled && !(asksSonar && !form.sonar) && form.hands.flat().length)
      editor.open("tricks");
  }

  /** @type {(task: Taken, row: number | "open") => View} */
  function taskView(task, row) {
    const words = cardOf(cards, task)?.words ?? task.card;
    const remove = () => change({ tasks: form.tasks.filter((other) => other !== task) }, { seat: row });
    if (row === seat)
      return h(
        "div.taken",
        {},
        takenGoal(cards, task),
        h("button.close", { "aria-label": `Remove task: ${words}`, onclick: remove }, icon("cross")),
      );
    if (row !== "open" || seat === "open") return h("div.taken", {}, takenGoal(cards, task));
    const isBarred = Boolean(cardOf(cards, task)?.barred) && seat === entry.commander;
    return h(
      "button.taken.offered",
      {
        "aria-label": `Give ${entry.names[seat]}: ${words}`,
        "aria-disabled": isBarred,
        onclick: () => isBarred || give(task.card),
      },
      takenGoal(cards, task),
    );
  }

  /** @param {number | "open"} row */
  function rowView(row) {
    const tasks = form.tasks.filter((task) => (task.owner ?? "open") === row);
    const note =
      row === "open" && seat !== "open" && tasks.length ? `tap one to give it to ${entry.names[seat]}` : "";
    const views = tasks.map((task) => taskView(task, row));
    const made = seatRow(editor, row, row === seat, note, h("div.goals", { "data-group": "tasks" }, views));
    addClass(made, "of-goals");
    return made;
  }

  const finder = finderFor(editor, cards, seat, give);
  const hasOpen = owned.length < form.tasks.length;
  const hasTasks = !form.mission || points > 0 || mission.fixed.length > 0 || form.tasks.length > 0;
  const whose = seat === "open" ? "nobody yet" : entry.names[seat];
  const total = points ? ` · difficulty ${sum(form.tasks)} of ${points}` : "";
  /** @type {[Form["sonar"], string][]} */
  const sonars = [
    ["normal", "Normal"],
    ["currents", "Currents"],
    ["rapture", "Rapture"],
  ];
  return {
    content: [
      hasOpen && rowView("open"),
      ...(hasTasks ? [...form.hands.keys()].map(rowView) : [h("p", {}, mission.summary)]),
      hasTasks && !hasOpen && rowView("open"),
      ...predictionsView(editor, cards),
      asksSonar &&
        picker("The sonar that was drawn", sonars, form.sonar, (sonar) =>
          change({ sonar: sonar === form.sonar ? null : sonar }),
        ),
      (mission.timedPoints !== null || form.timer) &&
        picker(
          "Timer",
          [
            [false, "Without"],
            [true, "Against the clock"],
          ],
          form.timer,
          (timer) => change({ timer }),
        ),
      drawButton(editor),
      answersView(editor, cards),
    ],
    pad: {
      prompt: hasTasks ? `A task for ${whose}${total}` : "This mission has no tasks",
      view: hasTasks && groupsView(finder),
      onKey(event) {
        if (!hasTasks || !isShortcut(event) || !/^[a-z0-9]$/i.test(event.key)) return;
        event.preventDefault();
        openFinder(finder, null, event.key);
      },
    },
  };
}

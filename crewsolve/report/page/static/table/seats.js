// The seats: who each is, their tasks and hand, and at the side their card in this trick.
/** @import {Card, Line, Signal, Step} from "./types.js" */
/** @import {View} from "./dom.js" */
import { cardChip, cardFace, labelled, says, spoken, taskChip, UNSEEN } from "./cards.js";
import { classes, h, icon } from "./dom.js";
import { crewGoals, taskGoals } from "./goals.js";

/** @type {(line: Line, card: Card | null) => boolean} */
export const isTask = (line, card) => card !== UNSEEN && line.tasks.some((task) => task.card === card);

/**
 * @param {Line} line
 * @param {number} step
 * @param {(card: Card) => void} [onCard] For a click on a legal card. The tray offers the same by keyboard.
 */
export function seatsView(line, step, onCard) {
  const now = line.steps[step];
  /** @param {Card} card */
  const held = (card) => {
    const legal = now.legal.includes(card);
    const face = cardFace(card, { task: isTask(line, card), changed: line.passed.includes(card), legal });
    if (legal && onCard) face.handlers.onclick = () => onCard(card);
    return face;
  };
  const unowned = line.tasks.filter((task) => task.owner === null);
  const open = [
    ...unowned.filter((task) => !task.words).map((task) => taskChip(task)),
    ...taskGoals(unowned, now),
  ];
  return h(
    "div.seats",
    {},
    open.length > 0 && h("div.open-tasks", {}, "Open tasks", open),
    line.seats.map(({ name }, seat) =>
      h(
        "div.seat",
        { class: classes({ turn: seat === now.turn }), role: "group", "aria-label": name },
        whoView(line, step, seat),
        seat === line.jarvis
          ? pilesView(now, held)
          : h("div.hand", labelled(handWords(now.hands[seat])), now.hands[seat].map(held)),
        playedView(line, now, seat),
      ),
    ),
    line.conditions.length > 0 && h("div.open-tasks", {}, crewGoals(line, now)),
  );
}

/** @param {Card[]} hand */
function handWords(hand) {
  if (hand.includes(UNSEEN)) return `${hand.length} hidden cards`;
  return `holds ${hand.map(spoken).join(", ") || "nothing"}`;
}

/** @type {(line: Line, step: number, seat: number) => View} */
function whoView(line, step, seat) {
  const { name, commander, roles, says: remark, radio, changed } = line.seats[seat];
  const { tasks, won } = line.steps[step];
  const owned = line.tasks.filter((task) => task.owner === seat);
  const tricks = `${won[seat]} ${won[seat] === 1 ? "trick" : "tricks"} won`;
  return h(
    "div.who",
    {},
    h("bdi.name", {}, name),
    commander &&
      h("span.commander", { ...labelled(says("commander")), title: says("commander") }, icon("star")),
    roles.map((role) => h("span.role", { class: classes({ changed }) }, role)),
    owned.filter((task) => !task.words).map((task) => taskChip(task, tasks[task.card])),
    taskGoals(owned, line.steps[step]),
    remark && h("q", {}, remark),
    radio.map((signal) => signalView(signal, step)),
    h(
      "span.tricks-won",
      { ...labelled(tricks), title: tricks, class: classes({ none: !won[seat] }) },
      won[seat],
    ),
  );
}

/**
 * Before it is given a signal keeps its room, so that nothing moves from step to step.
 * @type {(signal: Signal, step: number) => View}
 */
function signalView({ card, position, step: from }, step) {
  const props = {
    ...labelled(`${says("radio")}: ${spoken(card)}`, position),
    class: classes({ later: step < from }),
  };
  return h("span.signal", props, icon("radio"), cardChip(card), position);
}

/** @type {(now: Step, held: (card: Card) => View) => View} */
function pilesView(now, held) {
  const words = now.piles.map(({ top, under }) =>
    [top && spoken(top), under && `${top ? "on" : "face down:"} ${spoken(under)}`].filter(Boolean).join(" "),
  );
  return h(
    "div.hand.piles",
    labelled("piles", ...words),
    now.piles.map(({ top, under }) =>
      h("span.pile", {}, top ? held(top) : h("span.gap"), under && cardChip(under, { under: true })),
    ),
  );
}

/** @type {(line: Line, now: Step, seat: number) => View} */
function playedView(line, now, seat) {
  const card = now.cards[seat];
  if (!card) return h("div.played", {}, h("span.slot"));
  const wins = seat === now.winner;
  const caption = wins ? "wins" : seat === now.leader ? "led" : "";
  return h(
    "div.played",
    { ...labelled(`played ${spoken(card)}`, caption), class: classes({ wins, led: seat === now.leader }) },
    cardFace(card, { task: isTask(line, card) }),
    wins && h("small", {}, caption),
  );
}

let lastPosition = "";

/**
 * When the position changes, scroll as little as shows every seat above the tray. A board that has just opened
 * keeps its verdict in view.
 * @param {string} position
 */
export function keepTableInView(position) {
  const isFirst = !document.querySelector(".seats");
  if (position === lastPosition && !isFirst) return;
  lastPosition = position;
  queueMicrotask(() => {
    const [seats, tray, kept] = [".seats", ".tray", isFirst ? ".verdict" : ".seats"].map((part) =>
      document.querySelector(part)?.getBoundingClientRect(),
    );
    if (!seats || !tray || !kept) return;
    const floor = tray.left >= seats.right ? innerHeight : tray.top;
    if (seats.top < 0) document.querySelector(".table")?.scrollIntoView();
    else scrollBy(0, Math.max(Math.min(kept.top - 2, seats.bottom - floor), 0));
  });
}

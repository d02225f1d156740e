// The cards that may be played now, large enough for a thumb, with what each leads to.
/** @import {Card, Line, Verdict} from "./types.js" */
/** @import {Child, View} from "./dom.js" */
import { cardFace, percent, spoken, UNSEEN } from "./cards.js";
import { classes, h, icon } from "./dom.js";
import { isTask } from "./seats.js";

/** @type {Record<Verdict, [Parameters<typeof icon>[0], string]>} */
const MARKS = {
  winnable: ["tick", "keeps the open-hand win"],
  doomed: ["cross", "leaves no win"],
  chance: ["wave", "depends on the draw"],
  unknown: ["query", "not settled"],
};

/** @param {Verdict} mark */
const markView = (mark) => h(`i.mark.${mark}`, {}, icon(MARKS[mark][0]));

/**
 * @typedef {object} Offer What a tap on a card does.
 * @property {(card: Card) => void} play
 * @property {(card: Card) => boolean} [allows] By default, every legal card.
 * @property {Child} [instead] Shown where there is no card to play.
 * @property {Child} [trouble] Why the last tap did nothing.
 */

/** @param {View[]} buttons A long row breaks in the middle. */
export const choicesRow = (buttons) =>
  h("div.choices", { style: `--half: ${Math.ceil(buttons.length / 2)}` }, buttons);

/** @type {(line: Line, step: number, offer: Offer) => View[]} */
export function cardButtons(line, step, offer) {
  const { legal, marks, chances, outcome } = line.steps[step];
  // Of a hidden hand, only the card that was played is known.
  const cards = legal.length || outcome !== "unfinished" ? legal : line.plays.slice(step, step + 1);
  return cards.map((card) => {
    const next = line.plays[step] === card;
    const allowed = offer.allows?.(card) ?? true;
    const mark = marks[card];
    const chance = card in chances && percent(chances[card]);
    const label = [spoken(card), mark && MARKS[mark][1], chance && `${chance} chance`, next && "played next"];
    return h(
      "button.choice",
      {
        class: classes({ next, mistake: next && step === line.mistake }),
        "aria-label": label.filter(Boolean).join(", "),
        "aria-disabled": !allowed,
        "data-mark": mark,
        "data-choice": card,
        onclick: () => allowed && offer.play(card),
      },
      cardFace(card, { task: isTask(line, card) }),
      mark && markView(mark),
      h("span.share", {}, chance),
    );
  });
}

/** @type {(line: Line, step: number, offer: Offer) => View} */
export function trayView(line, step, offer) {
  const { outcome } = line.steps[step];
  const buttons = cardButtons(line, step, offer);
  return h(
    "div.tray",
    { role: "group", "aria-label": "Cards to play", "data-group": "tray", tabindex: -1 },
    offer.trouble,
    h(
      "p.caption",
      { class: step === line.mistake ? "lost" : outcome, role: "status" },
      trayCaption(line, step),
    ),
    buttons.length ? choicesRow(buttons) : h("div.offer", {}, offer.instead),
  );
}

/** @type {(line: Line, step: number) => string} */
function trayCaption(line, step) {
  const { turn, outcome, legal, marks } = line.steps[step];
  if (outcome !== "unfinished") return `The mission is ${outcome}.`;
  if (turn === null) return "Tasks or roles are still open";
  const { name } = line.seats[turn];
  const card = line.plays[step];
  const deed = step % line.seats.length ? "play" : "lead";
  if (step === line.mistake) return `The losing ${deed}: ${spoken(card)}, by ${name}`;
  const isDoomed = legal.length > 0 && legal.every((each) => marks[each] === "doomed");
  return `${name} to ${deed}${isDoomed ? ". No win is left" : card ? `. Next: ${spoken(card)}` : ""}`;
}

/** @type {(line: Line, step: number) => View} */
export function keyView(line, step) {
  const { marks, hands } = line.steps[step];
  const hasChances = line.steps.some(({ chances }) => Object.keys(chances).length > 0);
  const isOpen = !hands.flat().includes(UNSEEN);
  const shown = new Set(
    /** @type {Verdict[]} */ (isOpen ? ["winnable", "doomed", ...Object.values(marks)] : []),
  );
  return h(
    "p.key",
    {},
    [...shown].map((mark) => h("span", {}, markView(mark), ` ${MARKS[mark][1]}`)),
    hasChances && h("span", {}, h("b", {}, "%"), " a bot's chance, seeing only that hand"),
    line.tasks.some((task) => !task.words) && h("span", {}, "ringed: a task card"),
  );
}

// The cards that may be played now, large enough for a thumb, with what each leads to.
/** @import {Card, Line, Mark} from "./types.js" */
/** @import {Child} from "./dom.js" */
import { cardFace, percent, spoken } from "./cards.js";
import { classes, h, icon } from "./dom.js";
import { isTask } from "./seats.js";

/** @type {Record<Mark, [Parameters<typeof icon>[0], string]>} */
const MARKS = {
  winnable: ["tick", "keeps the open-hand win"],
  doomed: ["cross", "loses it"],
  chance: ["wave", "depends on the draw"],
  unknown: ["query", "not settled"],
};

/** @param {Mark} mark */
const markView = (mark) => h(`i.mark.${mark}`, {}, icon(MARKS[mark][0]));

/**
 * @typedef {object} Offer What a tap on a card does.
 * @property {(card: Card) => void} play
 * @property {(card: Card) => boolean} [allows] By default, every legal card.
 */

/** @type {(line: Line, step: number, offer: Offer, caption?: Child) => Element} */
export function trayView(line, step, offer, caption = trayCaption(line, step)) {
  const { legal, marks, chances, outcome } = line.steps[step];
  const buttons = legal.map((card) => {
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
  return h(
    "div.tray",
    { role: "group", "aria-label": "Cards to play", "data-group": "tray", tabindex: -1 },
    h("p.caption", { class: step === line.mistake ? "lost" : outcome, role: "status" }, caption),
    h("div.choices", {}, buttons),
  );
}

/** @type {(line: Line, step: number) => string} */
function trayCaption(line, step) {
  const { turn, outcome } = line.steps[step];
  if (outcome !== "unfinished") return `The mission is ${outcome}.`;
  if (turn === null) return "Tasks or roles are still to be handed out";
  const { name } = line.seats[turn];
  const card = line.plays[step];
  if (step === line.mistake) return `The win went with ${spoken(card)}`;
  return `${name} to ${step % line.seats.length ? "play" : "lead"}${card ? `. Next: ${spoken(card)}` : ""}`;
}

/** @type {(line: Line, step: number) => Element} */
export function keyView(line, step) {
  const { marks, chances } = line.steps[step];
  const shown = new Set(/** @type {Mark[]} */ (["winnable", "doomed", ...Object.values(marks)]));
  return h(
    "p.key",
    {},
    [...shown].map((mark) => h("span", {}, markView(mark), ` ${MARKS[mark][1]}`)),
    Object.keys(chances).length > 0 &&
      h("span", {}, h("b", {}, "%"), " a bot's chance from that seat's view"),
    line.tasks.length > 0 && h("span", {}, "bar on top: a task card"),
  );
}

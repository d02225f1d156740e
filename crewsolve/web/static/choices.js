// The choices of a turn, with the crew's advice on them if it was asked for.
/** @import {Advice, Choice, Turn} from "./payloads.js" */
import { cardFace, percent } from "./table/cards.js";
import { classes, h, icon } from "./table/dom.js";
import { goalView } from "./table/goals.js";
import { prose } from "./table/prose.js";
import { choicesRow } from "./table/tray.js";

/** @param {Choice} choice */
const chanceOf = ({ chance }) => (typeof chance === "number" ? percent(chance) : "");

/** @param {number} share */
export const meterView = (share) => h("span.meter", { style: `--share: ${share}` }, percent(share));

/**
 * Cards where the choices are cards, and words otherwise.
 * @param {Turn} turn
 * @param {(index: number) => void} choose
 * @param {(card: string) => boolean} isTask
 */
export function choicesView(turn, choose, isTask) {
  const buttons = turn.choices.map((choice, index) => {
    const { words, card, position, goal, number } = choice;
    const best = index === turn.best;
    const chance = chanceOf(choice);
    const props = {
      class: classes({ best }),
      "aria-label": [words, chance && `${chance} chance`, best && "advised"].filter(Boolean).join(", "),
      "data-choice": card,
      onclick: () => choose(index),
    };
    if (!card)
      return h(
        `button.button${goal ? ".pick" : number === null ? "" : ".number"}`,
        props,
        best && icon("star"),
        goal ? goalView(goal) : (number ?? words),
        chance && h("span.soft", {}, chance),
      );
    return h(
      "button.choice",
      props,
      cardFace(card, { task: isTask(card) }),
      best && h("i.mark", {}, icon("star")),
      position && h("span.position", {}, position),
      h("span.share", {}, chance),
    );
  });
  const cards = buttons.filter((_, index) => turn.choices[index].card);
  // In a long list, the choice that changes nothing would be out of view at its end.
  const [first, others] = [true, false].map((changesNothing) =>
    buttons.filter(
      (_, index) => !turn.choices[index].card && turn.choices[index].changesNothing === changesNothing,
    ),
  );
  return [
    cards.length > 0 && choicesRow(cards),
    ...[first, others].map((group) => group.length > 0 && h("div.buttons.worded", {}, group)),
  ];
}

/**
 * The best choices in a few words.
 * @param {Advice} advice
 */
export function adviceLine({ parts, waiting }) {
  const best = parts.map(({ choices, best }) => choices[best ?? 0]);
  return best.length ? `Advice: ${best.map(({ words }) => words).join(". ")}` : waiting;
}

/**
 * Every option, the best first, with its chance and that chance's interval.
 * @param {Advice} advice
 */
export function adviceView({ parts, waiting, caveat }) {
  /** @param {Choice} choice */
  const row = (choice) => {
    const { words, chance, low, high, equal } = choice;
    const spread =
      typeof low === "number" && typeof high === "number" && `${percent(low)} to ${percent(high)}`;
    return h(
      "tr",
      { class: classes({ equal }) },
      h("th", { scope: "row" }, prose(words)),
      h("td", {}, typeof chance === "number" && meterView(chance)),
      h("td.soft", {}, spread),
    );
  };
  const sections = parts.map(({ question, reason, choices, best }) => {
    const ranked = choices.toSorted(
      (a, b) =>
        Number(b === choices[best ?? 0]) - Number(a === choices[best ?? 0]) ||
        (b.chance ?? 0) - (a.chance ?? 0),
    );
    return h(
      "section.advice",
      {},
      h("h3", {}, question),
      h("p", {}, prose(reason ?? "")),
      h("table.shares", {}, h("tbody", {}, ranked.map(row))),
    );
  });
  return [
    ...sections,
    h("p.soft", {}, parts.length ? `Choices in bold are within noise of the best. ${caveat}` : waiting),
  ];
}

// The questions that would settle a record with several readings.
/** @import {Question, Review} from "../payloads.js" */
/** @import {Context} from "../types.js" */
/** @import {View} from "../table/dom.js" */
import { link } from "../address.js";
import { kept } from "../kept.js";
import { cardChip, spoken } from "../table/cards.js";
import { h } from "../table/dom.js";
import { prose } from "../table/prose.js";

const NONE = "none"; // What lay beneath a card that was not on top of a pile.

/** @param {string} name The answers about JARVIS's piles. They wait on the phone until they are complete. */
export const pilesSaid = (name) =>
  kept(localStorage, `piles:${name}`, /** @type {Record<string, string>} */ ({}));

/** @type {(context: Context, review: Review, give: (question: Question, answer: string) => unknown, reload: () => unknown) => View | false} */
export function questionView({ name, redraw }, { questions, editor }, give, reload) {
  if (!questions.length) return false;
  const forgotten = kept(sessionStorage, `forgotten:${name}`, /** @type {string[]} */ ([]));
  /** @param {string[]} texts */
  const forget = (texts) => () => {
    forgotten.set(texts);
    redraw();
  };
  const question = questions.find(({ text }) => !forgotten.get().includes(text));
  /** @type {(...children: Parameters<typeof h>[2][]) => View} */
  const panel = (...children) => h("section.panel.question", { "aria-label": "A question" }, ...children);
  if (!question)
    return panel(
      h("p", {}, "Nothing else would settle it, so only what holds for every reading is said."),
      h("div.buttons", {}, h("button.button", { onclick: forget([]) }, "Ask again")),
    );
  const { text, answers, areCards, isPile, how } = question;
  const buttons = answers.map((answer) => {
    const isCard = areCards && answer !== NONE;
    return h(
      "button.button",
      { onclick: () => give(question, answer), "aria-label": isCard ? spoken(answer) : null },
      isCard ? cardChip(answer) : areCards ? "Nothing" : answer,
    );
  });
  const startAgain = () => {
    pilesSaid(name).forget();
    reload();
  };
  const hasPiles = isPile && Object.keys(pilesSaid(name).get()).length > 0;
  const why = isPile ? "The piles are saved once all are known." : "That would settle most.";
  return panel(
    h("p", {}, h("b", {}, prose(text)), " ", h("span.soft", {}, answers.length ? why : how)),
    h(
      "div.buttons",
      {},
      answers.length
        ? buttons
        : h("a.button", { href: link(editor, name, { part: "hands" }) }, "Edit the record"),
      h("button.button.quiet", { onclick: forget([...forgotten.get(), text]) }, "Don't remember"),
      hasPiles && h("button.button.quiet", { onclick: startAgain }, "Start the piles again"),
    ),
  );
}

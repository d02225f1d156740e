// The questions that would settle a record with several readings.
/** @import {Question, Review} from "../payloads.js" */
/** @import {Context} from "../types.js" */
import { link } from "../address.js";
import { kept } from "../kept.js";
import { cardChip, spoken } from "../table/cards.js";
import { h } from "../table/dom.js";
import { prose } from "../table/prose.js";

/** @type {(context: Context, review: Review, give: (question: Question, answer: string) => unknown) => Element | false} */
export function questionView({ name, redraw }, { questions, editor }, give) {
  if (!questions.length) return false;
  const forgotten = kept(sessionStorage, `forgotten:${name}`, /** @type {string[]} */ ([]));
  /** @param {string[]} texts */
  const forget = (texts) => () => {
    forgotten.set(texts);
    redraw();
  };
  const question = questions.find(({ text }) => !forgotten.get().includes(text));
  /** @type {(...children: Parameters<typeof h>[2][]) => Element} */
  const panel = (...children) => h("section.panel.question", { "aria-label": "A question" }, ...children);
  if (!question)
    return panel(
      h("p", {}, "Nothing else would settle it, so only what holds for every reading is said."),
      h("div.buttons", {}, h("button.button", { onclick: forget([]) }, "Ask again")),
    );
  const { text, answers, areCards, how } = question;
  const buttons = answers.map((answer) =>
    h(
      "button.button",
      { onclick: () => give(question, answer), "aria-label": areCards ? spoken(answer) : null },
      areCards ? cardChip(answer) : answer,
    ),
  );
  return panel(
    h(
      "p",
      {},
      h("b", {}, prose(text)),
      " ",
      h("span.soft", {}, answers.length ? "That would settle most." : how),
    ),
    h(
      "div.buttons",
      {},
      answers.length
        ? buttons
        : h("a.button", { href: link(editor, name, { part: "hands" }) }, "Edit the record"),
      h("button.button.quiet", { onclick: forget([...forgotten.get(), text]) }, "Don't remember"),
    ),
  );
}

// A row of a list of attempts.
/** @import {View} from "./table/dom.js" */
import { h, icon } from "./table/dom.js";

/** @param {string} date As in 2027-01-31. */
export const dayWords = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short" });

/** @type {(address: string, title: string, words: string, outcome: string | null) => View} */
export function listItem(address, title, words, outcome) {
  const sign =
    outcome === "won"
      ? h("i.mark.winnable", {}, icon("tick"))
      : outcome === "lost"
        ? h("i.mark.doomed", {}, icon("cross"))
        : h("i.mark", {}, icon("wave"));
  return h(
    "li",
    {},
    h(
      "a",
      { href: address },
      outcome && sign,
      h("span.words", {}, h("b", {}, title), h("span.soft", {}, words)),
      icon("forward"),
    ),
  );
}

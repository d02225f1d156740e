// The whole line at a glance: a row a trick, a column a seat.
/** @import {Cell, Line} from "./types.js" */
/** @import {View} from "./dom.js" */
import { cardChip, spoken } from "./cards.js";
import { classes, h } from "./dom.js";
import { proseAbout } from "./prose.js";
import { isTask } from "./seats.js";

// Beyond this the names would be broken in a narrow table, so they are turned on end.
const LETTERS_ACROSS = 30;

/** @type {(line: Line, step: number, goTo?: (step: number) => void) => View} */
export function tricksView(line, step, goTo) {
  /** @param {Cell} cell */
  const button = ({ card, step: at, leads, wins }) => {
    const mistake = at === line.mistake;
    const remarks = [leads && "leads", wins && "wins the trick", mistake && "the losing card"];
    return h(
      goTo ? "button.cell" : "span.cell",
      {
        role: goTo ? null : "img",
        class: classes({ leads, mistake }),
        "aria-label": [spoken(card), ...remarks].filter(Boolean).join(", "),
        "aria-current": at === step ? "step" : null,
        onclick: () => goTo?.(at),
      },
      cardChip(card, { wins, task: isTask(line, card) }),
    );
  };
  const names = line.seats.map(({ name }) => h("th", { scope: "col" }, h("bdi", {}, name)));
  const crowded = line.seats.some(({ name }) => name.length * line.seats.length > LETTERS_ACROSS);
  const rows = line.rows
    .map(
      (cells, index) =>
        cells.length > 0 &&
        h(
          "tr",
          {},
          h("th", { scope: "row" }, index + 1),
          cells.map((cell) => h("td", {}, cell && button(cell))),
        ),
    )
    .filter(Boolean);
  return h(
    "section.panel.record",
    {},
    h("h2", {}, line.label),
    !rows.length && h("p.soft", {}, "No card is played yet."),
    rows.length > 0 &&
      h(
        "table.tricks",
        { class: classes({ crowded }) },
        h("thead", {}, h("tr", {}, h("th.number", { scope: "col", "aria-label": "Trick" }, "#"), names)),
        h("tbody", {}, rows),
      ),
    rows.length > 0 &&
      h(
        "p.key",
        {},
        ["▸ leads", "filled: wins the trick", line.tasks.some((task) => !task.words) && "ringed: a task"]
          .filter(Boolean)
          .map((words) => h("span", {}, words)),
      ),
    line.facts.map(([label, words]) => h("p.fact", {}, h("b", {}, `${label}: `), proseAbout(words, line))),
  );
}

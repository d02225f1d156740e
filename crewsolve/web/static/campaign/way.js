// The way through the logbook: a column for each mission, beside what the bots need.
/** @import {Log} from "../payloads.js" */
import { classes, h } from "../table/dom.js";

const MOST_ATTEMPTS = 8; // Higher columns are cut off, so that the usual ones can be told apart.

/** @param {Log} log */
export function wayView({ up, score, totals, rows }) {
  const { way, wayWords, mission } = up;
  const highest = Math.max(3, ...way.flatMap(({ attempts, expected }) => [attempts, expected ?? 0]));
  const top = Math.min(Math.ceil(highest), MOST_ATTEMPTS);
  const columns = way.map(({ number, attempts, won, expected }) =>
    h(
      "span.column",
      {
        class: classes({ won, up: number === mission.value }),
        style: `--ours: ${Math.min(attempts / top, 1)}; --bots: ${Math.min((expected ?? 0) / top, 1)}`,
        title: [
          `Mission ${number}`,
          attempts > 0 && `you ${attempts}`,
          expected && `bots ${expected.toFixed(1)}`,
        ]
          .filter(Boolean)
          .join(", "),
      },
      expected !== null && h("i"),
      h("small", {}, (number === 1 || number % 10 === 0) && number),
    ),
  );
  const won = way.filter((stage) => stage.won).length;
  return h(
    "section.panel",
    { "aria-label": "The campaign" },
    h(
      "div.score",
      {},
      h("p.figure", {}, h("b", {}, score), "score"),
      h(
        "p",
        {},
        rows.length ? totals[0] : "The logbook is empty. Each attempt adds a point, so a low score is good.",
      ),
    ),
    h(
      "div.way",
      { role: "img", "aria-label": `${won} of ${way.length} missions won` },
      h("small.scale", {}, `${top}${highest > top ? "+" : ""} attempts`),
      columns,
    ),
    h(
      "p.key",
      {},
      h("span", {}, h("i.swatch.won"), "won"),
      h("span", {}, h("i.swatch"), "not won yet"),
      wayWords && h("span", {}, h("i.swatch.bots"), "the bots, on average"),
    ),
    wayWords && h("p.soft", {}, wayWords),
  );
}

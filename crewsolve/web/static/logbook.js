// The first screen: the ways to start, and the campaign so far.
/** @import {Context, Screen} from "./types.js" */
import { link } from "./address.js";
import { listItem } from "./lists.js";
import { Awaited, waiting } from "./server.js";
import { h, icon } from "./table/dom.js";

/**
 * @typedef {object} Listed
 * @property {string} name
 * @property {"record" | "result" | "view" | "entering" | "unreadable"} kind
 * @property {string} title
 * @property {string | null} date
 * @property {string} fault
 */

/**
 * @typedef {object} Row The attempts at one mission, up to its win.
 * @property {string} title
 * @property {number | null} number
 * @property {boolean} won
 * @property {number} score
 * @property {boolean} distress
 * @property {{name: string, outcome: string, words: string}[]} attempts
 */

/**
 * @typedef {object} Log
 * @property {Row[]} rows
 * @property {number} score
 * @property {string[]} totals
 * @property {string[]} players
 * @property {Record<string, string>} faults
 * @property {boolean} more
 */

const REFRESH_MS = 3000;

/** @type {(context: Context) => Screen} */
export function logbookScreen(context) {
  /** @type {Awaited<{attempts: Listed[]}>} */
  const folder = new Awaited(context, "attempts");
  /** @type {Awaited<Log>} */
  const log = new Awaited(context, "logbook");
  const listing = () => JSON.stringify(folder.value);

  // Another phone may start an attempt at any time.
  async function follow() {
    await Promise.all([folder.done, log.done]);
    while (!context.signal.aborted) {
      const before = listing();
      const more = log.value?.more && !log.error;
      if (!more) await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
      if (document.hidden && !more) continue;
      await folder.load();
      if (more || listing() !== before) await log.load();
    }
  }
  follow();

  function view() {
    const all = folder.value?.attempts ?? [];
    const rows = log.value?.rows ?? [];
    const faults = log.value?.faults ?? {};
    const logged = new Set(rows.flatMap((row) => row.attempts.map(({ name }) => name)));
    const others = all.filter(({ name }) => !logged.has(name)).reverse();
    /** @type {(title: string, items: Listed[], words: (item: Listed) => string) => Element | false} */
    const group = (title, items, words) =>
      items.length > 0 &&
      h(
        "section.panel",
        {},
        h("h2", {}, title),
        h(
          "ul.list",
          {},
          items.map((item) => itemView(item, item.title || item.name, words(item))),
        ),
      );
    /** @param {Listed} item */
    const fault = (item) => faults[item.name] ?? (item.kind === "unreadable" ? item.fault : "");
    const rest = others.filter((item) => !fault(item));
    /** @param {...Listed["kind"]} kinds */
    const of = (...kinds) => rest.filter((item) => kinds.includes(item.kind));
    return h(
      "div.columns",
      {},
      h(
        "div.stack",
        {},
        startView(),
        group("Being entered", of("entering"), () => "Carry on, or add your hand"),
      ),
      h(
        "div.stack",
        {},
        !folder.value && folder.standIn(),
        folder.value && !all.length && emptyView(),
        log.value && rows.length > 0 && scoreView(log.value),
        folder.value && log.error && log.standIn(),
        of("record", "result", "view").length > 0 && !log.error && waiting("Reviewing"),
        group("Not reviewed yet", of("record", "result", "view"), () => ""),
        rows.toReversed().map((row) => rowView(row, all)),
        group("Left out of the log", others.filter(fault), fault),
        log.value && rows.length > 0 && playersView(log.value),
      ),
    );
  }
  return { view };
}

const startView = () =>
  h(
    "section.start",
    {},
    h("h1", {}, "Could we have won that?"),
    h("p", {}, "Tap in the cards on the table, and see whether the deal was doomed or which card lost it."),
    h("a.button.primary", { href: link("new") }, icon("plus"), "Enter an attempt"),
    h(
      "div.buttons",
      {},
      h("a.button", { href: link("new", "", { hands: "own" }) }, "Advice for my hand"),
      h("a.button", { href: link("paste") }, "Paste or open a file"),
    ),
  );

const emptyView = () =>
  h(
    "section.panel",
    {},
    h("h2", {}, "The logbook is empty"),
    h("p.soft", {}, "Each attempt that you enter is kept here, with its verdict and the campaign's score."),
    h("a.button", { href: link("practice") }, "No cards at hand? Play a practice game"),
  );

/** @param {Log} log */
const scoreView = ({ score, totals }) =>
  h(
    "section.panel.score",
    { "aria-label": "The campaign" },
    h("p.figure", {}, h("b", {}, score), "score"),
    h("p", {}, totals[0]),
  );

/** @param {Log} log */
const playersView = ({ players, totals }) =>
  h(
    "section.panel.players",
    {},
    h("h2", {}, "The crew"),
    totals.length > 1 && h("p", {}, totals.slice(1).join(" ")),
    players.map((words) => h("p.soft", {}, words)),
  );

/** @type {(row: Row, all: Listed[]) => Element} */
function rowView({ title, won, score, distress, attempts }, all) {
  const items = attempts.map(({ name, outcome, words }, index) => {
    const item = all.find((each) => each.name === name);
    return item && itemView(item, words, `Attempt ${index + 1}`, outcome);
  });
  const standing = `${won ? "Won, score" : "Not won, score"} ${score}${distress ? ", with distress" : ""}`;
  return h(
    "section.panel",
    {},
    h("header.split", {}, h("h2", {}, title), h("span.soft", {}, standing)),
    h("ul.list", {}, items.reverse()),
  );
}

/** @type {(item: Listed, title: string, words: string, outcome?: string) => Element} */
function itemView({ name, kind, date }, title, words, outcome) {
  const day =
    date && new Date(`${date}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const screen = kind === "entering" || kind === "result" ? "enter" : "board";
  return listItem(
    link(screen, name),
    title,
    [words, kind === "view" && "one hand", day].filter(Boolean).join(" · "),
    outcome,
  );
}

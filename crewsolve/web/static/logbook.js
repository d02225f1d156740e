// The first screen: the ways to start, and the campaign so far.
/** @import {Listed, Log, Row} from "./payloads.js" */
/** @import {Context, Screen} from "./types.js" */
import { link, visit } from "./address.js";
import { listItem } from "./lists.js";
import { guarded, tell } from "./overlays.js";
import { ask, faultView, messageOf, pause, waiting } from "./server.js";
import { h, icon } from "./table/dom.js";

const REFRESH_MS = 3000;
const ATTEMPTS_SHOWN = 60; // At first. A long campaign would make each redraw slow.

/** @type {(context: Context) => Screen} */
export function logbookScreen({ signal, redraw }) {
  /** @type {Log | undefined} */
  let log;
  let error = "";
  let shown = ATTEMPTS_SHOWN;

  async function refresh() {
    const answer = await ask("logbook", { version: log?.version }, signal);
    [log, error] = [answer ?? log, ""];
    if (answer) redraw();
  }

  // Another phone may start or correct an attempt at any time.
  async function follow() {
    while (!signal.aborted) {
      try {
        if (!(log && document.hidden)) await refresh();
        if (document.hidden || !(log?.unread || log?.unreviewed)) await pause(REFRESH_MS);
        else if (!log.unread) await ask("logbook/review", {}, signal);
      } catch (failure) {
        if (signal.aborted) return;
        // It is asked for in full next time, which draws the screen without the error.
        [log, error] = [log && { ...log, version: "" }, messageOf(failure)];
        redraw();
        await pause(REFRESH_MS);
      }
    }
  }
  follow();

  /** @param {string} name */
  const restore = (name) => guarded(() => ask("restore", { name }).then(refresh));

  /** @param {Log} log */
  function campaignView(log) {
    const { unread, unreviewed, rows, going, faulty, discarded } = log;
    if (unread) return [waiting(`Reading the folder: ${unread.toLocaleString()} files to go`)];
    let room = shown;
    const rowViews = rows.toReversed().map((row) => {
      const panel = room > 0 && rowView(row, room);
      room -= row.attempts.length;
      return panel;
    });
    const showMore = () => {
      shown *= 4;
      redraw();
    };
    return [
      !(rows.length || going.length || faulty.length) && emptyView(),
      rows.length > 0 && scoreView(log),
      unreviewed > 0 && !error && waiting(`Reviewing: ${unreviewed.toLocaleString()} to go`),
      groupView("Left out of the score", faulty),
      ...rowViews.filter(Boolean),
      room < 0 && h("button.button", { onclick: showMore }, "Earlier attempts"),
      (log.players.length > 0 || log.totals.length > 1) && playersView(log),
      discarded.length > 0 &&
        h(
          "details.panel",
          {},
          h("summary", {}, `Discarded: ${discarded.length}`),
          discarded.map((name) =>
            h(
              "p.given",
              {},
              name.split("/")[1],
              h("button.button", { onclick: restore(name) }, "Bring back"),
            ),
          ),
        ),
    ];
  }

  const view = () =>
    h(
      "div.columns",
      {},
      h("div.stack", {}, startView(), groupView("Being entered", log?.going ?? [])),
      h("div.stack", {}, error && faultView(error), log ? campaignView(log) : !error && waiting("Loading")),
    );
  return { view };
}

/** @param {string} name */
export function discardButton(name) {
  const discard = guarded(async () => {
    await ask("discard", { name });
    visit(link(""));
    tell("Discarded. It can be brought back at the foot of the logbook.");
  });
  return h("button.button", { onclick: discard }, "Discard");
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
      h("a.button", { href: link("text") }, "Paste or open a file"),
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

/** @type {(title: string, items: Listed[]) => Element | false} */
const groupView = (title, items) =>
  items.length > 0 && h("section.panel", {}, h("h2", {}, title), h("ul.list", {}, items.map(itemView)));

/** @type {(row: Row, most: number) => Element} */
function rowView({ title, won, score, distress, attempts }, most) {
  const standing = `${won ? "Won, score" : "Not won, score"} ${score}${distress ? ", with distress" : ""}`;
  return h(
    "section.panel",
    {},
    h("header.split", {}, h("h2", {}, title), h("span.soft", {}, standing)),
    h("ul.list", {}, attempts.slice(-most).map(itemView).reverse()),
  );
}

/** @param {Listed} item */
function itemView({ name, screen, title, words, outcome, date, oneHand }) {
  const day =
    date && new Date(`${date}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  return listItem(
    link(screen, name),
    title,
    [words, oneHand && "one hand", day].filter(Boolean).join(" · "),
    outcome,
  );
}

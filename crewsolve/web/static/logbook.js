// The first screen: the mission that is up, and the campaign so far.
/** @import {Listed, Log, Row} from "./payloads.js" */
/** @import {Context, Screen} from "./types.js" */
/** @import {View} from "./table/dom.js" */
import { here, link, visit } from "./address.js";
import { crewView, lessonsView } from "./campaign/crew.js";
import { foreseen } from "./campaign/marks.js";
import { cardsView, upView } from "./campaign/up.js";
import { wayView } from "./campaign/way.js";
import { outbox } from "./entry/outbox.js";
import { gameNamed } from "./fields.js";
import { dayWords, listItem } from "./lists.js";
import { guarded, tell } from "./overlays.js";
import { ask, faultView, messageOf, pause, waiting } from "./server.js";
import { showGame } from "./table/cards.js";
import { h } from "./table/dom.js";

const REFRESH_MS = 3000;
const ATTEMPTS_SHOWN = 60; // At first. A long campaign would make each redraw slow.

/** @type {(context: Context) => Screen} */
export function logbookScreen({ signal, redraw }) {
  /** @type {Log | undefined} */
  let log;
  let error = "";
  let shown = ATTEMPTS_SHOWN;

  let game = gameNamed(here().query.get("game"));
  let asked = 0;

  async function refresh() {
    const turn = ++asked;
    const answer = await ask("logbook", { version: log?.version, game }, signal);
    if (turn !== asked) return; // A tap has been made since, and its answer is the newer.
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

  outbox.onMarked = (up) => {
    if (log?.up.mission.game === up.mission.game) log = { ...log, up, version: "" };
    refresh().catch(() => {}); // The next poll tells of a failure.
  };
  signal.addEventListener("abort", () => (outbox.onMarked = undefined));

  /** @param {string} name */
  const restore = (name) => guarded(() => ask("restore", { name }).then(refresh));

  /** @param {Log} log */
  function campaignView(log) {
    const { unread, unreviewed, rows, faulty, discarded } = log;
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
      wayView(log),
      unreviewed > 0 && !error && waiting(`Reviewing: ${unreviewed.toLocaleString()} to go`),
      lessonsView(log),
      groupView("Left out of the score", faulty),
      ...rowViews.filter(Boolean),
      room < 0 && h("button.button", { onclick: showMore }, "Earlier attempts"),
      crewView(log),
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

  function view() {
    if (game !== gameNamed(here().query.get("game"))) {
      game = gameNamed(here().query.get("game"));
      refresh().catch(() => {}); // The next poll tells of a failure.
    }
    if (!log) return h("div.narrow", {}, error ? faultView(error) : waiting("Loading"));
    showGame(log.up.mission.game);
    const up = foreseen(log.up);
    return h(
      "div.columns",
      {},
      h(
        "div.stack",
        {},
        error && !outbox.waitingWords() && faultView(error),
        !log.unread && upView(up, refresh),
        groupView("Being entered", log.going),
        cardsView(up),
      ),
      h("div.stack", {}, campaignView(log)),
    );
  }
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

/** @type {(title: string, items: Listed[]) => View | false} */
const groupView = (title, items) =>
  items.length > 0 && h("section.panel", {}, h("h2", {}, title), h("ul.list", {}, items.map(itemView)));

/** @type {(row: Row, most: number) => View} */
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
  return listItem(
    link(screen, name, screen === "enter" ? { part: "hands" } : {}),
    title,
    [words, oneHand && "one hand", date && dayWords(date)].filter(Boolean).join(" · "),
    outcome,
  );
}

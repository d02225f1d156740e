// The mission that is up, with the taps of a game night.
/** @import {Up} from "../payloads.js" */
/** @import {View} from "../table/dom.js" */
import { link } from "../address.js";
import { GAMES } from "../fields.js";
import { rulesView } from "../missions.js";
import { guarded } from "../overlays.js";
import { ask } from "../server.js";
import { says, taskChip } from "../table/cards.js";
import { h, icon } from "../table/dom.js";
import { goalView } from "../table/goals.js";
import { mark, undo } from "./marks.js";

/**
 * A screen that starts from the coming attempt.
 * @type {(screen: string, up: Up, more?: object) => string}
 */
const linkFrom = (screen, { mission: { game, value }, begun }, more = {}) =>
  link(screen, "", { game, number: typeof value === "number" ? value : null, begun, ...more });

/**
 * @param {Up} up With the taps that wait.
 * @param {() => Promise<unknown>} refresh
 */
export function upView(up, refresh) {
  const { mission, attempt, players, names, distress, distressAdvice, expected, tasks, mayDraw, sonar } = up;
  const draw = guarded(() =>
    ask("campaign/draw", { game: mission.game, mission: mission.value }).finally(refresh),
  );
  const games = Object.entries(GAMES).map(([game, name]) =>
    h("a", { href: link("", "", { game }), "aria-current": game === mission.game ? "true" : null }, name),
  );
  const distressWords =
    distress === "paid" ? "Its point is counted until this mission is won." : distressAdvice?.words;
  return h(
    "section.start",
    { class: mission.game, "aria-label": "The mission that is up" },
    h("nav.games", { "aria-label": "Campaigns" }, games),
    h(
      "header",
      {},
      h("h1", {}, mission.title),
      h(
        "p.standing",
        {},
        up.isFinished ? "Won: the logbook is complete" : `Attempt ${attempt}`,
        expected !== null && ` · bots need ${expected.toFixed(1)}`,
      ),
    ),
    h("p.summary", {}, mission.summary),
    h(
      "div.buttons.results",
      {},
      h("button.button.primary", { onclick: () => mark(up, { result: "won" }) }, icon("tick"), "Won"),
      h("button.button.primary", { onclick: () => mark(up, { result: "lost" }) }, icon("cross"), "Lost"),
    ),
    h(
      "div.distress",
      {},
      h(
        "button.button",
        {
          "aria-pressed": distress !== "off",
          "aria-disabled": distress === "paid",
          onclick: distress === "paid" ? null : () => mark(up, { distress: distress === "off" }),
        },
        distress !== "off" && icon("tick"),
        "Distress signal",
      ),
      h("p", {}, distressWords ?? "It costs one point, once for this mission."),
    ),
    up.last && lastView(up, up.last),
    up.entering && enteringView(up.entering),
    h(
      "div.sheet",
      {},
      tasks.length > 0 &&
        h(
          "div.drawn",
          { role: "group", "aria-label": "The tasks" },
          tasks.map((task) => (task.words ? goalView(task) : taskChip(task))),
          sonar && h("p.goal", {}, `${says("Radio")}: ${sonar}`),
        ),
      rulesView(mission),
      h("p.soft", {}, `At the table: ${names.length ? names.join(", ") : `${players} players`}`),
      h(
        "div.buttons",
        {},
        mayDraw &&
          h("button.button", { onclick: draw }, tasks.length ? "Draw other tasks" : "Draw the tasks"),
        h("a.button", { href: linkFrom("table", up) }, "Change mission or players"),
      ),
    ),
  );
}

/** @param {NonNullable<Up["entering"]>} entering */
const enteringView = ({ name, title, part }) =>
  h(
    "div.latest",
    { role: "status" },
    h("p", {}, `The cards of ${title} are being entered.`),
    h("div.buttons", {}, h("a.button", { href: link("enter", name, { part }) }, "Join in")),
  );

/** @type {(up: Up, last: NonNullable<Up["last"]>) => View} One that waits has no file yet. */
function lastView(up, last) {
  const { name, mission, result } = last;
  return h(
    "div.latest",
    { role: "status" },
    h(
      "p",
      {},
      `You ${result} ${mission.title.replace(/^Mission \d/, (start) => start.toLowerCase())}.`,
      result === "lost" && " Could you have won?",
    ),
    h(
      "div.buttons",
      {},
      name && h("a.button", { href: link("enter", name, { part: "hands" }) }, "Add the cards"),
      h("button.button", { onclick: () => undo(up, last), "aria-label": "Undo this result" }, icon("undo")),
    ),
  );
}

/** @param {Up} up */
export const cardsView = (up) =>
  h(
    "section.panel.stack.tight",
    {},
    h("h2", {}, "Could we have won that?"),
    h("p.soft", {}, "Tap in the cards, and see whether the deal was doomed or which card lost it."),
    // A loss that is counted already must not be entered as a second one.
    up.last?.name && up.last.result === "lost"
      ? h(
          "div.buttons",
          {},
          h(
            "a.button.primary",
            { href: link("enter", up.last.name, { part: "hands" }) },
            "The loss just counted",
          ),
          h("a.button", { href: linkFrom("new", up) }, "A further attempt"),
        )
      : h("a.button.primary", { href: linkFrom("new", up) }, icon("plus"), "Enter an attempt"),
    h(
      "div.buttons",
      {},
      h("a.button", { href: linkFrom("new", up, { hands: "own" }) }, "Advice for my hand"),
      h("a.button", { href: link("text") }, "Paste or open a file"),
    ),
  );

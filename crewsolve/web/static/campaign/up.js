// The mission that is up, with the taps of a game night.
/** @import {Up} from "../payloads.js" */
import { link } from "../address.js";
import { GAMES } from "../fields.js";
import { rulesView } from "../missions.js";
import { guarded } from "../overlays.js";
import { ask } from "../server.js";
import { says, taskChip } from "../table/cards.js";
import { h, icon } from "../table/dom.js";
import { goalView } from "../table/goals.js";

/**
 * A screen that starts from the coming attempt.
 * @type {(screen: string, up: Up, more?: object) => string}
 */
const linkFrom = (screen, { mission: { game, value }, begun }, more = {}) =>
  link(screen, "", { game, number: typeof value === "number" ? value : null, begun, ...more });

/** @type {(up: Up, refresh: () => Promise<unknown>) => Element} */
export function upView(up, refresh) {
  const { mission, attempt, players, names, distress, distressAdvice, expected, tasks, mayDraw, sonar } = up;
  /** @type {(change: object) => () => unknown} */
  const mark = (change) =>
    guarded(async () => {
      try {
        await ask("campaign/mark", { game: mission.game, id: up.id, ...change });
      } finally {
        await refresh();
      }
    });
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
      h("button.button.primary", { onclick: mark({ result: "won" }) }, icon("tick"), "Won"),
      h("button.button.primary", { onclick: mark({ result: "lost" }) }, icon("cross"), "Lost"),
    ),
    h(
      "div.distress",
      {},
      h(
        "button.button",
        {
          "aria-pressed": distress !== "off",
          "aria-disabled": distress === "paid",
          onclick: distress === "paid" ? null : mark({ distress: distress === "off" }),
        },
        distress !== "off" && icon("tick"),
        "Distress signal",
      ),
      h("p", {}, distressWords ?? "It costs one point, once for this mission."),
    ),
    up.last && lastView(up.last, refresh),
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
          h(
            "button.button",
            { onclick: mark({ draw: true }) },
            tasks.length ? "Draw other tasks" : "Draw the tasks",
          ),
        h("a.button", { href: linkFrom("table", up) }, "Change mission or players"),
      ),
    ),
  );
}

/** @type {(last: NonNullable<Up["last"]>, refresh: () => Promise<unknown>) => Element} */
function lastView({ name, title, result }, refresh) {
  const undo = guarded(async () => {
    await ask("edit", { name, changes: { result: { was: result, now: null } } });
    await refresh();
  });
  return h(
    "div.latest",
    { role: "status" },
    h("p", {}, `You ${result} ${title}.`, result === "lost" && " Could you have won?"),
    h(
      "div.buttons",
      {},
      h("a.button", { href: link("enter", name, { part: "hands" }) }, "Add the cards"),
      h("button.button", { onclick: undo, "aria-label": "Undo this result" }, icon("undo")),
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
    up.last?.result === "lost"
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

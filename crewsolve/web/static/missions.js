// The missions: the list, and each one's rules and difficulty.
/** @import {Mission} from "./payloads.js" */
/** @import {Context, Screen} from "./types.js" */
/** @import {View} from "./table/dom.js" */
import { changeQuery, here, link } from "./address.js";
import { meterView } from "./choices.js";
import { GAMES, gameNamed, gamePicker, playersPicker } from "./fields.js";
import { Awaited } from "./server.js";
import { percent } from "./table/cards.js";
import { h, icon } from "./table/dom.js";

/** @type {(context: Context) => Screen} */
export function missionsScreen(context) {
  const known = new Awaited(context, "missions");
  function view() {
    if (!known.value) return known.standIn();
    const place = Number(context.name);
    const mission = known.value[place - 1];
    return mission ? missionView(mission, place) : listView(known.value);
  }
  return { view };
}

/** @param {Mission[]} missions */
function listView(missions) {
  const players = Number(here().query.get("players") ?? 4);
  const game = gameNamed(here().query.get("game")) ?? "planet-nine";
  const items = missions.map(({ value, title, summary, difficulty, ...mission }, index) => {
    if (mission.game !== game || (typeof value === "number" && !mission.printed)) return false;
    const share = difficulty.find((row) => row.players === players)?.share;
    return h(
      "li",
      {},
      h(
        "a",
        { href: link("missions", index + 1) },
        h("b.number", {}, typeof value === "number" ? value : icon("star")),
        h("span.words", {}, typeof value === "number" ? summary : `${title}. ${summary}`),
        share !== undefined && meterView(share),
      ),
    );
  });
  return h(
    "div.stack.narrow",
    {},
    h(
      "header",
      {},
      h("h1", {}, "Missions"),
      h("p.soft", {}, "With how often a crew of bots wins each, hands hidden. People will differ."),
    ),
    h(
      "div.panel.stack",
      {},
      gamePicker(game, (chosen) => changeQuery({ game: chosen })),
      playersPicker(players, (count) => changeQuery({ players: count })),
      h("ul.list", {}, items.filter(Boolean)),
      game === "deep-sea" &&
        h("p.soft", {}, "From mission 33 on, the difficulty is the number less 15, and the split is free."),
    ),
  );
}

/** @param {Mission} mission */
function difficultyView({ difficulty }) {
  const rows = difficulty.map(({ players, share, low, high, attempts }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, players),
      h("td", {}, meterView(share)),
      h("td", {}, `${percent(low).replace("%", "")}–${percent(high)}`),
      h("td", {}, attempts === null ? "many" : attempts.toFixed(1)),
    ),
  );
  const heads = ["Players", "Won", "Range", "Tries"].map((words) => h("th", { scope: "col" }, words));
  return h(
    "section.panel",
    {},
    h("h2", {}, "Difficulty, for a crew of bots"),
    h("table.shares", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows)),
    h(
      "p.soft",
      {},
      `Each bot sees only its own hand. The range is the 95% interval over ${difficulty[0].deals.toLocaleString()} deals, and tries are those that a win takes on average.`,
    ),
  );
}

/** @param {Mission} mission */
export const rulesView = ({ rules }) =>
  h(
    "dl.rules",
    {},
    rules.flatMap(([label, words], index) => [
      h("dt", {}, label !== rules[index - 1]?.[0] && label),
      h("dd", {}, words),
    ]),
  );

/** @type {(mission: Mission, place: number) => View} */
function missionView(mission, place) {
  return h(
    "div.stack.narrow",
    {},
    h("header", {}, h("h1", {}, mission.title), h("p", {}, `${GAMES[mission.game]}. ${mission.summary}`)),
    h(
      "div.buttons",
      {},
      h("a.button.primary", { href: link("practice", "", { mission: place }) }, "Practise it"),
      h("a.button", { href: link("new", "", { mission: place }) }, "Enter an attempt"),
    ),
    h("section.panel", {}, h("h2", {}, "Rules"), rulesView(mission)),
    mission.difficulty.length > 0 && difficultyView(mission),
  );
}

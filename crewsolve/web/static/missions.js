// The missions: the list, and each one's rules and difficulty.
/** @import {Context, Mission, Screen} from "./types.js" */
import { link } from "./address.js";
import { Awaited } from "./server.js";
import { h, icon } from "./table/dom.js";

/** @type {(context: Context) => Screen} */
export function missionsScreen(context) {
  /** @type {Awaited<{missions: Mission[]}>} */
  const known = new Awaited(context, "missions");
  function view() {
    if (!known.value) return known.standIn();
    const place = Number(context.name);
    const mission = known.value.missions[place - 1];
    return mission ? missionView(mission, place) : listView(known.value.missions);
  }
  return { view };
}

/** @param {Mission[]} missions */
function listView(missions) {
  const items = missions.map(({ value, title, summary }, index) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: link("missions", index + 1) },
        h("b.number", {}, typeof value === "number" ? value : icon("star")),
        h("span.words", {}, typeof value === "number" ? summary : `${title}. ${summary}`),
        icon("forward"),
      ),
    ),
  );
  return h("div.stack.narrow", {}, h("h1", {}, "Missions"), h("ul.panel.list", {}, items));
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

/** @type {(mission: Mission, place: number) => Element} */
function missionView(mission, place) {
  return h(
    "div.stack.narrow",
    {},
    h("header", {}, h("h1", {}, mission.title), h("p", {}, mission.summary)),
    h(
      "div.buttons",
      {},
      h("a.button.primary", { href: link("practice", "", { mission: place }) }, "Practise it"),
      h("a.button", { href: link("new", "", { mission: place }) }, "Enter an attempt"),
    ),
    h("section.panel", {}, h("h2", {}, "Rules"), rulesView(mission)),
  );
}

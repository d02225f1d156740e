// Starting a practice game, and those played before.
/** @import {Context, Screen} from "../types.js" */
import { here, link, visit } from "../address.js";
import { gamePicker, missionMenu, picker, playersPicker, variantPicker } from "../fields.js";
import { listItem } from "../lists.js";
import { guarded } from "../overlays.js";
import { Awaited, ask } from "../server.js";
import { h } from "../table/dom.js";

/** @type {Record<string, string>} */
const OUTCOMES = { won: "Won", lost: "Lost", unfinished: "Given up" };

/** @type {(context: Context) => Screen} */
export function startScreen(context) {
  const known = new Awaited(context, "missions");
  const played = new Awaited(context, "practice/games");
  const { query } = here();
  /** @type {{place: number, players: number, variant: "challenge" | null, distress: boolean}} */
  let wish = {
    place: 0,
    players: 4,
    variant: null,
    distress: false,
    ...JSON.parse(localStorage.getItem("practice") ?? "{}"),
  };
  if (query.has("mission")) wish.place = Number(query.get("mission")) - 1;

  /** @param {Partial<typeof wish>} changes */
  function set(changes) {
    wish = { ...wish, ...changes };
    context.redraw();
  }

  function view() {
    if (!known.value) return known.standIn();
    const missions = known.value;
    const mission = missions[wish.place] ?? missions[0];
    const { players, variant, distress } = wish;
    const hasVariant = players <= 3 && mission.game === "planet-nine";
    const deal = guarded(async () => {
      localStorage.setItem("practice", JSON.stringify(wish));
      const seed = query.has("seed") ? Number(query.get("seed")) : null;
      const body = {
        game: mission.game,
        mission: mission.value,
        players,
        variant: hasVariant ? variant : null,
        distress,
        seed,
      };
      visit(link("play", (await ask("practice/start", body)).name));
    });
    const games = (played.value ?? []).map(({ name, title, outcome }) =>
      listItem(
        link(outcome ? "board" : "play", name),
        title,
        outcome ? OUTCOMES[outcome] : "Carry on",
        outcome ?? "unfinished",
      ),
    );
    return h(
      "div.stack.narrow",
      {},
      h(
        "header",
        {},
        h("h1", {}, "Practice"),
        h("p.soft", {}, "Bots take the other seats. Like you, each sees only its own hand."),
      ),
      h(
        "div.panel.stack",
        {},
        gamePicker(mission.game, (game) => set({ place: missions.findIndex((each) => each.game === game) })),
        missionMenu(missions, mission.game, mission, (each) =>
          set({ place: each ? missions.indexOf(each) : 0 }),
        ),
        playersPicker(players, (count) => set({ players: count })),
        hasVariant && variantPicker(variant, (each) => set({ variant: each })),
        picker(
          "Distress signal",
          [
            [false, "Not allowed"],
            [true, "Allowed"],
          ],
          distress,
          (each) => set({ distress: each }),
        ),
        h("button.button.primary", { onclick: deal }, "Deal"),
      ),
      games.length > 0 && h("section.panel", {}, h("h2", {}, "Your last games"), h("ul.list", {}, games)),
    );
  }
  return { view };
}

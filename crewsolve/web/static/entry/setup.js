// The mission and the table: for a new attempt, and as the first part of one that is begun.
/** @import {Form, Mission} from "../payloads.js" */
/** @import {Context, Screen} from "../types.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Editor, Part} from "./types.js" */
/** @import {View} from "../table/dom.js" */
import { here, link, visit } from "../address.js";
import {
  gameNamed,
  gamePicker,
  missionMenu,
  missionWith,
  picker,
  playersPicker,
  seatOptions,
  variantPicker,
} from "../fields.js";
import { discardButton } from "../logbook.js";
import { guarded } from "../overlays.js";
import { Awaited, ask } from "../server.js";
import { says, showGame } from "../table/cards.js";
import { h } from "../table/dom.js";
import { withGame, withMission, withTable } from "./consequences.js";
import { factView } from "./facts.js";
import { memoryOf } from "./shared-form.js";
import { ownCardsPicker, stagePicker, stageView } from "./stage.js";

const USUAL_NAMES = ["North", "East", "South", "West", "Centre"];

/** @type {(names: string[]) => string[]} With enough of the usual ones for any table. */
const withUsualNames = (names) => [...names, ...USUAL_NAMES.filter((name) => !names.includes(name))];

/** @type {(people: string[], seat: number, choose: (seat: number) => void) => View} */
const jarvisPicker = (people, seat, choose) =>
  picker(
    says("JARVIS plays after"),
    [
      [1, people[0]],
      [2, people[1]],
    ],
    seat || 2,
    choose,
  );

/** @type {(names: string[], event: "oninput" | "onchange", rename: (seat: number, name: string) => void, skip?: number | null) => View} */
function namesView(names, event, rename, skip) {
  const inputs = names.map(
    (value, seat) =>
      seat !== skip &&
      h("input", {
        value,
        maxlength: 40,
        autocomplete: "off",
        "aria-label": `Player ${seat + 1}`,
        [event]: (/** @type {{target: HTMLInputElement}} */ { target }) => rename(seat, target.value),
      }),
  );
  return h("div.field", {}, h("span.label", {}, "Names, clockwise"), h("div.pairs", {}, inputs));
}

/** @type {(context: Context) => Screen} */
export function newScreen(context) {
  const known = new Awaited(context, "missions");
  const last = new Awaited(context, "last-table");
  const isTableAlone = here().screen === "table"; // The campaign's next attempt, with no cards yet.
  /** @type {ReturnType<typeof lastTable> | undefined} */
  let table;

  function view() {
    if (!known.value) return known.standIn();
    if (last.value === undefined) return last.standIn();
    const missions = known.value;
    const now = table ?? lastTable(missions, last.value);
    const hasVariant = now.count <= 3 && now.game === "planet-nine";
    showGame(now.game);
    /** @param {Partial<typeof now>} changes */
    const set = (changes) => {
      table = { ...now, ...changes };
      context.redraw();
    };
    const people = now.names.slice(0, now.count).map((name) => name.trim());
    const me = Math.min(now.me, now.count - 1);
    const start = guarded(async () => {
      const jarvis = now.count === 2 ? now.jarvis : null;
      const players = jarvis === null ? people : people.toSpliced(jarvis, 0, says("JARVIS"));
      const form = {
        game: now.game,
        mission: now.mission?.value,
        variant: hasVariant ? now.variant : null,
        players,
        hands: players.map(() => []),
        jarvis,
        left_over: now.stage === "left" || (now.stage === "own" && now.holdsFewer),
        seat: now.stage === "own" ? players.indexOf(people[me]) : null,
      };
      const { name } = await ask("create", { form, begun: here().query.get("begun") });
      memoryOf(name).forget(); // A file of that name may have been deleted.
      visit(isTableAlone ? link("", "", { game: now.game }) : link("enter", name), false);
    });
    return h(
      "div.stack.narrow",
      {},
      h(
        "h1",
        {},
        isTableAlone
          ? "The mission and the players"
          : now.stage === "own"
            ? "Advice for my hand"
            : "A new attempt",
      ),
      h(
        "div.panel.stack",
        {},
        gamePicker(now.game, (game) => set({ game, mission: missions.find((each) => each.game === game) })),
        missionMenu(
          missions,
          now.game,
          now.mission,
          (mission) => set({ mission }),
          isTableAlone ? "" : "No mission, just tasks",
        ),
        playersPicker(now.count, (count) => set({ count })),
        namesView(now.names.slice(0, now.count), "oninput", (seat, name) =>
          set({ names: now.names.with(seat, name) }),
        ),
        now.count === 2 && jarvisPicker(people, now.jarvis, (jarvis) => set({ jarvis })),
        hasVariant && variantPicker(now.variant, (variant) => set({ variant })),
        !isTableAlone && stagePicker(["dealt", "left", "own"], now.stage, (stage) => set({ stage })),
        now.stage === "own" && picker("Which are you?", seatOptions(people), me, (seat) => set({ me: seat })),
        now.stage === "own" && ownCardsPicker(now.holdsFewer, (holdsFewer) => set({ holdsFewer })),
      ),
      h("button.button.primary.go", { onclick: start }, isTableAlone ? "Save" : "Start"),
    );
  }
  return { view };
}

/**
 * The table of the folder's last attempt, and whatever the address asks for.
 * @param {Mission[]} missions
 * @param {Form | null} last
 */
function lastTable(missions, last) {
  const { query } = here();
  const people = last?.players.filter((_, seat) => seat !== last.jarvis) ?? [];
  /** @type {Stage} */
  const stage =
    query.get("hands") === "own" ? "own" : last?.left_over && last.seat === null ? "left" : "dealt";
  const game = gameNamed(query.get("game")) ?? "planet-nine";
  const numbered = missionWith(missions, { game, mission: Number(query.get("number")) });
  const asked = numbered ?? /** @type {Mission | undefined} */ (missions[Number(query.get("mission")) - 1]);
  return {
    game: asked?.game ?? last?.game ?? "planet-nine",
    mission: asked ?? (last ? missionWith(missions, last) : missions[0]),
    count: people.length || 4,
    names: withUsualNames(people),
    jarvis: last?.jarvis || 2,
    variant: last?.variant ?? null,
    stage: /** @type {Stage} */ (stage),
    holdsFewer: false,
    me: Math.max(people.indexOf(last?.players[last.seat ?? -1] ?? ""), 0),
  };
}

/** @type {(editor: Editor, missions: Mission[], name: string) => Part} */
export function setupPart(editor, missions, name) {
  const { entry, form, change } = editor;
  const all = form.mission && !missionWith(missions, form) ? [...missions, entry.mission] : missions;
  const names = form.players.length ? form.players : entry.names;
  const seats = seatOptions(names).filter(([seat]) => seat !== form.jarvis);
  const people = seats.map(([, each]) => each);

  /** @type {(count: number, jarvis: number, variant: Form["variant"]) => void} */
  function setTable(count, jarvis, variant) {
    const chosen = withUsualNames(people).slice(0, count);
    const players = count === 2 ? chosen.toSpliced(jarvis, 0, says("JARVIS")) : chosen;
    const isSame = players.join() === names.join() && variant === form.variant;
    if (!isSame) change(withTable(form, players, count === 2 ? jarvis : null, count <= 3 ? variant : null));
  }

  /** @param {Mission | undefined} mission A task of the old one's own would mean nothing in it. */
  function setMission(mission) {
    const goals = form.tasks.map(({ card }) => card).filter((card) => !entry.mission.own.includes(card));
    change(withMission(form, mission, [...goals, ...(mission?.own ?? [])]));
  }

  /** @param {{target: HTMLInputElement}} event */
  const onDate = ({ target }) => change({ date: target.value || null });
  return {
    content: [
      gamePicker(form.game, (game) => change(withGame(form, game, missions))),
      missionMenu(all, form.game, missionWith(all, form), setMission, "No mission, just tasks"),
      playersPicker(people.length, (count) => setTable(count, form.jarvis ?? 2, form.variant)),
      namesView(
        names,
        "onchange",
        (seat, typed) => change({ players: names.with(seat, typed.trim()) }),
        form.jarvis,
      ),
      form.jarvis !== null &&
        jarvisPicker(people, form.jarvis, (jarvis) => setTable(2, jarvis, form.variant)),
      people.length <= 3 &&
        form.game === "planet-nine" &&
        variantPicker(form.variant, (variant) => setTable(people.length, form.jarvis ?? 2, variant)),
      ...stageView(editor),
      h(
        "label.field",
        {},
        h("span.label", {}, "Played on"),
        h("input", { type: "date", value: form.date, onchange: onDate }),
      ),
      form.id !== null && factView(editor, `Known as ${form.id}`, { id: null }),
      h("p.soft", {}, `Saved at every tap, as ${name}.`),
      h("div.buttons", {}, h("a.button", { href: link("text", name) }, "Edit as text"), discardButton(name)),
    ],
  };
}

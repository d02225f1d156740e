// The mission and the table: for a new attempt, and as the first part of one that is begun.
/** @import {Context, Mission, Screen} from "../types.js" */
/** @import {Editor, Form, Part} from "./types.js" */
import { here, link, visit } from "../address.js";
import { missionMenu, missionWith, picker, playersPicker, seatOptions, variantPicker } from "../fields.js";
import { guarded } from "../overlays.js";
import { Awaited, ask } from "../server.js";
import { h } from "../table/dom.js";

const USUAL_NAMES = ["North", "East", "South", "West", "Centre"];
const STAGES = {
  dealt: ["As dealt", "Everyone lays out the hand that they started with."],
  left: ["Left over", "The cards still in hand, and the tricks in their piles."],
  own: ["Only mine", "For advice during a game, or a review of your own choices."],
};

/** @type {(stages: (keyof typeof STAGES)[], chosen: keyof typeof STAGES, choose: (stage: keyof typeof STAGES) => void) => Element} */
const stagePicker = (stages, chosen, choose) =>
  h(
    "div",
    {},
    picker(
      "The hands that you have",
      stages.map((stage) => [stage, STAGES[stage][0]]),
      chosen,
      choose,
    ),
    h("p.soft", {}, STAGES[chosen][1]),
  );

/** @type {(names: string[], event: "oninput" | "onchange", rename: (seat: number, name: string) => void, skip?: number | null) => Element} */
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
  /** @type {Awaited<{missions: Mission[]}>} */
  const known = new Awaited(context, "missions");
  /** @type {Awaited<{latest: Form | null}>} */
  const folder = new Awaited(context, "attempts");
  /** @type {ReturnType<typeof lastTable> | undefined} */
  let table;

  function view() {
    if (!known.value) return known.standIn();
    if (!folder.value) return folder.standIn();
    const { missions } = known.value;
    const now = table ?? lastTable(missions, folder.value.latest);
    /** @param {Partial<typeof now>} changes */
    const set = (changes) => {
      table = { ...now, ...changes };
      context.redraw();
    };
    const people = now.names.slice(0, now.count).map((name) => name.trim());
    const me = Math.min(now.me, now.count - 1);
    const start = guarded(async () => {
      const jarvis = now.count === 2 ? now.jarvis : null;
      const players = jarvis === null ? people : people.toSpliced(jarvis, 0, "JARVIS");
      const form = {
        mission: now.mission?.value,
        variant: now.count <= 3 ? now.variant : null,
        players,
        hands: players.map(() => []),
        jarvis,
        left_over: now.stage === "left",
        seat: now.stage === "own" ? players.indexOf(people[me]) : null,
      };
      visit(link("enter", (await ask("create", { form })).name), false);
    });
    return h(
      "div.stack.narrow",
      {},
      h("h1", {}, now.stage === "own" ? "Advice for my hand" : "A new attempt"),
      h(
        "div.panel.stack",
        {},
        missionMenu(missions, now.mission, (mission) => set({ mission }), "No mission, just tasks"),
        playersPicker(now.count, (count) => set({ count })),
        namesView(now.names.slice(0, now.count), "oninput", (seat, name) =>
          set({ names: now.names.with(seat, name) }),
        ),
        now.count === 2 &&
          picker(
            "JARVIS plays after",
            [
              [1, people[0]],
              [2, people[1]],
            ],
            now.jarvis,
            (jarvis) => set({ jarvis }),
          ),
        now.count <= 3 && variantPicker(now.variant, (variant) => set({ variant })),
        stagePicker(["dealt", "left", "own"], now.stage, (stage) => set({ stage })),
        now.stage === "own" && picker("Which are you?", seatOptions(people), me, (seat) => set({ me: seat })),
      ),
      h("button.button.primary.go", { onclick: start }, "Start"),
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
  /** @type {keyof typeof STAGES} */
  const stage = query.get("hands") === "own" ? "own" : last?.left_over ? "left" : "dealt";
  const asked = /** @type {Mission | undefined} */ (missions[Number(query.get("mission")) - 1]);
  return {
    mission: asked ?? (last ? missionWith(missions, last.mission) : missions[0]),
    count: people.length || 4,
    names: [...people, ...USUAL_NAMES.filter((name) => !people.includes(name))],
    jarvis: last?.jarvis || 2,
    variant: last?.variant ?? null,
    stage,
    me: Math.max(people.indexOf(last?.players[last.seat ?? -1] ?? ""), 0),
  };
}

/** @type {(editor: Editor, missions: Mission[], name: string) => Part} */
export function setupPart({ entry, form, change }, missions, name) {
  const discard = guarded(async () => {
    if (!confirm("Take this attempt out of the logbook? Its file moves to the folder “discarded”.")) return;
    await ask("discard", { name });
    visit(link(""));
  });
  const all = form.mission && !missionWith(missions, form.mission) ? [...missions, entry.mission] : missions;
  return {
    content: [
      missionMenu(
        all,
        missionWith(all, form.mission),
        (mission) => change({ mission: mission?.value ?? null, roles: {} }),
        "No mission, just tasks",
      ),
      namesView(
        form.players.length ? form.players : entry.names,
        "onchange",
        (seat, typed) =>
          change({ players: (form.players.length ? form.players : entry.names).with(seat, typed.trim()) }),
        form.jarvis,
      ),
      form.seat === null &&
        stagePicker(["dealt", "left"], form.left_over ? "left" : "dealt", (stage) =>
          change({ left_over: stage === "left" }),
        ),
      h("p.soft", {}, `Saved at every tap, as ${name}.`),
      h("button.button", { onclick: discard }, "Discard this attempt"),
    ],
  };
}

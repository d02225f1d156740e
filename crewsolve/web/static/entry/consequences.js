// What follows from a tap.
/** @import {Entry, Form, Mission} from "../payloads.js" */
import { missionWith } from "../fields.js";
import { isCard, UNSEEN } from "../table/cards.js";
import { deckOf, playedCards, shortSeats, trickCount } from "./deck.js";

/**
 * The changes, and with them the removal of whatever spoke of a card that is gone. One undo restores both.
 * @type {(form: Form, changes: Partial<Form>) => Partial<Form>}
 */
export function withoutStale(form, changes) {
  const next = { ...form, ...changes };
  const gone = playedCards(form).filter((card) => card in next.played && !playedCards(next).includes(card));
  const played = Object.fromEntries(Object.entries(next.played).filter(([card]) => !gone.includes(card)));
  const talk = next.talk.filter(({ card }) => !card || next.tasks.some((task) => task.card === card));
  const showsCommander = changes.hands && !form.hands.flat().includes("R4") && commanderShown(next) !== null;
  return {
    ...changes,
    ...(gone.length > 0 && { played }),
    ...(changes.tasks && talk.length < next.talk.length && { talk }),
    ...(showsCommander && next.commander !== null && { commander: null }),
  };
}

/** @type {(form: Form) => number | null} After a draw, rocket 4 may lie in another hand than it was dealt to. */
function commanderShown({ hands, left_over, drawn }) {
  const holder = hands.findIndex((hand) => hand.includes("R4"));
  return holder < 0 || (left_over && drawn.length > 0) ? null : holder;
}

/**
 * The tasks stay, and all that only the old mission had goes. `deck` has the goals that the new one knows.
 * @type {(form: Form, mission: Mission | undefined, deck: string[]) => Partial<Form>}
 */
export const withMission = (form, mission, deck) => ({
  mission: mission?.value ?? null,
  sonar: !mission || mission.sonar === "unfamiliar" ? form.sonar : null,
  timer: form.timer && Boolean(mission?.timedPoints),
  tasks: form.tasks
    .filter(({ card }) => isCard(card) || deck.includes(card))
    .map((task) => ({
      ...task,
      token: task.token && (!mission || mission.tokens.includes(task.token)) ? task.token : null,
    })),
  roles: Object.fromEntries(Object.entries(form.roles).filter(([role]) => mission?.roles.includes(role))),
  talk: [],
  holders: {},
  drawn: [],
  drawn_from: null,
});

/**
 * The other game keeps the cards, and none of the tasks.
 * @type {(form: Form, game: Form["game"], missions: Mission[]) => Partial<Form>}
 */
export function withGame(form, game, missions) {
  const mission = missionWith(missions, { game, mission: form.mission });
  const robot = game === "deep-sea" ? "Tonoja" : "JARVIS";
  return {
    ...withMission(form, mission, []),
    ...{ game, tasks: [], variant: null, sonar: null, timer: false },
    players: form.players.map((name, seat) => (seat === form.jarvis ? robot : name)),
  };
}

/**
 * Another table keeps the cards that still fit, and nothing that depends on who sits where.
 * @type {(form: Form, players: string[], jarvis: number | null, variant: Form["variant"]) => Partial<Form>}
 */
export function withTable(form, players, jarvis, variant) {
  const table = { ...form, variant, hands: players.map(() => []) };
  const deck = [...deckOf(table), UNSEEN];
  const size = trickCount(table);
  const seat = form.seat === null ? null : form.seat < players.length && form.seat !== jarvis ? form.seat : 0;
  const plays = playedCards(form).filter((card) => deck.includes(card));
  const count = Math.min(Math.ceil(plays.length / players.length), size);
  return {
    ...{ players, jarvis, variant, seat },
    hands: players.map((_, each) =>
      each === jarvis ? [] : (form.hands[each] ?? []).filter((card) => deck.includes(card)).slice(0, size),
    ),
    tasks: form.tasks
      .filter(({ card }) => deck.includes(card) || !isCard(card))
      .map((task) => ({
        ...task,
        prediction: (task.prediction ?? 0) > size ? null : task.prediction,
        owner: (task.owner ?? players.length) < players.length ? task.owner : null,
      })),
    tricks: Array.from({ length: count }, (_, index) => ({
      cards: plays.slice(index * players.length, (index + 1) * players.length),
      ordered: form.tricks[index]?.ordered ?? true,
      leader: null,
      winner: null,
    })),
    ...{
      tops: [],
      unders: [],
      passed: [],
      drawn: [],
      radio: [],
      talk: [],
      roles: {},
      played: {},
      holders: {},
    },
    ...{ commander: null, long: null, drawn_from: null, leader: form.leader === null ? null : 0 },
  };
}

/**
 * What the server will make of taps that it has yet to see, as far as the next taps depend on it.
 * @type {(entry: Entry, form: Form, missions: Mission[]) => Entry}
 */
export function foreseen(entry, form, missions) {
  const short = shortSeats(form);
  const hasPiles = form.left_over || [...form.tops, ...form.unders].every(Boolean);
  const isRest = form.seat === null && form.leader === null && short.length === 1 && hasPiles;
  const rest = isRest && !form.hands[short[0]].length ? short[0] : null;
  const inRest = form.left_over || form.hands.flat().includes(UNSEEN) ? null : rest;
  const everyone = [...form.hands.keys()];
  return {
    ...entry,
    rest,
    commander: commanderShown(form) ?? inRest ?? form.commander ?? entry.commander,
    names: everyone.map((seat) => form.players[seat] ?? entry.names[seat] ?? ""),
    mission: missionWith(missions, form) ?? entry.mission,
    seen: form.seat === null ? { passed: everyone, drawn: everyone } : entry.seen,
    likely: null,
    ending: null,
  };
}

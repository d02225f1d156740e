// Controls for choosing.
/** @import {Child, View} from "./table/dom.js" */
/** @import {Mission} from "./payloads.js" */
/** @import {Edition} from "./table/types.js" */
import { h } from "./table/dom.js";

/**
 * Buttons of which one is pressed.
 * @template T
 * @param {string} label
 * @param {[value: T, words: Child][]} options
 * @param {T | undefined} chosen
 * @param {(value: T) => void} choose
 */
export function picker(label, options, chosen, choose) {
  const buttons = options.map(([value, words]) =>
    h("button", { type: "button", "aria-pressed": value === chosen, onclick: () => choose(value) }, words),
  );
  return h(
    "div.field",
    { role: "group", "aria-label": label },
    h("span.label", {}, label),
    h("div.tabs", {}, buttons),
  );
}

/**
 * A drop-down list, for where buttons would take too much room.
 * @template T
 * @param {Child | Child[]} label
 * @param {[value: T, words: string][]} options
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function menu(label, options, chosen, choose) {
  /** @param {Event} event */
  const onchange = (event) =>
    choose(options[/** @type {HTMLSelectElement} */ (event.target).selectedIndex][0]);
  const items = options.map(([value, words], index) =>
    h("option", { value: index, selected: value === chosen }, words),
  );
  return h("label.field", {}, h("span.label", {}, label), h("select", { onchange }, items));
}

/**
 * @param {string[]} names
 * @returns {[number, string][]}
 */
export const seatOptions = (names) => [...names.entries()];

/** @type {(missions: Mission[], named: {game: Edition, mission: unknown}) => Mission | undefined} */
export const missionWith = (missions, { game, mission }) =>
  missions.find((each) => each.game === game && JSON.stringify(each.value) === JSON.stringify(mission));

/** @type {Record<Edition, string>} */
export const GAMES = { "planet-nine": "Planet Nine", "deep-sea": "Deep Sea" };

/** @type {(chosen: Edition, choose: (game: Edition) => void) => View} */
export const gamePicker = (chosen, choose) =>
  picker(
    "Game",
    /** @type {[Edition, string][]} */ (Object.entries(GAMES)),
    chosen,
    (game) => game === chosen || choose(game),
  );

/** @type {(name: string | null) => Edition | undefined} */
export const gameNamed = (name) => (name === "planet-nine" || name === "deep-sea" ? name : undefined);

/**
 * @param {Mission[]} missions
 * @param {Edition} game Only its missions are offered.
 * @param {Mission | undefined} chosen
 * @param {(mission: Mission | undefined) => void} choose
 * @param {string} [none] The words for no mission, if that may be chosen.
 */
export function missionMenu(missions, game, chosen, choose, none) {
  /** @type {[Mission | undefined, string][]} */
  const options = missions.filter((each) => each.game === game).map((each) => [each, each.title]);
  if (none) options.push([undefined, none]);
  return h("div", {}, menu("Mission", options, chosen, choose), h("p.soft", {}, chosen?.summary));
}

/** @type {(chosen: number, choose: (players: number) => void) => View} */
export const playersPicker = (chosen, choose) =>
  picker(
    "Players",
    [2, 3, 4, 5].map((count) => [count, count]),
    chosen,
    choose,
  );

/** @type {(chosen: "challenge" | null, choose: (variant: "challenge" | null) => void) => View} */
export const variantPicker = (chosen, choose) =>
  picker(
    "Deck",
    [
      [null, "Whole"],
      ["challenge", "Challenge: no green"],
    ],
    chosen,
    choose,
  );

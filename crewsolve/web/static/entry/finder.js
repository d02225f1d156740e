// Finding a task that is a goal: by its kind, or by a few letters.
/** @import {TaskCard} from "../payloads.js" */
import { dialog, showDialog } from "../overlays.js";
import { ask } from "../server.js";
import { h, icon } from "../table/dom.js";
import { goalView, pictureView } from "../table/goals.js";

/** @type {[group: TaskCard["group"], words: string, example: string][]} */
const GROUPS = [
  ["cards", "Given cards", "win-P1-G7"],
  ["none", "None of", "no-pink-blue"],
  ["amounts", "So many cards", "exactly-2-green"],
  ["trick", "A special trick", "5-with-7"],
  ["timing", "First, last, in a row", "first-and-last"],
  ["tricks", "So many tricks", "tricks-2"],
  ["own", "The mission's own", ""],
];

/**
 * @typedef {object} Finder
 * @property {TaskCard[]} cards
 * @property {object} rules The game and the mission, as the server is told them.
 * @property {string} title
 * @property {(card: TaskCard) => string} hindrance Why it cannot be chosen, if it cannot.
 * @property {(card: TaskCard) => void} choose
 */

/** @param {string} text */
const wordsIn = (text) => text.toLowerCase().split(/[^\p{L}\p{N}]+/u);

/** @type {(card: TaskCard, typed: string) => boolean} Whether each typed word starts one of the card's. */
const fits = ({ id, words }, typed) =>
  wordsIn(typed).every((start) => wordsIn(`${words} ${id}`).some((word) => word.startsWith(start)));

/** @type {(cards: TaskCard[]) => typeof GROUPS} */
const groupsOf = (cards) => GROUPS.filter(([group]) => cards.some((card) => card.group === group));

/**
 * @param {Finder} finder
 * @param {TaskCard["group"] | null} group With none, it opens on the search field.
 * @param {string} typed
 */
export function openFinder(finder, group, typed = "") {
  const { cards, rules, title, hindrance, choose } = finder;
  /** @type {string[]} What the server makes of a player's own words, such as "no rockets". */
  let meant = [];

  /** @param {string} text */
  async function search(text) {
    [typed, group, meant] = [text, null, []];
    draw();
    const found = await ask("tasks/find", { ...rules, words: text }).catch(() => []);
    if (typed !== text || !dialog.open || cards.some((card) => fits(card, text))) return;
    meant = found;
    draw();
  }

  /** @param {TaskCard} card */
  function itemView(card) {
    const why = hindrance(card);
    const onclick = () => {
      if (why) return;
      dialog.close();
      choose(card);
    };
    return h(
      "button.found",
      { "aria-disabled": Boolean(why), "data-task": card.id, onclick },
      goalView(card),
      why ? h("span.soft", {}, why) : h("span.cost", { title: "Difficulty" }, card.cost),
    );
  }

  function draw() {
    const shown = cards.filter((card) =>
      group ? card.group === group : fits(card, typed) || meant.includes(card.id),
    );
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      dialog.querySelector(".found")?.dispatchEvent(new MouseEvent("click"));
    };
    showDialog(
      title,
      h("input", {
        type: "search",
        value: typed,
        placeholder: "Search, as in “no sub”",
        "aria-label": "Find a task",
        autocomplete: "off",
        autocapitalize: "off",
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => search(target.value),
        onkeydown,
      }),
      h(
        "div.finder",
        {},
        shown.map(itemView),
        h(
          "p.soft",
          {},
          shown.length ? "The number is the difficulty at this table." : "No task has these words.",
        ),
      ),
    );
  }
  draw();
  dialog.querySelector(".finder")?.scrollTo(0, 0);
  const field = dialog.querySelector("input");
  if (field) field.value = typed;
  if (!group) field?.focus();
}

/** @param {Finder} finder The kinds of task, in the keypad's place. */
export function groupsView(finder) {
  const tiles = groupsOf(finder.cards).map(([group, words, example]) => {
    const sample = finder.cards.find((card) => (example ? card.id === example : card.group === group));
    return h(
      "button.kind",
      { onclick: () => openFinder(finder, group) },
      pictureView(sample?.picture ?? []),
      words,
    );
  });
  const search = h("button.kind.search", { onclick: () => openFinder(finder, null) }, icon("lens"), "Search");
  return h("div.kinds", { role: "group", "aria-label": "Kinds of task" }, tiles, search);
}

// One puzzle. The solver's cards stand in the address, so Back takes one back.
/** @import {Puzzle} from "../payloads.js" */
/** @import {Card} from "../table/types.js" */
/** @import {Context, Screen} from "../types.js" */
/** @import {View} from "../table/dom.js" */
import { changeQuery, here, link, visit } from "../address.js";
import { rulesView } from "../missions.js";
import { latest } from "../server.js";
import { showGame, spoken } from "../table/cards.js";
import { controlsView, isShortcut, stepForKey } from "../table/controls.js";
import { h, icon } from "../table/dom.js";
import { proseAbout } from "../table/prose.js";
import { keepTableInView, seatsView } from "../table/seats.js";
import { cardButtons, choicesRow } from "../table/tray.js";
import { tricksView } from "../table/tricks.js";
import { isOwnLoss, kindIn, newPuzzleLink, noteSolved, puzzleLink } from "./kinds.js";

// The partners' cards fall no faster than this, so that each can be followed.
const CARD_MS = 550;
const TRICK_MS = 1000;

/** @type {(context: Context) => Screen} */
export function puzzleScreen(context) {
  const { name, signal, redraw } = context;
  const puzzleAt = latest(context, "puzzle");
  /** @type {Puzzle | undefined} It stays on the table while the next answer is on its way. */
  let shown;
  let step = 0;
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));

  /** Let the rest of the line fall, a card at a time. */
  function playOn() {
    if (!shown || step >= shown.line.plays.length) return;
    const fall = () => {
      step += 1;
      playOn();
      redraw();
    };
    timer = setTimeout(fall, shown.line.steps[step].winner === null ? CARD_MS : TRICK_MS);
  }

  /** @param {number} to */
  function goTo(to) {
    clearTimeout(timer);
    step = to;
    redraw();
  }

  const cardsPlayed = () => here().query.get("plays")?.match(/../g) ?? [];
  /** @type {(cards: Card[]) => void} */
  const setCards = (cards) => changeQuery({ plays: cards.join("") || null, show: null }, true);

  /** @type {(puzzle: Puzzle, play: ((card: Card) => void) | undefined) => View | View[]} */
  function offerView({ state, line, grade }, play) {
    /** @type {(words: string, act: () => void, kind?: string) => View} */
    const button = (words, act, kind) => h("button.button", { class: kind, onclick: act }, words);
    if (play) return choicesRow(cardButtons(line, step, { play }));
    if (state === "open" && step === line.plays.length) return h("div.offer"); // The card is being judged.
    const kind = { ...kindIn(here().query), game: line.game, grade };
    const buttons = {
      open: [button("To my turn", () => goTo(line.plays.length))],
      refuted: [button("Try again", () => setCards(cardsPlayed().slice(0, -1)), "primary")],
      solved: [button("Next puzzle", () => visit(newPuzzleLink(kind)), "primary")],
      shown: [
        button("Start again", () => setCards([])),
        button("Next puzzle", () => visit(newPuzzleLink(kind)), "primary"),
      ],
    };
    return h("div.offer", {}, h("div.buttons.worded", {}, buttons[state]));
  }

  function view() {
    const { query } = here();
    const kind = kindIn(query);
    const asked = puzzleAt({ name, ...kind, plays: cardsPlayed(), show: query.has("show") });
    if (asked?.value && asked.value !== shown) {
      clearTimeout(timer);
      [shown, step] = [asked.value, asked.value.line.start];
      if (shown.state === "solved") noteSolved(puzzleLink(name, kind));
      playOn();
    }
    if (!shown) {
      const others = asked?.error && h("a.button", { href: link("puzzles") }, "Other puzzles");
      return h("div.stack.narrow", {}, asked?.standIn("Looking for a puzzle"), others);
    }
    const { title, deal, mission, state, line, words } = shown;
    showGame(line.game);
    keepTableInView(`${state} ${step}`);
    const isAtEnd = step === line.plays.length;
    const isMyTurn = state === "open" && isAtEnd && shown === asked?.value;
    const play = isMyTurn ? (/** @type {Card} */ card) => setCards([...cardsPlayed(), card]) : undefined;
    const isExplained = state === "solved" || state === "shown";
    const tone = { open: "", refuted: "lost", solved: "won", shown: "" }[state];
    const verdict = {
      open: "",
      refuted: `Not ${spoken(line.plays[line.mistake ?? 0] ?? "")}. `,
      solved: "Solved! ",
      shown: "",
    }[state];
    const seen = {
      ...line,
      steps: line.steps.with(step, { ...line.steps[step], ...(!play && { legal: [] }) }),
    };
    const reasons = () => document.querySelector(".headline")?.scrollIntoView();
    return h(
      "div.board.puzzle",
      { "data-state": state },
      h(
        "header.verdict",
        {},
        h("h1", {}, title),
        h("p.deal", {}, isOwnLoss(name) && "From your own loss. ", `${deal}. `, mission.summary),
      ),
      h(
        "section.table.panel",
        { "aria-label": "The table" },
        seatsView(seen, step, play),
        h(
          "div.tray",
          { role: "group", "aria-label": "Your choices", "data-group": "tray", tabindex: -1 },
          asked?.error && asked.standIn(),
          h(
            "p.caption.told",
            { role: "status" },
            verdict && h("b", { class: tone }, verdict),
            proseAbout(words[0], line),
            isExplained && h("button.link", { onclick: reasons }, "Why?"),
          ),
          offerView(shown, play),
        ),
        controlsView(line, step, goTo),
        h(
          "div.actions",
          {},
          !isExplained &&
            h("button", { onclick: () => changeQuery({ show: 1 }, true) }, icon("tick"), "Show the solution"),
          isOwnLoss(name) && h("a", { href: link("board", name) }, icon("flag"), "The real attempt"),
          h("a", { href: link("puzzles") }, icon("swap"), "Other puzzles"),
        ),
        h("p.story", {}, proseAbout(line.steps[step].story, line)),
      ),
      h(
        "div.details",
        {},
        isExplained &&
          h(
            "section.panel.headline",
            { "aria-label": "The solution" },
            words.map((paragraph) => h("p", {}, proseAbout(paragraph, line))),
          ),
        mission.rules.length > 0 && h("section.panel", {}, h("h2", {}, "Rules"), rulesView(mission)),
      ),
      tricksView(line, step, goTo),
    );
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const to = shown && isShortcut(event) ? stepForKey(event, shown.line, step) : undefined;
    if (to === undefined) return;
    event.preventDefault();
    goTo(to);
  }
  return { view, onKey };
}

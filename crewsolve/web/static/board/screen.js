// The analysis board: the review of an attempt, with any card to be tried.
/** @import {Board} from "../table/board.js" */
/** @import {Card, Line, Mark} from "../table/types.js" */
/** @import {Context, Screen} from "../types.js" */
/** @import {Branch, Review} from "./types.js" */
import { changeQuery, here, link, visit } from "../address.js";
import { guarded, tell } from "../overlays.js";
import { Awaited, ask, latest, waiting } from "../server.js";
import { boardView, onBoardKey, placeAfter, placeIn } from "../table/board.js";
import { h } from "../table/dom.js";
import { branchIn, branchQuery, positionOf } from "./branch.js";
import { editChoices } from "./choices.js";

/** @type {(context: Context) => Screen} */
export function boardScreen(context) {
  const { name, signal } = context;
  /** @type {Awaited<Review>} */
  let first;
  /** @type {Awaited<Review> | undefined} */
  let whole;
  /** @type {(body: object | null) => Awaited<Line> | undefined} */
  const ownLine = latest(context, "line");
  /** @type {(body: object | null) => Awaited<Record<Card, Mark>> | undefined} */
  const marksAt = latest(context, "marks");
  /** @type {(body: object | null) => Awaited<Record<Card, number>> | undefined} */
  const chancesAt = latest(context, "chances");
  /** @type {Board | undefined} */
  let board;

  async function load() {
    [first, whole, board] = [new Awaited(context, "review", { name }), undefined, undefined];
    await first.done;
    if (first.value && !first.value.whole) whole = new Awaited(context, "review", { name, whole: true });
  }
  load();

  /** @type {(review: Review, branch: Branch) => object} */
  const lineQuestion = (review, branch) => ({ ...positionOf(review, branch), real: review.attempts[0] });

  /**
   * The board that the address names, or nothing while the user's own line is on its way.
   * @type {(review: Review) => Board | undefined}
   */
  function boardOf(review) {
    const { query } = here();
    const branch = branchIn(query, review);
    const own = ownLine(branch && lineQuestion(review, branch));
    if (own && !own.value && !own.error) return undefined;
    const lines = [...review.page.lines];
    const ownPlace = lines.length;
    if (branch && own?.value)
      lines.push({ ...own.value, setup: branch.choices ? -1 : lines[branch.base].setup });
    const place = placeIn(lines, query);
    const line = lines[place.line];
    const now = line.steps[place.step];
    const origin = branch && place.line === ownPlace ? branch : { base: place.line, choices: null };
    const position = { ...origin, plays: line.plays.slice(0, place.step) };
    const isOpen = review.viewer === null;

    const marks = marksAt(isOpen && now.legal.length ? positionOf(review, position) : null);
    // The marks come first, and must not wait for the bots.
    const lacksChances = now.legal.some((card) => !(card in now.chances));
    const chances = chancesAt(
      lacksChances && (marks?.value || !isOpen) ? positionOf(review, position) : null,
    );
    const step = {
      ...now,
      marks: { ...marks?.value, ...now.marks },
      chances: { ...chances?.value, ...now.chances },
      note: own?.error || marks?.error || now.note,
    };
    lines[place.line] = { ...line, steps: line.steps.with(place.step, step) };

    /** @type {Board["go"]} */
    const go = (to, jump) => changeQuery(to, jump);
    /** @type {(to: Branch, step: number) => void} */
    const branchTo = (to, step) => changeQuery({ line: ownPlace, step, ...branchQuery(to) }, true);
    /** @param {Card} card */
    const play = (card) => {
      const known = placeAfter(lines, place, card);
      if (known) go(known, true);
      else branchTo({ ...position, plays: [...position.plays, card] }, place.step + 1);
    };
    const findWin = guarded(async () => {
      const { verdict, plays } = await ask("win", positionOf(review, position), signal);
      if (plays.length) branchTo({ ...position, plays }, Math.min(place.step, plays.length));
      else
        tell(verdict === "doomed" ? "No play wins from here, even with every hand open." : "Time ran out.");
    });
    const otherChoices = () =>
      editChoices(review, position, async (choices) => {
        const tried = { base: position.base, choices, plays: [] };
        await ask("line", lineQuestion(review, tried), signal);
        branchTo(tried, 0);
      });
    const retry = guarded(async () => {
      visit(link("play", (await ask("practice/retry", positionOf(review, position), signal)).name));
    });
    const { mistake } = lines[0];
    const mover =
      now.turn !== null && now.turn === line.jarvis
        ? line.seats.findIndex((seat) => seat.commander)
        : now.turn;
    const canRetry = mover !== null && now.legal.length > 0;
    return {
      page: { ...review.page, lines },
      place,
      go,
      offer: { play, allows: (card) => isOpen || Boolean(placeAfter(lines, place, card)) },
      awaited: !review.whole && !whole?.error && h("div.curve", {}, waiting("Working out the chances")),
      above: review.question && questionView(review.question),
      actions: h(
        "div.buttons.actions",
        {},
        mistake !== null &&
          h("button.button", { onclick: () => go({ line: 0, step: mistake }, true) }, "Losing card"),
        isOpen &&
          h(
            "button.button",
            { "aria-disabled": !canRetry, onclick: () => canRetry && retry() },
            canRetry ? `Retry as ${line.seats[mover].name}` : "Retry",
          ),
        isOpen && h("button.button", { onclick: findWin }, "Win from here"),
        isOpen && h("button.button", { onclick: otherChoices }, "Other draft or pass"),
        h("a.button", { href: link("enter", name, { part: "tricks" }) }, "Edit the record"),
      ),
    };
  }

  /** @param {NonNullable<Review["question"]>} question */
  function questionView({ text, answers, how }) {
    /** @param {string} answer */
    const give = (answer) =>
      guarded(async () => {
        await ask("answer", { name, question: text, answer }).finally(load);
        changeQuery({ line: null, step: null, base: null, plays: null, choices: null });
      });
    return h(
      "section.panel.question",
      { "aria-label": "A question" },
      h("p", {}, h("b", {}, text), " ", h("span.soft", {}, answers.length ? "That would settle most." : how)),
      h(
        "div.buttons",
        {},
        answers.map((answer) => h("button.button", { onclick: give(answer) }, answer)),
      ),
    );
  }

  function view() {
    const review = whole?.value ?? first.value;
    board = (review && boardOf(review)) ?? board;
    if (board) return boardView(board);
    const edit = h("a.button", { href: link("enter", name) }, "Edit the record");
    return h("div.stack.narrow", {}, first.standIn("Reviewing"), first.error && edit);
  }
  return { view, onKey: (event) => board && onBoardKey(event, board) };
}

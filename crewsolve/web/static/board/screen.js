// The analysis board: the review of an attempt, with any card to be tried.
/** @import {Board} from "../table/board.js" */
/** @import {Card, Line, Mark} from "../table/types.js" */
/** @import {Context, Screen} from "../types.js" */
/** @import {Branch, Review} from "./types.js" */
import { changeQuery, here, link, visit } from "../address.js";
import { guarded, tell } from "../overlays.js";
import { Awaited, ask, latest, waiting } from "../server.js";
import { boardView, onBoardKey, placeAfter, placeIn } from "../table/board.js";
import { h, icon } from "../table/dom.js";
import { branchIn, branchQuery, positionOf } from "./branch.js";
import { editChoices } from "./choices.js";

/** @type {(sign: Parameters<typeof icon>[0], words: string, title: string, act: (() => unknown) | false) => Element} */
const action = (sign, words, title, act) =>
  h("button", { title, "aria-disabled": !act, onclick: act || null }, icon(sign), words);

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
    const lines = [...review.page.lines];
    const ownPlace = lines.length;
    if (branch && own && !own.value && !own.error) {
      // The marks need not wait for the line, nor share the machine with chances for the last position.
      marksAt(positionOf(review, { ...branch, plays: branch.plays.slice(0, Number(query.get("step"))) }));
      chancesAt(null);
      return undefined;
    }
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
    const toMistake = mistake !== null && (() => go({ line: 0, step: mistake }, true));
    const canPlay = now.legal.length > 0;
    const isOver = lines[0].steps.at(-1)?.outcome !== "unfinished";
    const instead =
      now.outcome === "unfinished"
        ? isOpen &&
          now.turn === null &&
          h("button.button.primary", { onclick: otherChoices }, "Hand them out")
        : toMistake && h("button.button", { onclick: toMistake }, "Back to the losing card");
    return {
      page: { ...review.page, lines },
      place,
      go,
      offer: { play, allows: (card) => isOpen || Boolean(placeAfter(lines, place, card)), instead },
      awaited: !review.whole && !whole?.error && h("div.curve", {}, waiting("Working out the chances")),
      above: review.question && questionView(review.question),
      actions: h(
        "div.actions",
        {},
        toMistake && action("flag", "Losing card", "Return to the card that lost it (m)", toMistake),
        isOpen && [
          action(
            "again",
            "Retry with bots",
            "Play on in this seat, with the other hands hidden",
            canPlay && retry,
          ),
          action("tick", "Show a win", "A winning line from here, with every hand open", canPlay && findWin),
          action("swap", "Draft or pass", "Try other owners, roles or a distress pass", otherChoices),
        ],
        h(
          "a",
          { href: link("enter", name, { part: "tricks" }) },
          icon("pencil"),
          isOpen || isOver ? "Edit the record" : "Go on, with advice",
        ),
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

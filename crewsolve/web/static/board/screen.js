// The analysis board: the review of an attempt, with any card to be tried.
/** @import {Question, Review} from "../payloads.js" */
/** @import {Board} from "../table/board.js" */
/** @import {Card} from "../table/types.js" */
/** @import {Context, Screen} from "../types.js" */
/** @import {Branch} from "./branch.js" */
/** @import {View} from "../table/dom.js" */
import { changeQuery, here, link, visit } from "../address.js";
import { guarded, tell } from "../overlays.js";
import { Awaited, ask, faultView, latest, waiting } from "../server.js";
import { boardView, onBoardKey, placeAfter, placeIn } from "../table/board.js";
import { h, icon } from "../table/dom.js";
import { currentHash, setHash } from "../table/history.js";
import { branchIn, branchQuery, positionOf } from "./branch.js";
import { editChoices } from "./choices.js";
import { pilesSaid, questionView } from "./questions.js";

/** @type {(sign: Parameters<typeof icon>[0], words: string, title: string, act: (() => unknown) | false) => View} */
const action = (sign, words, title, act) =>
  h("button", { title, "aria-disabled": !act, onclick: act || null }, icon(sign), words);

/** @type {(context: Context) => Screen} */
export function boardScreen(context) {
  const { name, signal } = context;
  /** @type {Awaited<"review">} */
  let first;
  /** @type {Awaited<"review"> | undefined} */
  let whole;
  const ownLine = latest(context, "line");
  const marksAt = latest(context, "marks");
  const chancesAt = latest(context, "chances");
  /** @type {Board | undefined} */
  let board;
  let boardAddress = "";
  let failed = { words: "", address: "", wanted: "" }; // A move that came to nothing, and where it was made.

  async function load() {
    const piles = pilesSaid(name).get();
    [first, whole, board, boardAddress] = [
      new Awaited(context, "review", { name, piles }),
      undefined,
      undefined,
      "",
    ];
    await first.done;
    if (first.value && !first.value.whole)
      whole = new Awaited(context, "review", { name, piles, whole: true });
  }
  load();

  /** @type {(review: Review, branch: Branch) => object} */
  const lineQuestion = (review, branch) => ({
    ...positionOf(review, branch),
    real: review.attempts[0],
    first: review.page.lines[0].first,
  });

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
    if (own?.error) {
      // The position stays as it was. Any other line at this step would show a card that was not tapped.
      const stay = boardAddress || link("board", name);
      failed = { words: own.error, address: stay, wanted: currentHash() };
      setHash(stay, false);
      return boardOf(review);
    }
    if (branch && own && !own.value) {
      // The marks need not wait for the line, nor share the machine with chances for the last position.
      marksAt(positionOf(review, { ...branch, plays: branch.plays.slice(0, Number(query.get("step"))) }));
      chancesAt(null);
      return undefined;
    }
    if (branch && own?.value)
      lines.push({ ...own.value, setup: branch.choices ? -1 : lines[branch.base].setup });
    boardAddress = currentHash();
    if (failed.address !== boardAddress) failed = { words: "", address: "", wanted: "" };
    const place = placeIn(lines, query);
    const line = lines[place.line];
    const now = line.steps[place.step];
    const origin = branch && place.line === ownPlace ? branch : { base: place.line, choices: null };
    const position = { ...origin, plays: line.plays.slice(0, place.step) };
    const isOpen = review.viewer === null;

    const marks = marksAt(isOpen && now.legal.length ? positionOf(review, position) : null);
    // The marks come first, and must not wait for the bots.
    const isWholeDeal = line.first === 0; // In an endgame, nobody knows what the players have seen.
    const lacksChances = isWholeDeal && now.legal.some((card) => !(card in now.chances));
    const chances = chancesAt(
      lacksChances && (marks?.value || !isOpen) ? positionOf(review, position) : null,
    );
    const step = {
      ...now,
      marks: { ...marks?.value, ...now.marks },
      chances: { ...chances?.value, ...now.chances },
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
    const trouble = failed.words
      ? faultView(failed.words, () => visit(failed.wanted))
      : marks?.error && marks.standIn();
    return {
      page: { ...review.page, lines },
      place,
      go,
      offer: { play, allows: (card) => isOpen || Boolean(placeAfter(lines, place, card)), instead, trouble },
      awaited: !review.whole && !whole?.error && h("div.curve", {}, waiting("Working out the chances")),
      above: questionView(context, review, answer, load),
      actions: h(
        "div.actions",
        {},
        toMistake && action("flag", "Losing card", "Return to the card that lost it (m)", toMistake),
        isOpen && [
          action(
            "again",
            "Retry with bots",
            "Play on in this seat, with the other hands hidden",
            canPlay && isWholeDeal && retry,
          ),
          action("tick", "Show a win", "A winning line from here, with every hand open", canPlay && findWin),
          action(
            "swap",
            "Draft or pass",
            "Try other owners, roles or a distress pass",
            isWholeDeal && otherChoices,
          ),
        ],
        h(
          "a",
          { href: link(review.editor, name, { part: "tricks" }) },
          icon("pencil"),
          isOpen || isOver ? "Edit the record" : "Go on, with advice",
        ),
      ),
    };
  }

  /** @type {(question: Question, said: string) => unknown} */
  const answer = ({ text }, said) =>
    guarded(async () => {
      try {
        const piles = pilesSaid(name);
        piles.set(await ask("answer", { name, question: text, answer: said, piles: piles.get() }));
      } finally {
        // Lines of the old reading mean nothing now. The user may have left meanwhile.
        if (!signal.aborted) {
          load();
          visit(link("board", name), false);
        }
      }
    })();

  function view() {
    const review = whole?.value ?? first.value;
    board = (review && boardOf(review)) ?? board;
    if (board) return boardView(board);
    const edit = h("a.button", { href: link("enter", name) }, "Edit the record");
    return h("div.stack.narrow", {}, first.standIn("Reviewing"), first.error && edit);
  }
  return { view, onKey: (event) => board && onBoardKey(event, board) };
}

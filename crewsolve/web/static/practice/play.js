// A practice game, from one seat.
/** @import {Advice, Game, Turn} from "../payloads.js" */
/** @import {Context, Screen} from "../types.js" */
import { link } from "../address.js";
import { choicesView } from "../choices.js";
import { rulesView } from "../missions.js";
import { guarded } from "../overlays.js";
import { Awaited, ask, faultView, messageOf, pause } from "../server.js";
import { says, showGame, spoken } from "../table/cards.js";
import { h, icon } from "../table/dom.js";
import { prose } from "../table/prose.js";
import { isTask, keepTableInView, seatsView } from "../table/seats.js";
import { tricksView } from "../table/tricks.js";

// A bot's choice is shown no sooner than this, so that each can be followed.
const CHOICE_MS = 500;
const TRICK_MS = 1000;

/** @type {(context: Context) => Screen} */
export function playScreen(context) {
  const { name, signal, redraw } = context;
  const loaded = new Awaited(context, "practice/game", { name });
  /** @type {Advice | undefined} */
  let hint;
  let showsRadio = false;
  let isMoving = false;
  let trouble = "";

  /** @param {Game} game */
  function arrive(game) {
    [loaded.value, hint, showsRadio, trouble] = [game, undefined, false, ""];
    redraw();
  }

  /** @param {boolean} [endsPause] */
  async function letBotsMove(endsPause) {
    if (isMoving) return;
    [isMoving, trouble] = [true, ""];
    try {
      for (let now = endsPause; loaded.value && (now || loaded.value.next === "bots"); now = false) {
        const before = loaded.value;
        const { line, moves } = before;
        const wait = now ? 0 : line.steps[line.plays.length].winner === null ? CHOICE_MS : TRICK_MS;
        const shown = pause(wait);
        const game = await ask("practice/advance", { name }, signal);
        if (game.moves !== moves) await shown;
        if (signal.aborted) break;
        // The person may have given up or used the radio meanwhile, and that answer is the newer.
        if (loaded.value === before) arrive(game);
      }
    } catch (error) {
      trouble = messageOf(error);
      if (!signal.aborted) redraw();
    }
    isMoving = false;
  }

  /** @type {(game: Game, turn: Turn, choice: number) => void} */
  const choose = ({ moves }, turn, choice) =>
    guarded(async () =>
      arrive(await ask("practice/choose", { name, moves, ask: turn.ask, choice }, signal)),
    )();
  const askHint = guarded(async () => {
    const before = loaded.value;
    const advice = await ask("practice/hint", { name }, signal);
    if (loaded.value === before) hint = advice; // A bot may have moved meanwhile.
    redraw();
  });
  const giveUp = guarded(async () => {
    if (confirm("End this game, and turn up every hand?"))
      arrive(await ask("practice/give-up", { name }, signal));
  });

  /** @param {Game} game */
  function trayView(game) {
    const { line, next, mover, turns, news } = game;
    const { outcome } = line.steps[line.plays.length];
    const asked = turns.find((each) => (each.ask === "radio") === showsRadio);
    const turn = hint?.parts.find((each) => each.ask === asked?.ask) ?? asked;
    const over = outcome === "unfinished" ? "The game was given up." : `The mission is ${outcome}.`;
    const waitingFor =
      mover === null
        ? "The crew is thinking"
        : `${line.seats[mover].name} is to ${next === "pause" ? "lead" : "choose"}`;
    const offered = turn && {
      ...turn,
      choices: turn.choices.filter((each) => turn.ask !== "radio" || each.card),
    };
    /** @param {number} index */
    const pick = (index) =>
      turn && offered && choose(game, turn, turn.choices.indexOf(offered.choices[index]));
    const best = turn && offered?.choices.indexOf(turn.choices[turn.best ?? -1]);
    return h(
      "div.tray",
      { role: "group", "aria-label": "Your choices", "data-group": "tray", "data-next": next, tabindex: -1 },
      trouble && faultView(trouble, () => ask("practice/game", { name }, signal).then(arrive, () => {})),
      news.length > 0 && h("p.news", { role: "status" }, prose(news.join(" "))),
      h(
        "p.caption",
        { class: outcome, role: "status" },
        next === "over" ? over : (turn?.question ?? waitingFor),
      ),
      h(
        "div.offer",
        {},
        offered && choicesView({ ...offered, best }, pick, (card) => isTask(line, card)),
        next === "pause" &&
          !turn &&
          h("button.button.primary", { onclick: () => letBotsMove(true) }, "Play on", icon("forward")),
        next === "over" &&
          h("a.button.primary", { href: link("board", name) }, "Review the game", icon("forward")),
      ),
      h(
        "p.hint",
        { role: "status" },
        hint?.parts
          .filter((each) => !showsRadio || each.ask === "radio")
          .map((each) => each.reason)
          .join(" "),
        hint && h("span.soft", {}, " Percentages are a bot's chance to win."),
      ),
    );
  }

  /** @param {Game} game */
  function buttonsView({ next, turns }) {
    if (next === "over")
      return h("nav.controls.tools", {}, h("a.button", { href: link("practice") }, "Another game"));
    const hasRadio = turns.some((each) => each.ask === "radio");
    const toggleRadio = () => {
      showsRadio = hasRadio && !showsRadio;
      redraw();
    };
    return h(
      "nav.controls.tools",
      { "aria-label": "Tools" },
      h(
        "button.button",
        { "aria-disabled": !hasRadio, "aria-pressed": showsRadio, onclick: toggleRadio },
        icon("radio"),
        says("Radio"),
      ),
      h(
        "button.button",
        { "aria-disabled": !turns.length, onclick: () => turns.length && askHint() },
        icon("star"),
        "Hint",
      ),
      h("button.button", { onclick: giveUp }, "Give up"),
    );
  }

  function view() {
    const game = loaded.value;
    if (!game) return h("div.narrow", {}, loaded.standIn());
    if (game.next === "bots" && !trouble) queueMicrotask(letBotsMove);
    showGame(game.line.game);
    const step = game.line.plays.length;
    // A tap in the hand does what the tray offers: with the radio open it shows the card, and never plays it.
    const turn = game.turns.find(({ ask }) => ask === (showsRadio ? "radio" : "card"));
    const legal = turn?.choices.flatMap(({ card }) => card ?? []) ?? [];
    const now = { ...game.line.steps[step], turn: game.mover, legal };
    const line = { ...game.line, steps: game.line.steps.with(step, now) };
    keepTableInView(`${game.moves} ${game.next} ${showsRadio} ${Boolean(hint)}`);
    /** @param {string} card */
    const play = (card) =>
      turn &&
      choose(
        game,
        turn,
        turn.choices.findIndex((each) => each.card === card),
      );
    const latest = line.plays.at(-1);
    return h(
      "div.board",
      {},
      h("header.verdict", {}, h("h1", {}, game.mission.title), h("p.deal", {}, game.mission.summary)),
      h(
        "section.table.panel",
        { "aria-label": "The table" },
        seatsView(line, step, play),
        trayView(game),
        buttonsView(game),
        h(
          "p.story",
          { role: "status" },
          h("span.unseen-text", {}, latest && `${spoken(latest)}. `),
          prose(now.story),
        ),
      ),
      tricksView(line, -1),
      h(
        "div.details",
        {},
        game.mission.rules.length > 0 &&
          h("section.panel", {}, h("h2", {}, "Rules"), rulesView(game.mission)),
      ),
    );
  }
  return { view };
}

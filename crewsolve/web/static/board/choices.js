// The dialog for trying another draft, other roles or a distress pass.
/** @import {Review} from "../payloads.js" */
/** @import {Card, Task} from "../table/types.js" */
/** @import {Branch, Choices} from "./branch.js" */
import { menu, picker, seatOptions } from "../fields.js";
import { showDialog } from "../overlays.js";
import { messageOf } from "../server.js";
import { spoken, taskChip, tokenSign } from "../table/cards.js";
import { addClass, h } from "../table/dom.js";
import { goalView } from "../table/goals.js";
import { inWords } from "../table/prose.js";

/** @typedef {Partial<Choices> & {hands: Card[][], jarvis?: {covers: Record<Card, Card>}}} Attempt */

/**
 * The tokens as they lay, and after each single change that the mission allows.
 * @type {(tasks: Task[], change: "swap" | "move") => [tokens: string, words: string][]}
 */
function tokenOptions(tasks, change) {
  const tokens = tasks.map(({ token }) => token);
  const changes = tasks.flatMap(({ card, token }, from) =>
    tasks.flatMap((other, to) => {
      if (!token || (change === "swap" ? !other.token || to <= from : other.token)) return [];
      const words = other.token
        ? `Swap ${tokenSign(token)} and ${tokenSign(other.token)}`
        : `Move ${tokenSign(token)} from ${spoken(card)} to ${spoken(other.card)}`;
      return [
        /** @type {[string, string]} */ ([tokens.with(from, other.token).with(to, token).join(), words]),
      ];
    }),
  );
  return [[tokens.join(), "As they lay"], ...changes];
}

/**
 * @param {Review} review
 * @param {Branch} from The choices to start with are this line's.
 * @param {(choices: Choices) => Promise<void>} tryThem It fails if the rules forbid them.
 */
export function editChoices(review, from, tryThem) {
  const attempt = /** @type {Attempt} */ (review.attempts[from.base]);
  const { mission } = review;
  const { seats } = review.page.lines[0];
  const names = seatOptions(seats.map(({ name }) => name));
  const commander = seats.findIndex((seat) => seat.commander);
  const start = structuredClone(from.choices ?? attempt);
  /** @type {Choices} */
  const choices = {
    tasks: (start.tasks ?? []).map((task, index) => ({
      ...task,
      owner: task.owner ?? (commander + index) % seats.length,
    })),
    roles: Object.fromEntries(
      mission.roles.map((role, index) => [
        role,
        start.roles?.[role] ?? (commander + 1 + index) % seats.length,
      ]),
    ),
    distress: start.distress ?? null,
  };
  const faceDown = Object.values(attempt.jarvis?.covers ?? {});
  const passable = attempt.hands.map((hand) =>
    hand.filter((card) => card[0] !== "R" && !faceDown.includes(card)),
  );
  let fault = "";

  /**
   * @template T
   * @param {(value: T) => unknown} change
   */
  const then = (change) => (/** @type {T} */ value) => {
    change(value);
    draw();
  };

  async function submit() {
    try {
      await tryThem(choices);
    } catch (error) {
      fault = inWords(
        messageOf(error),
        seats.map(({ name }) => name),
      );
      draw();
    }
  }

  function draw() {
    const { tasks, roles, distress } = choices;
    showDialog(
      "Try other choices",
      tasks.length > 0 && h("p.soft", {}, "Who takes each task?"),
      h(
        "div.pairs",
        {},
        tasks.flatMap((task, index) => {
          const shown = review.page.lines[0].tasks[index];
          const owner = menu(
            shown.words ? goalView(shown) : taskChip(task),
            names,
            task.owner,
            then((seat) => (task.owner = seat)),
          );
          if (shown.words) addClass(owner, "whole");
          const counts = Array.from(
            { length: Math.min(...attempt.hands.map(({ length }) => length)) + 1 },
            (_, count) => count,
          );
          const predicts = shown.picture?.some(({ shape }) => shape === "said" || shape === "secret");
          return [
            owner,
            predicts &&
              menu(
                "Its prediction",
                [
                  [null, "Any"],
                  ...counts.map((count) => /** @type {[number, string]} */ ([count, String(count)])),
                ],
                task.prediction ?? null,
                then((count) => (task.prediction = count)),
              ),
          ];
        }),
        mission.roles.map((role) =>
          menu(
            `Role: ${role}`,
            names,
            roles[role],
            then((seat) => (roles[role] = seat)),
          ),
        ),
      ),
      mission.tokenChange &&
        menu(
          "Tokens",
          tokenOptions(review.page.lines[0].tasks, mission.tokenChange),
          tasks.map(({ token }) => token).join(),
          then((tokens) => {
            for (const [place, token] of tokens.split(",").entries()) tasks[place].token = token || null;
          }),
        ),
      picker(
        "Distress pass",
        [
          ["", "None"],
          ["left", "To the left"],
          ["right", "To the right"],
        ],
        distress?.direction ?? "",
        then((direction) => {
          choices.distress = direction
            ? { direction, cards: distress?.cards ?? passable.map(([card]) => card) }
            : null;
        }),
      ),
      h(
        "div.pairs",
        {},
        distress?.cards.map((card, seat) =>
          menu(
            `From ${seats[seat].name}`,
            passable[seat].map((each) => [each, spoken(each)]),
            card,
            then((each) => (distress.cards[seat] = each)),
          ),
        ),
      ),
      h("p.error", { role: "alert" }, fault),
      h("button.button.primary", { onclick: submit }, "Try it"),
    );
  }
  draw();
}

// The dialog for trying another draft, other roles or a distress pass.
/** @import {Branch, Choices, Review} from "./types.js" */
import { menu, picker, seatOptions } from "../fields.js";
import { showDialog } from "../overlays.js";
import { messageOf } from "../server.js";
import { spoken, taskChip, tokenSign } from "../table/cards.js";
import { h } from "../table/dom.js";

/**
 * @param {Review} review
 * @param {Branch} from The choices to start with are this line's.
 * @param {(choices: Choices) => Promise<void>} tryThem It fails if the rules forbid them.
 */
export function editChoices(review, from, tryThem) {
  const attempt = review.attempts[from.base];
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
      fault = messageOf(error);
      draw();
    }
  }

  function draw() {
    const { tasks, roles, distress } = choices;
    /** @type {(token: string) => Element} */
    const tokenMenu = (token) => {
      const holder = tasks.find((task) => task.token === token) ?? tasks[0];
      return menu(
        `Token ${tokenSign(token)}`,
        tasks.map((task) => [task, spoken(task.card)]),
        holder,
        then((task) => ([holder.token, task.token] = [task.token, token])),
      );
    };
    showDialog(
      "Try other choices",
      h(
        "div.pairs",
        {},
        tasks.map((task) =>
          menu(
            taskChip(task),
            names,
            task.owner,
            then((seat) => (task.owner = seat)),
          ),
        ),
        mission.tokenChange && mission.tokens.map(tokenMenu),
        mission.roles.map((role) =>
          menu(
            `Role: ${role}`,
            names,
            roles[role],
            then((seat) => (roles[role] = seat)),
          ),
        ),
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

// Choosing a puzzle: today's, a new one, or one from the group's own losses.
/** @import {OwnPuzzles} from "../payloads.js" */
/** @import {Context, Screen} from "../types.js" */
/** @import {Kind} from "./kinds.js" */
import { visit } from "../address.js";
import { gamePicker, picker } from "../fields.js";
import { kept } from "../kept.js";
import { dayWords, listItem } from "../lists.js";
import { ask, faultView, messageOf, waiting } from "../server.js";
import { h, icon } from "../table/dom.js";
import { GRADES, isSolved, newPuzzleLink, puzzleLink } from "./kinds.js";

/** As in 2027-01-31, by this phone's clock. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @type {(context: Context) => Screen} */
export function puzzlesScreen({ signal, redraw }) {
  const wish = kept(
    localStorage,
    "puzzles",
    /** @type {Kind} */ ({ game: "planet-nine", grade: "easy", oneHand: false }),
  );
  /** @type {OwnPuzzles | undefined} */
  let own;
  let error = "";

  async function load() {
    error = "";
    try {
      do {
        own = await ask("puzzle/own", {}, signal);
        redraw();
      } while (own.untried);
    } catch (failure) {
      error = messageOf(failure);
      if (!signal.aborted) redraw();
    }
  }
  load();

  function view() {
    const kind = wish.get();
    /** @param {Partial<Kind>} changes */
    const set = (changes) => {
      wish.set({ ...kind, ...changes });
      redraw();
    };
    const daily = puzzleLink(today(), kind);
    const losses = (own?.puzzles ?? []).map(({ name, title, grade, date }) => {
      const address = puzzleLink(name, kind);
      const words = [grade, date && dayWords(date), isSolved(address) && "solved"]
        .filter(Boolean)
        .join(" · ");
      return listItem(address, title, words, isSolved(address) ? "won" : null);
    });
    return h(
      "div.stack.narrow",
      {},
      h(
        "header",
        {},
        h("h1", {}, "Puzzles"),
        h(
          "p.soft",
          {},
          "Only one card keeps the win, and it is not the obvious one. Find it, and finish the mission.",
        ),
      ),
      h(
        "div.panel.stack",
        {},
        gamePicker(kind.game, (game) => set({ game })),
        picker("Grade", GRADES, kind.grade, (grade) => set({ grade })),
        picker(
          "You see",
          [
            [false, "Every hand"],
            [true, "Only your own"],
          ],
          kind.oneHand,
          (oneHand) => set({ oneHand }),
        ),
        h(
          "div.buttons",
          {},
          h(
            "a.button.primary",
            { href: daily },
            isSolved(daily) && icon("tick"),
            isSolved(daily) ? "Today's is solved" : "Today's puzzle",
          ),
          h("button.button", { onclick: () => visit(newPuzzleLink(kind)) }, "A new puzzle"),
        ),
      ),
      h(
        "section.panel",
        {},
        h("h2", {}, "From your own losses"),
        h("ul.list", {}, losses),
        error
          ? faultView(error, load)
          : !own || own.untried
            ? waiting("Looking through the logbook")
            : !losses.length &&
              h("p.soft", {}, "None yet. Enter the cards of a loss, and it may come back as a puzzle."),
      ),
    );
  }
  return { view };
}

// Entering the tricks, in play order or as piles.
/** @import {Card} from "../table/types.js" */
/** @import {Editor, Keys, Part, Trick} from "./types.js" */
import { menu, picker, seatOptions } from "../fields.js";
import { cardFace, spoken, UNSEEN } from "../table/cards.js";
import { classes, h } from "../table/dom.js";
import { ALL_CARDS, playedCards, trickCount, unplaced } from "./deck.js";
import { movedSlots, pileSlots, slotKeys, slotView } from "./slots.js";

/** @type {(editor: Editor) => Part} */
export function tricksPart(editor) {
  const { entry, form, aim, change, setAim } = editor;
  const seats = form.hands.length;
  const last = form.tricks.at(-1);
  const ordered = aim.ordered ?? last?.ordered ?? !form.left_over;
  const begins = (!last || last.cards.length === seats) && form.tricks.length < trickCount(form);
  /** @type {Trick[]} */
  const tricks = begins ? [...form.tricks, { cards: [], ordered, leader: null, winner: null }] : form.tricks;
  const number = aim.trick !== undefined && aim.trick < tricks.length ? aim.trick : tricks.length - 1;
  const trick = tricks[number];
  const place = aim.place ?? trick.cards.length;
  const chosen = trick.cards[place];

  /** @type {(index: number, changes: Partial<Trick>, keepAim?: boolean) => void} */
  function changeTrick(index, changes, keepAim) {
    const changed = tricks.with(index, { ...tricks[index], ...changes }).filter((each) => each.cards.length);
    change({ tricks: changed }, keepAim ? aim : { ordered: changes.ordered ?? aim.ordered });
  }

  /** @type {(index: number, place: number) => string} */
  function playerAt(index, place) {
    const leader = entry.leaders[index] ?? null;
    return leader === null || !tricks[index].ordered ? "" : entry.names[(leader + place) % seats];
  }

  // The draw, and a card that turns up in a pile, come between two tricks.
  const draw = form.tricks[0]?.cards.length === seats ? movedSlots(editor, "drawn") : [];
  const turned = pileSlots(editor).find(({ id }) => id === `unders${entry.pileToTurn}`);
  const interlude = chosen
    ? undefined
    : (draw.find(({ id }) => id === aim.slot) ?? draw.find(({ card }) => !card) ?? turned);

  const played = playedCards(form);
  const asDealt = form.unders.every(Boolean) ? [...form.tops, ...form.unders] : [];
  /** @param {Card} card */
  const isLoose = (card) =>
    !played.includes(card) && (unplaced(form).includes(card) || asDealt.includes(card));
  const isAllIn = form.left_over && !ALL_CARDS.some(isLoose);
  function prompt() {
    if (chosen) return `In place of ${spoken(chosen)}`;
    if (entry.ending) return `${entry.ending} Go on to the review.`;
    if (place === seats || (isAllIn && !place)) return "Every card is in. Go on to the review.";
    const player = playerAt(number, place);
    return `Trick ${number + 1}: ${player ? `the card from ${player}` : `card ${place + 1} of ${seats}`}`;
  }
  /** @type {Keys} */
  const keys = {
    prompt: prompt(),
    state: (card) => {
      if (place === seats) return "gone";
      if (card === UNSEEN) return form.seat === null ? "free" : "gone";
      if (played.includes(card)) return "gone";
      if (form.left_over) return isLoose(card) ? "free" : "gone";
      return chosen || !trick.ordered || !entry.likely || entry.likely.includes(card) ? "free" : "unlikely";
    },
    tap: (card) => changeTrick(number, { cards: trick.cards.toSpliced(place, 1, card) }),
  };

  /** @type {(each: Trick, index: number) => Element | false} */
  function trickRow(each, index) {
    if ((entry.ending || isAllIn) && !each.cards.length) return false;
    const isAimed = index === number && !interlude;
    const places = form.hands.map((_, at) => {
      /** @type {Card | undefined} */
      const card = each.cards[at];
      const face =
        card === UNSEEN ? h("span.card.forgotten", {}, card) : card ? cardFace(card) : h("span.slot");
      return h(
        "button.place",
        {
          "aria-label": [playerAt(index, at), card ? spoken(card) : "empty"].filter(Boolean).join(": "),
          "aria-pressed": isAimed && at === place,
          onclick: () => setAim(card && card !== chosen ? { trick: index, place: at } : {}),
        },
        face,
        h("bdi", {}, playerAt(index, at)),
      );
    });
    const asksWinner = each.cards.length === seats && (!each.ordered || each.cards.includes(UNSEEN));
    const isRecent = index === (begins ? number - 1 : number);
    return h(
      "div.row.trick",
      {
        class: classes({ aimed: isAimed || (isAllIn && isRecent && !chosen) }),
        role: "group",
        "aria-label": `Trick ${index + 1}`,
      },
      h("b.count", {}, index + 1),
      h("div.places", { class: classes({ unordered: !each.ordered }) }, places),
      asksWinner && (chosen ? isAimed : isRecent)
        ? picker("Who won it?", seatOptions(entry.names), each.winner, (seat) =>
            changeTrick(index, { winner: seat === each.winner ? null : seat }, true),
          )
        : each.winner !== null && h("p.soft", {}, `won by ${entry.names[each.winner]}`),
      isAimed && chosen && detailsView(),
      index === 0 &&
        draw.length > 0 &&
        h(
          "div.field",
          {},
          h("span.label", {}, "Then drawn from"),
          h(
            "div.places",
            {},
            draw.map((slot) => slotView(editor, slot, interlude)),
          ),
        ),
    );
  }

  function detailsView() {
    /** @type {[number | null, string][]} */
    const who = [[null, "Not known"], ...seatOptions(entry.names)];
    const { [chosen]: player = null, ...others } = form.played;
    const isLast = number === form.tricks.length - 1 && place === trick.cards.length - 1;
    const remove = () => changeTrick(number, { cards: trick.cards.slice(0, -1), winner: null });
    return h(
      "div.pairs",
      {},
      form.seat === null &&
        menu("Led by", who, trick.leader, (leader) => changeTrick(number, { leader }, true)),
      form.seat === null &&
        chosen !== UNSEEN &&
        menu("Played by", who, player, (seat) =>
          change({ played: seat === null ? others : { ...others, [chosen]: seat } }, aim),
        ),
      isLast && h("button.button", { onclick: remove }, "Remove this card"),
    );
  }

  /** @param {boolean} inOrder */
  const setOrder = (inOrder) =>
    trick.cards.length
      ? changeTrick(number, { ordered: inOrder }, Boolean(chosen))
      : setAim({ ordered: inOrder });
  return {
    content: [
      h("div.stack.tight", {}, tricks.map(trickRow)),
      form.seat === null &&
        (trick.cards.length > 0 || !(entry.ending || isAllIn)) &&
        picker(
          `The order within trick ${number + 1}`,
          [
            [true, "As played"],
            [false, "Not known"],
          ],
          trick.ordered,
          setOrder,
        ),
    ],
    keys: interlude ? slotKeys(interlude) : keys,
  };
}

// Entering the tricks, in play order or as piles.
/** @import {Trick} from "../payloads.js" */
/** @import {Card} from "../table/types.js" */
/** @import {Aim, Editor, Keys, Part} from "./types.js" */
/** @import {View} from "../table/dom.js" */
import { menu, picker, seatOptions } from "../fields.js";
import { cardFace, spoken, UNSEEN } from "../table/cards.js";
import { classes, h } from "../table/dom.js";
import { ALL_CARDS, playedCards, trickCount, unplaced } from "./deck.js";
import { seatFacts } from "./facts.js";
import { movedSlots, pileSlots, slotKeys, slotView } from "./slots.js";

/** @type {(editor: Editor) => Part} */
export function tricksPart(editor) {
  const { entry, form, aim, change, setAim } = editor;
  const seats = form.hands.length;
  const last = form.tricks.at(-1);
  const ordered = aim.ordered ?? last?.ordered ?? (!form.left_over || form.seat !== null);
  const begins = (!last || last.cards.length === seats) && form.tricks.length < trickCount(form);
  /** @type {Trick} */
  const blank = { cards: [], ordered, leader: null, winner: null };
  const tricks = begins ? [...form.tricks, blank] : form.tricks;
  const firstOpen = tricks.findIndex(({ cards }) => cards.length < seats);
  const isAimed = aim.trick !== undefined && aim.trick < tricks.length;
  const number = isAimed ? Number(aim.trick) : firstOpen < 0 ? tricks.length - 1 : firstOpen;
  const trick = tricks[number];
  const chosen = isAimed && aim.place !== undefined ? trick.cards[aim.place] : undefined;
  const gap = isAimed && trick.cards.length < seats ? aim.gap : undefined;
  const place = Math.min((chosen ? aim.place : gap) ?? seats, trick.cards.length);

  /** @type {(changed: Trick[], next: Aim, more?: object) => void} */
  function setTricks(changed, next, more) {
    change(
      { tricks: changed.slice(0, changed.findLastIndex(({ cards }) => cards.length) + 1), ...more },
      next,
    );
  }
  /** @type {(index: number, changes: Partial<Trick>, next?: Aim, more?: object) => void} */
  const changeTrick = (index, changes, next = { ordered: changes.ordered ?? aim.ordered }, more = {}) =>
    setTricks(tricks.with(index, { ...tricks[index], ...changes }), next, more);

  /** @param {Card} card With one hand, a card that is played now is no longer held. */
  function play(card) {
    const { seat, hands } = form;
    const wasHeld = seat !== null && form.left_over && hands[seat].includes(card);
    const held = wasHeld
      ? {
          hands: hands.with(
            seat,
            hands[seat].filter((each) => each !== card),
          ),
        }
      : {};
    changeTrick(number, { cards: trick.cards.toSpliced(place, chosen ? 1 : 0, card) }, undefined, held);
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
  const isAllIn = form.left_over && form.seat === null && !ALL_CARDS.some(isLoose);
  function prompt() {
    if (chosen) return `In place of ${spoken(chosen)}`;
    if (entry.ending && gap === undefined) return `${entry.ending} Go on to the review.`;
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
      if (form.left_over) return isLoose(card) ? "free" : form.seat === null ? "gone" : "unlikely";
      return chosen || gap !== undefined || !trick.ordered || !entry.likely || entry.likely.includes(card)
        ? "free"
        : "unlikely";
    },
    tap: play,
  };

  /** @type {(each: Trick, index: number) => View | false} */
  function trickRow(each, index) {
    if ((entry.ending || isAllIn) && each === blank) return false;
    const isCurrent = index === number && !interlude;
    const cards = isCurrent && !chosen ? each.cards.toSpliced(place, 0, "") : each.cards;
    const places = form.hands.map((_, at) => {
      const card = cards[at];
      const face =
        card === UNSEEN ? h("span.card.forgotten", {}, card) : card ? cardFace(card) : h("span.slot");
      return h(
        "button.place",
        {
          "aria-label": [playerAt(index, at), card ? spoken(card) : "empty"].filter(Boolean).join(": "),
          "aria-pressed": isCurrent && at === place,
          onclick: () =>
            setAim(
              !card
                ? { trick: index, gap: at }
                : isCurrent && at === place
                  ? {}
                  : { trick: index, place: at - Number(cards !== each.cards && at > place) },
            ),
        },
        face,
        h("bdi", {}, playerAt(index, at)),
      );
    });
    const isVague = each.cards.length === seats && (!each.ordered || each.cards.includes(UNSEEN));
    const told = [
      each.leader !== null && `led by ${entry.names[each.leader]}`,
      each.winner !== null && `won by ${entry.names[each.winner]}`,
    ];
    const isRecent = index === (begins ? number - 1 : number);
    return h(
      "div.row.trick",
      {
        class: classes({ aimed: isCurrent || (isAllIn && isRecent && !chosen) }),
        role: "group",
        "aria-label": `Trick ${index + 1}`,
      },
      h("b.count", {}, index + 1),
      h("div.places", { class: classes({ unordered: !each.ordered }) }, places),
      (chosen ? isCurrent && (isVague || each.winner !== null) : isVague && isRecent)
        ? picker("Who won it?", seatOptions(entry.names), each.winner, (seat) =>
            changeTrick(index, { winner: seat === each.winner ? null : seat }, aim),
          )
        : told.some(Boolean) && h("p.soft", {}, told.filter(Boolean).join(", ")),
      isCurrent &&
        (chosen ? detailsView(chosen) : number < form.tricks.length - 1 && h("div.pairs", {}, removeTrick)),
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

  /** @type {(words: string, act: () => void) => View} */
  const button = (words, act) => h("button.button", { onclick: act }, words);
  const removeTrick = button("Remove this trick", () => setTricks(form.tricks.toSpliced(number, 1), {}));

  /** @param {Card} card */
  function detailsView(card) {
    /** @type {[number | null, string][]} */
    const who = [[null, "Not known"], ...seatOptions(entry.names)];
    const { [card]: player = null, ...others } = form.played;
    const without = { cards: trick.cards.toSpliced(place, 1), winner: null };
    return h(
      "div.pairs",
      {},
      (form.seat === null || trick.leader !== null) &&
        menu("Led by", who, trick.leader, (leader) => changeTrick(number, { leader }, aim)),
      form.seat === null &&
        card !== UNSEEN &&
        menu("Played by", who, player, (seat) =>
          change({ played: seat === null ? others : { ...others, [card]: seat } }, aim),
        ),
      button("Remove this card", () => changeTrick(number, without, { trick: number, gap: place })),
      removeTrick,
      form.tricks.length < trickCount(form) &&
        button("Insert a trick before", () =>
          setTricks(form.tricks.toSpliced(number, 0, { ...blank, ordered: trick.ordered }), {}),
        ),
    );
  }

  /** @param {boolean} inOrder */
  const setOrder = (inOrder) =>
    trick !== blank
      ? changeTrick(number, { ordered: inOrder }, chosen ? aim : undefined)
      : setAim({ ordered: inOrder });
  return {
    content: [
      h("div.stack.tight", {}, tricks.map(trickRow)),
      (form.seat === null || !trick.ordered) &&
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
      ...seatFacts(editor, "played"),
    ],
    keys: interlude ? slotKeys(interlude) : keys,
  };
}

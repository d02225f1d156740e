"""One goal for which the right cards are in the wrong hands."""

from collections.abc import Iterator

from crewsolve.analysis.review.explain.holdings import SURE_TRICKS, Argument, Holdings, barred_by
from crewsolve.model.cards import ROCKETS, Card, Suit
from crewsolve.model.goals.algebra import Cards, Count, Goal, Leads, Seats, TrickIs, Tricks, parts_of
from crewsolve.model.goals.measuring import value
from crewsolve.model.words import counted, spoken


def missing_cards(holdings: Holdings, goal: Goal[Seats], whole: Goal[Seats]) -> Iterator[Argument]:
    """`goal` is a part of `whole`, and is not met yet."""
    if not isinstance(goal, Count):
        return
    measure, now = goal.measure, value(goal.measure, holdings.past)
    if isinstance(measure, Leads) and now == goal.high and holdings.game.leader in measure.who:
        yield from _forced_lead(holdings, measure.cards)
    if len(measure.who) > 1:
        return
    seat = min(measure.who)
    if isinstance(measure, Cards):
        barred = {card for part in parts_of(whole) for card in barred_by(part, seat)}
        yield from _rockets_out_of_reach(holdings, seat, measure.cards, goal.low - now, barred)
        if goal.high:
            yield from _too_many_rockets(holdings, seat, measure.cards, goal.high - now)
    if isinstance(measure, Tricks) and now < goal.low:
        yield from (Argument("no such trick", why) for why in _no_such_trick(holdings, seat, measure.kind))


def _forced_lead(holdings: Holdings, forbidden: frozenset[Card]) -> Iterator[Argument]:
    leader = holdings.game.leader
    if (cards := holdings.game.face_up(leader)) <= forbidden:
        text = f"{holdings.name(leader)} has to lead, and has nothing to lead but {spoken(cards)}."
        yield Argument("forced lead", text)


def _rockets_out_of_reach(
    holdings: Holdings, seat: int, cards: frozenset[Card], needed: int, barred: set[Card]
) -> Iterator[Argument]:
    """A trick with a rocket in it goes to that rocket or a higher one."""
    own, name = holdings.held(seat, Suit.ROCKET), holdings.name(seat)
    best = max((card for card in own if card not in barred), default=Card.Y9)
    live = cards & holdings.past.live
    beyond = sorted(card for card in live & ROCKETS if card > best and card not in own)
    if not beyond or needed <= len(live) - len(beyond):
        return
    them = "it" if len(beyond) == 1 else "them"
    if not own:
        why = f"{name} has no rocket, and only a rocket can win a trick that has one in it."
    elif forbidden := [card for card in own if card > beyond[0]]:
        why = f"{name} does not hold {spoken(beyond, 'or')}, and could catch {them} only with "
        why += f"{spoken(forbidden, 'or')}, which {name} may not win."
    else:
        why = f"{name} does not hold {spoken(beyond, 'or')}, and has no higher rocket to catch {them} with."
    yield Argument("rocket out of reach", why)


def _too_many_rockets(
    holdings: Holdings, seat: int, cards: frozenset[Card], allowed: int
) -> Iterator[Argument]:
    sure, rockets = holdings.sure_tricks(seat)
    if sure > allowed and cards.issuperset(rockets):
        yield Argument(
            SURE_TRICKS,
            f"{holdings.sure_words(seat)}. That is at least {counted(sure - allowed, 'rocket')} too many.",
        )


def _no_such_trick(holdings: Holdings, seat: int, kind: TrickIs) -> Iterator[str]:
    name, hands, group = holdings.name, holdings.game.hands, holdings.wording.group
    if kind.catches and (prey := kind.catches & holdings.past.live) and prey <= hands[seat]:
        rest = "" if len(kind.catches) == 1 else ", and nobody else has one to catch"
        yield f"{name(seat)} holds {spoken(prey)}{rest or ', and cannot catch their own card'}."
    for other in holdings.seats if kind.only else ():
        if kind.only and kind.only.isdisjoint(hands[other]):
            yield f"Everyone plays to that trick, but {name(other)} does not hold {group(kind.only, 'a')}."
    if kind.has_sum:
        ranks = [[card.rank for card in hand - ROCKETS] for hand in hands]
        if all(ranks):
            least, most, sums = sum(map(min, ranks)), sum(map(max, ranks)), kind.sums(len(hands))
            if least >= sums.stop:
                yield f"Even the lowest colour cards of the hands add up to {least}."
            elif most < sums.start:
                yield f"Even the highest colour cards of the hands add up to only {most}."

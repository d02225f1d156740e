"""Why a mission's condition, or a task that is a goal, cannot be met."""

from collections.abc import Iterator

from crewsolve.analysis.review.explain.holdings import SURE_TRICKS, Argument, Holdings, barred_by
from crewsolve.analysis.review.explain.missing import missing_cards
from crewsolve.analysis.review.explain.tasks import cannot_catch, cannot_win_with
from crewsolve.model.cards import ROCKETS, Card, Suit
from crewsolve.model.goals.algebra import (
    ANY_TRICK,
    Balance,
    Cards,
    Count,
    Goal,
    Order,
    Seats,
    TrickIs,
    Tricks,
    parts_of,
)
from crewsolve.model.goals.measuring import value
from crewsolve.model.goals.standing import is_met
from crewsolve.model.words import listing, spoken

_TRUMPING = {0: "never trump", 1: "trump only once"}


def condition_arguments(holdings: Holdings) -> Iterator[Argument]:
    for goal in holdings.conditions:
        yield from _against(holdings, goal)
    for task, goal in holdings.goal_tasks.items():
        for argument in _against(holdings, goal):
            yield argument._replace(tasks=argument.tasks | {task})


def _against(holdings: Holdings, whole: Goal[Seats]) -> Iterator[Argument]:
    past = holdings.past
    goals = [goal for goal in parts_of(whole) if not is_met(goal, past)]
    must_win: set[Card] = set()
    for goal in goals:
        yield from _forbidden_winner(holdings, goal)
        yield from missing_cards(holdings, goal, whole)
        match goal:
            case Count(Tricks(who, kind), low, high) if len(who) == 1 and kind == TrickIs(at=kind.at):
                yield from _wrong_tricks(holdings, min(who), kind.at, low, high)
            case Count(Tricks(who, kind) as measure, low) if low > value(measure, past) and kind.won_with:
                yield from _too_few_winners(holdings, who, kind.won_with, low, value(measure, past))
                must_win |= kind.won_with if low == len(kind.won_with) else set()
            case Count(Tricks(who, kind), low) if low and len(who) == 1 == len(kind.holds or ()):
                yield from _uncollectable(holdings, min(who), list(past.live.intersection(kind.holds or ())))
            case Count(Cards(who, cards), _, 0):
                yield from _forbidden_task(holdings, who, cards)
                if len(others := set(holdings.seats) - who) == 1:
                    sure = [card for card in cards & past.live if not holdings.spare(holdings.holder[card])]
                    yield from _uncollectable(holdings, min(others), sure)
            case Count(Cards(who, cards), low) if len(who) == 1 and low == len(cards):
                yield from _uncollectable(holdings, min(who), list(cards & past.live))
            case Balance(Tricks(_, kind), max_lead) if kind == ANY_TRICK:
                yield from _unbalanced(holdings, max_lead)
    yield from _too_few_trumps(holdings, must_win, [goal for goal in goals if isinstance(goal, Order)])


def _too_many_tricks(holdings: Holdings, seat: int, allowed: int) -> Iterator[Argument]:
    if holdings.sure_tricks(seat)[0] > allowed:
        limit = f"only {allowed}" if allowed else "no" if holdings.won(seat) else "none"
        more = " more" if holdings.won(seat) else ""
        yield Argument(SURE_TRICKS, f"{holdings.sure_words(seat)}, but may win {limit}{more}.")


def _unbalanced(holdings: Holdings, max_lead: int) -> Iterator[Argument]:
    total, seats = holdings.attempt.total_tricks, holdings.attempt.seats
    most = (total + max_lead * (seats - 1)) // seats
    for seat in holdings.seats:
        if (sure := holdings.sure_tricks(seat)[0]) and sure + holdings.won(seat) > most:
            so_far = f" on top of the {holdings.won(seat)} already won" if holdings.won(seat) else ""
            limit = f"With {total} tricks for {seats} hands, more than {most} is too far ahead."
            yield Argument(SURE_TRICKS, f"{holdings.sure_words(seat)}{so_far}. {limit}")


def _wrong_tricks(
    holdings: Holdings, seat: int, at: frozenset[int] | None, low: int, high: int | None
) -> Iterator[Argument]:
    number = len(holdings.game.tricks) + 1
    if at is None:
        if high is not None:
            yield from _too_many_tricks(holdings, seat, high - holdings.won(seat))
    elif high == 0:
        yield from _too_many_tricks(holdings, seat, holdings.tricks_left - sum(each >= number for each in at))
    elif low == len(at) and number in at and (why := _cannot_win_next(holdings, seat)):
        yield Argument("next trick", f"{holdings.name(seat)} has to win trick {number}, but {why}.")


def _cannot_win_next(holdings: Holdings, seat: int) -> str | None:
    """Go through the suits that can be led."""
    leader, name = holdings.game.leader, holdings.name(seat)
    barred = holdings.barred(seat)
    reasons = []
    for suit in (suit for suit in Suit if holdings.showing(leader, suit)):
        follow = holdings.showing(seat, suit)
        usable = [card for card in follow or holdings.showing(seat, Suit.ROCKET) if card not in barred]
        if not usable:
            lack = "has none" if suit is Suit.ROCKET else "cannot trump"
            if forbidden := follow or holdings.showing(seat, Suit.ROCKET):
                lack = f"may not win with {spoken(forbidden, 'or')}"
            reasons.append(f"on {_plural(suit)}, {name} {lack}")
            continue
        beaten = [
            (cards[0], other)
            for other in holdings.others(seat)
            if (cards := holdings.showing(other, suit)) and follow and cards[0] > usable[-1]
        ]
        if not beaten:
            return None
        lowest, other = beaten[0]
        best = "best" if usable[-1] is follow[-1] else "best that may win"
        reasons.append(
            f"on {_plural(suit)}, {holdings.name(other)}'s lowest ({lowest.rank}) "
            f"beats {name}'s {best} ({usable[-1].rank})"
        )
    return f"no lead by {holdings.name(leader)} allows it: {'; '.join(reasons)}"


def _plural(suit: Suit) -> str:
    return "rockets" if suit is Suit.ROCKET else suit.word


def _forbidden_winner(holdings: Holdings, goal: Goal[Seats]) -> Iterator[Argument]:
    for seat in holdings.seats:
        if not (cards := barred_by(goal, seat)):
            continue
        sure, rockets = holdings.sure_tricks(seat)
        if sure and cards.issuperset(rockets):
            barred = "a rocket" if cards >= ROCKETS & holdings.attempt.deck else spoken(rockets, "or")
            yield Argument(SURE_TRICKS, f"{holdings.sure_words(seat)}, but may not win with {barred}.")


def _forbidden_task(holdings: Holdings, who: Seats, cards: frozenset[Card]) -> Iterator[Argument]:
    for card, owner in holdings.owner.items():
        if owner in who and card in cards:
            text = f"{holdings.name(owner)} has the task {card.words}, but may never take that card."
            yield Argument("forbidden task", text, frozenset({card}))


def _too_few_winners(
    holdings: Holdings, who: Seats, wanted: frozenset[Card], low: int, done: int
) -> Iterator[Argument]:
    cards = sorted(card for card in wanted if holdings.holder.get(card) in who)
    needed, names = low - done, listing(map(holdings.name, sorted(who)), "or")
    for_whom, with_whom = ("", "") if len(who) == len(holdings.seats) else (f" for {names}", f" with {names}")
    if not cards and len(who) == 1:
        lacking = (
            f"has no {noun}"
            if (noun := holdings.wording.noun(wanted))
            else f"does not hold {spoken(wanted, 'or')}"
        )
        yield Argument(
            "too few left",
            f"{names} {lacking}{' left' * bool(noun and holdings.game.tricks)} to win a trick with.",
        )
        return
    if needed > len(cards):
        left = f"only {spoken(cards)} {'is' if len(cards) == 1 else 'are'}" if cards else "none of them is"
        more = f"{'One' if needed == 1 else needed}{' more' * bool(done)}"
        goal = f"{more} of {spoken(wanted)} must win a trick{for_whom}"
        yield Argument("too few left", f"{goal}, but {left} left{with_whom}.")
        return
    stuck = {card: why for card in cards if (why := cannot_win_with(holdings, card))}
    if needed > len(cards) - len(stuck):
        shown = list(stuck.items())[: len(cards) - needed + 1]
        text = " ".join(f"{card.words.capitalize()} cannot win a trick: {why}." for card, why in shown)
        yield Argument("always beaten", text)


def _too_few_trumps(holdings: Holdings, must_win: set[Card], orders: list[Order]) -> Iterator[Argument]:
    """A rocket that is led pulls the others out, so all but those of one player must win by trumping."""
    rockets = ROCKETS & holdings.holder.keys()
    if not rockets <= must_win:
        return
    rising = all(Order(low, high) in orders for low in rockets for high in rockets if low < high)
    short = []
    for seat in holdings.seats:
        mine, chances = holdings.held(seat, Suit.ROCKET), holdings.discards(seat, Suit.ROCKET)
        name, can = holdings.name(seat), _TRUMPING.get(chances, f"trump at most {chances} times")
        early = [card for card in mine if set(holdings.rockets_above(card, seat)) - holdings.face_down]
        if rising and len(early) > chances:
            yield Argument(
                "no chance to trump",
                f"{name} has to trump with {spoken(early)}, since a rocket lead would pull out a higher "
                f"one. But being so long in every colour, {name} can {can}.",
            )
        if len(mine) > chances and holdings.face_down.isdisjoint(mine):
            short.append(f"{name} ({spoken(mine)}) can {can}")
    if len(short) > 1:
        yield Argument(
            "no chance to trump",
            f"Being long in the colours, {listing(short[:2])}. So both have to lead a rocket, "
            "and the first to do so pulls out the other's.",
        )


def _uncollectable(holdings: Holdings, seat: int, cards: list[Card]) -> Iterator[Argument]:
    for card in sorted(cards):
        holder = holdings.holder[card]
        if holder != seat and (why := cannot_catch(holdings, card, seat)):
            yield Argument("out of reach", why)
        if holder == seat and (why := cannot_win_with(holdings, card)):
            yield Argument("always beaten", f"{holdings.name(seat)} has to win with {card.words}, but {why}.")

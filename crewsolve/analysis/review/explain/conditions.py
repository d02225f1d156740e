"""Why a mission's condition cannot be met."""

from collections.abc import Iterator

from crewsolve.analysis.review.explain.holdings import SURE_TRICKS, Argument, Holdings
from crewsolve.analysis.review.explain.tasks import cannot_catch, cannot_win_with
from crewsolve.analysis.words import counted, listing, spoken
from crewsolve.model.cards import ROCKETS, Suit
from crewsolve.model.conditions import (
    Balance,
    Collects,
    NeverTakes,
    NeverWinWith,
    TrickCount,
    WinsTricks,
    WinWith,
)
from crewsolve.model.referee import Status, judge_condition

_TRUMPING = {0: "never trump", 1: "trump only once"}


def condition_arguments(holdings: Holdings) -> Iterator[Argument]:
    attempt, tricks = holdings.attempt, holdings.game.tricks
    for rule in attempt.conditions:
        if tricks and judge_condition(rule, attempt, tricks).status is Status.WON:
            continue
        match rule:
            case TrickCount(at_most=int(most)):
                seat = attempt.seat_of(rule.player)
                yield from _too_many_tricks(holdings, seat, most - holdings.won(seat))
            case WinsTricks():
                yield from _fixed_tricks(holdings, rule)
            case Balance():
                yield from _unbalanced(holdings, rule)
            case NeverWinWith():
                yield from _forbidden_winner(holdings, rule)
            case NeverTakes():
                yield from _forbidden_winner(holdings, rule)
                yield from _forbidden_task(holdings, rule)
            case WinWith():
                yield from _too_few_winners(holdings, rule)
                yield from _too_few_trumps(holdings, rule)
            case Collects():
                yield from _uncollectable(holdings, rule)


def _sure(holdings: Holdings, seat: int) -> str:
    """The clause that goes with `Holdings.sure_tricks`."""
    sure, rockets = holdings.sure_tricks(seat)
    above = holdings.rockets_above(rockets[0], seat)
    it = "it" if len(rockets) == 1 else "them"
    cover = f"the others have only {spoken(above)} to beat {it}" if above else f"nothing can beat {it}"
    spare = ", even with one card left unplayed" if holdings.spare(seat) else ""
    name = holdings.name(seat)
    return (
        f"{name} holds {spoken(rockets)} and {cover}, so {name} wins at least {counted(sure, 'trick')}{spare}"
    )


def _too_many_tricks(holdings: Holdings, seat: int, allowed: int) -> Iterator[Argument]:
    if holdings.sure_tricks(seat)[0] > allowed:
        limit = f"only {allowed}" if allowed else "no" if holdings.won(seat) else "none"
        more = " more" if holdings.won(seat) else ""
        yield Argument(SURE_TRICKS, f"{_sure(holdings, seat)}, but may win {limit}{more}.")


def _unbalanced(holdings: Holdings, rule: Balance) -> Iterator[Argument]:
    total, seats = holdings.attempt.total_tricks, holdings.attempt.seats
    most = (total + rule.max_lead * (seats - 1)) // seats
    for seat in holdings.seats:
        if (sure := holdings.sure_tricks(seat)[0]) and sure + holdings.won(seat) > most:
            so_far = f" on top of the {holdings.won(seat)} already won" if holdings.won(seat) else ""
            limit = f"With {total} tricks for {seats} hands, more than {most} is too far ahead."
            yield Argument(SURE_TRICKS, f"{_sure(holdings, seat)}{so_far}. {limit}")


def _fixed_tricks(holdings: Holdings, rule: WinsTricks) -> Iterator[Argument]:
    attempt, number = holdings.attempt, len(holdings.game.tricks) + 1
    seat = attempt.seat_of(rule.player)
    wanted = {trick for trick in rule.numbers(attempt.total_tricks) if trick >= number}
    if rule.only:
        yield from _too_many_tricks(holdings, seat, len(wanted))
    if number in wanted and (why := _cannot_win_next(holdings, seat)):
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


def _forbidden_winner(holdings: Holdings, rule: NeverWinWith | NeverTakes) -> Iterator[Argument]:
    seats = holdings.seats if rule.player is None else [holdings.attempt.seat_of(rule.player)]
    for seat in seats:
        sure, rockets = holdings.sure_tricks(seat)
        if sure and rule.cards.issuperset(rockets):
            barred = "a rocket" if rule.cards >= ROCKETS & holdings.attempt.deck else spoken(rockets, "or")
            yield Argument(SURE_TRICKS, f"{_sure(holdings, seat)}, but may not win with {barred}.")


def _forbidden_task(holdings: Holdings, rule: NeverTakes) -> Iterator[Argument]:
    seat = holdings.attempt.seat_of(rule.player)
    for card, owner in holdings.owner.items():
        if owner == seat and card in rule.cards:
            text = f"{holdings.name(seat)} has the task {card.words}, but may never take that card."
            yield Argument("forbidden task", text, frozenset({card}))


def _too_few_winners(holdings: Holdings, rule: WinWith) -> Iterator[Argument]:
    cards = sorted(rule.cards & holdings.holder.keys())
    done = sum(trick.winning_card in rule.cards for trick in holdings.game.tricks)
    needed = len(cards) if rule.at_least is None else rule.at_least - done
    if needed > len(cards):
        left = f"only {spoken(cards)} {'is' if len(cards) == 1 else 'are'}" if cards else "none of them is"
        more = f"{'One' if needed == 1 else needed}{' more' * bool(done)}"
        goal = f"{more} of {spoken(rule.cards & holdings.attempt.deck)} must win a trick"
        yield Argument("too few left", f"{goal}, but {left} left.")
        return
    stuck = {card: why for card in cards if (why := cannot_win_with(holdings, card))}
    if needed > len(cards) - len(stuck):
        shown = list(stuck.items())[: len(cards) - needed + 1]
        text = " ".join(f"{card.words.capitalize()} cannot win a trick: {why}." for card, why in shown)
        yield Argument("always beaten", text)


def _too_few_trumps(holdings: Holdings, rule: WinWith) -> Iterator[Argument]:
    """A rocket that is led pulls the others out, so all but those of one player must win by trumping."""
    rockets = ROCKETS & holdings.holder.keys()
    if rule.at_least is not None or not rockets <= rule.cards:
        return
    short = []
    for seat in holdings.seats:
        mine, chances = holdings.held(seat, Suit.ROCKET), holdings.discards(seat, Suit.ROCKET)
        name, can = holdings.name(seat), _TRUMPING.get(chances, f"trump at most {chances} times")
        early = [card for card in mine if set(holdings.rockets_above(card, seat)) - holdings.face_down]
        if rule.rising and len(early) > chances:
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


def _uncollectable(holdings: Holdings, rule: Collects) -> Iterator[Argument]:
    seat = holdings.attempt.seat_of(rule.player)
    for card in sorted(rule.cards & holdings.holder.keys()):
        holder = holdings.holder[card]
        if holdings.spare(holder):
            continue
        if holder != seat and (why := cannot_catch(holdings, card, seat)):
            yield Argument("out of reach", why)
        if holder == seat and (why := cannot_win_with(holdings, card)):
            yield Argument("always beaten", f"{holdings.name(seat)} has to win with {card.words}, but {why}.")

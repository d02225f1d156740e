"""Why a goal has failed, as a clause such as "East won G4, which North had to win"."""

from collections.abc import Callable, Collection
from typing import cast

from crewsolve.model.cards import Card, card_list
from crewsolve.model.goals.algebra import (
    ANY_TRICK,
    AllOf,
    Balance,
    Cards,
    Count,
    Goal,
    KeepsLead,
    Leads,
    LongestRun,
    Measure,
    Order,
    Seats,
    TrickIs,
    Tricks,
    Who,
)
from crewsolve.model.goals.binding import for_each_seat
from crewsolve.model.goals.measuring import Past, value
from crewsolve.model.goals.progress import progress
from crewsolve.model.goals.standing import has_failed
from crewsolve.model.goals.words import Wording
from crewsolve.model.words import counted

Name = Callable[[int], str]


def plain_reason(
    goal: Goal[Seats], past: Past, wording: Wording, name: Name, task_cards: Collection[object]
) -> str | None:
    """What went wrong in the last trick or lead of `past`, if that is plainer than the goal's words."""
    match goal:
        case AllOf():
            failed = (part for part in goal.goals if has_failed(part, past))
            return next((plain_reason(part, past, wording, name, task_cards) for part in failed), None)
        case Count(Cards() as measure):
            return _cards(goal, measure, past, wording, name)
        case Count(Tricks() as measure):
            return _tricks(goal, measure, past, name, task_cards)
        case Count(Leads(), _, 0):
            seat, card = past.lead or (past.tricks[-1].leader, past.tricks[-1].cards[0])
            return f"{name(seat)} led {card} but was not allowed to"
        case Count(LongestRun(who) as measure, _, int(high)) if len(who) == 1 and value(measure, past) > high:
            return f"{name(min(who))} won {counted(high + 1, 'trick')} in a row but was not allowed to"
        case Order(first, second):
            if past.tricks[-1].winning_card is second and second not in task_cards:
                return f"{second} won a trick before {first} did"
            return f"{second} was played before {first}"
        case Balance(Tricks(_, TrickIs() as kind) as measure) if kind == ANY_TRICK:
            wins = [value(each, past) for each in for_each_seat(measure).values()]
            ahead, behind = name(past.tricks[-1].winner), name(wins.index(min(wins)))
            return f"{ahead} had won {counted(max(wins) - min(wins), 'trick')} more than {behind}"
        case Balance(Cards(_, cards) as measure):
            held = [value(each, past) for each in for_each_seat(measure).values()]
            ahead, behind = name(past.tricks[-1].winner), name(held.index(min(held)))
            things = f"{noun}s" if (noun := wording.noun(cards)) else f"of {card_list(cards)}"
            return f"{ahead} had won {_number(max(held) - min(held), things)} more {things} than {behind}"
        case KeepsLead(Tricks(_, kind)) if kind == ANY_TRICK:
            rival, leader = name(past.tricks[-1].winner), name(past.tricks[0].winner)
            return f"{rival} had won as many tricks as {leader}, who won the first"
    return None


def evidence(goal: Goal[Seats], past: Past, wording: Wording, name: Name) -> str:
    """What to add to a clause that only says that the goal was missed. It may be empty."""
    if isinstance(goal, Count) and isinstance(goal.measure, Tricks) and past.left:
        kind = goal.measure.kind
        for cards in kind.won_with, kind.holds, kind.catches, kind.ends_with, *(kind.same_count or ()):
            if cards and cards.isdisjoint(past.live) and value(goal.measure, past) < goal.low:
                verb = "was" if len(cards) == 1 or wording.noun(cards) else "were"
                return f", as {wording.group(cards, 'every')} {verb} gone"
    left = f"{counted(past.left, 'trick')} left" * bool(past.left)
    facts = ", with ".join(filter(None, [progress(goal, past, wording, name).words, left]))
    return f" ({facts})" if facts and facts != left else ""


def _number(count: int, things: str) -> str:
    """Two numbers side by side are hard to read."""
    return "two" if count == 2 and things[0].isdigit() else str(count)


def _cards(goal: Count[Seats], measure: Cards[Seats], past: Past, wording: Wording, name: Name) -> str | None:
    trick, who, noun = past.tricks[-1], measure.who, wording.noun(measure.cards)
    taken, winner = measure.cards.intersection(trick.cards), name(trick.winner)
    if goal.high == 0 and taken:
        if len(who) == past.seats - 1:
            collector = min(set(range(past.seats)) - who)
            return f"{winner} won {min(taken)}, which {name(collector)} had to win"
        return f"{winner} won {min(taken)} but was {f'allowed no {noun}' if noun else 'not allowed to'}"
    if len(who) > 1:
        return None
    now, written = value(measure, past), cast(Measure[Who], measure)
    held = wording.counting(written, counted(now, "{}") if now else "no {}", plural=now > 1)
    if goal.high is not None and now > goal.high:
        return f"{winner} won {card_list(taken)}, which made {held} where the limit was {goal.high}"
    if goal.low == len(measure.cards) and taken and trick.winner not in who:
        return f"{winner} won {min(taken)}, which {name(min(who))} had to win"
    if goal.low == len(measure.cards) and not past.left:
        return f"{min(measure.cards & past.live)} was never played" if measure.cards & past.live else None
    if now + (left := len(measure.cards & past.live)) < goal.low and past.left:
        rest = {0: "none was", 1: "only 1 was"}.get(left, f"only {left} were")
        return f"{name(min(who))} had won {held} but needed {goal.low}, and {rest} left"
    return None if past.left else f"{name(min(who))} ended with {held} but needed {goal.low}"


def _tricks(
    goal: Count[Seats], measure: Tricks[Seats], past: Past, name: Name, task_cards: Collection[object]
) -> str | None:
    trick, number, kind, wins = past.tricks[-1], len(past.tricks), measure.kind, value(measure, past)
    winner, player = name(trick.winner), name(min(measure.who)) if len(measure.who) == 1 else None
    if kind == ANY_TRICK and player:
        if goal.high is not None and wins > goal.high:
            allowed = f"only {goal.high}" if goal.high else "none"
            return f"{player} won {counted(wins, 'trick')} but was allowed {allowed}"
        left = f", with only {past.left} left" if past.left else ""
        return f"{player} won {counted(wins, 'trick')} but needed {goal.low}{left}"
    if kind.at and kind == TrickIs(at=kind.at):
        if goal.high == 0:
            return f"{winner} won trick {number} but was not allowed to"
        if player and goal.low == len(kind.at) and number in kind.at and trick.winner not in measure.who:
            return f"{winner} won trick {number}, which {player} had to win"
    if kind.won_with and kind == TrickIs(won_with=kind.won_with):
        if goal.high == 0:
            return f"{winner} won a trick with {trick.winning_card}, which is forbidden"
        if len(measure.who) == past.seats and wins < goal.low:
            return _too_few_winners(goal, kind.won_with, wins, past)
    if (last := kind.holds or kind.ends_with) and kind.at == frozenset({number + past.left}) and goal.low:
        card = min(last)
        if len(last) == 1 and past.left and card in trick.cards:
            return f"{'task card ' * (card in task_cards)}{card} was played before the last trick"
    return None


def _too_few_winners(goal: Count[Seats], cards: frozenset[Card], wins: int, past: Past) -> str:
    if goal.patient or len(cards) > 1 or goal.low > 1:
        return f"{goal.low} of {card_list(cards)} had to win a trick, and {wins} did"
    if (card := min(cards)) in past.live:
        return f"{card} had to win a trick but was never played"
    return f"{card} had to win a trick but lost to {past.tricks[-1].winning_card}"

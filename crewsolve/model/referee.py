"""The referee: judges an attempt's tricks and says won, lost and why, or unfinished.

Goals are judged after each whole trick. A goal that is met stays met.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, assert_never

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.conditions import (
    EVERYONE,
    Balance,
    Collects,
    Condition,
    InLastTrick,
    NeverTakes,
    NeverWinWith,
    TrickCount,
    WinsTricks,
    WinWith,
    for_each_seat,
)
from crewsolve.model.tasks import task_order
from crewsolve.model.tricks import Trick


class Status(StrEnum):
    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"


class Outcome(NamedTuple):
    """How a goal, or a whole attempt, stands. `trick` is the one that settled it, counted from 1."""

    status: Status
    trick: int = 0
    reason: str = ""  # For a loss: a clause such as "East won G4, which is North's task".


UNFINISHED = Outcome(Status.UNFINISHED)


def judge(attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    """The attempt's outcome after these finished tricks. Its owners and roles must be settled."""
    if not tricks:
        return UNFINISHED
    outcome = _judge_tasks(attempt, tricks)
    if not attempt.rules.conditions:
        return outcome
    outcomes = [judge_condition(each, attempt, tricks) for each in attempt.rules.conditions]
    return _together([outcome, *outcomes])


def _together(outcomes: list[Outcome]) -> Outcome:
    """The first loss, or else the last win once every goal is met."""
    if losses := [each for each in outcomes if each.status is Status.LOST]:
        return min(losses, key=lambda loss: loss.trick)
    if UNFINISHED in outcomes:
        return UNFINISHED
    return max(outcomes, key=lambda win: win.trick)


def _won(trick: int) -> Outcome:
    return Outcome(Status.WON, trick)


def _lost(trick: int, reason: str) -> Outcome:
    return Outcome(Status.LOST, trick, reason)


def _judge_tasks(attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    to_do = {card: owner for card, owner, _ in attempt.tasks}
    order = task_order(attempt.tasks)
    for number, trick in enumerate(tricks, 1):
        for card in trick.cards:
            if card in to_do and (owner := to_do.pop(card)) != trick.winner:
                whose = "an open" if owner is None else f"{attempt.name(owner)}'s"
                return _lost(number, f"{attempt.name(trick.winner)} won {card}, which is {whose} task")
        for first, second in order:
            if first in to_do and second not in to_do:
                return _lost(number, f"task {second} was done before task {first}, against the tokens")
        if not to_do:
            return _won(number)
    if len(tricks) == attempt.total_tricks:
        return _lost(len(tricks), f"task card {min(to_do)} was never played")
    return UNFINISHED


def judge_condition(condition: Condition, attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    """How one condition stands, whatever the rest of the mission does."""
    if condition.player is EVERYONE:
        parts = for_each_seat(condition, attempt.seats)
        return _together([judge_condition(part, attempt, tricks) for part in parts])
    match condition:
        case Collects():
            return _judge_collects(condition, attempt, tricks)
        case NeverTakes():
            return _judge_never_takes(condition, attempt, tricks)
        case WinWith(at_least=None):
            return _judge_each_wins(condition, attempt, tricks)
        case WinWith():
            return _judge_some_win(condition, attempt, tricks)
        case NeverWinWith():
            return _judge_never_win(condition, attempt, tricks)
        case WinsTricks():
            return _judge_wins_tricks(condition, attempt, tricks)
        case TrickCount():
            return _judge_trick_count(condition, attempt, tricks)
        case Balance():
            return _judge_balance(condition, attempt, tricks)
        case InLastTrick():
            return _judge_in_last_trick(condition, attempt, tricks)
        case _:
            assert_never(condition)


def _won_at_the_end(attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    return _won(len(tricks)) if len(tricks) == attempt.total_tricks else UNFINISHED


def _lost_at_the_end(attempt: Attempt, tricks: Sequence[Trick], reason: str) -> Outcome:
    return _lost(len(tricks), reason) if len(tricks) == attempt.total_tricks else UNFINISHED


def _won_once_played(cards: frozenset[Card], attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    unplayed = set(cards & attempt.deck)
    for number, trick in enumerate(tricks, 1):
        unplayed.difference_update(trick.cards)
        if not unplayed:
            return _won(number)
    return _won_at_the_end(attempt, tricks)


def _judge_collects(rule: Collects, attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    seat = attempt.seat_of(rule.player)
    for number, trick in enumerate(tricks, 1):
        if trick.winner != seat and (taken := rule.cards.intersection(trick.cards)):
            winner = attempt.name(trick.winner)
            return _lost(number, f"{winner} won {min(taken)}, which {attempt.name(seat)} had to win")
    return _won_once_played(rule.cards, attempt, tricks)


def _judge_never_takes(rule: NeverTakes, attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    seat = attempt.seat_of(rule.player)
    for number, trick in enumerate(tricks, 1):
        if trick.winner == seat and (taken := rule.cards.intersection(trick.cards)):
            return _lost(number, f"{attempt.name(seat)} won {min(taken)} but was not allowed to")
    return _won_once_played(rule.cards, attempt, tricks)


def _judge_each_wins(rule: WinWith, attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    to_win = set(rule.cards & attempt.deck)
    for number, trick in enumerate(tricks, 1):
        for card in sorted(to_win.intersection(trick.cards)):
            if card is not trick.winning_card:
                return _lost(number, f"{card} had to win a trick but lost to {trick.winning_card}")
            if rule.rising and (lower := [other for other in to_win if other.rank < card.rank]):
                return _lost(number, f"{card} won a trick before {min(lower)} did")
            to_win.remove(card)
        if not to_win:
            return _won(number)
    return _lost_at_the_end(attempt, tricks, f"{min(to_win)} had to win a trick but was never played")


def _judge_some_win(rule: WinWith, attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    wins = 0
    for number, trick in enumerate(tricks, 1):
        wins += trick.winning_card in rule.cards
        if wins == rule.at_least:
            return _won(number)
    cards = " ".join(map(str, sorted(rule.cards & attempt.deck)))
    return _lost_at_the_end(attempt, tricks, f"{rule.at_least} of {cards} had to win a trick, and {wins} did")


def _judge_never_win(rule: NeverWinWith, attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    seat = None if rule.player is None else attempt.seat_of(rule.player)
    for number, trick in enumerate(tricks, 1):
        if trick.winning_card in rule.cards and seat in (None, trick.winner):
            winner = attempt.name(trick.winner)
            return _lost(number, f"{winner} won a trick with {trick.winning_card}, which is forbidden")
    return _won_once_played(rule.cards, attempt, tricks)


def _judge_wins_tricks(rule: WinsTricks, attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    seat, wanted = attempt.seat_of(rule.player), rule.numbers(attempt.total_tricks)
    for number, trick in enumerate(tricks, 1):
        if number in wanted and trick.winner != seat:
            winner = attempt.name(trick.winner)
            return _lost(number, f"{winner} won trick {number}, which {attempt.name(seat)} had to win")
        if rule.only and number not in wanted and trick.winner == seat:
            return _lost(number, f"{attempt.name(seat)} won trick {number} but was not allowed to")
        if not rule.only and number == max(wanted):
            return _won(number)
    return _won_at_the_end(attempt, tricks)


def _judge_trick_count(rule: TrickCount, attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    seat, wins = attempt.seat_of(rule.player), 0
    for number, trick in enumerate(tricks, 1):
        wins += trick.winner == seat
        if rule.at_most is None:
            if wins >= rule.at_least:
                return _won(number)
        elif wins > rule.at_most:
            allowed = f"only {rule.at_most}" if rule.at_most else "none"
            return _lost(number, f"{attempt.name(seat)} won {_count(wins)} but was allowed {allowed}")
    if wins < rule.at_least:
        reason = f"{attempt.name(seat)} won {_count(wins)} but needed {rule.at_least}"
        return _lost_at_the_end(attempt, tricks, reason)
    return _won_at_the_end(attempt, tricks)


def _judge_balance(rule: Balance, attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    wins = [0] * attempt.seats
    for number, trick in enumerate(tricks, 1):
        wins[trick.winner] += 1
        if (lead := max(wins) - min(wins)) > rule.max_lead:
            ahead, behind = attempt.name(trick.winner), attempt.name(wins.index(min(wins)))
            return _lost(number, f"{ahead} had won {_count(lead)} more than {behind}")
    return _won_at_the_end(attempt, tricks)


def _judge_in_last_trick(rule: InLastTrick, attempt: Attempt, tricks: Sequence[Trick]) -> Outcome:
    cards = [task.card for task in attempt.tasks if task.token is rule.token]
    if not cards:
        return _won(1)
    for number, trick in enumerate(tricks[: attempt.total_tricks - 1], 1):
        if cards[0] in trick.cards:
            return _lost(number, f"task card {cards[0]} was played before the last trick")
    return _won_at_the_end(attempt, tricks)


def _count(tricks: int) -> str:
    return "1 trick" if tricks == 1 else f"{tricks} tricks"

"""Write an attempt into the search's memory, and read its winning line back."""

import ctypes
from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from crewsolve.model.attempt import Attempt
from crewsolve.model.bits import ROCKETS
from crewsolve.model.cards import CARDS, Card
from crewsolve.model.choices import open_splits
from crewsolve.model.conditions import (
    Balance,
    Collects,
    Condition,
    InLastTrick,
    NeverTakes,
    NeverWinWith,
    TrickCount,
    WinsTricks,
    WinWith,
)
from crewsolve.model.game import Game
from crewsolve.model.tasks import task_order
from crewsolve.search.counters import QUOTA_SHIFT, TASK_BITS, TASK_SHIFT, WIN_BITS
from crewsolve.search.state import MAX_TRICKS, Deal, Goals, Line, Node, Search

_BIT = [1 << card for card in CARDS]
_bit_of = _BIT.__getitem__
_PROBLEM_BYTES = sum(map(ctypes.sizeof, (Node, Deal, Goals)))


def bits_of(cards: Iterable[Card]) -> int:
    return sum(map(_bit_of, cards))


def encode(search: Search, game: Game, within: int | None) -> None:
    """Fill in the problem for an unfinished game whose roles are settled."""
    deal, goals, start, attempt = search.deal, search.goals, search.start, game.setup
    ctypes.memset(ctypes.addressof(start), 0, _PROBLEM_BYTES)
    start.live, fixed = _encode_deal(deal, attempt, game)
    start.trick, start.leader = len(game.tricks), game.leader
    goals.last_win = deal.total_tricks if within is None else min(within, deal.total_tricks)
    named = _encode_tasks(search, attempt)
    if conditions := attempt.conditions:
        goals.max_wins[:] = [MAX_TRICKS] * len(goals.max_wins)
        for condition in conditions:
            _encode_condition(goals, attempt, condition)
            named |= bits_of(condition.named_cards)
        start.counters = _counters(goals, game)
    deal.unique = named | fixed
    deal.named = named | fixed | ROCKETS | (deal.hands[attempt.jarvis.seat] if attempt.jarvis else 0)


def _encode_deal(deal: Deal, attempt: Attempt, game: Game) -> tuple[int, int]:
    """Returns the live cards at the start of the current trick, and those that it or its draw fixes."""
    seats, fixed, covers = len(game.hands), 0, game.covers
    hands = [sum(map(_bit_of, hand)) for hand in game.hands]
    for turn, card in enumerate(game.current):
        seat = (game.leader + turn) % seats
        hands[seat] |= _BIT[card]
        deal.opening_card[seat] = _BIT[card]
        fixed |= _BIT[card]
    if attempt.draw and not game.tricks:
        drawn = [_BIT[card] for card in attempt.draw]
        deal.drawn, deal.before_draw[:seats] = (
            sum(drawn),
            [hand & ~bits_of(covers.values()) for hand in hands],
        )
        hands = [hands[seat] ^ drawn[seat] | drawn[seat - 1] for seat in range(seats)]
        fixed |= sum(drawn)
        if covers:
            after_draw = game.copy()
            after_draw.hand_on(attempt.draw, 1)
            covers = after_draw.covers
    if attempt.jarvis:
        deal.covering = bits_of(covers)
        deal.unobliging = bits_of(under for top, under in covers.items() if top.suit is not under.suit)
        for top, under in covers.items():
            deal.beneath[top] = _BIT[under]
    deal.seats, deal.total_tricks = seats, (total := attempt.total_tricks)
    deal.hands[:seats] = hands
    if seats == 3:
        deal.spare[:seats] = [len(hand) - total for hand in attempt.hands]
    return sum(hands), fixed


def _encode_tasks(search: Search, attempt: Attempt) -> int:
    goals, seats = search.goals, attempt.seats
    owned, open_tasks = [0] * seats, 0
    for card, owner, _ in attempt.tasks:
        if owner is None:
            open_tasks |= _BIT[card]
        else:
            owned[owner] |= _BIT[card]
    all_owned = sum(owned)
    goals.required = all_owned | open_tasks
    goals.forbidden_to[:seats] = [all_owned ^ mine for mine in owned]
    for first, second in task_order(attempt.tasks):
        goals.asked_before[second] |= _BIT[first]
    if open_tasks:
        splits = open_splits(attempt)
        goals.open_tasks, goals.split_count = open_tasks, len(splits)
        for index, split in enumerate(splits):
            search.splits[index] = sum(n << TASK_SHIFT + TASK_BITS * seat for seat, n in enumerate(split))
        for seat in range(seats):
            if not any(split[seat] for split in splits):
                goals.forbidden_to[seat] |= open_tasks
    return all_owned | open_tasks


def _encode_condition(goals: Goals, attempt: Attempt, condition: Condition) -> None:
    seats, total = range(attempt.seats), attempt.total_tricks
    match condition:
        case Collects(player, cards):
            goals.pending |= bits_of(cards)
            for seat in seats:
                if seat != attempt.seat_of(player):
                    goals.forbidden_to[seat] |= bits_of(cards)
        case NeverTakes(cards, player):
            goals.pending |= bits_of(cards)
            goals.forbidden_to[attempt.seat_of(player)] |= bits_of(cards)
        case WinWith(cards, at_least, rising):
            if at_least is not None:
                goals.quota_cards[goals.quotas], goals.quota_wins[goals.quotas] = bits_of(cards), at_least
                goals.quotas += 1
                return
            goals.must_win |= bits_of(cards)
            goals.required |= bits_of(cards)
            for card in cards if rising else ():
                goals.asked_before[card] |= bits_of(other for other in cards if other.rank < card.rank)
        case NeverWinWith(cards, anyone_or_player):
            goals.pending |= bits_of(cards)
            for seat in seats if anyone_or_player is None else [attempt.seat_of(anyone_or_player)]:
                goals.must_not_win[seat] |= bits_of(cards)
        case WinsTricks(player, _, only):
            wanted, seat_bit = condition.numbers(total), 1 << attempt.seat_of(player)
            for trick in range(total):
                goals.barred[trick] |= ~seat_bit if trick + 1 in wanted else seat_bit * only
            goals.first_win = max(goals.first_win, total if only else max(wanted))
        case TrickCount(player, at_least, at_most):
            _count_wins(goals, attempt.seat_of(player), at_least, MAX_TRICKS if at_most is None else at_most)
            if at_most is not None:
                goals.first_win = total
        case Balance(lead):
            goals.max_lead, goals.first_win = min(goals.max_lead or lead, lead), total
            # In the end each of the others has within `lead` tricks of this seat, and all add up to `total`.
            slack = (len(seats) - 1) * lead
            for seat in seats:
                _count_wins(goals, seat, -((slack - total) // len(seats)), (total + slack) // len(seats))
        case InLastTrick(token):
            if last := bits_of(task.card for task in attempt.tasks if task.token is token):
                goals.last_only |= last
                goals.first_win = total
        case _:
            assert_never(condition)


def _count_wins(goals: Goals, seat: int, at_least: int, at_most: int) -> None:
    goals.counted |= 1 << seat
    goals.min_wins[seat] = max(goals.min_wins[seat], at_least)
    goals.max_wins[seat] = min(goals.max_wins[seat], at_most)


def _counters(goals: Goals, game: Game) -> int:
    counters = sum((goals.counted >> trick.winner & 1) << WIN_BITS * trick.winner for trick in game.tricks)
    for quota in range(goals.quotas):
        done = sum(goals.quota_cards[quota] >> trick.winning_card & 1 for trick in game.tricks)
        counters += min(done, goals.quota_wins[quota]) << QUOTA_SHIFT + WIN_BITS * quota
    return counters


def cards_of(line: Line) -> list[Card]:
    return [CARDS[card] for card in bytes(line.cards)[: line.length]]


def decode(search: Search, attempt: Attempt) -> Attempt:
    """The attempt played out along the line just found. An open task goes to whoever takes it."""
    seats, done = attempt.seats, search.start.trick
    line = cards_of(search.line)
    solution = attempt.with_plays(attempt.plays[: done * seats] + line if done else line)
    if not search.goals.open_tasks:
        return solution
    takers = {card: search.path[1 + index // seats].leader for index, card in enumerate(line)}
    return replace(solution, tasks=tuple(task._replace(owner=takers[task.card]) for task in attempt.tasks))

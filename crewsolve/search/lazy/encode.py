"""Write an attempt into the search's memory, and read its winning line back."""

import ctypes
from collections.abc import Iterable
from dataclasses import replace

from crewsolve.model.attempt import Attempt
from crewsolve.model.bits import ROCKETS
from crewsolve.model.cards import CARDS, Card
from crewsolve.model.choices import open_splits
from crewsolve.model.demands import bound_condition
from crewsolve.model.game import Game
from crewsolve.model.mission import Owners
from crewsolve.model.tasks import TaskId, task_order
from crewsolve.search.lazy.counters import QUOTA_SHIFT, TASK_BITS, TASK_SHIFT, WIN_BITS
from crewsolve.search.lazy.masks import Masks, masks_of
from crewsolve.search.lazy.state import MAX_SPLITS, Deal, Goals, Line, Node, Search

_BIT = [1 << card for card in CARDS]
_bit_of = _BIT.__getitem__
_PROBLEM_BYTES = sum(map(ctypes.sizeof, (Node, Deal, Goals)))


def bits_of(cards: Iterable[Card]) -> int:
    return sum(map(_bit_of, cards))


def masks_for(attempt: Attempt) -> Masks | None:
    """The masks of its conditions, if they fit. Its tasks must be cards, and its roles settled."""
    if attempt.rules.owners is Owners.FREE and len(open_splits(attempt)) > MAX_SPLITS:
        return None
    goals = [bound_condition(attempt, condition) for condition in attempt.rules.conditions]
    return masks_of(tuple(goals), attempt.seats, attempt.total_tricks)


def encode(search: Search, game: Game, within: int | None) -> None:
    """Fill in the problem for an unfinished game whose roles are settled, and that has `masks_for` it."""
    deal, goals, start, attempt = search.deal, search.goals, search.start, game.setup
    masks = masks_for(attempt)
    assert masks is not None
    ctypes.memset(ctypes.addressof(start), 0, _PROBLEM_BYTES)
    ctypes.memmove(ctypes.addressof(goals), masks.filled, len(masks.filled))
    start.live, fixed = _encode_deal(deal, attempt, game)
    start.trick, start.leader = len(game.tricks), game.leader
    goals.last_win = deal.total_tricks if within is None else min(within, deal.total_tricks)
    named = masks.named | _encode_tasks(search, attempt)
    if goals.counted or goals.quotas:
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
        assert isinstance(card, Card)
        if owner is None:
            open_tasks |= _BIT[card]
        else:
            owned[owner] |= _BIT[card]
    all_owned = sum(owned)
    goals.required |= all_owned | open_tasks
    for seat, mine in enumerate(owned):
        goals.forbidden_to[seat] |= all_owned ^ mine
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
    takers: dict[TaskId, int] = {
        card: search.path[1 + index // seats].leader for index, card in enumerate(line)
    }
    return replace(solution, tasks=tuple(task._replace(owner=takers[task.card]) for task in attempt.tasks))

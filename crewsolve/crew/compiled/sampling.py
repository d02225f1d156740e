"""Deals that fit a view, each about as often as the network thinks it likely.

From one placing that fits, cards change hands at random, and a change is kept by Metropolis's rule.
"""

from typing import Annotated

from crewsolve.crew.compiled.fitting import Placing, known_beneath, next_placing, true_to_signals
from crewsolve.crew.compiled.knowledge import cards_above
from crewsolve.crew.compiled.layers import Real, Weights
from crewsolve.crew.compiled.network import Mind, guess_holders, sigmoid
from crewsolve.crew.compiled.world import (
    CARDS,
    MAX_SEATS,
    NO_CARD,
    NOBODY,
    Table,
    World,
    decider,
    nth_bit,
    owner_of,
    random_below,
    random_card,
    seat_after,
)
from crewsolve.model.bits import RANKS, ROCKETS, SUITS, highest, lowest_index, members, size, suit_cards
from crewsolve.support.compiling import Struct, compiled, struct

_LEAST_ODDS = 0.005  # People do not play as the network expects, so nothing that fits is ruled out.
_CHANGES_A_CARD = 12
_RANDOM_STEPS = 1 << 20


@struct
class Sampler(Struct):
    viewer: int
    takes_each: int  # Where few deals fit: each in turn, and no sample.
    dealt: int
    placing: Placing
    odds: Annotated[list[Real], CARDS * MAX_SEATS]  # That a card is with a seat.
    cards: Annotated[list[int], CARDS]  # The unseen ones.
    holders: Annotated[list[int], CARDS]  # For each card.


@compiled
def prepare_sampler(sampler: Sampler, table: Table, weights: Weights, mind: Mind) -> None:
    """The placing must fit, and the mind must have just read the table's question."""
    placing, count = sampler.placing, 0
    for suit in range(SUITS):
        guess_holders(weights, mind, suit)
        live, slot = table.live & suit_cards(suit), 0
        while live:
            card = lowest_index(highest(live))
            live ^= 1 << card
            for step in range(table.seats):
                seat = seat_after(table, table.mover, step)
                odds = max(_LEAST_ODDS, sigmoid(mind.guesses[slot * MAX_SEATS + step]))
                sampler.odds[card * MAX_SEATS + seat] = odds * (placing.allowed[seat] >> card & 1)
                if placing.hands[seat] >> card & 1:
                    sampler.cards[count], sampler.holders[card] = card, seat
                    count += 1
            slot += 1


@compiled
def _swap(sampler: Sampler, card: int, other: int) -> None:
    seat, other_seat, both = sampler.holders[card], sampler.holders[other], 1 << card | 1 << other
    sampler.holders[card], sampler.holders[other] = other_seat, seat
    sampler.placing.hands[seat] ^= both
    sampler.placing.hands[other_seat] ^= both


@compiled
def _odds_of(sampler: Sampler, cards: tuple[int, int, int]) -> float:
    odds = 1.0
    for card in cards:
        if card != NO_CARD:
            odds *= sampler.odds[card * MAX_SEATS + sampler.holders[card]]
    return odds


@compiled
def _shuffle(sampler: Sampler, world: World) -> None:
    """Two cards swap, or three go round: where voids meet, swaps alone cannot reach every deal."""
    count = size(sampler.placing.cards)
    for change in range(_CHANGES_A_CARD * count if count > 1 else 0):
        draw = random_below(world, count * count * count * _RANDOM_STEPS)
        threshold, draw = (draw % _RANDOM_STEPS + 0.5) / _RANDOM_STEPS, draw // _RANDOM_STEPS
        first, second = sampler.cards[draw % count], sampler.cards[draw // count % count]
        third = sampler.cards[draw // count // count]
        goes_round = change % 4 == 0 and third != first and third != second
        if first == second:
            continue
        cards = (first, second, third if goes_round else NO_CARD)
        before = _odds_of(sampler, cards)
        _swap(sampler, first, second)
        if goes_round:
            _swap(sampler, second, third)
        keep = _odds_of(sampler, cards) > threshold * before
        for card in cards:
            if card != NO_CARD:
                seat = sampler.holders[card]
                keep = keep and true_to_signals(world.table, seat, sampler.placing.hands[seat])
        if not keep:
            if goes_round:
                _swap(sampler, second, third)
            _swap(sampler, first, second)


@compiled
def pile_orders(world: World) -> int:
    """In how many orders the unseen cards of JARVIS can lie under its piles."""
    orders = 1
    for piles in range(size(world.table.piles) - size(known_beneath(world))):
        orders *= piles + 1
    return orders


@compiled
def deal_unseen(sampler: Sampler, world: World) -> None:
    """Fill a world that was built from the view: the other hands, JARVIS's piles and the face-down tasks."""
    table = world.table
    order = sampler.dealt % pile_orders(world)
    sampler.dealt += 1
    if not sampler.takes_each:
        _shuffle(sampler, world)
    elif not order:
        next_placing(sampler.placing, table)
    for seat in range(table.seats):
        if seat != sampler.viewer:
            world.sights[seat].hand = sampler.placing.hands[seat]
    if table.jarvis != NOBODY:
        cards = sampler.placing.hands[table.jarvis]
        world.sights[table.jarvis].hand |= table.face_up | known_beneath(world)
        for top in members(table.piles):
            if world.beneath[top] == NO_CARD:
                order, skipped = divmod(order, size(cards))
                each = lowest_index(nth_bit(cards, skipped))
                world.beneath[top] = each if sampler.takes_each else random_card(world, cards)
                cards ^= 1 << world.beneath[top]
    task_cards = table.live & ~ROCKETS & ~table.tasks
    for place in range(table.face_down):
        world.hidden_tasks[place] = random_card(world, task_cards)
        task_cards ^= 1 << world.hidden_tasks[place]
    for task in members(table.secret_tasks & table.tasks & ~table.to_predict):
        owner = owner_of(table, task)
        if decider(table, owner) != sampler.viewer:
            world.predictions[task] = 1 + _likely_wins(world, owner)
            world.sights[decider(table, owner)].predictions[task] = world.predictions[task]


@compiled
def _likely_wins(world: World, seat: int) -> int:
    """A stand-in for a hidden prediction: the tricks so far, most rockets, and half of the top cards."""
    table, wins = world.table, 0
    for card in members(world.sights[seat].hand):
        is_top = not cards_above(card) & table.live
        wins += random_below(world, 10) < (9 if card // RANKS == SUITS - 1 else 5 if is_top else 0)
    return table.players[seat].wins + min(wins, table.total_tricks - table.tricks_done)

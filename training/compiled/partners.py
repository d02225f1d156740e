"""The varied partners among whom the crew learns, so that it relies on little more than a signal proves.

A seat may have a habit of signalling, which is a random mix of reasons that a person might have. It may also
leave its picks, or its cards too, to the novice of novice.py.
"""

from crewsolve.crew.compiled.knowledge import cards_above, position_in
from crewsolve.crew.compiled.outlook import Outlook
from crewsolve.crew.compiled.sense import tells
from crewsolve.crew.compiled.world import (
    CARD,
    CARDS,
    MAX_SEATS,
    NO,
    PASS,
    World,
    decider,
    people,
    random_below,
)
from crewsolve.model.bits import ALL_CARDS, RANKS, members, mixed, suit_cards
from crewsolve.support.compiling import Struct, compiled, struct


@struct
class Company(Struct):
    """In per cent of the games. In the rest the crew is among itself."""

    other_talk: int
    other_play: int


@struct
class Partners(Struct):
    """Sets of seats."""

    own_signals: int
    novice_picks: int  # And all else before the cards.
    novice_cards: int
    careless: int
    until: int  # From this trick on the crew plays every card, as when it takes over a game.
    habits: int  # A seed.


@compiled
def seat_partners(world: World, company: Company, partners: Partners) -> None:
    kind, seats = random_below(world, 100), people(world.table)
    partners.own_signals = partners.novice_picks = partners.novice_cards = partners.until = 0
    partners.habits, partners.careless = random_below(world, 1 << 40), _some(world, seats, 30)
    if kind < company.other_talk:
        share = 100 if random_below(world, 2) else 50
        partners.own_signals = _some(world, seats, share)
        partners.novice_picks = _some(world, seats, share) if random_below(world, 3) else 0
    elif kind < company.other_talk + company.other_play:
        is_taken_over = random_below(world, 10) == 0
        share = 90 if is_taken_over or random_below(world, 5) else 40
        while partners.novice_cards == 0 or (partners.novice_cards == seats and not is_taken_over):
            partners.novice_cards = _some(world, seats, share)
        partners.own_signals = partners.novice_picks = partners.novice_cards
        partners.until = 1 + random_below(world, 6) if is_taken_over else CARDS


@compiled
def _some(world: World, seats: int, per_cent: int) -> int:
    some = 0
    for seat in members(seats):
        some |= (random_below(world, 100) < per_cent) << seat
    return some


@compiled
def is_novice(world: World, partners: Partners) -> bool:
    table = world.table
    if table.question in (CARD, PASS):
        return (
            table.tricks_done < partners.until
            and partners.novice_cards >> decider(table, table.mover) & 1 != 0
        )
    return partners.novice_picks >> decider(table, table.mover) & 1 != 0


@compiled
def _taste(partners: Partners, seat: int, topic: int, bound: int) -> int:
    """A number below `bound` that stays the same for a whole game."""
    return mixed(mixed(partners.habits + 64 * seat + topic)) % bound


@compiled
def whim(partners: Partners, seat: int, move: int) -> int:
    """From 0 to 8: a novice may lean to high cards, to low ones, or to some for no reason."""
    leaning, rank = _taste(partners, seat, 63, 4), move % RANKS
    return (
        rank
        if leaning == 0
        else RANKS - 1 - rank
        if leaning == 1
        else _taste(partners, seat, move, 3 * leaning - 3)
    )


@compiled
def prejudice(partners: Partners, seat: int, fact: int) -> int:
    """From -4 to 4: most novices make too much or too little of each fact about a move."""
    strength = min(2, _taste(partners, seat, 62, 4))
    topic = 64 * MAX_SEATS * (1 + fact)  # Beyond those of every seat.
    return strength * (_taste(partners, seat, topic, 5) - 2)


@compiled
def habitual_signal(world: World, outlook: Outlook, partners: Partners, moves: int) -> int:
    table = world.table
    seat, hand, mine = table.mover, world.sights[table.mover].hand, outlook.seats[table.mover].claims
    kind, theirs = _taste(partners, seat, 50, 100), outlook.claimed & ~mine
    if kind < 15:
        return NO
    noise, best, best_worth = 60 if kind < 27 else 1 + _taste(partners, seat, 51, 10), NO, 0
    for card in members(moves & ALL_CARDS):
        colour, is_top = suit_cards(card // RANKS), not cards_above(card) & table.live & ~hand
        worth = tells(table, outlook, hand, card) * _taste(partners, seat, 52, 6)
        worth += _taste(partners, seat, 53 + position_in(hand, card), 8)
        worth += (theirs >> card & 1) * _taste(partners, seat, 56, 30)
        worth += (colour & mine != 0 and is_top) * _taste(partners, seat, 57, 25)
        worth += (colour & theirs != 0) * (card % RANKS - 4) * (_taste(partners, seat, 58, 7) - 2)
        worth += (mine >> card & 1) * (_taste(partners, seat, 59, 20) - 14)
        worth += random_below(world, noise) - 3 * noise // 4 - 10 - _taste(partners, seat, 60, 12)
        if worth > best_worth:
            best, best_worth = card, worth
    return best

"""The simulator's memory, split by who may know what.

A `Table` is known to all and a `Sight` to one seat. A choice is made from those two alone, so the policy
cannot peek. The rest of a `World` is known to nobody.

Sets of cards are bits, as in model/bits.py; so are sets of seats, of tricks and of moves.
"""

from typing import Annotated

from crewsolve.model.bits import lowest, lowest_index, mixed, size
from crewsolve.support.compiling import Struct, compiled, struct

MAX_SEATS = 5
CARDS = 40
MAX_QUOTAS = 3
NOBODY = NO_CARD = -1
NO_LIMIT = 99

# The questions, in the order in which they come up. A token change and an offer take two steps each.
TOKEN_FROM, TOKEN_TO, PICK, ANSWER, GIVE, OFFER, OFFER_TO, ACCEPT = range(8)
ROLE_ANSWER, ROLE, SILENCE, DISTRESS, PASS, RADIO, CARD, OVER = range(8, 16)

# A move is a card, or SEAT plus a seat, or NO plus the number of a word. NO also keeps and stays silent.
SEAT = CARDS
NO = SEAT + MAX_SEATS
YES = LEFT = NO + 1
RIGHT = NO + 2
WORDS = 1 + MAX_SEATS  # A word for each role.

DRAFT, DECISION, DISTRIBUTION = range(3)
SWAP, MOVE = 1, 2
HIGHEST, LOWEST, ONLY, NOT_SHOWN = range(4)
UNFINISHED, WON, LOST = range(3)


@struct
class Duty(Struct):
    """What the conditions ask of one seat or role."""

    collects: int  # Cards that nobody else may take.
    shuns: int  # Cards that it may not take.
    never_wins_with: int
    must_win_tricks: int  # Bit 0 is trick 1.
    barred_tricks: int
    min_wins: int
    max_wins: int


@struct
class Player(Struct):
    """What everyone knows of one seat."""

    duty: Duty
    tasks: int
    held: int  # How many cards.
    wins: int
    said: int  # The answer about the face-down tasks, as a move, or 0.
    said_of_roles: int
    wanted: int  # The task cards that it said yes to.
    unwanted: int
    signal: int  # The card shown by radio.
    position: int
    holds_one_of: int  # "Highest" promises a lower card too, and "lowest" a higher one.
    either_side: int  # In a dead zone: it holds these cards above the signal or those below, never both.
    led: int  # The cards that it led.
    discarded: int


@struct
class Table(Struct):
    """What everyone knows."""

    seats: int
    commander: int
    jarvis: int
    total_tricks: int
    players: Annotated[list[Player], MAX_SEATS]

    # The goals, never named by mission.
    tasks: int  # The cards of those that lie face up, done or not.
    face_down: int  # How many tasks are still to be turned up.
    tokens: Annotated[list[int], CARDS]  # Each task's token: its place in `Token`, from 1.
    earlier_tasks: Annotated[list[int], CARDS]  # For each task, those that must be done no later.
    earlier_wins: Annotated[list[int], CARDS]  # For each card, those that must win a trick before it does.
    last_trick_tokens: int
    last_trick_tasks: int
    must_win: int  # Cards that must each win a trick.
    quota_cards: Annotated[list[int], MAX_QUOTAS]
    quota_left: Annotated[list[int], MAX_QUOTAS]
    awaited: int  # The mission is won before the last trick only once these are played.
    to_the_end: int
    max_lead: int
    role_count: int
    role_duties: Annotated[list[Duty], MAX_SEATS]
    role_seats: Annotated[list[int], MAX_SEATS]

    # How choices are made.
    owners: int
    commander_takes_role: int
    dead_zone: int
    radio_from: int  # Counted from 0.
    draw: int
    answers_heard: int  # Off for a crew that skips the asking, as many records do.
    settled_tasks: int  # Those that may not be handed over.

    # What is still to be asked. The `to_` fields are sets of seats.
    token_change: int
    to_answer: int
    to_offer: int
    to_answer_roles: int
    silence_open: int
    distress_open: int
    to_pass: int
    to_signal: int

    question: int
    mover: int
    subject: int  # The task that the question is about.
    offered_to: int
    pass_step: int  # 1 for left, -1 for right.
    has_radio: int
    shown: int  # The cards shown by radio.

    live: int  # The cards that are not in a finished trick.
    face_up: int  # JARVIS's cards that can be played.
    piles: int  # Those of its cards that have one beneath.
    tricks_done: int
    leader: int
    trick: int
    led_suit: int
    best: int  # The card that wins the trick so far.
    winner: int
    outcome: int


@struct
class Sight(Struct):
    """What only one seat knows."""

    hand: int
    received: int  # By a pass or the draw.
    possible: Annotated[list[int], MAX_SEATS]  # What each seat may hold; for JARVIS, face down.


@struct
class World(Struct):
    """One game. In a world that is built from a view, all that the viewer has not seen is empty."""

    table: Table
    sights: Annotated[list[Sight], MAX_SEATS]
    hidden_tasks: Annotated[list[int], CARDS]  # The face-down tasks; the last is turned up first.
    hidden_tokens: Annotated[list[int], CARDS]
    beneath: Annotated[list[int], CARDS]  # For each of `piles`, the card under it.
    passed: Annotated[list[int], MAX_SEATS]
    drawn: Annotated[list[int], MAX_SEATS]
    drawn_pile: int  # The top card of the pile that JARVIS loses a card from.
    luck: int  # The state of the random numbers.


@compiled
def random_below(world: World, bound: int) -> int:
    world.luck += 0x1E3779B97F4A7C15
    return mixed(mixed(world.luck)) % bound


@compiled
def nth_bit(bits: int, skipped: int) -> int:
    for _ in range(skipped):
        bits ^= lowest(bits)
    return lowest(bits)


@compiled
def random_card(world: World, cards: int) -> int:
    return lowest_index(nth_bit(cards, random_below(world, size(cards))))


@compiled
def decider(table: Table, seat: int) -> int:
    """Who chooses for a seat: the commander does for JARVIS."""
    return table.commander if seat == table.jarvis else seat


@compiled
def people(table: Table) -> int:
    """The seats without JARVIS."""
    everyone = (1 << table.seats) - 1
    return everyone if table.jarvis == NOBODY else everyone & ~(1 << table.jarvis)


@compiled
def seat_after(table: Table, seat: int, steps: int) -> int:
    """The seat up to one round to the left, or for negative steps to the right."""
    seat += steps
    if seat >= table.seats:
        return seat - table.seats
    return seat + table.seats if seat < 0 else seat


@compiled
def playable(table: Table, sight: Sight) -> int:
    """The mover's cards, where `sight` is that of whoever chooses for it."""
    return table.face_up if table.mover == table.jarvis else sight.hand


@compiled
def unseen(table: Table, sight: Sight) -> int:
    return table.live & ~(sight.hand | table.face_up | table.trick)

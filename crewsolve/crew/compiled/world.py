"""The simulator's memory, split by who may know what.

A `Table` is known to all and a `Sight` to one seat. A choice is made from those two alone, so the policy
cannot peek. The rest of a `World` is known to nobody.

Sets of cards are bits, as in model/bits.py; so are sets of seats, of tricks and of moves.
"""

from typing import Annotated

from crewsolve.crew.compiled.book import MAX_IN_PLAY, Offer, Progress
from crewsolve.model.bits import lowest, lowest_index, mixed, size
from crewsolve.model.goals.tallies import Played
from crewsolve.support.compiling import Byte, Struct, compiled, struct

MAX_SEATS = 5
CARDS = 40
NOBODY = NO_CARD = -1
NO_LIMIT = 99

# The questions, in the order in which they come up. A token change and an offer take two steps each.
TOKEN_FROM, TOKEN_TO, PICK, ANSWER, GIVE, OFFER, OFFER_TO, ACCEPT = range(8)
ROLE_ANSWER, ROLE, SILENCE, PREDICT, DISTRESS, PASS, RADIO, CARD, OVER = range(8, 17)

# A move is a card, a task's number or a prediction; or SEAT plus a seat; or NO plus the number of a word.
# NO also keeps, passes in a draft and stays silent.
SEAT = CARDS
NO = SEAT + MAX_SEATS
YES = LEFT = NO + 1
RIGHT = NO + 2
WORDS = 1 + MAX_SEATS  # A word for each role.

DRAFT, DECISION, DISTRIBUTION, AGREED, OFFERED, VOLUNTEER, TWO_VOLUNTEERS, FREE = range(8)
SWAP, MOVE = 1, 2
HIGHEST, LOWEST, ONLY, NOT_SHOWN = range(4)
UNFINISHED, WON, LOST = range(3)
OUT_OF_ORDER = 64


@struct
class Player(Struct):
    """What everyone knows of one seat."""

    tasks: int
    held: int  # How many cards.
    wins: int
    said: int  # The answer about all the tasks together, as a move, or 0.
    said_of_roles: int
    wanted: int  # The tasks that it said yes to.
    unwanted: int
    shown: int  # The cards that it showed by radio.
    holds_one_of: int  # For each colour: "highest" promises a lower card too, and "lowest" a higher one.
    either_side: int  # In a dead zone: it holds these cards above `pivot` or those below, never both.
    pivot: int
    led: int  # The cards that it led.
    discarded: int


@struct
class Table(Struct):
    """What everyone knows. The fields that every choice reads come first, for the processor's cache."""

    seats: int
    commander: int
    jarvis: int
    total_tricks: int
    question: int
    mover: int
    subject: int  # The task that the question is about.
    offered_to: int
    pass_step: int  # 1 for left, -1 for right.
    has_radio: int
    signals_left: int  # For the whole crew.
    shown_as: Annotated[list[int], 4]  # The cards shown by radio, by their position.

    live: int  # The cards that are not in a finished trick.
    face_up: int  # JARVIS's cards that can be played.
    piles: int  # Those of its cards that have one beneath.
    tricks_done: int
    leader: int
    streak: int  # How many tricks in a row the leader has just won.
    trick: int
    lead: int  # The trick's first card.
    best: int  # The card that wins the trick so far.
    winner: int
    outcome: int
    failure: int  # Once it is lost: the task to blame, or NO_TASK, plus OUT_OF_ORDER if its token is.
    players: Annotated[list[Player], MAX_SEATS]

    # How choices are made.
    owners: int
    pickers: int  # The seats that take part in a draft, and have not passed.
    may_pass: int
    commander_takes_role: int
    dead_zone: int
    shared_radio: int  # One seat may then give several signals.
    radio_from: int  # Counted from 0.
    radio_until: int  # The first trick, counted from 0, before which there is none any more.
    draw: int
    answers_heard: int  # Off for a crew that skips the asking, as many records do.

    # What is still to be asked. These are sets of seats, but `to_predict` is one of tasks.
    token_change: int
    to_answer: int
    to_offer: int
    to_answer_roles: int
    silence_open: int
    to_predict: int
    distress_open: int
    to_pass: int
    to_signal: int

    # Sets of tasks. A task that is a card has that card's number. The others have numbers that are free.
    tasks: int  # Those that lie face up, done or not.
    goal_tasks: int  # Those that are not cards.
    tokened: int
    last_trick_tasks: int
    barred_tasks: int  # Not for the commander.
    hardest_tasks: int  # The commander's first pick is one of these, if there are any.
    settled_tasks: int  # Those that may not be handed over.
    predicting_tasks: int
    secret_tasks: int  # Their predictions are hidden.
    face_down: int  # How many tasks are still to be turned up.

    # The goals, never named by mission. An offer says where the book has a goal's checks.
    last_trick_tokens: int  # Kept out of the book, as tokens may move or lie face down.
    role_count: int
    role_seats: Annotated[list[int], MAX_SEATS]
    crew_offer: Offer  # The conditions that mention no role.
    role_offer: Offer  # The others, for each way to fill the roles.
    check_count: int
    checks: Annotated[list[Progress], MAX_IN_PLAY]
    tokens: Annotated[list[Byte], CARDS]  # Each task's token: its place in `Token`, from 1.
    predictions: Annotated[list[Byte], CARDS]  # For each task, 1 more than its open prediction, or 0.
    earlier_tasks: Annotated[list[int], CARDS]  # For each task, those that must be done no later.
    task_offers: Annotated[list[Offer], CARDS * MAX_SEATS]  # For each of `goal_tasks`, and each owner.


@struct
class Sight(Struct):
    """What only one seat knows."""

    hand: int
    received: int  # By a pass or the draw.
    possible: Annotated[list[int], MAX_SEATS]  # What each seat may hold; for JARVIS, face down.
    predictions: Annotated[list[Byte], CARDS]  # As the table's, for its own hidden ones.


@struct
class World(Struct):
    """One game. In a world that is built from a view, all that the viewer has not seen is empty."""

    table: Table
    sights: Annotated[list[Sight], MAX_SEATS]
    played: Played  # The trick that was judged last.
    luck: int  # The state of the random numbers.
    predictions: Annotated[list[Byte], CARDS]  # As the table's, for all the hidden ones.
    hidden_tasks: Annotated[list[Byte], CARDS]  # The face-down tasks; the last is turned up first.
    hidden_tokens: Annotated[list[Byte], CARDS]
    beneath: Annotated[list[int], CARDS]  # For each of `piles`, the card under it.
    passed: Annotated[list[int], MAX_SEATS]
    drawn: Annotated[list[int], MAX_SEATS]
    drawn_pile: int  # The top card of the pile that JARVIS loses a card from.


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
def card_tasks(table: Table) -> int:
    """The face-up tasks that are cards, and are still to be done."""
    return table.tasks & ~table.goal_tasks & table.live


@compiled
def open_tasks(table: Table) -> int:
    tasks = table.tasks
    for seat in range(table.seats):
        tasks &= ~table.players[seat].tasks
    return tasks


@compiled
def owner_of(table: Table, task: int) -> int:
    for seat in range(table.seats):
        if table.players[seat].tasks >> task & 1:
            return seat
    return NOBODY


@compiled
def open_role(table: Table) -> int:
    """The role that is given out next, or NOBODY."""
    for role in range(table.role_count):
        if table.role_seats[role] == NOBODY:
            return role
    return NOBODY


@compiled
def movers_sight(world: World) -> Sight:
    return world.sights[decider(world.table, world.table.mover)]


@compiled
def playable(table: Table, sight: Sight) -> int:
    """The mover's cards, where `sight` is that of whoever chooses for it."""
    return table.face_up if table.mover == table.jarvis else sight.hand


@compiled
def unseen(table: Table, sight: Sight) -> int:
    return table.live & ~(sight.hand | table.face_up | table.trick)

"""The general search's memory. Cards, seats, tricks and a need's ways are sets of bits.

A *need* is a task or a condition. It has one or more *ways*, one for each alternative and possible owner, and
a way is met when all its checks are. A position lists the checks that are still open, each with its state.
"""

from typing import Annotated

from crewsolve.model.goals.tallies import Check, Played
from crewsolve.search.general.clauses.state import Clauses, Number
from crewsolve.support.compiling import Byte, Struct, struct
from crewsolve.support.memory import table_size

MAX_SEATS = 5
MAX_TRICKS = 13
TIMES = MAX_TRICKS + 1  # Before each trick, and after the last.
MAX_NEEDS = 128
MAX_CHECKS = 1024
MAX_PLANS = 64  # See `Plan`: 36 colour cards, or one of four rockets on each of five suits.
MAX_PASSES = 1 << 18  # Two directions, and under 10 to the fifth choices of cards.
MAX_ENTRIES = table_size(1 << 22)  # Of 16 bytes: 64 MB.
MAX_WORDS = table_size(1 << 22)  # 32 MB.
ROW = 16  # The places for one hand in a list of all hands.
MAX_CLAIMS = 16
MAX_CASES = 1 << 12

# An open check is one number: its index, then the states of its two tallies.
INDEX_BITS, PLUS_SHIFT, MINUS_SHIFT, STATE_BITS = 0xFFFF, 16, 32, 0xFFFF
STARTS_NEED, STARTS_WAY, CONTINUES = range(3)
# Python lowers a goal for seat 0 alone. A label on its items has the seat that is meant, and these marks.
SEAT_BITS, IF_IT_TAKES, SAME_NEED = 7, 8, 16  # The task is open; the items before are another taker's.

PerSeat = Annotated[list[int], MAX_SEATS]
PerCard = Annotated[list[int], 40]
PerNeed = Annotated[list[int], MAX_NEEDS]


@struct
class Item(Struct):
    """A check, and its place among the needs."""

    check: Check
    starts: int
    # Worked out by `take_up`.
    need: int
    way: int  # One bit.
    tells: int  # The cards that it tells from the rest of their suit.


@struct
class Problem(Struct):
    seats: int
    total_tricks: int
    last_win: int  # The mission must be won when this trick ends.
    hands: PerSeat  # Before the search's first trick.
    holder: PerCard
    spare: PerSeat  # 1 for the seat that keeps a card after the last trick.
    covering: int  # JARVIS's face-up cards that have a card beneath.
    beneath: PerCard
    pinned: int  # Cards that are like no other, whatever the goals: those in piles, and those passed.
    opening: PerSeat  # The card that the seat has played or is to play in the first trick, or 0.
    needs: int
    shared: PerNeed  # 1 for an open task, which counts against its taker's `room`.
    room: PerSeat  # How many of the open tasks each seat may take.
    is_rationed: int  # Whether `room` rules out any choice.
    ways_of: Annotated[list[int], MAX_NEEDS * MAX_SEATS]  # By need, then by taker.
    items: Annotated[list[Item], MAX_CHECKS]


@struct
class Claim(Struct):
    """One seat must take from `fewest` to `most` more of these cards."""

    seat: int
    cards: int
    fewest: int
    most: int


@struct
class Outlook(Struct):
    """What the bounds work out about one position: all this is true of every win from there on."""

    hands: PerSeat
    obliging: PerSeat  # The face-up cards.
    # These hold in later positions too, which start from them.
    forbidden_to: PerSeat  # Cards that the seat does not take.
    winners: PerSeat  # Cards with which it might win a trick.
    may_win: PerSeat  # The tricks that it might win.
    required: int  # Cards that are played.
    # These are worked out afresh.
    rounds: Annotated[list[int], 5]  # How often each suit could be led,
    discards: PerSeat  # and how often any could without the seat having to follow.
    no_lead: PerSeat
    not_yet: int  # Cards that are kept for a later trick than the next.
    fewest: PerSeat  # Further tricks.
    most: PerSeat
    claim_count: int
    claims: Annotated[list[Claim], MAX_CLAIMS]
    top_claims: int  # Sets of cards in one hand, no two with a card in common,
    tops: Annotated[list[int], MAX_CLAIMS]
    top_wins: Annotated[list[int], MAX_CLAIMS]  # of which so many win a trick.


@struct
class Plan(Struct):
    """All the tricks that one card wins when one suit is led, and the likeliest of them."""

    score: int
    suit: int
    top: int
    best: int  # The cards of that likeliest trick.


@struct
class Taste(Struct):
    """What the move order makes of one position. None of it affects a verdict."""

    taking: Annotated[list[int], 40 * MAX_SEATS]  # By seat, then card: the worth of that seat taking it,
    playing: PerCard  # of the card being played now,
    leading: PerCard  # and of it being led.
    trick: PerSeat
    appetite: PerSeat  # How many checks need tricks of the seat, so that it keeps its high cards.
    wishes: int  # How many of `wished` there are: checks that want a trick of a special kind.
    wished: Annotated[list[int], 16]


@struct
class Position(Struct):
    """Between tricks."""

    live: int
    leader: int
    done: int  # Finished tricks.
    last_trick: Played
    open_count: int
    open: Annotated[list[int], MAX_CHECKS]
    alive: PerNeed  # The ways that have not failed.
    unmet: PerNeed  # Those of them that have an open check.
    planned: PerNeed  # The way that the move order aims for.
    outlook: Outlook
    key: int  # See `table`.
    goals_id: int
    # The listing of its tricks: see `tricks`.
    choices: int  # One of each run of cards that play alike.
    plan_count: int
    plans: Annotated[list[Plan], MAX_PLANS]
    next_plan: int
    taste: Taste
    lists: Annotated[list[Byte], ROW * MAX_SEATS]
    lengths: PerSeat
    places: PerSeat
    is_listing: int


@struct
class Entry(Struct):
    key: int
    goals_id: int


@struct
class Table(Struct):
    """See `table`."""

    entries: Annotated[list[Entry], MAX_ENTRIES]
    words: Annotated[list[int], MAX_WORDS]
    slots: Annotated[list[int], MAX_WORDS // 8]
    problem: int
    buckets: int
    stored: int
    words_used: int
    draft: Annotated[list[int], MAX_CHECKS + MAX_NEEDS + 2]


@struct
class Passes(Struct):
    """See `passes`."""

    options: PerSeat
    dealt: PerSeat
    dealt_covering: int
    dealt_beneath: PerCard
    total: int
    tried: int
    left: int
    turn: int  # The nodes of runs between two turns of the learning,
    next_learning: int  # and the value of `nodes` at which it has its next.
    moved: int  # The cards of the pass at hand,
    step: int  # and its direction.
    settled: Annotated[list[Byte], MAX_PASSES]


@struct
class Names(Struct):
    """The literals of `learning`. Each list is by trick last, counted from the search's first."""

    moving: int  # The cards that a distress pass could move. Not a literal.
    goes_left: int
    holds: Annotated[list[int], 40 * MAX_SEATS]  # By card, then seat, and not by trick.
    plays: Annotated[list[int], 40 * MAX_SEATS * TIMES]  # Likewise.
    played: Annotated[list[int], 40 * TIMES]  # By card.
    face_up: Annotated[list[int], 40 * TIMES]
    gone: Annotated[list[int], 40 * TIMES]  # Before that trick.
    tops: Annotated[list[int], 40 * TIMES]
    wins: PerCard  # In any trick.
    follows: Annotated[list[int], 25 * TIMES]  # By seat, then suit: it plays a card of that suit.
    led: Annotated[list[int], 5 * TIMES]
    leads: Annotated[list[int], 5 * TIMES]  # By seat. To lead a trick is to have won the one before.
    takers: Annotated[list[int], 40 * 5]  # By card, then seat.
    has_takers: int  # The cards for which those are filled in.
    trick_counts: Annotated[list[Number], 5]
    has_trick_count: int  # Seats.
    numbers: Annotated[list[Number], 3]  # For working out sums.
    row: Annotated[list[int], 256]  # For any literals that are needed for a moment.
    ways: Annotated[list[int], MAX_CHECKS]  # By open check.


@struct
class Case(Struct):
    """The problem with some needs held to one way each. See `cases`."""

    run_nodes: int
    ways: Annotated[list[Byte], MAX_NEEDS]  # The way's number from 1, or 0 for any.


@struct
class Search(Struct):
    learning: int  # See `learning.asking`.
    learning_end: int
    cases: Annotated[list[Case], MAX_CASES]
    first_case: int
    case_count: int
    problem: Problem
    start: Position  # Before any bound has been applied.
    path: Annotated[list[Position], MAX_TRICKS + 2]
    is_lost: int  # Whether the tricks before the start have failed a need.
    height: int
    nodes: int
    restarts: int
    run_nodes: int
    run_end: int  # The value of `nodes` at which the run at hand ends.
    noise: int
    scratch: Played
    playable: PerSeat  # See `tricks`.
    options: PerSeat
    takers: PerNeed  # The seats that each open task could go to. After a win, the one that it does.
    line_length: int
    line: Annotated[list[Byte], 40]
    failures: PerNeed  # How often a way of the need has failed.
    priorities: PerNeed  # For putting the needs in some order.
    passes: Passes
    names: Names
    clauses: Clauses
    table: Table

"""All the memory that the search uses, and what each field means. Cards are sets of bits: see `bits`."""

from typing import Annotated

from crewsolve.model.packed_deal import SetUp
from crewsolve.support.compiling import Byte, Struct, struct
from crewsolve.support.memory import table_size

MAX_SEATS = 5
MAX_TRICKS = 13
QUOTA_SLOTS = 3  # A key has room for so many. A mission with more goes to the general search.
MAX_PASSES = 2048
MAX_SPLITS = 256  # A distribution among five has at most 10 splits, each with 20 handovers.

STACK_SIZE = table_size(1 << 19)  # Far more than any line has needed. Past it the answer is "unknown".
MAX_ENTRIES = table_size(1 << 21)  # Of 32 bytes: 64 MB.
MAX_SHELVES = table_size(1 << 20)  # Of 48 bytes: 48 MB.
MAX_PATTERNS = table_size(1 << 23)  # 64 MB.
RANK_ID_BITS = 15
LAST_RANK_ID = (1 << RANK_ID_BITS) - 1
RANK_BUCKETS = 1 << 9
RANK_STEPS = 1 << 11

PerSeat = Annotated[list[int], MAX_SEATS]
PerSuit = Annotated[list[int], 5]
PerCard = Annotated[list[int], 40]
PerOption = Annotated[list[int], 40 + MAX_SEATS]

BLURRED = 0  # As the `ranks` of a position. See `kernel`.


@struct
class Node(Struct):
    """A moment between tricks. It stands for every real position that its open choices could lead to.

    Named cards are tracked one by one: rockets, JARVIS's cards, and those that a goal mentions. The others
    are plain, and `live` says only how many of them each seat has in each colour. A discard leaves that
    number alone and earns a credit instead, so a seat's credits are its live cards less the cards it should
    have. Spending k credits makes it void in a colour where it has k plain cards.
    """

    live: int
    ranks: int  # For each colour, the id of a RankSet. See `ranks`.
    counters: int  # See `counters`.
    trick: int  # How many tricks are over.
    leader: int
    tried: int  # At the start alone: the card that the next seat must play, if one is being judged.
    # The trick that led here.
    suit: int
    plays: int  # The option of each seat: see `options`.
    top: int  # The option that won it.
    cards: int  # Its real cards, which only a winning line gets.
    # The search's notes.
    to_try: int  # The leader's cards in the suits that are not known to lose.
    pattern: int  # See `patterns`.
    distance: int  # A guess at how far off a win is. The nearest is tried first.
    expanded: int  # See `tricks`.


@struct
class Deal(Struct):
    seats: int
    total_tricks: int
    hands: PerSeat  # At the start of the search, but after a draw that is still to come.
    spare: PerSeat  # 1 for the seat that keeps a card after the last trick.
    holder: PerCard
    named: int
    unique: int  # Those that a goal names or that the opening fixes.
    covering: int  # JARVIS's face-up cards that have a card beneath.
    beneath: PerCard
    unobliging: int  # At the start. See `cards_left`.
    # The first trick of the search may be part played, or come before a draw.
    opening_card: PerSeat  # The card that the seat has played in it or is to play, or 0.
    drawn: int  # The cards that change hands after it.
    before_draw: PerSeat  # If there are any: the face-up cards of each hand until then.


@struct
class Goals(Struct):
    first_win: int  # The mission cannot be won before this trick ends,
    last_win: int  # nor after this one.
    required: int  # Must be played.
    pending: int  # Must be played, unless the last trick ends first.
    must_win: int  # Must be the winning card of its trick.
    last_only: int  # May be played in the last trick only.
    forbidden_to: PerSeat  # Cards that the seat must not take in a trick.
    must_not_win: PerSeat  # Cards with which the seat must not win.
    asked_before: PerCard  # Cards that must be played no later than this one.
    barred: Annotated[list[int], MAX_TRICKS]  # The seats that must not win each trick, a bit each.
    counted: int  # The seats whose tricks are counted, a bit each.
    min_wins: PerSeat
    max_wins: PerSeat
    max_lead: int  # 0 if the mission does not ask for balance.
    quotas: int
    quota_cards: Annotated[list[int], QUOTA_SLOTS]
    quota_wins: Annotated[list[int], QUOTA_SLOTS]  # So many of those cards must win a trick.
    open_tasks: int  # Each goes to whoever takes it, as long as one of `splits` still fits.
    split_count: int
    # Worked out by `derive`.
    must_play: int  # Also the pending cards that cannot be the one kept to the end.
    before: PerCard  # Also the goal card that covers this one.
    after: PerCard  # The cards that have this one in `before`.
    strictly_after: PerCard  # Those of them that must come in a later trick.
    ordered: int  # The cards that have any in `before`.
    takers: PerCard  # The seats that may take the card, a bit each.
    owned: PerSeat  # The cards that nobody else may take.
    single_taker: int  # All of those.
    self_won: int  # The cards that only their holder may take, so they must win their trick.
    timed: int  # The cards whose earliest trick is worth working out.
    mimicked: int  # The tasks that their holder's plain cards can play the part of. See `mimics`.


@struct
class Outlook(Struct):
    """What the bounds work out about one position."""

    live: int
    possible: int  # Every card that could be in a hand.
    face_down: int
    unobliging: int  # See `cards_left`.
    obliging: PerSeat  # The rest of each hand: what makes the seat follow suit.
    credits: PerSeat
    holders: PerSuit  # The seats with obliging cards of each suit, a bit each.
    leads: PerSuit  # How often each suit could still be led.
    leads_while_kept: PerSuit  # The same, in the question at hand: see `voids`.
    quota_tricks: int  # A guess at what the quotas still take.
    earliest: PerCard  # The fewest tricks until the goal card is played, that trick included.
    earliest_cards: Annotated[list[int], MAX_TRICKS + 1]  # The same, by number of tricks.


@struct
class Options(Struct):
    """See `options`."""

    of_seat: PerSeat
    stands_for: PerOption  # The cards of which the option plays one. None for a discard.
    blurred_lows: int  # The lowest plain card that each hand started with in each colour,
    blurred_highs: int  # and the highest.
    # While the tricks from one position are listed.
    held: PerSeat  # The cards that are not face down.
    credits: PerSeat
    playable: int  # The named cards and discards that some lead allows.
    lows: int  # The lowest plain card that each seat could play in each colour,
    highs: int  # and the highest.


@struct
class Holdings(Struct):
    """A set of one colour's 512 possible holdings. A holding has a bit for each card still in a hand."""

    words: Annotated[list[int], 8]


@struct
class RankSet(Struct):
    holdings: Holdings
    suit: int
    possible: int  # The union of the holdings.
    next_in_bucket: int


@struct
class RankStep(Struct):
    key: int
    problem: int
    result: int


@struct
class Ranks(Struct):
    count: int
    buckets: Annotated[list[int], RANK_BUCKETS]
    scratch: Annotated[list[Holdings], 4]
    history: Annotated[list[Holdings], MAX_TRICKS + 1]
    steps: Annotated[list[RankStep], RANK_STEPS]
    sets: Annotated[list[RankSet], 1 << RANK_ID_BITS]


@struct
class Entry(Struct):
    """A lost position or a won twin, with its whole key: see `transpositions`."""

    stamp: int
    cards: int
    ranks: int
    counters: int


@struct
class Transpositions(Struct):
    entries: Annotated[list[Entry], MAX_ENTRIES]
    problem: int
    buckets: int
    stored: int


@struct
class Shelf(Struct):
    """Lost twins that agree in all but their patterns and leaders."""

    key: int
    counters: int
    next: int  # The shelf before it in its chain, or 0.
    first: int  # The index of its first pattern.
    count: int
    room: int


@struct
class Shelves(Struct):
    patterns: Annotated[list[int], MAX_PATTERNS]
    shelves: Annotated[list[Shelf], MAX_SHELVES]
    chains: Annotated[list[int], MAX_SHELVES]  # The newest shelf of each.
    chain_count: int
    count: int
    patterns_used: int


@struct
class Layout(Struct):
    """How this problem's lost twins are written down. See `patterns` and `equivalents`."""

    counted: int  # The plain cards and mimicked tasks.
    count_bits: PerOption  # For each of those, the ones of its hand and colour.
    done_bit: PerOption  # For a mimicked task.
    rockets: Annotated[list[int], 16]  # The lowest equivalent of each holding of them.


@struct
class Passes(Struct):
    """A batch of distress passes: see `passes`."""

    cards: int  # Each seat gives one of its own among these.
    total: int  # In this many ways.
    jarvis: int  # Its seat, or -1.
    given: PerSeat
    moved: Annotated[list[int], MAX_PASSES]
    distances: Annotated[list[int], MAX_PASSES]


@struct
class Line(Struct):
    """A win, from the first card of the trick in which the search started."""

    length: int
    cards: Annotated[list[Byte], 40]


@struct
class Turn(Struct):
    """The legal cards of one seat, while they are judged: see `turn`."""

    seat: int
    max_nodes: int  # For each card.
    unsettled: int
    waiting: int  # Those that have not had their run in this round.
    won: int
    lost: int
    stand_in: PerCard  # The card that is searched for this one, as the two play alike.
    nodes: PerCard
    lines: Annotated[list[Line], 40]


@struct
class Blank(Struct):
    """Zeros to copy. Nothing writes here."""

    start: Node
    deal: Deal
    goals: Goals
    set_up: SetUp


@struct
class Search(Struct):
    shelves: Shelves  # First, so that its patterns line up with the processor's cache.
    transpositions: Transpositions
    # The problem. `encode` or `from_packed` zeroes these three and fills them in.
    start: Node
    deal: Deal
    goals: Goals
    splits: Annotated[list[int], MAX_SPLITS]  # How many open tasks each seat gets, packed as in `counters`.
    set_up: SetUp
    blank: Blank
    nodes: int  # Tricks tried.
    restarts: int
    run_nodes: int  # How long a run is in this round,
    run_end: int  # and the value of `nodes` at which the current one ends.
    overflowed: int  # The stack or the rank sets are full. From then on a failure proves nothing.
    height: int  # Of `stack`.
    path: Annotated[list[Node], MAX_TRICKS + 1]  # The positions of a win, from the start on.
    line: Line
    turn: Turn
    outlook: Outlook
    options: Options
    layout: Layout
    passes: Passes
    ranks: Ranks
    stack: Annotated[list[Node], STACK_SIZE]

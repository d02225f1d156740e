"""Ways into the compiled engine that only tests need."""

from itertools import product

from crewsolve.model.bits import COLOURS, suit_cards
from crewsolve.model.cards import CARDS, SUIT_CARDS
from crewsolve.model.game import Game
from crewsolve.search.lazy.bounds.quotas import quotas_refute
from crewsolve.search.lazy.bounds.rockets import rockets_refute
from crewsolve.search.lazy.bounds.schedule import schedule_refutes
from crewsolve.search.lazy.bounds.suit_order import suit_order_refutes
from crewsolve.search.lazy.bounds.trick_count import trick_count_refutes
from crewsolve.search.lazy.bounds.voids import survey
from crewsolve.search.lazy.cards_left import face_down
from crewsolve.search.lazy.encode import _counters, bits_of, encode
from crewsolve.search.lazy.entry_points import advance, begin
from crewsolve.search.lazy.losses import note_loss, suits_to_try
from crewsolve.search.lazy.options import repeated_cards
from crewsolve.search.lazy.state import BLURRED, Search
from crewsolve.search.lazy.transpositions import look_up, store
from crewsolve.support.compiling import entry_point, zeroed

BOUNDS = ("trick count", "rockets", "suit order", "schedule", "quotas")
search = zeroed(Search)


@entry_point
def _refuting_bounds(search: Search) -> int:
    start, blocked = search.start, False
    survey(search, start)
    for suit in range(COLOURS):
        cards = search.outlook.possible & suit_cards(suit)
        blocked |= suit_order_refutes(search, cards, search.outlook.unobliging, 0)
    found = trick_count_refutes(search, start) | rockets_refute(search, start) << 1 | blocked << 2
    return found | schedule_refutes(search, start) << 3 | quotas_refute(search, start) << 4


@entry_point
def store_start(search: Search, result: int) -> None:
    store(search.transpositions, search.start, result)


@entry_point
def look_up_start(search: Search) -> int:
    return look_up(search.transpositions, search.start)


@entry_point
def leads_to_try(search: Search) -> int:
    return suits_to_try(search, search.start)


@entry_point
def lose_start(search: Search) -> None:
    note_loss(search, search.start)


@entry_point
def repeated_at_start(search: Search) -> int:
    start = search.start
    return repeated_cards(search, start.live & ~face_down(search.deal, start), start.live)


def load(attempt):
    encode(search, Game(attempt), None)
    begin(search, 10**9, 0)


def load_with_credits(attempt, dice):
    """As the search would meet the position: some discards are still credits, and ranks may be blurred.

    Returns how many credits there are.
    """
    game, deal, start = Game(attempt), search.deal, search.start
    encode(search, game, None)
    share, blurred, credits = dice.choice([0.5, 1]), dice.random() < 0.5, 0
    for trick in game.tricks[bool(attempt.draw) :]:
        for turn, card in enumerate(trick.cards):
            seat = (trick.leader + turn) % attempt.seats
            if deal.named >> card & 1 or (attempt.jarvis and seat == attempt.jarvis.seat):
                continue
            on_credit = card.suit is not trick.cards[0].suit and dice.random() < share
            deal.hands[seat] |= (on_credit or blurred) << card
            start.live |= on_credit << card
            credits += on_credit
    begin(search, 10**9, 0)
    start.ranks = BLURRED if blurred else search.stack[0].ranks
    return credits


def refuting_bounds(attempt):
    load(attempt)
    return bounds_refuting_start()


def bounds_refuting_start():
    """The names of the bounds that refute the position that is loaded, each asked on its own."""
    found = _refuting_bounds(search)
    return {name for bit, name in enumerate(BOUNDS) if found >> bit & 1}


def twin_is_lost(attempt, nodes=200_000):
    """Whether the search with blurred ranks refutes the attempt within so many nodes."""
    load(attempt)
    advance(search, nodes)
    return not leads_to_try(search)


def move_start(game, on_credit=()):
    """Make the start the twin of a later position of the problem that is loaded, and keep the tables.

    The plain cards `on_credit` were discarded, and are not yet paid for.
    """
    start, named, layout = search.start, search.deal.named, search.layout
    held = bits_of(set().union(*game.hands)) | bits_of(on_credit) & ~named
    start.live, start.pattern = held & named, 0
    for hand, cards in product(search.deal.hands, map(bits_of, SUIT_CARDS)):
        start.live |= _in_unary(held, hand & cards & ~named)
        start.pattern |= _in_unary(held, hand & cards & layout.counted)
    start.pattern |= sum(
        layout.done_bit[card] for card in CARDS if (search.goals.mimicked & ~held) >> card & 1
    )
    start.trick, start.leader, start.tried = len(game.tricks), game.leader, 0
    start.counters = _counters(search.goals, game)


def _in_unary(held, among):
    """As many of the highest of `among` as are held."""
    return bits_of([card for card in reversed(CARDS) if among >> card & 1][: (held & among).bit_count()])

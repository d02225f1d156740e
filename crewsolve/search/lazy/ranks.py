"""Lazy ranks: a seat follows suit without saying with which plain card.

For each colour a position keeps every holding that the tricks so far allow: any choice of ranks under which
each trick went to its winner. A trick is possible as long as one holding is left. Colours do not constrain
each other, so this is exact, and the search never has to take back a choice of rank.

Sets are numbered as they appear, and each step from one to the next is worked out once.
"""

from crewsolve.model.bits import (
    COLOURS,
    RANKS,
    highest,
    in_suit,
    lowest_index,
    members,
    mixed,
    suit_cards,
)
from crewsolve.search.lazy.bounds.suit_order import suit_order_refutes
from crewsolve.search.lazy.cards_left import rank_id
from crewsolve.search.lazy.equivalents import lowest_equivalent
from crewsolve.search.lazy.state import (
    LAST_RANK_ID,
    RANK_BUCKETS,
    RANK_ID_BITS,
    RANK_STEPS,
    Deal,
    Holdings,
    Node,
    Ranks,
    Search,
)
from crewsolve.support.compiling import compiled

IMPOSSIBLE = -1

_TRUMPED = 1 << RANKS  # As the top card of a colour: above all of it.
# Within one word of a Holdings, the holdings that have the card of each of the six lowest ranks.
# Holding 63 has them all, so as 64-bit integers they are negative.
_HAS_CARD = tuple(sum(1 << each for each in range(64) if each >> rank & 1) - 2**64 for rank in range(6))


@compiled
def forget_ranks(ranks: Ranks) -> None:
    ranks.count = 0
    for bucket in range(RANK_BUCKETS):
        ranks.buckets[bucket] = 0


@compiled
def starting_ranks(search: Search) -> int:
    """`ranks` for the start of the search: each colour has just the real holding."""
    packed, only = 0, search.ranks.scratch[0]
    for suit in range(COLOURS):
        holding = in_suit(search.start.live, suit)
        clear(only)
        add(only, holding)
        packed |= _numbered(search, only, suit, holding) << RANK_ID_BITS * suit
    return packed


@compiled
def ranks_after(search: Search, before: Node, after: Node) -> int:
    """`ranks` after the trick between two positions, or IMPOSSIBLE."""
    packed = before.ranks
    for suit in range(COLOURS):
        old = rank_id(before, suit)
        if in_suit(before.live ^ after.live, suit):
            new = _step(search, before, after, suit)
            if new == IMPOSSIBLE:
                return IMPOSSIBLE
            packed += (new - old) << RANK_ID_BITS * suit
    return packed


@compiled
def _step(search: Search, before: Node, after: Node, suit: int) -> int:
    ranks, old = search.ranks, rank_id(before, suit)
    # The set fixes the colour and who held what, so these say all about the trick that matters to it.
    key = lowest_index(before.tried) << 52 | old << RANKS | in_suit(after.live, suit)
    if suit == after.suit:
        how_won = in_suit(after.plays, suit) << 6 | lowest_index(after.top)
        key |= (1 + how_won) << 32
    step = ranks.steps[mixed(key) & RANK_STEPS - 1]
    if step.key != key or step.problem != search.transpositions.problem:
        step.key, step.problem = key, search.transpositions.problem
        play_trick(search, before, after, suit, ranks.sets[old].holdings, ranks.scratch[0])
        step.result = _simplified(search, ranks.scratch[0], suit)
    return step.result


@compiled
def spent_cards(deal: Deal, before: Node, after: Node, suit: int) -> int:
    """All the plain cards of the seats that paid to be void in this colour."""
    if before.tried:
        return 0  # Nobody has a credit yet, and the card that is tried goes alone.
    spent = 0
    for seat in range(deal.seats):
        plain = deal.hands[seat] & suit_cards(suit) & ~deal.named
        if plain & (before.live ^ after.live) and not plain & after.plays:
            spent |= plain
    return in_suit(spent, suit)


@compiled
def play_trick(search: Search, before: Node, after: Node, suit: int, old: Holdings, new: Holdings) -> None:
    """Fill `new` with every holding that this trick can leave from those in `old`."""
    deal, scratch = search.deal, search.ranks.scratch
    named = in_suit((before.live ^ after.live) & deal.named | before.tried, suit)
    start, current, following = scratch[1], scratch[2], scratch[3]
    clear(new)
    clear(start)
    gone = named | spent_cards(deal, before, after, suit)
    for word in range(8):
        for bit in members(old.words[word]):
            add(start, (64 * word + bit) & ~gone)
    following_plain = after.plays & suit_cards(suit) & ~(deal.named | before.tried)
    duckers, plain_wins = following_plain & ~after.top, following_plain & after.top != 0
    if plain_wins:
        tops = in_suit(deal.hands[after.leader] & ~deal.named, suit) & -max(1, highest(named))
    else:
        tops = in_suit(after.top, suit) or _TRUMPED
    for rank in members(tops):
        top = 1 << rank
        clear(current)
        _add_without(current, start, top if plain_wins else 0)
        for seat in range(deal.seats):
            if duckers & deal.hands[seat]:
                clear(following)
                for lower in members(in_suit(deal.hands[seat] & ~deal.named, suit) & top - 1):
                    _add_without(following, current, 1 << lower)
                current, following = following, current
        _add_without(new, current, 0)


@compiled
def _add_without(new: Holdings, old: Holdings, card: int) -> None:
    """Add each holding of `old` that has `card`, less that card. With no card, add them all."""
    if card == 0:
        for word in range(8):
            new.words[word] |= old.words[word]
    elif card < 64:
        has_card = _HAS_CARD[lowest_index(card)]
        for word in range(8):
            new.words[word] |= (old.words[word] & has_card) >> card & ~has_card
    else:
        for word in range(8):
            if word & card >> 6:
                new.words[word ^ card >> 6] |= old.words[word]


@compiled
def _simplified(search: Search, holdings: Holdings, suit: int) -> int:
    """The id of the set without its hopeless holdings, and with one spelling for equivalent ones."""
    kept, possible, any_kept = search.ranks.scratch[1], 0, False
    clear(kept)
    for word in range(8):
        for bit in members(holdings.words[word]):
            holding = lowest_equivalent(search.deal, 64 * word + bit, suit, search.deal.named)
            cards = holding << RANKS * suit
            if not suit_order_refutes(search, cards, search.deal.unobliging, 0):
                add(kept, holding)
                possible |= holding
                any_kept = True
    return _numbered(search, kept, suit, possible) if any_kept else IMPOSSIBLE


@compiled
def _numbered(search: Search, holdings: Holdings, suit: int, possible: int) -> int:
    ranks, key = search.ranks, suit
    for word in range(8):
        key = mixed(key + holdings.words[word])
    bucket = key & RANK_BUCKETS - 1
    number = ranks.buckets[bucket]
    while number:
        known = ranks.sets[number]
        same = known.suit == suit
        for word in range(8):
            same &= known.holdings.words[word] == holdings.words[word]
        if same:
            return number
        number = known.next_in_bucket
    if ranks.count == LAST_RANK_ID:
        search.overflowed = 1
        return IMPOSSIBLE
    ranks.count += 1
    new = ranks.sets[ranks.count]
    clear(new.holdings)
    _add_without(new.holdings, holdings, 0)
    new.suit, new.possible, new.next_in_bucket = suit, possible, ranks.buckets[bucket]
    ranks.buckets[bucket] = ranks.count
    return ranks.count


@compiled
def clear(holdings: Holdings) -> None:
    for word in range(8):
        holdings.words[word] = 0


@compiled
def add(holdings: Holdings, holding: int) -> None:
    holdings.words[holding >> 6] |= 1 << (holding & 63)

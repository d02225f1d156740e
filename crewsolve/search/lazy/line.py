"""Turn the winning line on the stack into real cards: settle the ranks, then the discards."""

from crewsolve.model.bits import COLOURS, RANKS, ROCKETS, highest, in_suit, lowest, lowest_index, members
from crewsolve.search.lazy.ranks import add, clear, play_trick, spent_cards
from crewsolve.search.lazy.state import Holdings, Node, Search
from crewsolve.support.compiling import compiled


@compiled
def write_line(search: Search) -> bool:
    """Fill `path`, and `line` with the cards in play order. False if no ranks fit, as a twin's may not."""
    deal, path = search.deal, search.path
    tricks = 0
    for index in range(search.height):
        position = search.stack[index]
        if position.expanded or index == search.height - 1:
            tricks = position.trick - search.start.trick
            path[tricks] = position

    for trick in range(1, tricks + 1):
        path[trick].cards = (path[trick - 1].live ^ path[trick].live) & deal.named
    for suit in range(COLOURS):
        if not _settle_ranks(search, suit, tricks):
            return False
    _settle_discards(search, tricks)

    for trick in range(1, tricks + 1):
        for turn in range(deal.seats):
            seat = (path[trick - 1].leader + turn) % deal.seats
            card = lowest_index(path[trick].cards & deal.hands[seat])
            search.line.cards[(trick - 1) * deal.seats + turn] = card
    search.line.length = tricks * deal.seats
    return True


@compiled
def _settle_ranks(search: Search, suit: int, tricks: int) -> bool:
    """List the colour's holdings after each trick, then walk back from any one of the last."""
    history, path = search.ranks.history, search.path
    clear(history[0])
    add(history[0], in_suit(path[0].live, suit))
    for trick in range(1, tricks + 1):
        if in_suit(path[trick - 1].live ^ path[trick].live, suit):
            play_trick(search, path[trick - 1], path[trick], suit, history[trick - 1], history[trick])
        else:
            history[trick] = history[trick - 1]
    word = 0
    while not history[tricks].words[word]:
        word += 1
        if word == 8:
            return False
    holding = 64 * word + lowest_index(history[tricks].words[word])
    for trick in range(tricks, 0, -1):
        before, after = path[trick - 1], path[trick]
        if in_suit(before.live ^ after.live, suit):
            spent = spent_cards(search.deal, before, after, suit)
            earlier = _holding_before(search, history[trick - 1], holding, spent, after, suit)
            after.cards |= (earlier & ~holding & ~spent) << RANKS * suit
            holding = earlier
    return True


@compiled
def _holding_before(
    search: Search, options: Holdings, holding: int, spent: int, after: Node, suit: int
) -> int:
    """A holding from which the trick leaves `holding` and goes to its winner."""
    winners = in_suit(search.deal.hands[after.leader], suit)
    decides = suit == after.suit and not after.top & ROCKETS
    for word in range(8):
        for bit in members(options.words[word]):
            earlier = 64 * word + bit
            if not holding & ~earlier and (not decides or highest(earlier & ~holding & ~spent) & winners):
                return earlier
    raise AssertionError("The holding came from one of the options.")


@compiled
def _settle_discards(search: Search, tricks: int) -> None:
    """Discard cards that the seat never follows with, first those that it must be rid of soonest."""
    deal, path = search.deal, search.path
    for seat in range(deal.seats):
        unused = deal.hands[seat] & ~deal.named
        for trick in range(1, tricks + 1):
            unused &= ~path[trick].cards
        for trick in range(1, tricks + 1):
            if path[trick].cards & deal.hands[seat]:
                continue
            card = lowest(unused)
            for later in range(tricks, trick, -1):
                suit = path[later].suit
                spent = spent_cards(deal, path[later - 1], path[later], suit) << RANKS * suit
                card = lowest(unused & spent) or card
            path[trick].cards |= card
            unused ^= card

"""The rules of play as clauses, less what the bounds have already ruled out."""

from crewsolve.model.bits import RANKS, ROCKETS, SUITS, highest, lowest_index, members, size, suit_cards
from crewsolve.search.general.clauses.state import FALSE, TRUE
from crewsolve.search.general.clauses.store import both, implies, new_literal, offer, require
from crewsolve.search.general.learning.hands import write_hands, write_piles
from crewsolve.search.general.learning.names import at, exactly_one, holds, plays
from crewsolve.search.general.state import MAX_SEATS, Position, Search
from crewsolve.support.compiling import compiled


@compiled
def write_play(search: Search, root: Position) -> None:
    problem, names, clauses = search.problem, search.names, search.clauses
    left = problem.total_tricks - root.done
    names.has_takers = names.has_trick_count = 0
    write_hands(search, root)
    for seat in range(problem.seats):
        names.leads[at(seat, 0)] = TRUE if seat == root.leader else FALSE
    for card in members(root.live):
        names.gone[at(card, 0)] = FALSE
    for trick in range(left):
        for card in members(root.live):
            _play_once(search, root, card, trick)
        write_piles(search, root, trick)
        for suit in range(SUITS):
            names.led[at(suit, trick)] = names.row[suit] = new_literal(clauses)
        exactly_one(search, SUITS)
        for seat in range(problem.seats):
            may_win = root.outlook.may_win[seat] >> root.done + trick & 1
            names.leads[at(seat, trick + 1)] = names.row[seat] = new_literal(clauses) if may_win else FALSE
        exactly_one(search, problem.seats)
        for seat in range(problem.seats):
            _one_card(search, root, seat, trick)
        if names.moving:
            _winning_in_any_hand(search, root, trick)
        else:
            for seat in range(problem.seats):
                _winning(search, root, seat, trick)
    for card in members(root.live):
        _wins_a_trick(search, root, card)
    if names.moving:
        _keep_one_card(search, root)
    for seat in range(problem.seats):
        for suit in range(SUITS):
            if names.moving or problem.covering & root.outlook.hands[seat]:
                _following_by_card(search, root, seat, suit)
            if not names.moving:
                _following(search, root, seat, suit)
        _lower_first(search, root, seat)
        for card in members(problem.opening[seat]):
            implies(clauses, TRUE, names.played[at(card, 0)])


@compiled
def _lower_first(search: Search, root: Position, seat: int) -> None:
    """Of cards that play alike, the lower is played first."""
    hand, names = root.outlook.hands[seat], search.names
    for card in members(0 if search.problem.opening[seat] else hand & ~root.choices):
        lower = lowest_index(highest(hand & (1 << card) - 1))
        for trick in range(1, search.problem.total_tricks - root.done + 1):
            implies(search.clauses, names.gone[at(card, trick)], names.gone[at(lower, trick - 1)])


@compiled
def _may_be_kept(search: Search, root: Position) -> int:
    """The cards of which one is left over after the last trick, if a hand has one more than the others."""
    cards = 0
    for seat in range(search.problem.seats):
        cards |= root.outlook.hands[seat] * search.problem.spare[seat]
    return cards & ~root.outlook.required


@compiled
def _keep_one_card(search: Search, root: Position) -> None:
    """Redundant, but hard to learn while the hands' lengths in each suit are open."""
    names, left, count = search.names, search.problem.total_tricks - root.done, 0
    for seat in range(search.problem.seats):
        for card in members(root.outlook.hands[seat] * search.problem.spare[seat]):
            names.row[count] = kept = names.gone[at(card, left)] ^ 1
            implies(search.clauses, kept, holds(search, seat, card))
            count += 1
    if count:
        exactly_one(search, count)


@compiled
def _play_once(search: Search, root: Position, card: int, trick: int) -> None:
    problem, names, clauses = search.problem, search.names, search.clauses
    is_sure = not _may_be_kept(search, root) >> card & 1
    before = names.gone[at(card, trick)]
    after = TRUE if is_sure and root.done + trick + 1 == problem.total_tricks else new_literal(clauses)
    now = after if not trick else before ^ 1 if after == TRUE else new_literal(clauses)
    names.played[at(card, trick)], names.gone[at(card, trick + 1)] = now, after
    implies(clauses, before, after)
    implies(clauses, now, after)
    implies(clauses, now, before ^ 1)
    require(clauses, after ^ 1, before, now)


@compiled
def _one_card(search: Search, root: Position, seat: int, trick: int) -> None:
    """The seat plays one suit, and one card of it. The leader's suit is the one that is led."""
    problem, names, clauses, hand = search.problem, search.names, search.clauses, root.outlook.hands[seat]
    for suit in range(SUITS):
        count = 0
        for card in members(hand & suit_cards(suit)):
            names.row[count] = both(clauses, names.played[at(card, trick)], holds(search, seat, card))
            names.plays[at(MAX_SEATS * card + seat, trick)] = names.row[count]
            count += 1
        follows = FALSE if not count else names.row[0] if count == 1 else new_literal(clauses)
        names.follows[at(SUITS * seat + suit, trick)], names.row[count] = follows, follows ^ 1
        if count > 1:
            exactly_one(search, count + 1)
        leads, led = names.leads[at(seat, trick)], names.led[at(suit, trick)]
        require(clauses, leads ^ 1, follows ^ 1, led)
        require(clauses, leads ^ 1, led ^ 1, follows)
    for suit in range(SUITS):
        names.row[suit] = names.follows[at(SUITS * seat + suit, trick)]
    exactly_one(search, SUITS)
    for card in members(hand & problem.hands[seat]):
        implies(clauses, names.played[at(card, trick)], names.face_up[at(card, trick)])


@compiled
def _winning(search: Search, root: Position, seat: int, trick: int) -> None:
    names, clauses, outlook = search.names, search.clauses, root.outlook
    wins, hand = names.leads[at(seat, trick + 1)], outlook.hands[seat]
    for card in members(hand):
        played = names.played[at(card, trick)]
        top = new_literal(clauses) if wins != FALSE and outlook.winners[seat] >> card & 1 else FALSE
        names.tops[at(card, trick)] = top
        require(clauses, wins ^ 1, played ^ 1, top)
        if top == FALSE:
            continue
        implies(clauses, top, wins)
        _is_top(search, card, trick, root.live & ~hand)
    for card in members(hand):
        offer(clauses, names.tops[at(card, trick)])
    require(clauses, wins ^ 1, FALSE, FALSE)


@compiled
def _winning_in_any_hand(search: Search, root: Position, trick: int) -> None:
    names, clauses = search.names, search.clauses
    for card in members(root.live):
        names.tops[at(card, trick)] = top = new_literal(clauses)
        _is_top(search, card, trick, root.live)
        for seat in range(search.problem.seats):
            if root.outlook.hands[seat] >> card & 1:
                wins = names.leads[at(seat, trick + 1)]
                require(clauses, wins ^ 1, plays(search, seat, card, trick) ^ 1, top)
                require(clauses, top ^ 1, holds(search, seat, card) ^ 1, wins)


@compiled
def _is_top(search: Search, card: int, trick: int, rivals: int) -> None:
    """The winner's card is a rocket or of the suit led, and no card that beats it is played."""
    names, clauses, suit = search.names, search.clauses, card // RANKS
    top = names.tops[at(card, trick)]
    implies(clauses, top, names.played[at(card, trick)])
    implies(clauses, top, TRUE if 1 << card & ROCKETS else names.led[at(suit, trick)])
    for other in members(rivals & (suit_cards(suit) | ROCKETS) & -(2 << card)):
        implies(clauses, top, names.played[at(other, trick)] ^ 1)


@compiled
def _wins_a_trick(search: Search, root: Position, card: int) -> None:
    """Redundant: it lets one clause speak of the card's winning, in whatever trick."""
    problem, names, clauses = search.problem, search.names, search.clauses
    tricks = range(problem.total_tricks - root.done)
    may_win = root.outlook.winners[problem.holder[card]] >> card & 1
    names.wins[card] = wins = new_literal(clauses) if may_win else FALSE
    for trick in tricks:
        implies(clauses, names.tops[at(card, trick)], wins)
        require(clauses, wins ^ 1, names.played[at(card, trick)] ^ 1, names.tops[at(card, trick)])
    for trick in tricks:
        offer(clauses, names.tops[at(card, trick)])
    require(clauses, wins ^ 1, FALSE, FALSE)


@compiled
def _following(search: Search, root: Position, seat: int, suit: int) -> None:
    """Who has a card of the suit led plays one. Counting them lets one clause speak of any two."""
    problem, names, clauses = search.problem, search.names, search.clauses
    cards, left = root.outlook.hands[seat] & suit_cards(suit), problem.total_tricks - root.done
    length, more_than = size(cards), names.row
    for count in range(length + 1):
        more_than[count] = TRUE if count < length else FALSE
    for trick in range(left if cards else 0):
        follows, led = names.follows[at(SUITS * seat + suit, trick)], names.led[at(suit, trick)]
        if not problem.covering & root.outlook.hands[seat]:
            require(clauses, led ^ 1, more_than[0] ^ 1, follows)
        implies(clauses, follows, more_than[0])
        for count in range(length):
            had, had_more = more_than[count], more_than[count + 1]
            if count >= left - trick - 1 + problem.spare[seat]:
                has = FALSE
            elif count < length - trick - 1:
                has = TRUE
            else:
                has = new_literal(clauses)
            implies(clauses, has, had)
            implies(clauses, had_more, has)
            require(clauses, had ^ 1, follows, has)
            require(clauses, has ^ 1, follows ^ 1, had_more)
            more_than[count] = has
        for card in members(cards):
            implies(clauses, more_than[0] ^ 1, names.gone[at(card, trick + 1)])
            implies(clauses, more_than[length - 1], names.gone[at(card, trick + 1)] ^ 1)
        for card in members(cards):
            offer(clauses, names.gone[at(card, trick + 1)] ^ 1)
        require(clauses, more_than[0] ^ 1, FALSE, FALSE)


@compiled
def _following_by_card(search: Search, root: Position, seat: int, suit: int) -> None:
    """A card that is face down, or was passed on, obliges the seat to nothing."""
    names, clauses = search.names, search.clauses
    for trick in range(search.problem.total_tricks - root.done):
        follows, led = names.follows[at(SUITS * seat + suit, trick)], names.led[at(suit, trick)]
        for card in members(root.outlook.hands[seat] & suit_cards(suit)):
            offer(clauses, names.face_up[at(card, trick)] ^ 1)
            offer(clauses, holds(search, seat, card) ^ 1)
            require(clauses, led ^ 1, names.gone[at(card, trick)], follows)


@compiled
def name_takers(search: Search, root: Position, cards: int) -> None:
    """Fill in `names.takers` for these cards: which seat takes each, in whatever trick."""
    problem, names, clauses = search.problem, search.names, search.clauses
    left = problem.total_tricks - root.done
    for card in members(cards & root.live & ~names.has_takers):
        for seat in range(problem.seats):
            if root.outlook.forbidden_to[seat] >> card & 1:
                takes = FALSE
            elif seat == problem.holder[card] and not names.moving >> card & 1:
                takes = names.wins[card]
            else:
                takes = new_literal(clauses)
            names.takers[5 * card + seat] = names.row[seat] = takes
            for trick in range(left):
                played, wins = names.played[at(card, trick)], names.leads[at(seat, trick + 1)]
                require(clauses, played ^ 1, wins ^ 1, takes)
                require(clauses, played ^ 1, takes ^ 1, wins)
        names.row[problem.seats] = names.gone[at(card, left)] ^ 1
        exactly_one(search, problem.seats + 1)
    names.has_takers |= cards


@compiled
def won_by(search: Search, who: int, trick: int) -> int:
    names = search.names
    if size(who) == 1:
        return names.leads[at(lowest_index(who), trick + 1)]
    wins = new_literal(search.clauses)
    for seat in range(search.problem.seats):
        implies(search.clauses, names.leads[at(seat, trick + 1)], wins if who >> seat & 1 else wins ^ 1)
    return wins

"""The rules of play as clauses, less what the bounds have already ruled out."""

from crewsolve.model.bits import RANKS, ROCKETS, SUITS, highest, lowest_index, members, size, suit_cards
from crewsolve.search.general.clauses.state import FALSE, TRUE
from crewsolve.search.general.clauses.store import implies, new_literal, offer, require
from crewsolve.search.general.state import TIMES, Position, Search
from crewsolve.support.compiling import compiled


@compiled
def at(thing: int, trick: int) -> int:
    """The place in one of the lists of `Names`."""
    return TIMES * thing + trick


@compiled
def write_play(search: Search, root: Position) -> None:
    problem, names, clauses = search.problem, search.names, search.clauses
    left = problem.total_tricks - root.done
    names.has_takers = names.has_trick_count = 0
    for seat in range(problem.seats):
        names.leads[at(seat, 0)] = TRUE if seat == root.leader else FALSE
    for card in members(root.live):
        names.gone[at(card, 0)] = FALSE
    for trick in range(left):
        for card in members(root.live):
            _play_once(search, root, card, trick)
        for suit in range(SUITS):
            names.led[at(suit, trick)] = names.row[suit] = new_literal(clauses)
        _exactly_one(search, SUITS)
        for seat in range(problem.seats):
            may_win = root.outlook.may_win[seat] >> root.done + trick & 1
            names.leads[at(seat, trick + 1)] = names.row[seat] = new_literal(clauses) if may_win else FALSE
        _exactly_one(search, problem.seats)
        for seat in range(problem.seats):
            _one_card(search, root, seat, trick)
        for seat in range(problem.seats):
            _winning(search, root, seat, trick)
    for card in members(root.live):
        _wins_a_trick(search, root, card)
    for seat in range(problem.seats):
        for suit in range(SUITS):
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
def _exactly_one(search: Search, count: int) -> None:
    """Of the first literals of `names.row`."""
    row = search.names.row
    for one in range(count):
        for other in range(one):
            implies(search.clauses, row[one], row[other] ^ 1)
    for one in range(count):
        offer(search.clauses, row[one])
    require(search.clauses, FALSE, FALSE, FALSE)


@compiled
def _play_once(search: Search, root: Position, card: int, trick: int) -> None:
    problem, names, clauses = search.problem, search.names, search.clauses
    is_sure = not problem.spare[problem.holder[card]] or root.outlook.required >> card & 1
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
            names.row[count] = names.played[at(card, trick)]
            count += 1
        follows = FALSE if not count else names.row[0] if count == 1 else new_literal(clauses)
        names.follows[at(SUITS * seat + suit, trick)], names.row[count] = follows, follows ^ 1
        if count > 1:
            _exactly_one(search, count + 1)
        leads, led = names.leads[at(seat, trick)], names.led[at(suit, trick)]
        require(clauses, leads ^ 1, follows ^ 1, led)
        require(clauses, leads ^ 1, led ^ 1, follows)
    for suit in range(SUITS):
        names.row[suit] = names.follows[at(SUITS * seat + suit, trick)]
    _exactly_one(search, SUITS)
    for top in members(hand & problem.covering):
        for under in members(problem.beneath[top]):
            implies(clauses, names.played[at(under, trick)], names.gone[at(top, trick)])


@compiled
def _winning(search: Search, root: Position, seat: int, trick: int) -> None:
    """The winner's card is a rocket or of the suit led, and no card that beats it is played."""
    names, clauses, outlook = search.names, search.clauses, root.outlook
    wins, hand = names.leads[at(seat, trick + 1)], outlook.hands[seat]
    for card in members(hand):
        played, suit = names.played[at(card, trick)], card // RANKS
        top = new_literal(clauses) if wins != FALSE and outlook.winners[seat] >> card & 1 else FALSE
        names.tops[at(card, trick)] = top
        require(clauses, wins ^ 1, played ^ 1, top)
        if top == FALSE:
            continue
        implies(clauses, top, wins)
        implies(clauses, top, played)
        implies(clauses, top, TRUE if 1 << card & ROCKETS else names.led[at(suit, trick)])
        for other in members(root.live & ~hand & (suit_cards(suit) | ROCKETS) & -(1 << card)):
            implies(clauses, top, names.played[at(other, trick)] ^ 1)
    for card in members(hand):
        offer(clauses, names.tops[at(card, trick)])
    require(clauses, wins ^ 1, FALSE, FALSE)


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
        if problem.covering & root.outlook.hands[seat]:
            _following_from_piles(search, root, cards, trick, led, follows)
        else:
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
def _following_from_piles(
    search: Search, root: Position, cards: int, trick: int, led: int, follows: int
) -> None:
    """A card that is face down obliges JARVIS to nothing."""
    problem, names = search.problem, search.names
    for card in members(cards):
        for top in members(problem.covering & root.live):
            if problem.beneath[top] >> card & 1:
                offer(search.clauses, names.gone[at(top, trick)] ^ 1)
        require(search.clauses, led ^ 1, names.gone[at(card, trick)], follows)


@compiled
def name_takers(search: Search, root: Position, cards: int) -> None:
    """Fill in `names.takers` for these cards: which seat takes each, in whatever trick."""
    problem, names, clauses = search.problem, search.names, search.clauses
    left = problem.total_tricks - root.done
    for card in members(cards & root.live & ~names.has_takers):
        for seat in range(problem.seats):
            if root.outlook.forbidden_to[seat] >> card & 1:
                takes = FALSE
            else:
                takes = names.wins[card] if seat == problem.holder[card] else new_literal(clauses)
            names.takers[5 * card + seat] = names.row[seat] = takes
            for trick in range(left):
                played, wins = names.played[at(card, trick)], names.leads[at(seat, trick + 1)]
                require(clauses, played ^ 1, wins ^ 1, takes)
                require(clauses, played ^ 1, takes ^ 1, wins)
        names.row[problem.seats] = names.gone[at(card, left)] ^ 1
        _exactly_one(search, problem.seats + 1)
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

"""What the crew does whatever its network thinks: it takes sure wins, heeds answers and signals plainly."""

from crewsolve.crew.compiled.book import Book
from crewsolve.crew.compiled.goals import LOSES, WINS, barred_lead, effects_of, imagine_trick
from crewsolve.crew.compiled.knowledge import beaters, cards_above, cards_below, position_in
from crewsolve.crew.compiled.outlook import Outlook, may_play
from crewsolve.crew.compiled.owners import seats_that_said
from crewsolve.crew.compiled.world import (
    CARD,
    GIVE,
    HIGHEST,
    LOST,
    LOWEST,
    NO,
    RADIO,
    ROLE,
    SEAT,
    UNFINISHED,
    WON,
    YES,
    Sight,
    Table,
    open_role,
    seat_after,
)
from crewsolve.model.bits import ALL_CARDS, RANKS, lowest_index, members, size, suit_cards
from crewsolve.support.compiling import compiled

SILENCE_TELLS = 2  # So a signal that tells less than this is kept for later.
_BARE_TASK_TELLS = 8  # A partner's task with all that lies beside it. This is always shown.


@compiled
def sensible_moves(
    book: Book, table: Table, sight: Sight, outlook: Outlook, moves: int, thorough: bool
) -> int:
    """Some of the legal `moves`. Unless `thorough`, a trick is looked into only from its last two cards."""
    if table.question == CARD:
        winning = losing = 0
        for card in members(moves):
            if thorough or size(table.trick) + 2 >= table.seats:
                outcome = sure_outcome(book, table, sight, outlook, card)
            else:
                outcome = LOST if not table.trick and barred_lead(book, table, card) >= 0 else UNFINISHED
            winning |= (outcome == WON) << card
            losing |= (outcome == LOST) << card
        return winning or moves & ~losing or moves
    if table.question == RADIO:
        moves, urgent = moves & ~_outshone(table, sight.hand, moves), 0
        for move in members(moves):
            urgent |= (tells(table, outlook, sight.hand, move) == _BARE_TASK_TELLS) << move
        return urgent or moves
    if table.question in (GIVE, ROLE):
        return moves & _willing(table, moves >> SEAT) << SEAT or moves
    return moves


@compiled
def sure_outcome(book: Book, table: Table, sight: Sight, outlook: Outlook, card: int) -> int:
    """WON or LOST if this trick ends the mission so, whatever the later seats hold and play."""
    if not table.trick and barred_lead(book, table, card) >= 0:
        return LOST
    lead = table.lead if table.trick else card
    led, to_come = suit_cards(lead // RANKS), table.seats - size(table.trick) - 1
    outcomes, depth, cards = 0, 0, table.trick
    outlook.untried[0] = 1 << card
    while depth >= 0 and outcomes in (0, LOSES, WINS):
        if not outlook.untried[depth]:
            depth -= 1
            cards &= ~(1 << outlook.tried[depth]) if depth >= 0 else 0
            continue
        outlook.tried[depth] = tried = lowest_index(outlook.untried[depth])
        outlook.untried[depth] ^= 1 << tried
        if depth < to_come:
            depth, cards = depth + 1, cards | 1 << tried
            outlook.untried[depth] = (
                may_play(table, outlook, seat_after(table, table.mover, depth), led) & ~cards
            )
            continue
        best, winner = (table.best, table.winner) if table.trick else (card, table.mover)
        for step in range(depth + 1):
            if beaters(best) >> outlook.tried[step] & 1:
                best, winner = outlook.tried[step], seat_after(table, table.mover, step)
        imagine_trick(table, outlook.played, cards | 1 << tried, lead, best, winner, tried)
        outcomes |= (
            effects_of(book, table, sight.predictions, outlook.played) & (LOSES | WINS) or LOSES | WINS
        )
    if outcomes == WINS and not has_unknown_prediction(table, sight):
        return WON
    return LOST if outcomes == LOSES else UNFINISHED


@compiled
def has_unknown_prediction(table: Table, sight: Sight) -> bool:
    known = 0
    for task in members(table.secret_tasks):
        known |= (sight.predictions[task] != 0) << task
    return known != table.secret_tasks


@compiled
def _willing(table: Table, seats: int) -> int:
    """Whoever declined is passed over for a volunteer. That is what makes "yes" mean "I can do it"."""
    if table.question == GIVE:
        keen, loath = seats_that_said(table, YES, table.subject), seats_that_said(table, NO, table.subject)
    else:
        keen = loath = 0
        for seat in range(table.seats):
            said = table.players[seat].said_of_roles
            keen |= (said == YES + open_role(table)) << seat
            loath |= (said != 0) << seat
        loath &= ~keen
    # With one answer and no volunteer, nothing else would tell its two words apart.
    return seats & ~loath if keen & seats or size(keen | loath) == 1 else seats


@compiled
def _shows_whole_colour(table: Table, hand: int, card: int) -> bool:
    position = position_in(hand, card)
    side = cards_below(card) if position == HIGHEST else cards_above(card) if position == LOWEST else 0
    return not table.dead_zone and size(side & table.live) <= 1


@compiled
def _outshone(table: Table, hand: int, moves: int) -> int:
    """The signals that prove less than the other one of their colour."""
    outshone = 0
    for card in members(moves & ALL_CARDS):
        other = moves & suit_cards(card // RANKS) & ~(1 << card)
        if other and _shows_whole_colour(table, hand, card):
            outshone |= 0 if _shows_whole_colour(table, hand, lowest_index(other)) else other
    return outshone


@compiled
def tells(table: Table, outlook: Outlook, hand: int, move: int) -> int:
    """How much a signal tells a person about a task, from 0 to 8."""
    if move == NO:
        return SILENCE_TELLS
    card, colour, mine = 1 << move, suit_cards(move // RANKS), outlook.seats[table.mover]
    named = 0
    for seat in range(table.seats):
        known = outlook.seats[seat]
        named |= known.gains_by | known.shuns | known.rations | known.wins_with | known.never_wins_with
    is_whole = _shows_whole_colour(table, hand, move)
    if card & outlook.claimed & ~mine.claims:
        return _BARE_TASK_TELLS if is_whole else 5
    if colour & outlook.claimed:
        return 2 + 2 * is_whole
    return 2 + is_whole if card & named else 0

"""A choice described to the network, from the table and one seat's sight alone.

No colour is special, seats count from the mover, and a suit's live cards are listed from the top and not by
rank, so what is learned of one position holds for all that play alike. Any change here needs new weights.
"""

from crewsolve.crew.compiled.book import Book
from crewsolve.crew.compiled.card_features import describe_cards
from crewsolve.crew.compiled.check_features import describe_checks
from crewsolve.crew.compiled.move_features import describe_move
from crewsolve.crew.compiled.outlook import Outlook
from crewsolve.crew.compiled.rows import (
    CARD_FACTS,
    SEAT_FACTS,
    Inputs,
    Row,
    clear,
    put,
    put_count,
    put_flag,
    put_one_of,
)
from crewsolve.crew.compiled.world import (
    CARD,
    FREE,
    MAX_SEATS,
    NO,
    NO_CARD,
    NO_LIMIT,
    NOBODY,
    OVER,
    PASS,
    RADIO,
    YES,
    Sight,
    Table,
    card_tasks,
    open_role,
    open_tasks,
    playable,
    seat_after,
    unseen,
)
from crewsolve.model.bits import COLOURS, RANKS, SUITS, highest, lowest_index, members, size, suit_cards
from crewsolve.support.compiling import compiled

_SEAT_SUIT_FACTS = 13


@compiled
def describe(book: Book, table: Table, sight: Sight, outlook: Outlook, moves: int, inputs: Inputs) -> None:
    describe_checks(book, table, sight, outlook, inputs)
    describe_cards(table, sight, outlook, inputs)
    for step in range(MAX_SEATS):
        clear(inputs.scratch)
        if step < table.seats:
            _describe_seat(table, outlook, seat_after(table, table.mover, step), inputs.scratch)
        inputs.seat_facts[step] = inputs.scratch.words[0]
    for suit in range(SUITS):
        _describe_suit(table, sight, outlook, suit, inputs)
    _describe_table(table, outlook, inputs)
    inputs.move_count = size(moves)
    for index, move in enumerate(members(moves)):
        inputs.moves[index].move = move
        describe_move(book, table, sight, outlook, inputs, inputs.moves[index])


@compiled
def _describe_seat(table: Table, outlook: Outlook, seat: int, row: Row) -> None:
    player, known = table.players[seat], outlook.seats[seat]
    number, last = table.tricks_done, table.total_tricks - 1
    put_flag(row, 1)
    put_flag(row, seat == table.commander)
    put_flag(row, seat == table.jarvis)
    put_flag(row, seat == table.leader)
    put_flag(row, table.trick != 0 and seat == table.winner)
    put_flag(row, seat_after(table, seat, -table.leader) < size(table.trick))
    put_flag(row, table.has_radio >> seat & 1)
    put_flag(row, player.held > table.total_tricks - number)
    put_count(row, size(known.claims), 4)
    put_count(row, size(player.tasks) if open_tasks(table) or table.face_down else 0, 3)
    put(row, known.must_win_tricks >> number & 0b111, 3)
    put(row, known.barred_tricks >> number & 0b111, 3)
    put_flag(row, known.must_win_tricks >> last & 1)
    put_flag(row, known.barred_tricks >> last & 1)
    put_count(row, known.wins_wanted, 4)
    put_one_of(row, known.wins_allowed if known.wins_allowed < NO_LIMIT else -1, 4)
    put_count(row, known.ahead, 3)
    put_flag(row, known.wants_run)
    put_flag(row, known.avoids_run)
    put_count(row, player.wins if outlook.counts_tricks else 0, 3)
    subject = 0 if table.subject == NO_CARD else 1 << table.subject
    put_flag(row, player.said == YES or player.wanted & subject != 0)
    put_flag(row, player.said == NO or player.unwanted & subject != 0)
    put_one_of(row, player.said_of_roles - NO, 3)
    put_flag(row, player.shown & table.live)
    put_flag(row, table.may_pass and not table.pickers >> seat & 1)
    put_flag(row, _may_not_take(table, outlook, seat))


@compiled
def _may_not_take(table: Table, outlook: Outlook, seat: int) -> bool:
    """Whether it is plain that the seat must not win the current trick."""
    known, number = outlook.seats[seat], table.tricks_done
    is_barred = table.trick & known.shuns != 0 or known.barred_tricks >> number & 1 != 0
    is_barred |= known.is_at_limit != 0 or known.wins_allowed == 0
    for other in members((1 << table.seats) - 1 & ~(1 << seat)):
        claims, tricks = outlook.seats[other].claims, outlook.seats[other].must_win_tricks
        is_barred |= table.trick & claims != 0 or tricks >> number & 1 != 0
    return is_barred


@compiled
def _describe_suit(table: Table, sight: Sight, outlook: Outlook, suit: int, inputs: Inputs) -> None:
    row, cards = inputs.suits[suit], suit_cards(suit)
    clear(row)
    live, slot = table.live & cards, 0
    while live:
        top = highest(live)
        row.words[slot] = inputs.card_facts[lowest_index(top)]
        live, slot = live ^ top, slot + 1
    row.length = RANKS * CARD_FACTS
    put_one_of(row, slot - 1, RANKS)
    put_count(row, size(playable(table, sight) & cards), 6)
    put_one_of(row, size(unseen(table, sight) & cards), 9)
    for step in range(table.seats):
        seat = seat_after(table, table.mover, step)
        player, known = table.players[seat], outlook.seats[seat]
        for position in range(len(table.shown_as)):
            put_flag(row, player.shown & table.shown_as[position] & cards)
        put_flag(row, player.holds_one_of & cards)
        put_flag(row, known.suits & cards)
        put_flag(row, not known.may_hold & cards)
        put_flag(row, player.led & cards)
        put_flag(row, player.discarded & cards)
        put_flag(row, player.wanted & ~table.goal_tasks & cards)
        put_flag(row, player.unwanted & ~table.goal_tasks & cards)
        put_flag(row, known.claims & cards)
        put_flag(row, size(known.may_hold & cards) == 1)
    row.length += (MAX_SEATS - table.seats) * _SEAT_SUIT_FACTS
    put_flag(row, suit == COLOURS)
    put_flag(row, table.trick != 0 and suit == table.lead // RANKS)
    put_one_of(row, table.seats - 3, 3)
    put_flag(row, table.question < PASS)
    put_flag(row, table.question == RADIO)
    put_one_of(row, seat_after(table, table.leader, -table.mover), MAX_SEATS)
    winner = seat_after(table, table.winner, -table.mover)
    put_one_of(row, winner - 1 if table.question == CARD and table.trick else -1, MAX_SEATS - 1)
    put_flag(row, table.jarvis != NOBODY)


@compiled
def _describe_table(table: Table, outlook: Outlook, inputs: Inputs) -> None:
    row, left = inputs.table, table.total_tricks - table.tricks_done
    clear(row)
    for step in range(MAX_SEATS):
        put(row, inputs.seat_facts[step], SEAT_FACTS)
    put_one_of(row, table.question, OVER)
    put_count(row, left - 1, 12)
    put_one_of(row, left - 1, 4)
    put_one_of(row, table.tricks_done, 4)
    put_count(row, size(outlook.claimed) + table.face_down, 10)
    put_count(row, size(open_tasks(table)) + table.face_down, 9)
    put_count(row, inputs.check_count, 8)
    put_flag(row, table.dead_zone)
    put_count(row, table.signals_left if table.shared_radio else 0, 3)
    put_count(row, table.radio_from - table.tricks_done, 2)
    put_flag(row, table.radio_until < table.total_tricks - 1)
    put_flag(row, table.draw != 0 and table.tricks_done == 0)
    put_flag(row, table.distress_open)
    put_flag(row, table.pass_step > 0)
    put_flag(row, table.pass_step < 0)
    put_one_of(row, table.owners - 1, FREE)
    put_flag(row, table.may_pass)
    put_flag(row, table.token_change)
    put_one_of(row, open_role(table), 2)
    put_count(row, table.role_count, 2)
    put_count(row, table.streak if table.check_count else 0, 3)
    put_flag(row, outlook.sum_high)
    limits_tricks = avoided = 0
    for seat in range(table.seats):
        known = outlook.seats[seat]
        limits_tricks |= known.barred_tricks | (known.wins_allowed < NO_LIMIT)
        avoided |= known.shuns | known.never_wins_with | known.claims & ~card_tasks(table)
    put_flag(row, outlook.is_balanced)
    put_flag(row, outlook.is_balanced | limits_tricks)
    put_flag(row, avoided)
    put_count(row, outlook.wins_wanted, 3)
    put(row, inputs.role_facts, 16)
    put_flag(row, table.goal_tasks & table.tasks)

"""A choice described to the network, from the table and one seat's sight alone.

No colour is special, seats count from the mover, and a suit's live cards are listed from the top and not by
rank, so what is learned of one position holds for all that play alike. Any change here needs new weights.
"""

from crewsolve.crew.compiled.goals import fewest_wins, may_take, waits_for
from crewsolve.crew.compiled.move_features import describe_move
from crewsolve.crew.compiled.questions import open_role, open_tasks
from crewsolve.crew.compiled.rows import FACTS_EACH, Inputs, Row, clear, put, put_count, put_flag, put_one_of
from crewsolve.crew.compiled.world import (
    CARD,
    CARDS,
    MAX_QUOTAS,
    MAX_SEATS,
    NO,
    NO_CARD,
    NO_LIMIT,
    NOBODY,
    OVER,
    PASS,
    RADIO,
    YES,
    Duty,
    Sight,
    Table,
    decider,
    playable,
    seat_after,
    unseen,
)
from crewsolve.model.bits import COLOURS, RANKS, SUITS, highest, lowest_index, members, size, suit_cards
from crewsolve.support.compiling import compiled

_SEAT_SUIT_FACTS = 11


@compiled
def describe(table: Table, sight: Sight, moves: int, inputs: Inputs) -> None:
    _locate_cards(table, sight, inputs)
    _describe_cards(table, sight, inputs)
    for step in range(MAX_SEATS):
        clear(inputs.scratch)
        if step < table.seats:
            _describe_seat(table, seat_after(table, table.mover, step), inputs.scratch)
        inputs.seat_facts[step] = inputs.scratch.words[0]
    for suit in range(SUITS):
        _describe_suit(table, sight, suit, inputs)
    _describe_table(table, inputs)
    subject_suit = COLOURS if table.subject == NO_CARD else table.subject // RANKS
    inputs.move_count = size(moves)
    for index, move in enumerate(members(moves)):
        inputs.moves[index] = move
        inputs.move_suits[index] = move // RANKS if move < CARDS else subject_suit
        describe_move(table, sight, move, inputs, inputs.move_rows[index])


@compiled
def _locate_cards(table: Table, sight: Sight, inputs: Inputs) -> None:
    """What each seat may hold, and what it could surely play."""
    viewer, hidden = decider(table, table.mover), unseen(table, sight)
    anywhere = in_doubt = 0
    for step in range(MAX_SEATS):
        cards = 0
        if step < table.seats:
            seat = seat_after(table, table.mover, step)
            if seat == viewer:
                cards = sight.hand
            elif seat == table.jarvis:
                cards = table.face_up | (sight.possible[seat] & hidden if table.piles else 0)
            elif table.players[seat].held:
                cards = sight.possible[seat] & hidden
        in_doubt |= cards & anywhere
        anywhere |= cards
        inputs.may_hold[step] = cards
    for step in range(MAX_SEATS):
        is_jarvis = step < table.seats and seat_after(table, table.mover, step) == table.jarvis
        inputs.holds[step] = table.face_up if is_jarvis else inputs.may_hold[step] & ~in_doubt


@compiled
def _mark(inputs: Inputs, cards: int) -> None:
    """The next fact about cards holds of these."""
    for card in members(cards):
        inputs.card_facts[card] |= 1 << inputs.card_fact_count
    inputs.card_fact_count += 1


@compiled
def _describe_cards(table: Table, sight: Sight, inputs: Inputs) -> None:
    for card in range(CARDS):
        inputs.card_facts[card] = 0
    inputs.card_fact_count = 0
    in_doubt = unseen(table, sight)
    for step in range(MAX_SEATS):
        in_doubt &= ~inputs.holds[step]
        _mark(inputs, inputs.holds[step])
    _mark(inputs, in_doubt)
    for step in range(1, MAX_SEATS):
        _mark(inputs, in_doubt & ~inputs.may_hold[step] if step < table.seats else 0)
    _mark(inputs, table.trick)
    _mark(inputs, 1 << table.best if table.trick else 0)
    _mark(inputs, table.shown)
    _mark(inputs, sight.received)
    _mark(inputs, 0 if table.subject == NO_CARD else 1 << table.subject)
    _describe_owners(table, inputs)
    _describe_order(table, inputs)


@compiled
def _describe_owners(table: Table, inputs: Inputs) -> None:
    others_shun = others_never_win_with = quota_cards = 0
    for step in range(MAX_SEATS):
        claimed = 0
        if step < table.seats:
            player = table.players[seat_after(table, table.mover, step)]
            claimed = player.tasks | player.duty.collects
            if step:
                others_shun |= player.duty.shuns
                others_never_win_with |= player.duty.never_wins_with
        _mark(inputs, claimed)
    for quota in range(MAX_QUOTAS):
        if table.quota_left[quota] > 0:
            quota_cards |= table.quota_cards[quota]
    _mark(inputs, table.tasks)
    _mark(inputs, open_tasks(table))
    _mark(inputs, table.must_win)
    _mark(inputs, quota_cards)
    _mark(inputs, table.players[table.mover].duty.never_wins_with)
    _mark(inputs, others_never_win_with)
    _mark(inputs, table.players[table.mover].duty.shuns)
    _mark(inputs, others_shun)


@compiled
def _describe_order(table: Table, inputs: Inputs) -> None:
    waiting = waiting_long = awaited = 0
    for card in members((table.tasks | table.must_win) & table.live):
        earlier = waits_for(table, card)
        awaited |= earlier
        waiting |= (1 if earlier else 0) << card
        waiting_long |= (1 if size(earlier) > 1 else 0) << card
    _mark(inputs, waiting)
    _mark(inputs, waiting_long)
    _mark(inputs, awaited)
    _mark(inputs, table.last_trick_tasks)


@compiled
def _describe_seat(table: Table, seat: int, row: Row) -> None:
    player = table.players[seat]
    duty, number, last = player.duty, table.tricks_done, table.total_tricks - 1
    put_flag(row, 1)
    put_flag(row, seat == table.commander)
    put_flag(row, seat == table.jarvis)
    put_flag(row, seat == table.leader)
    put_flag(row, table.trick != 0 and seat == table.winner)
    put_flag(row, seat_after(table, seat, -table.leader) < size(table.trick))
    put_flag(row, table.has_radio >> seat & 1)
    put_flag(row, player.held > table.total_tricks - number)
    put_count(row, size(player.tasks & table.live), 4)
    put_flag(row, not may_take(table, seat, table.trick))
    put(row, duty.must_win_tricks >> number & 0b111, 3)
    put(row, duty.barred_tricks >> number & 0b11, 2)
    put_flag(row, duty.must_win_tricks >> last & 1)
    put_flag(row, duty.barred_tricks >> last & 1)
    put_count(row, duty.min_wins - player.wins, 2)
    put_one_of(row, duty.max_wins - player.wins if duty.max_wins < NO_LIMIT else -1, 2)
    put_count(row, player.wins - fewest_wins(table) if table.max_lead < NO_LIMIT else 0, 2)
    subject = 0 if table.subject == NO_CARD else 1 << table.subject
    put_flag(row, player.said == YES or player.wanted & subject != 0)
    put_flag(row, player.said == NO or player.unwanted & subject != 0)
    put_one_of(row, player.said_of_roles - NO, 3)
    put_flag(row, player.signal != NO_CARD and table.live >> player.signal & 1 != 0)


@compiled
def _describe_suit(table: Table, sight: Sight, suit: int, inputs: Inputs) -> None:
    row, cards = inputs.suits[suit], suit_cards(suit)
    clear(row)
    live = table.live & cards
    while live:
        top = highest(live)
        live ^= top
        put(row, inputs.card_facts[lowest_index(top)], FACTS_EACH)
    row.length = RANKS * FACTS_EACH
    put_one_of(row, size(table.live & cards) - 1, RANKS)
    put_count(row, size(playable(table, sight) & cards), 6)
    put_one_of(row, size(unseen(table, sight) & cards), 9)
    for step in range(table.seats):
        player = table.players[seat_after(table, table.mover, step)]
        signalled = player.signal != NO_CARD and player.signal // RANKS == suit
        put_one_of(row, player.position if signalled else -1, 4)
        put_flag(row, player.holds_one_of & cards)
        put_flag(row, not inputs.may_hold[step] & cards)
        put_flag(row, player.led & cards)
        put_flag(row, player.discarded & cards)
        put_flag(row, player.wanted & cards)
        put_flag(row, player.unwanted & cards)
        put_flag(row, player.tasks & cards & table.live)
    row.length += (MAX_SEATS - table.seats) * _SEAT_SUIT_FACTS
    put_flag(row, suit == COLOURS)
    put_flag(row, table.trick != 0 and suit == table.led_suit)
    put_one_of(row, table.seats - 3, 3)
    put_flag(row, table.question < PASS)
    put_flag(row, table.question == RADIO)
    put_one_of(row, seat_after(table, table.leader, -table.mover), MAX_SEATS)
    winner = seat_after(table, table.winner, -table.mover)
    put_one_of(row, winner - 1 if table.question == CARD and table.trick else -1, MAX_SEATS - 1)
    put_flag(row, table.jarvis != NOBODY)


@compiled
def _describe_role(table: Table, duty: Duty, row: Row) -> None:
    put_flag(row, duty.must_win_tricks & 1)
    put_flag(row, duty.must_win_tricks >> table.total_tricks - 1)
    put_flag(row, duty.barred_tricks)
    put_flag(row, duty.min_wins)
    put_flag(row, duty.max_wins == 0)
    put_flag(row, duty.max_wins < NO_LIMIT)
    put_flag(row, duty.never_wins_with | duty.shuns)
    put_flag(row, duty.collects)


@compiled
def _describe_table(table: Table, inputs: Inputs) -> None:
    row = inputs.table
    clear(row)
    for step in range(MAX_SEATS):
        put(row, inputs.seat_facts[step], FACTS_EACH)
    put_one_of(row, table.question, OVER)
    put_count(row, table.total_tricks - table.tricks_done - 1, 12)
    put_one_of(row, table.tricks_done, 4)
    put_count(row, size(table.tasks & table.live) + table.face_down, 10)
    put_count(row, size(open_tasks(table)) + table.face_down, 9)
    put_flag(row, table.dead_zone)
    put_count(row, table.radio_from - table.tricks_done, 2)
    put_flag(row, table.draw != 0 and table.tricks_done == 0)
    put_flag(row, table.distress_open)
    put_flag(row, table.pass_step > 0)
    put_flag(row, table.pass_step < 0)
    put_one_of(row, table.owners - 1, 2)
    put_flag(row, table.token_change)
    put_flag(row, table.max_lead < NO_LIMIT)
    put_flag(row, table.to_the_end)
    put_flag(row, table.awaited & table.live)
    wins_wanted = 0
    for quota in range(MAX_QUOTAS):
        wins_wanted += max(0, table.quota_left[quota])
    put_count(row, wins_wanted, 3)
    role = open_role(table)
    if role != NOBODY:
        _describe_role(table, table.role_duties[role], row)
        if role + 1 < table.role_count:
            _describe_role(table, table.role_duties[role + 1], row)

"""The goals described to the network, a row for each open check. Any change here needs new weights."""

from crewsolve.crew.compiled.book import NO_TASK, Book, Entry
from crewsolve.crew.compiled.card_features import from_rank
from crewsolve.crew.compiled.goals import check_of, entries_of, margin
from crewsolve.crew.compiled.knowledge import cards_above
from crewsolve.crew.compiled.outlook import Outlook, narrowed
from crewsolve.crew.compiled.rows import (
    GROUPS,
    MAX_CHECK_ROWS,
    SEVERAL_SEATS,
    STILL_OPEN,
    Inputs,
    Row,
    clear,
    put,
    put_count,
    put_flag,
    put_one_of,
)
from crewsolve.crew.compiled.world import (
    MAX_SEATS,
    NO_CARD,
    NOBODY,
    Sight,
    Table,
    open_role,
    open_tasks,
    seat_after,
)
from crewsolve.model.bits import RANKS, ROCKETS, lowest_index, members, size, suit_cards, suits_of
from crewsolve.model.goals import tallies
from crewsolve.model.goals.tallies import RUN_SHIFT, Check, Tally, headroom
from crewsolve.support.compiling import compiled

_NAMED_CARDS, _NAMED_CARD_FACTS = 3, 10


@compiled
def describe_checks(book: Book, table: Table, sight: Sight, outlook: Outlook, inputs: Inputs) -> None:
    """An open task or role is described as it would be for the mover."""
    inputs.role_facts = inputs.check_count = inputs.rows_of_task[NO_TASK] = inputs.cards_of_task[NO_TASK] = 0
    for group in range(GROUPS):
        inputs.groups[group] = 0
    for task in members(table.goal_tasks):
        inputs.rows_of_task[task] = inputs.cards_of_task[task] = 0
    for task in members(open_tasks(table) & table.goal_tasks):
        is_barred = table.barred_tasks >> task & 1 and table.mover == table.commander
        owner = seat_after(table, table.mover, 1 if is_barred else 0)
        for place in entries_of(table.task_offers[task * MAX_SEATS + owner]):
            _add_open(table, outlook, book.entries[place], task, owner, inputs)
    if open_role(table) != NOBODY:
        holder, seats = _trial_roles(table)
        for place in entries_of(table.role_offer):
            if book.entries[place].role_seats == seats:
                _add_open(table, outlook, book.entries[place], NO_TASK, holder, inputs)
                facts = _role_facts(table, book.entries[place].check)
                is_next = book.entries[place].check.plus.who == 1 << holder
                inputs.role_facts |= facts if is_next else 0 if open_role(table) else facts << 8
    for index in range(table.check_count):
        progress = table.checks[index]
        check, plus, minus = (
            check_of(book, table, progress, sight.predictions),
            progress.plus + 0,
            progress.minus + 0,
        )
        entry = book.entries[progress.entry]
        if (
            progress.matters
            and inputs.check_count < MAX_CHECK_ROWS
            and _needs_row(table, entry, margin(plus, minus))
        ):
            who = check.plus.who
            group = seat_after(table, lowest_index(who), -table.mover) if size(who) == 1 else SEVERAL_SEATS
            row = _new_row(table, inputs, group, progress.task + 0, entry)
            _describe_check(table, outlook, check, plus, minus, table.mover, row)


@compiled
def _trial_roles(table: Table) -> tuple[int, int]:
    """The first seat from the mover on that may have the next role, and one way to fill the roles with it."""
    taken = 0 if table.commander_takes_role else 1 << table.commander
    for role in range(table.role_count):
        taken |= 0 if table.role_seats[role] == NOBODY else 1 << table.role_seats[role]
    holder, seats, seat = NOBODY, 0, table.mover
    for role in range(table.role_count):
        if table.role_seats[role] != NOBODY:
            seats |= table.role_seats[role] << 3 * role
            continue
        while taken >> seat & 1:
            seat = seat_after(table, seat, 1)
        holder, seats, taken = (
            seat if holder == NOBODY else holder,
            seats | seat << 3 * role,
            taken | 1 << seat,
        )
    return holder, seats


@compiled
def _role_facts(table: Table, check: Check) -> int:
    """In brief: the first trick, the last, no others; some tricks, none, few; cards to avoid."""
    tally, wants, refuses = check.plus, check.low > 0, check.high == 0
    if tally.kind != tallies.TRICKS or tally.is_picky:
        return refuses << 6
    if size(tally.at) == table.total_tricks:
        return wants << 3 | refuses << 4 | (check.high < table.total_tricks) << 5
    return (tally.at & 1 | tally.at >> table.total_tricks - 1 << 1 if wants else 0) | refuses << 2


@compiled
def _needs_row(table: Table, entry: Entry, now: int) -> bool:
    """The facts about cards and seats say all about an order, claimed cards and a loose balance."""
    check = entry.check
    if check.always:
        return entry.ends_goal != 0 or (table.tricks_done > 0 and not check.low < now < check.high)
    is_firm = check.minus.kind == tallies.NOTHING and not entry.has_other_ways and size(check.plus.who) == 1
    is_claim = is_firm and check.plus.kind == tallies.CARDS and check.low == size(check.plus.cards)
    return not is_claim and not check.plus.too_soon_for


@compiled
def _add_open(table: Table, outlook: Outlook, entry: Entry, task: int, owner: int, inputs: Inputs) -> None:
    if inputs.check_count < MAX_CHECK_ROWS:
        inputs.rows_of_task[task] |= 1 << inputs.check_count
        inputs.cards_of_task[task] |= _key_cards(entry.check.plus)
        _describe_check(
            table, outlook, entry.check, 0, 0, owner, _new_row(table, inputs, STILL_OPEN, task, entry)
        )


@compiled
def _new_row(table: Table, inputs: Inputs, group: int, task: int, entry: Entry) -> Row:
    row = inputs.check_rows[inputs.check_count]
    inputs.groups[group] |= 1 << inputs.check_count
    inputs.check_count += 1
    clear(row)
    put_flag(row, group == STILL_OPEN)
    put_flag(row, task == table.subject and task != NO_CARD)
    put_flag(row, task == NO_TASK)
    put_flag(row, table.barred_tasks >> task & 1)
    put_flag(row, table.predicting_tasks >> task & 1)
    put_flag(row, table.secret_tasks >> task & 1)
    put_flag(row, entry.has_other_ways)
    return row


@compiled
def _key_cards(tally: Tally) -> int:
    if tally.kind != tallies.TRICKS:
        return tally.cards
    if tally.sum_high:  # Its low cards, or its high ones.
        return from_rank(1) & ~from_rank(4) if tally.sum_low < 2 else from_rank(7)
    return max(tally.cards, 0) or tally.same_first or narrowed(tally.only)


@compiled
def _describe_check(
    table: Table, outlook: Outlook, check: Check, plus: int, minus: int, origin: int, row: Row
) -> None:
    """Seats count from `origin`."""
    tally, done, total, now = check.plus, table.tricks_done, table.total_tricks, margin(plus, minus)
    rise = headroom(tally, plus, table.live, done, total)
    for each in (tally.who, check.minus.who):
        put(row, (each >> origin | each << table.seats - origin) & (1 << table.seats) - 1, MAX_SEATS)
    put_one_of(row, tally.kind - 1, 4)
    put_one_of(row, check.minus.kind - 1, 4)
    put_flag(row, check.always)
    put_count(row, check.low - now, 7)
    put_one_of(row, check.high - now if check.high < total + RANKS else -1, 6)
    put_one_of(row, max(0, now + rise - check.low) if now < check.low else -1, 7)
    put_count(row, now - check.high, 3)
    put_count(row, now - check.low + 1 if check.minus.kind and check.low > -total else 0, 4)
    put_count(row, plus >> RUN_SHIFT, 2)
    put(row, tally.at >> done & 0b111111 if size(tally.at) < total else 0, 6)
    put_flag(row, tally.at >> total - 1 and size(tally.at) < total)
    second = check.minus.cards if check.minus.kind == tallies.CARDS else 0
    if tally.kind == tallies.TRICKS:
        second = tally.same_second | (narrowed(tally.catches) if narrowed(tally.won_with) else 0)
        for feature in (tally.won_with, tally.holds, tally.catches, tally.only, tally.ends_with):
            put_flag(row, narrowed(feature))
        put_flag(row, tally.sum_low > 1)
        put_flag(row, 0 < tally.sum_high < RANKS * table.seats)
        put_flag(row, tally.same_first)
    else:
        row.length += 8
    hand, cards = outlook.seats[table.mover].holds, _key_cards(tally) & table.live
    put_count(row, size(hand & ROCKETS), 3)
    _describe_set(table, hand, cards, row)
    _describe_set(table, hand, second & table.live, row)
    put_count(row, size(cards & outlook.seats[lowest_index(tally.who)].holds), 3)
    if size(cards) <= _NAMED_CARDS:
        for card in members(cards):
            put_flag(row, hand >> card & 1)
            put_count(row, size(cards_above(card) & hand), 2)
            put_count(row, size(cards_above(card) & table.live & ~hand) + 1 >> 1, 4)
            put_count(row, size(suit_cards(card // RANKS) & hand), _NAMED_CARD_FACTS - 7)


@compiled
def _describe_set(table: Table, hand: int, cards: int, row: Row) -> None:
    """How the mover's hand stands to some cards."""
    high, low, suits = from_rank(7) | ROCKETS, from_rank(1) & ~from_rank(4), 0
    for suit in members(suits_of(cards)):
        suits |= suit_cards(suit)
    tops = beatable = 0
    for card in members(cards):
        if hand >> card & 1:
            tops += not cards_above(card) & table.live & ~hand
        else:
            beatable += cards_above(card) & hand != 0
    put_count(row, size(cards), 5)
    put_count(row, size(cards) - 5 >> 1, 3)
    put_count(row, size(suits_of(cards)) - 1, 2)
    put_flag(row, cards & ROCKETS)
    put_flag(row, cards and cards == suits & table.live)
    put_count(row, size(cards & high), 2)
    put_count(row, size(cards & low), 2)
    put_count(row, size(cards & hand), 5)
    put_count(row, size(cards & hand & high), 3)
    put_count(row, size(cards & hand & low), 3)
    put_count(row, tops, 3)
    put_count(row, beatable, 4)
    put_count(row, size(suits_of(cards) & ~suits_of(hand)), 2)

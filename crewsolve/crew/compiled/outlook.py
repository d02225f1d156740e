"""What the mover knows for sure: where cards can be, and what the goals ask of each card and seat."""

from typing import Annotated

from crewsolve.crew.compiled.book import Book
from crewsolve.crew.compiled.goals import check_of, margin, waits_for
from crewsolve.crew.compiled.world import (
    MAX_SEATS,
    NO_LIMIT,
    Sight,
    Table,
    card_tasks,
    decider,
    unseen,
)
from crewsolve.model.bits import ALL_CARDS, lowest_index, members, size, suit_cards, suits_of
from crewsolve.model.goals import tallies
from crewsolve.model.goals.tallies import Check, Played, Tally, headroom
from crewsolve.support.compiling import Struct, compiled, struct


@struct
class SeatOutlook(Struct):
    may_hold: int
    holds: int  # The cards that it could surely play.
    suits: int  # All the cards of each suit in which it can surely follow.

    claims: int  # Cards that it must take,
    gains_by: int  # that help it,
    shuns: int  # that it may not take,
    rations: int  # and that it may take only so many of.
    wins_with: int
    never_wins_with: int
    combines: int  # Cards that help to make a kind of trick that it needs.
    never_leads: int
    must_win_tricks: int  # Bit 0 is trick 1.
    barred_tricks: int
    wins_wanted: int
    wins_allowed: int
    ahead: int  # Of the seat furthest behind it, in what a goal compares.
    is_at_limit: int  # Whether one more trick would put it too far ahead.
    wants_run: int
    avoids_run: int


@struct
class Outlook(Struct):
    seats: Annotated[list[SeatOutlook], MAX_SEATS]  # By seat, not from the mover.
    in_doubt: int
    claimed: int  # By anyone, open tasks too.
    must_win: int  # Cards that must each win a trick.
    waiting: int  # Cards that may not come before some other,
    waiting_long: int  # or before two others,
    awaited: int  # and those others.
    for_last_trick: int
    counts_tricks: int
    is_balanced: int  # Whether some goal holds after every trick.
    wins_wanted: int  # By anyone, with some of a larger set of cards.
    sum_low: int  # Of a trick that is wanted for its sum.
    sum_high: int  # 0 if there is none.
    blank: SeatOutlook
    played: Played  # For trying tricks.
    untried: Annotated[list[int], MAX_SEATS]
    tried: Annotated[list[int], MAX_SEATS]


@compiled
def look_ahead(book: Book, table: Table, sight: Sight, outlook: Outlook) -> None:
    outlook.blank.wins_allowed = NO_LIMIT
    for seat in range(table.seats):
        outlook.seats[seat] = outlook.blank
        outlook.seats[seat].claims = table.players[seat].tasks & card_tasks(table)
    outlook.must_win = outlook.waiting = outlook.waiting_long = outlook.awaited = 0
    outlook.for_last_trick = table.last_trick_tasks
    outlook.counts_tricks = outlook.sum_low = outlook.sum_high = 0
    outlook.is_balanced = outlook.wins_wanted = 0
    _locate_cards(table, sight, outlook)
    for task in members(card_tasks(table) if table.tokened else 0):
        for earlier in members(waits_for(table, task)):
            _note_order(outlook, 1 << earlier, 1 << task)
    for index in range(table.check_count):
        progress = table.checks[index]
        if progress.matters:
            check = check_of(book, table, progress, sight.predictions)
            is_firm = not book.entries[progress.entry].has_other_ways and check.minus.kind == tallies.NOTHING
            _note_check(table, outlook, check, progress.plus + 0, progress.minus + 0, is_firm)
    outlook.claimed = card_tasks(table)
    for seat in range(table.seats):
        outlook.claimed |= outlook.seats[seat].claims


@compiled
def _locate_cards(table: Table, sight: Sight, outlook: Outlook) -> None:
    viewer, hidden = decider(table, table.mover), unseen(table, sight)
    anywhere = in_doubt = placed = 0
    for seat in range(table.seats):
        cards = sight.possible[seat] & hidden if seat != viewer and table.players[seat].held else 0
        outlook.seats[seat].may_hold = cards if seat != table.jarvis or table.piles else 0
        if seat != table.jarvis and size(cards) == table.players[seat].held:
            outlook.seats[seat].holds = cards
            placed |= cards
    for seat in range(table.seats):
        known = outlook.seats[seat]
        known.may_hold &= known.holds | ~placed
        in_doubt |= known.may_hold & anywhere
        anywhere |= known.may_hold
    outlook.in_doubt = in_doubt
    for seat in range(table.seats):
        known = outlook.seats[seat]
        known.holds = known.may_hold & ~in_doubt
        if seat == viewer:
            known.holds = known.may_hold = sight.hand
        elif seat == table.jarvis:
            known.holds, known.may_hold = table.face_up, known.may_hold | table.face_up
        for suit in members(suits_of(known.holds | table.players[seat].holds_one_of)):
            known.suits |= suit_cards(suit)


@compiled
def may_play(table: Table, outlook: Outlook, seat: int, led: int) -> int:
    """The cards that a seat might play, if `led` has the cards of the suit that is led."""
    known = outlook.seats[seat]
    cards = known.holds if seat == table.jarvis else known.may_hold
    return cards & led if known.suits & led else cards


@compiled
def _note_order(outlook: Outlook, first: int, second: int) -> None:
    outlook.waiting_long |= outlook.waiting & second
    outlook.waiting |= second
    outlook.awaited |= first


@compiled
def _note_check(table: Table, outlook: Outlook, check: Check, plus: int, minus: int, is_firm: bool) -> None:
    done, total, now = table.tricks_done, table.total_tricks, margin(plus, minus)
    if check.plus.too_soon_for:
        if check.plus.too_soon_for & table.live:
            _note_order(outlook, check.plus.too_soon_for, check.plus.holds & table.live)
        return
    outlook.is_balanced |= check.always
    if check.patient and check.plus.is_picky:
        outlook.wins_wanted += max(0, check.low - now)
    rise = headroom(check.plus, plus, table.live, done, total)
    fall = headroom(check.minus, minus, table.live, done, total)
    room = max(0, check.high - now) if now + rise > check.high else NO_LIMIT
    _note_tally(table, outlook, check.plus, check.low - now, room, is_firm)
    if check.minus.kind != tallies.NOTHING:
        room = max(0, now - check.low) if now - fall < check.low else NO_LIMIT
        _note_tally(table, outlook, check.minus, now - check.high, room, False)
        if check.plus.who != check.minus.who:
            first, second = (
                outlook.seats[lowest_index(check.plus.who)],
                outlook.seats[lowest_index(check.minus.who)],
            )
            first.ahead, second.ahead = max(first.ahead, now), max(second.ahead, -now)
            if check.always and check.plus.kind == tallies.TRICKS and not check.plus.is_picky and done:
                first.is_at_limit |= now >= check.high
                second.is_at_limit |= now <= check.low


@compiled
def _note_tally(table: Table, outlook: Outlook, tally: Tally, need: int, room: int, is_firm: bool) -> None:
    """It has to grow by `need`, and by no more than `room`. If it `is_firm`, nothing can make up for that."""
    cards, others = tally.cards & table.live, (1 << table.seats) - 1 & ~tally.who
    is_barred = is_firm and room == 0
    if tally.kind == tallies.CARDS and is_barred and size(others) == 1:
        outlook.seats[lowest_index(others)].claims |= cards
        return
    for seat in members(tally.who):
        known = outlook.seats[seat]
        if tally.kind == tallies.CARDS:
            known.claims |= cards if is_firm and need == size(cards) and size(tally.who) == 1 else 0
            known.gains_by |= cards & ~known.claims if need > 0 else 0
            known.shuns |= cards if is_barred else 0
            known.rations |= cards if room < NO_LIMIT and not is_barred else 0
        elif tally.kind == tallies.LEADS:
            known.never_leads |= cards if room < NO_LIMIT else 0
        elif tally.kind == tallies.RUN:
            known.wants_run |= need > 0
            known.avoids_run |= room < NO_LIMIT
        elif tally.is_picky:
            _note_kind(table, outlook, known, tally, need, room)
        else:
            tricks = tally.at >> table.tricks_done << table.tricks_done
            known.must_win_tricks |= tricks if is_firm and need == size(tricks) else 0
            if size(tally.at) < table.total_tricks:
                known.barred_tricks |= tricks if is_barred else 0
            else:
                known.wins_wanted, known.wins_allowed = (
                    max(known.wins_wanted, need),
                    min(known.wins_allowed, room),
                )
                outlook.counts_tricks = 1


@compiled
def narrowed(cards: int) -> int:
    """The cards that a feature of a kind of trick asks for, or 0 if it asks for nothing."""
    return 0 if cards >= ALL_CARDS else cards


@compiled
def _note_kind(
    table: Table, outlook: Outlook, known: SeatOutlook, tally: Tally, need: int, room: int
) -> None:
    winners = narrowed(tally.won_with) & table.live
    contents = narrowed(tally.holds) | narrowed(tally.catches) | narrowed(tally.ends_with)
    if room < NO_LIMIT:
        known.never_wins_with |= winners
        known.rations |= contents & table.live
    if need > 0:
        known.wins_with |= winners
        outlook.must_win |= winners if need == size(winners) == size(tally.won_with) else 0
        fitting = 0 if tally.sum_high else narrowed(tally.only) | tally.same_first | tally.same_second
        known.combines |= (contents | fitting) & table.live
        if tally.at == 1 << table.total_tricks - 1:
            outlook.for_last_trick |= contents
            known.must_win_tricks |= tally.at if size(tally.who) == 1 else 0
        if tally.sum_high:
            outlook.sum_low, outlook.sum_high = tally.sum_low, tally.sum_high

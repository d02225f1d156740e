"""One move described to the network. Any change here needs new weights."""

from crewsolve.crew.compiled.goals import loses, may_take, too_early
from crewsolve.crew.compiled.knowledge import cards_above, cards_below
from crewsolve.crew.compiled.rows import FACTS_EACH, Inputs, Row, clear, put, put_count, put_flag, put_one_of
from crewsolve.crew.compiled.tricks import beaters
from crewsolve.crew.compiled.world import (
    CARD,
    CARDS,
    MAX_SEATS,
    NO,
    OVER,
    SEAT,
    WORDS,
    Sight,
    Table,
    playable,
    seat_after,
    unseen,
)
from crewsolve.model.bits import RANKS, ROCKETS, size, suit_cards
from crewsolve.support.compiling import compiled


@compiled
def describe_move(table: Table, sight: Sight, move: int, inputs: Inputs, row: Row) -> None:
    clear(row)
    put_one_of(row, table.question, OVER)
    put_one_of(row, move - NO, WORDS)
    step = seat_after(table, move - SEAT, -table.mover) if SEAT <= move < NO else -1
    put_one_of(row, step, MAX_SEATS)
    put(row, inputs.seat_facts[step] if step >= 0 else 0, FACTS_EACH)
    if move < CARDS:
        put(row, inputs.card_facts[move], FACTS_EACH)
        _describe_neighbours(table, sight, move, row)
        if table.question == CARD:
            _describe_trick(table, move, inputs, row)


@compiled
def _describe_neighbours(table: Table, sight: Sight, card: int, row: Row) -> None:
    """Where the card stands in its suit."""
    mine, hidden = playable(table, sight), unseen(table, sight)
    my_tasks = table.players[table.mover].tasks & table.live
    other_tasks = table.tasks & table.live & ~my_tasks
    put_one_of(row, size(table.live & cards_above(card)), RANKS)
    for side in (cards_above(card), cards_below(card)):
        put_count(row, size(side & hidden), 6)
        put_count(row, size(side & mine), 3)
        put_flag(row, side & my_tasks & mine)
        put_flag(row, side & my_tasks & ~mine)
        put_flag(row, side & other_tasks & mine)
        put_flag(row, side & other_tasks & ~mine)


@compiled
def _describe_trick(table: Table, card: int, inputs: Inputs, row: Row) -> None:
    """How the trick stands once the card is in it."""
    trick, leads = table.trick | 1 << card, not table.trick
    led = suit_cards(card // RANKS if leads else table.led_suit)
    ahead = leads or beaters(table.best) >> card & 1 != 0
    best, winner = (card, table.mover) if ahead else (table.best, table.winner)
    to_come = table.seats - size(trick)
    put_flag(row, leads)
    put_flag(row, not led >> card & 1)
    put_flag(row, ahead)
    put_one_of(row, to_come, MAX_SEATS)
    put_flag(row, loses(table, trick, best, winner))
    put_flag(row, too_early(table, trick))
    put_count(row, size(trick & table.tasks), 2)
    put_flag(row, (table.must_win | table.quota_cards[0]) >> best & 1)

    # Each of these is a pair of facts: about the later seats that may win this trick, and that may not.
    present = may_beat = can_beat = must_beat = may_trump = may_bring_task = 0
    winners_tasks = table.players[winner].tasks
    for step in range(1, to_come + 1):
        seat = seat_after(table, table.mover, step)
        kind = 1 if may_take(table, seat, trick) else 2
        holds = inputs.holds[step]
        may_hold = holds if seat == table.jarvis else inputs.may_hold[step]
        may_play = may_hold & led if holds & led else may_hold
        can_play = holds & led if may_hold & led else holds
        present |= kind
        may_beat |= kind if may_play & beaters(best) & led else 0
        can_beat |= kind if can_play & beaters(best) else 0
        must_beat |= kind if not may_play & ~beaters(best) else 0
        may_trump |= kind if not may_hold & led and may_hold & beaters(best) & ROCKETS else 0
        may_bring_task |= 1 if may_play & led & winners_tasks else 0
        may_bring_task |= 2 if may_play & led & table.tasks & ~winners_tasks else 0
    for pair in (present, may_beat, can_beat, must_beat, may_trump, may_bring_task):
        put(row, pair, 2)

"""One move described to the network. Any change here needs new weights."""

from crewsolve.crew.compiled.book import NO_TASK, Book
from crewsolve.crew.compiled.goals import ADVANCES, EFFECTS, LOSES, effects_of, imagine_trick
from crewsolve.crew.compiled.knowledge import beaters, cards_above, cards_below, position_in
from crewsolve.crew.compiled.outlook import Outlook, may_play
from crewsolve.crew.compiled.rows import (
    CARD_FACTS,
    MOVE_FACTS,
    SEAT_FACTS,
    STILL_OPEN,
    Inputs,
    Move,
    Row,
    clear,
    put,
    put_count,
    put_flag,
    put_one_of,
)
from crewsolve.crew.compiled.sense import tells
from crewsolve.crew.compiled.world import (
    CARD,
    CARDS,
    MAX_SEATS,
    NO,
    NO_CARD,
    OVER,
    PASS,
    PREDICT,
    RADIO,
    ROLE_ANSWER,
    SEAT,
    WORDS,
    Sight,
    Table,
    playable,
    seat_after,
    unseen,
)
from crewsolve.model.bits import COLOURS, RANKS, ROCKETS, lowest_index, size, suit_cards, suits_of
from crewsolve.model.goals.tallies import rank_sum
from crewsolve.support.compiling import compiled

_MOST_PREDICTED = 10
_ROLE_WORDS = 2 + WORDS


@compiled
def describe_move(
    book: Book, table: Table, sight: Sight, outlook: Outlook, inputs: Inputs, out: Move
) -> None:
    move, row, question = out.move, out.row, table.question
    card = _link(table, inputs, out)
    clear(row)
    row.words[0], row.length = 0 if card == NO_CARD else inputs.card_facts[card], CARD_FACTS
    put_one_of(row, question, OVER)
    put_one_of(row, -1 if question == ROLE_ANSWER else move - NO, WORDS)
    step = seat_after(table, move - SEAT, -table.mover) if SEAT <= move < NO else -1
    put_one_of(row, step, MAX_SEATS)
    put(row, inputs.seat_facts[step] if step >= 0 else 0, SEAT_FACTS)
    put_one_of(row, move if question == PREDICT else -1, _MOST_PREDICTED)
    if question == ROLE_ANSWER:  # Its words are its own: "no" and "yes", or one for each of several roles.
        row.length = MOVE_FACTS - _ROLE_WORDS
        put_one_of(row, move - NO + (2 if table.role_count > 1 else 0), _ROLE_WORDS)
    elif card != NO_CARD:
        _describe_neighbours(table, sight, outlook, card, row)
        is_signal = question == RADIO
        put_one_of(row, position_in(sight.hand, card) if is_signal else -1, 3)
        put_count(row, tells(table, outlook, sight.hand, card) >> 1 if is_signal else 0, 4)
        if question == CARD:
            _describe_trick(book, table, sight, outlook, card, row)


@compiled
def _link(table: Table, inputs: Inputs, out: Move) -> int:
    """Tie the move to the suit and the checks that it is about. Returns its card, if it has one."""
    out.suit, out.check_rows = COLOURS, 0
    is_named = out.move < CARDS and table.question != PREDICT
    thing = out.move if is_named else table.subject
    if thing == NO_CARD:
        out.check_rows = (
            inputs.groups[STILL_OPEN] if table.tasks == 0 or table.owners else inputs.rows_of_task[NO_TASK]
        )
        return NO_CARD
    if table.question >= PASS or not table.goal_tasks >> thing & 1:
        out.suit = thing // RANKS
        return thing
    cards, out.check_rows = inputs.cards_of_task[thing], inputs.rows_of_task[thing]
    if size(suits_of(cards)) == 1:
        out.suit = lowest_index(cards) // RANKS
    return lowest_index(cards) if size(cards) == 1 else NO_CARD


@compiled
def _describe_neighbours(table: Table, sight: Sight, outlook: Outlook, card: int, row: Row) -> None:
    """Where the card stands in its suit."""
    mine, hidden = playable(table, sight), unseen(table, sight)
    my_tasks = outlook.seats[table.mover].claims
    other_tasks = outlook.claimed & ~my_tasks
    put_one_of(row, size(table.live & cards_above(card)), RANKS)
    put_flag(row, ROCKETS >> card & 1)
    for side in (cards_above(card), cards_below(card)):
        put_count(row, size(side & hidden), 6)
        put_count(row, size(side & mine), 3)
        put_flag(row, side & my_tasks & mine)
        put_flag(row, side & my_tasks & ~mine)
        put_flag(row, side & other_tasks & mine)
        put_flag(row, side & other_tasks & ~mine)


@compiled
def _describe_trick(book: Book, table: Table, sight: Sight, outlook: Outlook, card: int, row: Row) -> None:
    """How the trick stands once the card is in it, and what it would do if it ended like that."""
    trick, leads, played = table.trick | 1 << card, not table.trick, outlook.played
    lead = card if leads else table.lead
    led = suit_cards(lead // RANKS)
    ahead = leads or beaters(table.best) >> card & 1 != 0
    best, winner = (card, table.mover) if ahead else (table.best, table.winner)
    to_come = table.seats - size(trick)
    put_flag(row, leads)
    put_flag(row, not led >> card & 1)
    put_flag(row, ahead)
    put_one_of(row, to_come, MAX_SEATS)
    imagine_trick(table, played, trick, lead, best, winner, card)
    put(row, effects_of(book, table, sight.predictions, played) & (1 << EFFECTS) - 1, EFFECTS)
    put_count(row, size(trick & outlook.claimed), 2)
    put_flag(row, outlook.seats[winner].wins_with >> best & 1)
    put_flag(row, not trick & ~outlook.seats[winner].combines)

    # Each of these is three facts: about later seats whose winning would do nothing, help, or lose.
    present = may_beat = can_beat = must_beat = may_trump = may_bring_task = 0
    better, winners_tasks = beaters(best) & table.live, outlook.seats[winner].claims
    for step in range(1, to_come + 1):
        seat = seat_after(table, table.mover, step)
        known, possible = outlook.seats[seat], may_play(table, outlook, seat, led)
        top = lowest_index(possible & better & ~known.never_wins_with | 1 << CARDS - 1)
        imagine_trick(table, played, trick, lead, top, seat, card)
        effects = effects_of(book, table, sight.predictions, played)
        kind = 4 if effects & LOSES else 2 if effects & ADVANCES else 1
        can_play = known.holds & led if possible & led else known.holds
        present |= kind
        may_beat |= kind if possible & better & led else 0
        can_beat |= kind if can_play & better else 0
        must_beat |= kind if not possible & ~better else 0
        may_trump |= kind if not possible & led and possible & better & ROCKETS else 0
        may_bring_task |= 1 if possible & led & winners_tasks else 0
        may_bring_task |= 2 if possible & led & outlook.claimed & ~winners_tasks else 0
        may_bring_task |= 4 if not possible & ~(outlook.claimed & ~winners_tasks) else 0
    for facts in (present, may_beat, can_beat, must_beat, may_trump, may_bring_task):
        put(row, facts, 3)
    if outlook.sum_high and not trick & ROCKETS:
        _describe_sum(outlook, rank_sum(trick), to_come, row)


@compiled
def _describe_sum(outlook: Outlook, so_far: int, to_come: int, row: Row) -> None:
    """How high the later cards would have to be on average, at the least and at the most."""
    short, room = outlook.sum_low - so_far, outlook.sum_high - so_far
    if short <= RANKS * to_come and room >= to_come:
        put_flag(row, 1)
        put_count(row, -(-short // to_come) - 1 if to_come else 0, RANKS - 1)
        put_count(row, RANKS - room // to_come if to_come else 0, RANKS - 1)

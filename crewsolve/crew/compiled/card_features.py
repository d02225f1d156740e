"""Each card described to the network, as one word of facts. Any change here needs new weights."""

from crewsolve.crew.compiled.book import NO_TASK
from crewsolve.crew.compiled.outlook import Outlook
from crewsolve.crew.compiled.rows import Inputs
from crewsolve.crew.compiled.world import (
    CARDS,
    MAX_SEATS,
    NO_CARD,
    Sight,
    Table,
    card_tasks,
    open_tasks,
    seat_after,
)
from crewsolve.model.bits import ONE_SUIT, RANKS, SUITS, members, size, suit_cards
from crewsolve.support.compiling import compiled

_EACH_COLOUR = 1 | 1 << RANKS | 1 << 2 * RANKS | 1 << 3 * RANKS


@compiled
def from_rank(rank: int) -> int:
    """The colour cards of this rank or higher."""
    return (ONE_SUIT >> rank - 1 << rank - 1) * _EACH_COLOUR


@compiled
def _mark(inputs: Inputs, cards: int) -> None:
    """The next fact about cards holds of these."""
    for card in members(cards):
        inputs.card_facts[card] |= 1 << inputs.card_fact_count
    inputs.card_fact_count += 1


@compiled
def describe_cards(table: Table, sight: Sight, outlook: Outlook, inputs: Inputs) -> None:
    """After `describe_checks`."""
    for card in range(CARDS):
        inputs.card_facts[card] = 0
    inputs.card_fact_count = 0
    shown = promised = bare = others_never_win_with = others_never_lead = 0
    for step in range(MAX_SEATS):
        known = outlook.blank
        if step < table.seats:
            seat = seat_after(table, table.mover, step)
            known = outlook.seats[seat]
            shown |= table.players[seat].shown
            promised |= table.players[seat].holds_one_of & known.may_hold if step else 0
            bare |= _bare(known.holds, known.may_hold)
        _mark(inputs, known.holds)
        _mark(inputs, known.claims)
        _mark(inputs, known.gains_by)
        _mark(inputs, known.shuns)
        _mark(inputs, known.rations)
        _mark(inputs, known.wins_with)
        _mark(inputs, known.combines)
        if step:
            _mark(inputs, outlook.in_doubt & ~known.may_hold if step < table.seats else 0)
            others_never_win_with |= known.never_wins_with
            others_never_lead |= known.never_leads
    _mark(inputs, outlook.in_doubt)
    _mark(inputs, table.trick)
    _mark(inputs, 1 << table.best if table.trick else 0)
    _mark(inputs, shown)
    _mark(inputs, promised)
    _mark(inputs, bare)
    _mark(inputs, sight.received)
    _mark(inputs, outlook.seats[table.mover].never_wins_with)
    _mark(inputs, others_never_win_with)
    _mark(inputs, outlook.seats[table.mover].never_leads)
    _mark(inputs, others_never_lead)
    _mark(inputs, outlook.claimed)
    _mark(inputs, outlook.must_win)
    _mark(inputs, outlook.waiting)
    _mark(inputs, outlook.waiting_long)
    _mark(inputs, outlook.awaited)
    _mark(inputs, outlook.for_last_trick)
    _mark_open_tasks(table, inputs)
    for rank in range(3, RANKS + 1, 2):  # Only a sum depends on the true ranks.
        _mark(inputs, from_rank(rank) if outlook.sum_high else 0)


@compiled
def _bare(holds: int, may_hold: int) -> int:
    """The cards that must fall the next time that their suit is led."""
    bare = 0
    for suit in range(SUITS):
        bare |= holds & suit_cards(suit) if size(may_hold & suit_cards(suit)) == 1 else 0
    return bare


@compiled
def _mark_open_tasks(table: Table, inputs: Inputs) -> None:
    named = inputs.cards_of_task[NO_TASK]
    for task in members(open_tasks(table) & table.goal_tasks):
        named |= inputs.cards_of_task[task]
    _mark(inputs, open_tasks(table) & card_tasks(table))
    _mark(inputs, named)
    subject = table.subject
    if subject == NO_CARD:
        _mark(inputs, 0)
    else:
        _mark(inputs, inputs.cards_of_task[subject] if table.goal_tasks >> subject & 1 else 1 << subject)

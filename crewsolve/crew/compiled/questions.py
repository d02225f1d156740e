"""Whose choice is next, and which moves it has."""

from crewsolve.crew.compiled.owners import answers, bring_up_task, next_to_pick, picks, takers
from crewsolve.crew.compiled.world import (
    ACCEPT,
    ANSWER,
    CARD,
    DISTRESS,
    DRAFT,
    GIVE,
    NO,
    NO_CARD,
    NOBODY,
    OFFER,
    OFFER_TO,
    OVER,
    PASS,
    PICK,
    PREDICT,
    RADIO,
    ROLE,
    ROLE_ANSWER,
    SEAT,
    SILENCE,
    SWAP,
    TOKEN_FROM,
    TOKEN_TO,
    UNFINISHED,
    Sight,
    Table,
    open_role,
    open_tasks,
    owner_of,
    people,
    playable,
    seat_after,
)
from crewsolve.model.bits import COLOURS, RANKS, ROCKETS, highest, lowest, lowest_index, size, suit_cards
from crewsolve.support.compiling import compiled


@compiled
def _first_of(table: Table, seats: int, start: int) -> int:
    """The first of `seats`, clockwise from `start`."""
    while not seats >> start & 1:
        start = seat_after(table, start, 1)
    return start


@compiled
def _next_question(table: Table) -> tuple[int, int]:
    commander = table.commander
    if table.outcome != UNFINISHED:
        return OVER, NOBODY
    if table.token_change:
        return TOKEN_FROM if table.subject == NO_CARD else TOKEN_TO, commander
    if table.face_down or open_tasks(table):
        if table.owners == DRAFT:
            return PICK, next_to_pick(table)
        bring_up_task(table)
        if table.to_answer:
            return ANSWER, _first_of(table, table.to_answer, commander)
        return GIVE, commander
    if table.offered_to != NOBODY:
        return ACCEPT, table.offered_to
    if table.to_offer:
        return OFFER if table.subject == NO_CARD else OFFER_TO, _first_of(table, table.to_offer, commander)
    table.subject = NO_CARD
    if open_role(table) != NOBODY:
        if table.to_answer_roles:
            return ROLE_ANSWER, _first_of(table, table.to_answer_roles, commander)
        return ROLE, commander
    if table.silence_open:
        return SILENCE, commander
    if table.to_predict:
        table.subject = lowest_index(table.to_predict)
        return PREDICT, owner_of(table, table.subject)
    if table.distress_open:
        return DISTRESS, commander
    if table.to_pass:
        return PASS, _first_of(table, table.to_pass, commander)
    if table.to_signal and table.tricks_done < table.radio_until:
        return RADIO, _first_of(table, table.to_signal, table.leader)
    return CARD, seat_after(table, table.leader, size(table.trick))


@compiled
def ask_next(table: Table) -> None:
    table.question, table.mover = _next_question(table)


@compiled
def legal_moves(table: Table, sight: Sight) -> int:
    """The mover's moves, where `sight` is that of whoever chooses for it."""
    question, cards = table.question, playable(table, sight)
    if question == CARD:
        following = cards & suit_cards(table.lead // RANKS) if table.trick else 0
        return following if following else cards
    if question == RADIO:
        moves = 1 << NO
        for colour in range(COLOURS):
            moves |= lowest(cards & suit_cards(colour)) | highest(cards & suit_cards(colour))
        return moves & ~table.players[table.mover].shown
    if question == PASS:
        return cards & ~ROCKETS
    if question == PICK:
        return picks(table)
    if question in (TOKEN_FROM, TOKEN_TO):
        return _token_moves(table)
    if question == OFFER:
        return table.players[table.mover].tasks & ~table.settled_tasks | 1 << NO
    if question == ANSWER:
        return answers(table)
    if question == ACCEPT:
        return 0b11 << NO
    if question == ROLE_ANSWER:
        return (2 << table.role_count) - 1 << NO
    if question == PREDICT:
        return (2 << table.total_tricks) - 1
    if question == DISTRESS:
        return 0b111 << NO
    return 0 if question == OVER else _seats_to_name(table) << SEAT


@compiled
def _token_moves(table: Table) -> int:
    partners = table.tokened if table.token_change == SWAP else table.tasks & ~table.tokened
    if table.question == TOKEN_TO:
        return partners & ~(1 << table.subject)
    return (table.tokened if partners & ~lowest(table.tokened) else 0) | 1 << NO


@compiled
def _seats_to_name(table: Table) -> int:
    seats, commander = (1 << table.seats) - 1, 1 << table.commander
    if table.question == OFFER_TO:
        return seats & ~(1 << table.mover) & ~(commander if table.barred_tasks >> table.subject & 1 else 0)
    if table.question == SILENCE:
        return people(table) & ~commander
    if table.question == ROLE:
        for role in range(table.role_count):
            if table.role_seats[role] != NOBODY:
                seats &= ~(1 << table.role_seats[role])
        return seats if table.commander_takes_role else seats & ~commander
    return takers(table)

"""Whose choice is next, and which moves it has."""

from crewsolve.crew.compiled.world import (
    ACCEPT,
    ANSWER,
    CARD,
    DECISION,
    DISTRESS,
    DRAFT,
    GIVE,
    NO,
    NO_CARD,
    NO_LIMIT,
    NOBODY,
    OFFER,
    OFFER_TO,
    OVER,
    PASS,
    PICK,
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
    people,
    playable,
    seat_after,
)
from crewsolve.model.bits import COLOURS, ROCKETS, highest, lowest, members, size, suit_cards
from crewsolve.support.compiling import compiled


@compiled
def open_tasks(table: Table) -> int:
    tasks = table.tasks
    for seat in range(table.seats):
        tasks &= ~table.players[seat].tasks
    return tasks


@compiled
def open_role(table: Table) -> int:
    """The role that is given out next, or NOBODY."""
    for role in range(table.role_count):
        if table.role_seats[role] == NOBODY:
            return role
    return NOBODY


@compiled
def _first_of(table: Table, seats: int, start: int) -> int:
    """The first of `seats`, clockwise from `start`."""
    while not seats >> start & 1:
        start = seat_after(table, start, 1)
    return start


@compiled
def _next_to_pick(table: Table) -> int:
    picker, fewest = table.commander, NO_LIMIT
    for step in range(table.seats):
        seat = seat_after(table, table.commander, step)
        if size(table.players[seat].tasks) < fewest:
            picker, fewest = seat, size(table.players[seat].tasks)
    return picker


@compiled
def _next_question(table: Table) -> tuple[int, int]:
    commander = table.commander
    if table.outcome != UNFINISHED:
        return OVER, NOBODY
    if table.token_change:
        return TOKEN_FROM if table.subject == NO_CARD else TOKEN_TO, commander
    if table.face_down or open_tasks(table):
        if table.owners == DRAFT:
            return PICK, _next_to_pick(table)
        if table.to_answer:
            return ANSWER, _first_of(table, table.to_answer, commander)
        return GIVE, commander
    if table.offered_to != NOBODY:
        return ACCEPT, table.offered_to
    if table.to_offer:
        return OFFER if table.subject == NO_CARD else OFFER_TO, _first_of(table, table.to_offer, commander)
    if open_role(table) != NOBODY:
        if table.to_answer_roles:
            return ROLE_ANSWER, _first_of(table, table.to_answer_roles, commander)
        return ROLE, commander
    if table.silence_open:
        return SILENCE, commander
    if table.distress_open:
        return DISTRESS, commander
    if table.to_pass:
        return PASS, _first_of(table, table.to_pass, commander)
    if table.to_signal:
        return RADIO, _first_of(table, table.to_signal, table.leader)
    return CARD, seat_after(table, table.leader, size(table.trick))


@compiled
def ask_next(table: Table) -> None:
    table.question, table.mover = _next_question(table)


@compiled
def asked_seats(table: Table) -> int:
    """Those who answer when the commander asks."""
    return people(table) & ~(1 << table.commander) if table.answers_heard else 0


@compiled
def legal_moves(table: Table, sight: Sight) -> int:
    """The mover's moves, where `sight` is that of whoever chooses for it."""
    question, cards = table.question, playable(table, sight)
    if question == CARD:
        following = cards & suit_cards(table.led_suit) if table.trick else 0
        return following if following else cards
    if question == RADIO:
        moves = 1 << NO
        for colour in range(COLOURS):
            moves |= lowest(cards & suit_cards(colour)) | highest(cards & suit_cards(colour))
        return moves
    if question == PASS:
        return cards & ~ROCKETS
    if question == PICK:
        return open_tasks(table)
    if question in (TOKEN_FROM, TOKEN_TO):
        return _token_moves(table)
    if question == OFFER:
        return table.players[table.mover].tasks & ~table.settled_tasks | 1 << NO
    if question in (ANSWER, ACCEPT):
        return 0b11 << NO
    if question == ROLE_ANSWER:
        return (2 << table.role_count) - 1 << NO
    if question == DISTRESS:
        return 0b111 << NO
    return 0 if question == OVER else _seats_to_name(table) << SEAT


@compiled
def _token_moves(table: Table) -> int:
    tokened = 0
    for task in members(table.tasks):
        if table.tokens[task]:
            tokened |= 1 << task
    partners = tokened if table.token_change == SWAP else table.tasks & ~tokened
    if table.question == TOKEN_TO:
        return partners & ~(1 << table.subject)
    return (tokened if partners & ~lowest(tokened) else 0) | 1 << NO


@compiled
def _seats_to_name(table: Table) -> int:
    seats, commander = (1 << table.seats) - 1, 1 << table.commander
    if table.question == OFFER_TO:
        return seats & ~(1 << table.mover)
    if table.question == SILENCE:
        return people(table) & ~commander
    if table.question == ROLE:
        for role in range(table.role_count):
            if table.role_seats[role] != NOBODY:
                seats &= ~(1 << table.role_seats[role])
        return seats if table.commander_takes_role else seats & ~commander
    if table.owners == DECISION:
        for seat in range(table.seats):
            if table.players[seat].tasks and seat != table.commander:
                return 1 << seat
        return seats & ~commander
    return _seats_with_room(table)


@compiled
def _seats_with_room(table: Table) -> int:
    """In a distribution nobody may end with two tasks more than another."""
    each, extra = divmod(size(table.tasks) + table.face_down, table.seats)
    for seat in range(table.seats):
        extra -= size(table.players[seat].tasks) > each
    seats = 0
    for seat in range(table.seats):
        if size(table.players[seat].tasks) < each + (extra > 0):
            seats |= 1 << seat
    return seats

"""Making a move: the simulator's one step."""

from crewsolve.crew.compiled.goals import add_duty, order_tasks
from crewsolve.crew.compiled.knowledge import learn_from_signal, position_in
from crewsolve.crew.compiled.questions import ask_next, asked_seats, legal_moves, open_role, open_tasks
from crewsolve.crew.compiled.tricks import make_pass, play_card
from crewsolve.crew.compiled.world import (
    ACCEPT,
    ANSWER,
    CARD,
    DECISION,
    DISTRESS,
    DISTRIBUTION,
    GIVE,
    LEFT,
    NO,
    NO_CARD,
    NOBODY,
    NOT_SHOWN,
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
    TOKEN_FROM,
    TOKEN_TO,
    YES,
    Table,
    World,
    decider,
)
from crewsolve.model.bits import lowest_index, size
from crewsolve.support.compiling import compiled


@compiled
def make_move(world: World, move: int) -> None:
    """Answer the table's question with a legal move, and ask the next one."""
    table = world.table
    question, mover = table.question, table.mover
    if question == CARD:
        play_card(world, mover, move)
    elif question == RADIO:
        table.to_signal &= ~(1 << mover)
        if move != NO:
            position = NOT_SHOWN if table.dead_zone else position_in(world.sights[mover].hand, move)
            learn_from_signal(world, mover, move, position)
    elif question == PASS:
        world.passed[mover] = move
        table.to_pass &= ~(1 << mover)
        if not table.to_pass:
            make_pass(world)
    elif question == GIVE:
        _give(world, move - SEAT)
    elif question in (TOKEN_FROM, TOKEN_TO):
        _change_tokens(table, move)
    elif question in (OFFER, OFFER_TO, ACCEPT):
        _hand_over(table, move)
    else:
        _say(table, move)
    ask_next(table)


@compiled
def next_choice(world: World) -> int:
    """Make the forced moves, and return the legal moves of the next real choice; none once it is over."""
    table = world.table
    while table.question != OVER:
        moves = legal_moves(table, world.sights[decider(table, table.mover)])
        if size(moves) > 1:
            return moves
        make_move(world, lowest_index(moves))
    return 0


@compiled
def _say(table: Table, move: int) -> None:
    question, mover = table.question, table.mover
    player = table.players[mover]
    if question == PICK:
        player.tasks |= 1 << move
    elif question == ANSWER:
        table.to_answer &= ~(1 << mover)
        if table.owners == DECISION:
            player.said = move
        elif move == YES:
            player.wanted |= 1 << table.subject
        else:
            player.unwanted |= 1 << table.subject
    elif question == ROLE_ANSWER:
        table.to_answer_roles &= ~(1 << mover)
        player.said_of_roles = move
    elif question == ROLE:
        role = open_role(table)
        table.role_seats[role] = move - SEAT
        add_duty(table.players[move - SEAT].duty, table.role_duties[role])
    elif question == SILENCE:
        table.silence_open = 0
        table.has_radio &= ~(1 << move - SEAT)
        table.to_signal &= table.has_radio
    elif question == DISTRESS:
        table.distress_open = 0
        if move != NO:
            table.pass_step = 1 if move == LEFT else -1
            table.to_pass = (1 << table.seats) - 1


@compiled
def turn_up_task(world: World) -> int:
    table = world.table
    table.face_down -= 1
    task = world.hidden_tasks[table.face_down]
    table.tasks |= 1 << task
    table.tokens[task] = world.hidden_tokens[table.face_down]
    order_tasks(table)
    return task


@compiled
def _give(world: World, seat: int) -> None:
    table = world.table
    if table.owners == DECISION:
        while table.face_down:
            turn_up_task(world)
    table.players[seat].tasks |= open_tasks(table)
    table.subject = NO_CARD
    if table.face_down:
        table.subject = turn_up_task(world)
        table.to_answer = asked_seats(table)


@compiled
def _change_tokens(table: Table, move: int) -> None:
    if table.question == TOKEN_FROM and move != NO:
        table.subject = move
        return
    if move != NO:
        table.tokens[move], table.tokens[table.subject] = table.tokens[table.subject], table.tokens[move]
        order_tasks(table)
    table.token_change = 0
    table.subject = lowest_index(table.tasks) if table.owners == DISTRIBUTION else NO_CARD


@compiled
def _hand_over(table: Table, move: int) -> None:
    """Each owner in turn may offer a task. The first offer that is accepted ends it."""
    if table.question == OFFER:
        if move == NO:
            table.to_offer &= ~(1 << table.mover)
        else:
            table.subject = move
    elif table.question == OFFER_TO:
        table.to_offer &= ~(1 << table.mover)
        table.offered_to = move - SEAT
    else:
        if move == YES:
            for seat in range(table.seats):
                table.players[seat].tasks &= ~(1 << table.subject)
            table.players[table.mover].tasks |= 1 << table.subject
            table.to_offer = 0
        table.offered_to, table.subject = NOBODY, NO_CARD

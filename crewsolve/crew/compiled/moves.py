"""Making a move: the simulator's one step."""

from crewsolve.crew.compiled.book import Book
from crewsolve.crew.compiled.goals import settle_goals
from crewsolve.crew.compiled.knowledge import learn_from_signal, position_in
from crewsolve.crew.compiled.owners import asked_seats, volunteers_wanted
from crewsolve.crew.compiled.questions import ask_next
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
    OFFERED,
    PASS,
    PICK,
    PREDICT,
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
    movers_sight,
    open_role,
    open_tasks,
)
from crewsolve.model.bits import lowest_index
from crewsolve.support.compiling import compiled


@compiled
def make_move(book: Book, world: World, move: int) -> None:
    """Answer the table's question with a legal move, and ask the next one."""
    table = world.table
    question, mover = table.question, table.mover
    if question == CARD:
        play_card(book, world, mover, move)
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
    else:
        _prepare(world, move)
        settle_goals(book, table)
    ask_next(table)


@compiled
def _prepare(world: World, move: int) -> None:
    """The choices before any card moves."""
    table = world.table
    question, mover = table.question, table.mover
    if question == PICK:
        if move == NO:
            table.pickers &= ~(1 << mover)
        else:
            table.players[mover].tasks |= 1 << move
    elif question == ANSWER:
        _answer(table, move)
    elif question == GIVE:
        _give(world, move - SEAT)
    elif question in (TOKEN_FROM, TOKEN_TO):
        _change_tokens(table, move)
    elif question in (OFFER, OFFER_TO, ACCEPT):
        _hand_over(table, move)
    elif question == ROLE_ANSWER:
        table.to_answer_roles &= ~(1 << mover)
        table.players[mover].said_of_roles = move
    elif question == ROLE:
        table.role_seats[open_role(table)] = move - SEAT
    elif question == SILENCE:
        table.silence_open = 0
        table.has_radio &= ~(1 << move - SEAT)
        table.to_signal &= table.has_radio
    elif question == PREDICT:
        table.to_predict &= ~(1 << table.subject)
        if table.secret_tasks >> table.subject & 1:
            world.predictions[table.subject] = movers_sight(world).predictions[table.subject] = move + 1
        else:
            table.predictions[table.subject] = move + 1
    elif question == DISTRESS:
        table.distress_open = 0
        if move != NO:
            table.pass_step = 1 if move == LEFT else -1
            table.to_pass = (1 << table.seats) - 1


@compiled
def _answer(table: Table, move: int) -> None:
    player = table.players[table.mover]
    table.to_answer &= ~(1 << table.mover)
    if table.subject == NO_CARD:
        player.said = move
        if volunteers_wanted(table) <= 0:
            table.to_answer = 0
    elif move == YES:
        player.wanted |= 1 << table.subject
    else:
        player.unwanted |= 1 << table.subject


@compiled
def _turn_up_task(world: World) -> int:
    table = world.table
    table.face_down -= 1
    task = world.hidden_tasks[table.face_down]
    table.tasks |= 1 << task
    table.tokens[task] = world.hidden_tokens[table.face_down]
    return task


@compiled
def _give(world: World, seat: int) -> None:
    table = world.table
    if table.owners == DECISION:
        while table.face_down:
            _turn_up_task(world)
    if table.owners == OFFERED and seat != table.commander:
        table.radio_until = 1
    table.players[seat].tasks |= open_tasks(table) if table.subject == NO_CARD else 1 << table.subject
    table.subject = NO_CARD
    if table.face_down:
        table.subject = _turn_up_task(world)
        table.to_answer = asked_seats(table)


@compiled
def _change_tokens(table: Table, move: int) -> None:
    if table.question == TOKEN_FROM and move != NO:
        table.subject = move
        return
    if move != NO:
        table.tokens[move], table.tokens[table.subject] = table.tokens[table.subject], table.tokens[move]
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

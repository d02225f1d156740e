"""The simulator's questions and moves as turns and choices, and the turns that are open to one seat."""

from crewsolve.crew.compiled import world as sim
from crewsolve.crew.compiled.entries import PLAYED
from crewsolve.crew.compiled.world import NO, NO_CARD, NOBODY, SEAT, Table
from crewsolve.crew.simulator import Simulator
from crewsolve.model.bits import members
from crewsolve.model.cards import CARDS
from crewsolve.model.mission import Mission
from crewsolve.model.radio import true_position
from crewsolve.model.talk import role_answers
from crewsolve.model.turns import NOTHING, Ask, Choice, Turn

ASKS = {
    sim.TOKEN_FROM: Ask.TOKENS,
    sim.PICK: Ask.TASK,
    sim.ANSWER: Ask.ANSWER,
    sim.GIVE: Ask.OWNER,
    sim.OFFER: Ask.HANDOVER,
    sim.ACCEPT: Ask.ACCEPT,
    sim.ROLE_ANSWER: Ask.ROLE_ANSWER,
    sim.ROLE: Ask.ROLE,
    sim.SILENCE: Ask.SILENT,
    sim.PREDICT: Ask.PREDICTION,
    sim.DISTRESS: Ask.DISTRESS,
    sim.PASS: Ask.PASS,
    sim.RADIO: Ask.RADIO,
    sim.CARD: Ask.CARD,
}
QUESTIONS = {ask: question for question, ask in ASKS.items()}
# The questions that a record may pass over, and the field of the table that keeps each open.
_OPTIONAL = {
    sim.TOKEN_FROM: "token_change",
    sim.ANSWER: "to_answer",
    sim.OFFER: "to_offer",
    sim.ROLE_ANSWER: "to_answer_roles",
    sim.SILENCE: "silence_open",
    sim.PREDICT: "to_predict",
    sim.DISTRESS: "distress_open",
    sim.RADIO: "to_signal",
}
_WORDS = {
    sim.PICK: ("pass",),
    sim.ANSWER: ("no", "yes"),
    sim.ACCEPT: ("refuse", "accept"),
    sim.DISTRESS: ("no", "left", "right"),
}


def word_of(question: int, move: int, rules: Mission) -> str:
    return (role_answers(rules) if question == sim.ROLE_ANSWER else _WORDS[question])[move - NO]


def choices_now(simulator: Simulator, rules: Mission) -> dict[Choice, tuple[int, ...]]:
    """Each choice that answers the table's question, with the one or two moves that make it."""
    table, question = simulator.table, simulator.table.question
    choices: dict[Choice, tuple[int, ...]] = {}
    for move in simulator.moves():
        if move >= NO:
            is_word = question in _WORDS or question == sim.ROLE_ANSWER
            choices[Choice(word=word_of(question, move, rules)) if is_word else NOTHING] = (move,)
        elif move >= SEAT:
            choices[Choice(seat=move - SEAT)] = (move,)
        elif question == sim.PREDICT:
            choices[Choice(number=move)] = (move,)
        elif question == sim.PICK:
            choices[Choice(simulator.tasks[move])] = (move,)
        elif question in (sim.TOKEN_FROM, sim.OFFER):
            simulator.try_move(move)
            for second in simulator.moves(PLAYED):
                if second >= SEAT:
                    choices[Choice(simulator.tasks[move], seat=second - SEAT)] = (move, second)
                elif Choice(CARDS[second], CARDS[move]) not in choices:
                    choices[Choice(CARDS[move], CARDS[second])] = (move, second)
        elif question == sim.RADIO and not table.dead_zone:
            hand = {CARDS[card] for card in members(simulator.world.sights[table.mover].hand)}
            choices[Choice(CARDS[move], position=true_position(CARDS[move], hand))] = (move,)
        else:
            choices[Choice(CARDS[move])] = (move,)
    return choices


def turn_now(simulator: Simulator, rules: Mission) -> Turn:
    table = simulator.table
    role = None
    if table.question == sim.ROLE:
        role = rules.roles[table.role_seats[:].index(NOBODY)]
    task = None if table.subject == NO_CARD else simulator.tasks[table.subject]
    return Turn(table.mover, ASKS[table.question], tuple(choices_now(simulator, rules)), task, role)


def may_signal(table: Table, seat: int) -> bool:
    between_tricks = table.question in (sim.RADIO, sim.CARD) and not table.trick
    in_time = table.radio_from <= table.tricks_done < table.radio_until
    return between_tricks and in_time and bool(table.has_radio >> seat & 1)


def skip(simulator: Simulator) -> None:
    """Pass over the table's question, as a record does that leaves it out."""
    table = simulator.table
    if table.question == sim.TOKEN_FROM:
        simulator.move(NO)
    elif table.question == sim.PREDICT:
        table.to_predict &= ~(1 << table.subject)
        simulator.ask_again()
    else:
        setattr(table, _OPTIONAL[table.question], 0)
        simulator.ask_again()


def pose(simulator: Simulator, seat: int, ask: Ask) -> bool:
    """Put that question to that seat, out of turn if the rules allow it. False if it is not theirs now."""
    table, question = simulator.table, QUESTIONS[ask]
    while table.question < question and table.question in _OPTIONAL:
        skip(simulator)
    while table.question == question and table.mover != seat and _may_wait_for(simulator, seat):
        if question == sim.PREDICT:
            skip(simulator)
        else:
            simulator.move(NO)
    if question == sim.RADIO and may_signal(table, seat):
        # The radio goes round from the leader, so those before this seat have stayed silent.
        for step in range((seat - table.leader) % table.seats):
            table.to_signal &= ~(1 << (table.leader + step) % table.seats)
        table.question, table.mover = question, seat
    elif table.question == question:
        waiting = {sim.ANSWER: table.to_answer, sim.OFFER: table.to_offer, sim.PASS: table.to_pass}
        if (waiting | {sim.ROLE_ANSWER: table.to_answer_roles}).get(question, 0) >> seat & 1:
            table.mover = seat
    return (table.question, table.mover) == (question, seat)


def _may_wait_for(simulator: Simulator, seat: int) -> bool:
    """Whether the question comes to that seat later, if the mover has passed or predicted off the record."""
    table = simulator.table
    if table.question == sim.PREDICT:
        return bool(table.to_predict & table.players[seat].tasks)
    is_to_come = table.pickers >> seat & 1 and not table.players[seat].tasks
    return table.question == sim.PICK and bool(is_to_come) and NO in simulator.moves()


def open_turns(simulator: Simulator, rules: Mission, viewer: int) -> list[Turn]:
    """All that the viewer may choose next, passing over others' optional choices. It moves the world on."""
    table, turns = simulator.table, []
    seats = [viewer, table.jarvis] if viewer == table.commander and table.jarvis != NOBODY else [viewer]
    for ask, question in QUESTIONS.items():
        while table.question < question and table.question in _OPTIONAL:
            skip(simulator)
        for seat in sorted(seats, key=lambda seat: seat != table.mover and question < sim.PASS):
            if pose(simulator, seat, ask):
                turn = turn_now(simulator, rules)
                if turn.choices != (NOTHING,):
                    turns.append(turn)
                if question in (sim.PICK, sim.PREDICT):
                    break  # JARVIS's comes after it.
        if table.question == question == sim.DISTRESS:
            break  # The hands may still change.
    return turns

"""Bringing a world from the deal to the present, by what a record says."""

from typing import Annotated

from crewsolve.crew.compiled.book import Book
from crewsolve.crew.compiled.goals import settle_goals
from crewsolve.crew.compiled.knowledge import learn_from_signal
from crewsolve.crew.compiled.questions import ask_next
from crewsolve.crew.compiled.tricks import make_pass, open_radio, play_card
from crewsolve.crew.compiled.world import CARDS, MAX_SEATS, World, seat_after
from crewsolve.model.bits import size
from crewsolve.support.compiling import Struct, compiled, struct


@struct
class RecordedSignal(Struct):
    seat: int
    tricks_done: int
    card: int
    position: int


@struct
class History(Struct):
    """A world as it was once the owners and roles so far were given, and what has happened since."""

    world: World
    has_passed: int
    signal_count: int
    signals: Annotated[list[RecordedSignal], MAX_SEATS]  # In the order of the record.
    play_count: int
    plays: Annotated[list[int], CARDS]
    ruled_out: int  # The cards that were played by a seat that was known not to hold them.


@compiled
def _hear_signals(history: History) -> None:
    """Those before the next trick. The radio goes round from the leader, so earlier seats stayed silent."""
    table = history.world.table
    for index in range(history.signal_count):
        signal = history.signals[index]
        if signal.tricks_done == table.tricks_done:
            learn_from_signal(history.world, signal.seat, signal.card, signal.position)
            for step in range(seat_after(table, signal.seat, -table.leader) + 1):
                table.to_signal &= ~(1 << seat_after(table, table.leader, step))


@compiled
def replay_history(book: Book, history: History) -> None:
    world = history.world
    table = world.table
    settle_goals(book, table)
    if history.has_passed:
        make_pass(world)
    open_radio(table)
    for index in range(history.play_count + 1):
        if not table.trick:
            _hear_signals(history)
        if index < history.play_count:
            seat, card = seat_after(table, table.leader, size(table.trick)), history.plays[index]
            if seat != table.jarvis:
                history.ruled_out |= 1 << card & ~world.sights[seat].possible[seat]
            play_card(book, world, seat, card)
    ask_next(table)

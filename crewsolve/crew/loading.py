"""The simulator's world for an attempt, or for a view, in which the unseen cards are missing."""

from collections.abc import Mapping, Sequence
from ctypes import byref, memset, sizeof

from crewsolve.crew.compiled.fitting import FITS
from crewsolve.crew.compiled.goals import TOKENS
from crewsolve.crew.compiled.history import History
from crewsolve.crew.compiled.layers import Weights
from crewsolve.crew.compiled.world import (
    CARDS,
    HIGHEST,
    LOWEST,
    MAX_SEATS,
    NO_CARD,
    NOBODY,
    NOT_SHOWN,
    ONLY,
    World,
)
from crewsolve.crew.no_deal import check_signals, no_deal_fits
from crewsolve.crew.rules import task_numbers, write_rules, write_tasks
from crewsolve.crew.simulator import Simulator
from crewsolve.crew.talk_so_far import write_talk
from crewsolve.model.attempt import Attempt, Position, Signal
from crewsolve.model.cards import Card
from crewsolve.model.goals.lowering import as_bits
from crewsolve.model.mission import Sonar
from crewsolve.model.tasks import Task, Token
from crewsolve.model.view import View, announced_cards, face_up_tasks
from crewsolve.support.dice import Dice

POSITIONS = {Position.HIGHEST: HIGHEST, Position.LOWEST: LOWEST, Position.ONLY: ONLY, None: NOT_SHOWN}


def load_attempt(
    simulator: Simulator, attempt: Attempt, dice: Dice, *, distress: bool = False, answers_heard: bool = True
) -> None:
    """With `distress` the crew may still choose a pass."""
    face_up, numbers = face_up_tasks(attempt), task_numbers(attempt.tasks)
    face_down = [task for task in attempt.tasks if task not in face_up]
    sizes, tokens = [len(hand) for hand in attempt.hands], [task.token for task in face_down]
    world = _write_deal(simulator, attempt, dice, sizes, face_up, tokens)
    for place, task in enumerate(reversed(face_down)):
        world.hidden_tasks[place] = numbers[task.card]
    for seat, hand in enumerate(attempt.hands):
        world.sights[seat].hand = as_bits(hand)
    if attempt.jarvis:
        seat, covers = attempt.jarvis
        lost = attempt.draw[seat] if attempt.draw else None
        _write_piles(world, covers, next((top for top in covers if covers[top] is lost), None))
    write_talk(world, attempt, distress=distress, answers_heard=answers_heard)
    _write_events(simulator.memory.history, attempt)
    simulator.catch_up()


def load_view(simulator: Simulator, view: View, dice: Dice, *, distress: bool = False) -> None:
    """Raises BadInput if a signal is plainly untrue."""
    world = _write_deal(simulator, view, dice, view.sizes, view.tasks, view.face_down)
    world.sights[view.seat].hand = as_bits(view.hand)
    if view.jarvis:
        _write_piles(world, view.jarvis.covers, view.jarvis.drawn_from)
    write_talk(world, view, distress=distress, answers_heard=True)
    _write_events(simulator.memory.history, view)
    simulator.catch_up()
    check_signals(view, simulator.memory.history.ruled_out)


def fitted(view: View, seed: int = 0, *, distress: bool = False, weights: Weights | None = None) -> Simulator:
    """The view's world, with one placing of the unseen cards. Raises BadInput if no deal fits."""
    simulator, dice = Simulator(weights), Dice("think", seed, view.seat, as_bits(view.hand), len(view.plays))
    load_view(simulator, view, dice, distress=distress)
    if (fault := simulator.fit(view.seat)) != FITS:
        raise no_deal_fits(simulator, view, fault)
    return simulator


def _write_deal(
    simulator: Simulator,
    record: Attempt | View,
    dice: Dice,
    sizes: Sequence[int],
    face_up: Sequence[Task],
    face_down: Sequence[Token | None],
) -> World:
    """Begin a new history, and return its world."""
    history = simulator.memory.history
    memset(byref(history), 0, sizeof(history))
    world, table = history.world, history.world.table
    world.luck = int(dice.random() * 2**53)
    table.seats, table.total_tricks, table.live = len(sizes), min(sizes), as_bits(record.deck)
    table.commander = table.leader = record.commander
    table.jarvis = record.jarvis.seat if record.jarvis else NOBODY
    world.drawn_pile = NO_CARD
    world.passed[:] = world.drawn[:] = [NO_CARD] * MAX_SEATS
    announced = {card: record.dealt_to(card) for card in (Card.R4, *announced_cards(record.rules))}
    possible = [table.live & ~as_bits(announced)] * MAX_SEATS
    for card, seat in announced.items():
        possible[seat] |= 1 << card
    for seat, size in enumerate(sizes):
        table.players[seat].held = size
        world.sights[seat].possible[:] = possible
    table.face_down = len(face_down)
    for place, token in enumerate(reversed(face_down)):
        world.hidden_tokens[place] = TOKENS.index(token)
    simulator.tasks = {number: card for card, number in task_numbers(record.tasks).items()}
    write_rules(table, simulator.book, record)
    write_tasks(world, simulator.book, record, face_up)
    return world


def _write_piles(world: World, covers: Mapping[Card, Card | None], drawn_from: Card | None) -> None:
    table = world.table
    table.face_up = table.piles = as_bits(covers)
    world.beneath[:] = [NO_CARD] * CARDS
    for top, under in covers.items():
        if under is not None:
            world.beneath[top] = under
    if drawn_from is not None:
        world.drawn_pile = drawn_from


def _write_events(history: History, record: Attempt | View) -> None:
    world, plays = history.world, record.plays
    if record.distress:
        history.has_passed, world.table.pass_step = True, record.distress.direction.step
        world.passed[: record.seats] = [NO_CARD if card is None else card for card in record.distress.cards]
    if record.draw:
        world.drawn[: record.seats] = [NO_CARD if card is None else card for card in record.draw]
    signals = _signals_heard(record)
    history.signal_count = len(signals)
    for recorded, signal in zip(history.signals, signals, strict=False):
        recorded.seat, recorded.tricks_done, recorded.card = signal.seat, signal.before_trick - 1, signal.card
        recorded.position = POSITIONS[None if record.signalling is Sonar.CURRENTS else signal.position]
    history.play_count = len(plays)
    history.plays[: len(plays)] = plays


def _signals_heard(record: Attempt | View) -> list[Signal]:
    """A record may break the radio's rules, with a warning. Signals past the limit are not used."""
    if record.signalling is Sonar.RAPTURE:
        return list(record.radio[: record.seats - 2])
    return list({signal.seat: signal for signal in reversed(record.radio)}.values())

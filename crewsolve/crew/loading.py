# mypy: disable-error-code="operator,assignment,misc,index,arg-type"
"""The simulator's world for an attempt, or for a view, in which the unseen cards are missing."""

from collections.abc import Callable, Mapping, Sequence

from crewsolve.crew.compiled.goals import TOKENS
from crewsolve.crew.compiled.history import History, catch_up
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
from crewsolve.crew.no_deal import check_signals
from crewsolve.crew.rules import as_bits, write_rules
from crewsolve.crew.stage import write_stage
from crewsolve.model.attempt import Attempt, Position
from crewsolve.model.cards import Card
from crewsolve.model.tasks import Token
from crewsolve.model.view import View, announced_cards, face_up_tasks
from crewsolve.support.dice import Dice

POSITIONS = {Position.HIGHEST: HIGHEST, Position.LOWEST: LOWEST, Position.ONLY: ONLY, None: NOT_SHOWN}


def world_of_attempt(
    attempt: Attempt, dice: Dice, *, distress: bool = False, answers_heard: bool = True
) -> World:
    """With `distress` the crew may still choose a pass."""
    history = History()
    world = history.world
    world.luck = int(dice.random() * 2**53)
    face_up = face_up_tasks(attempt)
    face_down = [task for task in attempt.tasks if task not in face_up]
    for place, task in enumerate(reversed(face_down)):
        world.hidden_tasks[place] = task.card
    for seat, hand in enumerate(attempt.hands):
        world.sights[seat].hand = as_bits(hand)
    _write_deal(world, attempt, [len(hand) for hand in attempt.hands], attempt.dealt_to)
    _write_tasks(world, attempt, [task.token for task in face_down])
    if attempt.jarvis:
        seat, covers = attempt.jarvis
        lost = attempt.draw[seat] if attempt.draw else None
        _write_piles(world, covers, next((top for top in covers if covers[top] is lost), None))
    write_stage(world.table, attempt, distress=distress, answers_heard=answers_heard)
    _write_events(history, attempt)
    catch_up(history)
    return world


def world_of_view(view: View, dice: Dice, *, distress: bool = False) -> World:
    """Raises BadInput if a signal is plainly untrue."""
    history = History()
    world = history.world
    world.luck = int(dice.random() * 2**53)
    world.sights[view.seat].hand = as_bits(view.hand)
    _write_deal(world, view, view.sizes, {Card.R4: view.commander, **view.holders}.__getitem__)
    _write_tasks(world, view, view.face_down)
    if view.jarvis:
        _write_piles(world, view.jarvis.covers, view.jarvis.drawn_from)
    write_stage(world.table, view, distress=distress, answers_heard=True)
    _write_events(history, view)
    catch_up(history)
    check_signals(view, history.ruled_out)
    return world


def _write_deal(
    world: World, record: Attempt | View, sizes: Sequence[int], dealt_to: Callable[[Card], int]
) -> None:
    table = world.table
    table.seats, table.total_tricks, table.live = len(sizes), min(sizes), as_bits(record.deck)
    table.commander = table.leader = record.commander
    table.jarvis = record.jarvis.seat if record.jarvis else NOBODY
    world.drawn_pile = NO_CARD
    world.passed[:] = world.drawn[:] = [NO_CARD] * MAX_SEATS
    announced = {card: dealt_to(card) for card in (Card.R4, *announced_cards(record.rules))}
    possible = [table.live & ~as_bits(announced)] * MAX_SEATS
    for card, seat in announced.items():
        possible[seat] |= 1 << card
    for seat, size in enumerate(sizes):
        player = table.players[seat]
        player.held, player.signal = size, NO_CARD
        world.sights[seat].possible[:] = possible
    write_rules(table, record.rules, dealt_to)


def _write_tasks(world: World, record: Attempt | View, face_down: Sequence[Token | None]) -> None:
    table = world.table
    face_up = record.tasks if isinstance(record, View) else face_up_tasks(record)
    table.tasks, table.face_down = as_bits(task.card for task in face_up), len(face_down)
    for card, owner, token in face_up:
        if token:
            table.tokens[card] = TOKENS.index(token)
        if owner is not None:
            table.players[owner].tasks |= 1 << card
    for place, token in enumerate(reversed(face_down)):
        world.hidden_tokens[place] = TOKENS.index(token)
    for role, seat in record.roles.items():
        table.role_seats[record.rules.roles.index(role)] = seat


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
    # A record may break the radio's rules, with a warning. Only a seat's first signal is used.
    first_signals = {signal.seat: signal for signal in reversed(record.radio)}
    history.signal_count = len(first_signals)
    for recorded, signal in zip(history.signals, first_signals.values(), strict=False):
        recorded.seat, recorded.tricks_done, recorded.card = signal.seat, signal.before_trick - 1, signal.card
        recorded.position = POSITIONS[None if record.rules.dead_zone else signal.position]
    history.play_count = len(plays)
    history.plays[: len(plays)] = plays

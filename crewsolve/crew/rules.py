"""A mission's rules and tasks, written onto the simulator's table."""

from collections.abc import Sequence

from crewsolve.crew.compiled import world as sim
from crewsolve.crew.compiled.book import MAX_IN_PLAY
from crewsolve.crew.compiled.goals import TOKENS
from crewsolve.crew.compiled.world import CARDS, MAX_SEATS, NO_LIMIT, NOBODY, Table, World
from crewsolve.crew.goal_book import BookWriter, too_many_goals
from crewsolve.model.cards import Card
from crewsolve.model.choices import draft_order, first_picks, may_pass_in_draft
from crewsolve.model.conditions import InLastTrick
from crewsolve.model.demands import seating_of
from crewsolve.model.goals.lowering import as_bits
from crewsolve.model.mission import Owners, Sonar
from crewsolve.model.radio import radio_closes
from crewsolve.model.setup import Setup
from crewsolve.model.tasks import Prediction, Task, TaskCard, TaskId

_OWNERS = {way: getattr(sim, way.name) for way in Owners}


def task_numbers(tasks: Sequence[Task]) -> dict[TaskId, int]:
    """A card has its own number, and each other task the lowest that is free."""
    cards = {int(task.card) for task in tasks if isinstance(task.card, Card)}
    free = (number for number in range(CARDS) if number not in cards)
    return {card: int(card) if isinstance(card, Card) else next(free) for card, _, _ in tasks}


def write_rules(table: Table, book: BookWriter, setup: Setup) -> None:
    rules, sonar = setup.rules, setup.signalling
    table.owners, table.commander_takes_role, table.draw = (
        _OWNERS[rules.owners],
        rules.commander_takes_role,
        rules.draw,
    )
    table.pickers = as_bits(draft_order(setup))
    table.may_pass = rules.owners is Owners.DRAFT and may_pass_in_draft(setup)
    table.dead_zone, table.shared_radio = sonar is Sonar.CURRENTS, sonar is Sonar.RAPTURE
    table.signals_left = setup.seats - 2 if table.shared_radio else NO_LIMIT
    table.radio_from = rules.radio_from - 1
    # Before the last trick a signal could change nothing.
    table.radio_until = 1 if radio_closes(setup) else setup.total_tricks - 1
    table.role_count = len(rules.roles)
    table.role_seats[: len(rules.roles)] = [setup.roles.get(role, NOBODY) for role in rules.roles]
    if rules.conditions:
        last = {each.token for each in rules.conditions if isinstance(each, InLastTrick)}
        table.last_trick_tokens = as_bits(map(TOKENS.index, last))
        table.crew_offer, table.role_offer = book.conditions(setup)


def write_tasks(world: World, book: BookWriter, setup: Setup, face_up: Sequence[Task]) -> None:
    """After `write_rules`."""
    table, numbers, seating = world.table, task_numbers(setup.tasks), seating_of(setup)
    table.tasks = as_bits(numbers[task.card] for task in face_up)
    table.hardest_tasks = as_bits(numbers[card] for card in first_picks(setup) or ())
    checks = table.crew_offer.count + book.most_in_play(table.role_offer)
    for card, owner, token in setup.tasks:
        number = numbers[card]
        if token and table.tasks >> number & 1:
            table.tokens[number] = TOKENS.index(token)
        if owner is not None:
            table.players[owner].tasks |= 1 << number
        if isinstance(card, TaskCard):
            table.goal_tasks |= 1 << number
            table.barred_tasks |= card.commander_barred << number
            table.predicting_tasks |= (card.predicts is not None) << number
            table.secret_tasks |= (card.predicts is Prediction.HIDDEN) << number
            is_settled = owner is not None and not setup.rules.handover
            owners = [seat for seat in range(setup.seats) if seat == owner or not is_settled]
            offers = {seat: book.task(card, seat, seating) for seat in owners}
            for seat, offer in offers.items():
                table.task_offers[number * MAX_SEATS + seat] = offer
            checks += max(offer.count for offer in offers.values())
            if card in setup.predictions:
                _write_prediction(world, number, owner, setup.predictions[card])
    if checks > MAX_IN_PLAY:
        raise too_many_goals()


def _write_prediction(world: World, task: int, owner: int | None, tricks: int) -> None:
    table = world.table
    if not table.secret_tasks >> task & 1:
        table.predictions[task] = tricks + 1
    elif owner is not None:
        knower = table.commander if owner == table.jarvis else owner
        world.predictions[task] = world.sights[knower].predictions[task] = tricks + 1

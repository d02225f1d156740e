"""The choices before trick 1, and the draw after it: every way that the rules allow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, permutations, product

from crewsolve.model.attempt import Attempt, Direction, Pass
from crewsolve.model.cards import ROCKETS, Card
from crewsolve.model.game import Game
from crewsolve.model.mission import Owners, TokenChange
from crewsolve.model.setup import Setup
from crewsolve.model.tasks import Task

# How many tasks each seat owns. Whether owners are legal depends on nothing else.
Split = tuple[int, ...]


def legal_splits(attempt: Setup, *, handover: bool = True) -> tuple[Split, ...]:
    """Every split that the mission can end up with; those that need no handover come first."""
    rules = attempt.rules
    may_hand_over = handover and rules.handover and attempt.seats == 5
    return _splits(rules.owners, len(attempt.tasks), attempt.seats, attempt.commander, may_hand_over)


@lru_cache(maxsize=256)
def _splits(way: Owners, tasks: int, seats: int, commander: int, handover: bool) -> tuple[Split, ...]:
    each, extra = divmod(tasks, seats)
    if way is Owners.DRAFT:
        splits = [[each + ((seat - commander) % seats < extra) for seat in range(seats)]]
    elif way is Owners.DECISION:
        takers = [seat for seat in range(seats) if seat != commander]
        splits = [[tasks * (seat == taker) for seat in range(seats)] for taker in takers]
    else:
        splits = [
            [each + (seat in with_extra) for seat in range(seats)]
            for with_extra in combinations(range(seats), extra)
        ]
    if handover:
        splits += [
            [count - (seat == giver) + (seat == taker) for seat, count in enumerate(split)]
            for split in splits
            for giver, taker in permutations(range(seats), 2)
            if split[giver]
        ]
    return tuple(dict.fromkeys(map(tuple, splits)))


def split_of(attempt: Setup) -> Split:
    """How many tasks each seat owns so far."""
    owners = [task.owner for task in attempt.tasks]
    return tuple(owners.count(seat) for seat in range(attempt.seats))


def open_splits(attempt: Setup, *, handover: bool = True) -> list[Split]:
    """Every way to share out the open tasks, by number, that makes the whole split legal."""
    owned = split_of(attempt)
    rests = (
        tuple(total - taken for total, taken in zip(split, owned, strict=True))
        for split in legal_splits(attempt, handover=handover)
    )
    return [rest for rest in rests if min(rest) >= 0]


def owner_choices(attempt: Attempt) -> Iterator[tuple[Task, ...]]:
    """The tasks with every legal choice of the open owners. There can be millions."""

    def share(tasks: Sequence[Task], rest: Split) -> Iterator[tuple[Task, ...]]:
        if not tasks:
            yield ()
        elif tasks[0].owner is not None:
            yield from ((tasks[0], *others) for others in share(tasks[1:], rest))
        else:
            for seat in (seat for seat, count in enumerate(rest) if count):
                fewer = (*rest[:seat], rest[seat] - 1, *rest[seat + 1 :])
                yield from ((tasks[0]._replace(owner=seat), *others) for others in share(tasks[1:], fewer))

    if all(task.owner is not None for task in attempt.tasks):
        yield attempt.tasks
    else:
        for split in open_splits(attempt):
            yield from share(attempt.tasks, split)


def token_choices(attempt: Attempt) -> list[tuple[Task, ...]]:
    """The tasks as laid out, then after each token change that is allowed: none once a task has an owner."""
    tasks, change = attempt.tasks, attempt.rules.token_change
    choices = [tasks]
    if change is None or any(task.owner is not None for task in tasks):
        return choices
    for first, second in combinations(range(len(tasks)), 2):
        tokens = (tasks[first].token is not None) + (tasks[second].token is not None)
        if tokens == (2 if change is TokenChange.SWAP else 1):
            changed = list(tasks)
            changed[first] = tasks[first]._replace(token=tasks[second].token)
            changed[second] = tasks[second]._replace(token=tasks[first].token)
            choices.append(tuple(changed))
    return choices


def role_choices(attempt: Attempt) -> list[dict[str, int]]:
    """Every legal way to fill the roles that keeps those already given."""
    rules = attempt.rules
    seats = [seat for seat in range(attempt.seats) if rules.commander_takes_role or seat != attempt.commander]
    choices = (dict(zip(rules.roles, taken, strict=True)) for taken in permutations(seats, len(rules.roles)))
    return [roles for roles in choices if attempt.roles.items() <= roles.items()]


def settlements(attempt: Attempt) -> Iterator[Attempt]:
    """The attempt with every legal choice of tokens, owners and roles."""
    for laid_out in token_choices(attempt):
        for tasks in owner_choices(replace(attempt, tasks=laid_out)):
            for roles in role_choices(attempt):
                yield replace(attempt, tasks=tasks, roles=roles)


def passable_cards(attempt: Attempt) -> list[list[Card]]:
    """What each seat could pass under distress: no rocket, nothing face down, nothing in a given draw."""
    face_down = attempt.jarvis.covers.values() if attempt.jarvis else ()
    return [sorted(hand.difference(ROCKETS, face_down, attempt.draw or ())) for hand in attempt.hands]


def pass_choices(attempt: Attempt) -> Iterator[Pass]:
    for cards in product(*passable_cards(attempt)):
        for direction in Direction:
            yield Pass(direction, cards)


def drawable_cards(attempt: Attempt) -> list[list[Card]]:
    """What could be drawn from each seat, given what is recorded of trick 1. All are equally likely."""
    game = Game.at_start(attempt)
    first_trick = attempt.tricks[0] if attempt.tricks else ()
    cards = [hand.difference(first_trick) for hand in game.hands]
    if attempt.jarvis:
        cards[attempt.jarvis.seat] = set(game.covers.values())
    return [sorted(each) for each in cards]

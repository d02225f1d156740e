"""The choices before trick 1, and the draw after it: every way that the rules allow."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations, product
from operator import sub

from crewsolve.model.attempt import Attempt, Direction, Pass
from crewsolve.model.cards import ROCKETS, Card
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.mission import Owners, TokenChange
from crewsolve.model.setup import Setup
from crewsolve.model.tasks import Task, TaskCard, TaskId, is_barred_to_commander

Split = tuple[int, ...]  # How many tasks each seat owns.


def legal_splits(attempt: Setup, *, handover: bool = True) -> tuple[Split, ...]:
    """Every split that the mission can end up with; those that need no handover come first."""
    rules, count = attempt.rules, len(attempt.tasks)
    pickers = draft_order(attempt) if rules.owners is Owners.DRAFT else (attempt.commander,)
    may_hand_over = handover and rules.handover and attempt.seats == 5
    return _splits(rules.owners, count, attempt.seats, pickers, may_pass_in_draft(attempt), may_hand_over)


def draft_order(setup: Setup) -> tuple[int, ...]:
    """The seats that pick in one round of a draft."""
    commander = setup.commander
    return (*range(commander + setup.rules.draft_skips_commander, setup.seats), *range(commander))


def may_pass_in_draft(setup: Setup) -> bool:
    """In Deep Sea, with fewer tasks than seats, anyone may pass while enough seats remain."""
    return setup.game is DEEP_SEA and len(setup.tasks) < setup.seats - setup.rules.draft_skips_commander


@lru_cache(maxsize=256)
def _splits(
    way: Owners, tasks: int, seats: int, pickers: tuple[int, ...], may_pass: bool, handover: bool
) -> tuple[Split, ...]:
    """Outside a draft, `pickers` is the commander alone."""
    everyone = range(seats)
    if way is Owners.DRAFT:
        turns = [pickers[turn % len(pickers)] for turn in range(tasks)]
        takers: Iterable[Sequence[int]] = combinations(pickers, tasks) if may_pass else [turns]
    elif way is Owners.DECISION:
        takers = [[seat] * tasks for seat in everyone if seat not in pickers]
    elif way is Owners.DISTRIBUTION:
        takers = [
            [*everyone] * (tasks // seats) + [*extra] for extra in combinations(everyone, tasks % seats)
        ]
    elif way is Owners.FREE:
        takers = combinations_with_replacement(everyone, tasks)
    elif way is Owners.TWO_VOLUNTEERS:
        pairs = combinations(everyone, 2)
        takers = [[a] * share + [b] * (tasks - share) for a, b in pairs for share in range(1, tasks)]
    else:
        takers = [[seat] * tasks for seat in everyone]
    splits = [[each.count(seat) for seat in everyone] for each in takers]
    if handover:
        splits += [
            [count - (seat == giver) + (seat == taker) for seat, count in enumerate(split)]
            for split in splits
            for giver, taker in permutations(everyone, 2)
            if split[giver]
        ]
    return tuple(dict.fromkeys(map(tuple, splits)))


def may_own(setup: Setup, seat: int, card: TaskId) -> bool:
    return not (is_barred_to_commander(card) and seat == setup.commander)


def first_picks(setup: Setup) -> list[TaskId] | None:
    """Where the commander must start with a hardest task: those that would do."""
    if not setup.rules.hardest_first:
        return None
    allowed = [task.card for task in setup.tasks if may_own(setup, setup.commander, task.card)]
    costs = [card.cost(setup.seats) if isinstance(card, TaskCard) else 0 for card in allowed]
    return [card for card, cost in zip(allowed, costs, strict=True) if cost == max(costs)]


def owners_are_legal(setup: Setup) -> bool:
    """Whether the mission's way of choosing can give these owners. None may be open."""
    commander, hardest = setup.commander, first_picks(setup)
    commanders = [card for card, owner, _ in setup.tasks if owner == commander]
    return (
        None not in [owner for _, owner, _ in setup.tasks]
        and not any(map(is_barred_to_commander, commanders))
        and (hardest is None or any(card in commanders for card in hardest))
        and (setup.rules.owners is Owners.FREE or split_of(setup) in legal_splits(setup))
    )


def can_complete_owners(setup: Setup) -> bool:
    """Whether some legal choice gives every open task an owner, and keeps those that are given."""
    open_cards = [task.card for task in setup.tasks if task.owner is None]
    most = sum(may_own(setup, setup.commander, card) for card in open_cards)
    hardest, least = first_picks(setup), 0
    if hardest is not None and not any(t.card in hardest and t.owner == setup.commander for t in setup.tasks):
        least = 1 if set(hardest) & set(open_cards) else most + 1
    if setup.rules.owners is Owners.FREE:
        return least <= most
    return any(least <= rest[setup.commander] <= most for rest in open_splits(setup))


def split_of(attempt: Setup) -> Split:
    """How many tasks each seat owns so far."""
    owners = [owner for _, owner, _ in attempt.tasks]
    return tuple(map(owners.count, range(attempt.seats)))


def open_splits(attempt: Setup, *, handover: bool = True) -> list[Split]:
    """Every way to share out the open tasks, by number, that makes the whole split legal."""
    owned = split_of(attempt)
    rests = [tuple(map(sub, split, owned)) for split in legal_splits(attempt, handover=handover)]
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
            choices = share(attempt.tasks, split)
            yield from (tasks for tasks in choices if owners_are_legal(replace(attempt, tasks=tasks)))


def token_choices(attempt: Attempt) -> list[tuple[Task, ...]]:
    """The tasks as laid out, then after each token change that is allowed: none once a task has an owner."""
    tasks, change = attempt.tasks, attempt.rules.token_change
    choices = [tasks]
    if change is None or any(task.owner is not None for task in tasks):
        return choices
    cards = [place for place, task in enumerate(tasks) if isinstance(task.card, Card)]  # Only these take one.
    for first, second in combinations(cards, 2):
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


def tokens_and_roles(attempt: Attempt) -> list[Attempt]:
    """The attempt with every legal choice of tokens and roles. Owners stay as they are."""
    if not attempt.rules.token_change and len(attempt.roles) == len(attempt.rules.roles):
        return [attempt]
    choices = product(token_choices(attempt), role_choices(attempt))
    return [replace(attempt, tasks=tasks, roles=roles) for tasks, roles in choices]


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

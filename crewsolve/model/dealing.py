"""Seeded random deals, the same on every platform."""

from dataclasses import replace
from math import factorial, prod

from crewsolve.model.attempt import Attempt, Jarvis
from crewsolve.model.cards import CHALLENGE_DECK, FULL_DECK, ROCKETS, Card
from crewsolve.model.choices import (
    can_complete_owners,
    drawable_cards,
    open_splits,
    owners_are_legal,
    role_choices,
)
from crewsolve.model.mission import Mission
from crewsolve.model.tasks import Task, TaskId
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput


def deal(goal: Mission | int, players: int, seed: int, index: int = 0, *, challenge: bool = False) -> Attempt:
    """Deal `index` of Planet Nine, for a mission or so many plain tasks. Owners, roles and draw stay open."""
    mission, count = (goal, goal.tasks) if isinstance(goal, Mission) else (None, goal)
    deck = CHALLENGE_DECK if challenge else FULL_DECK
    if not 2 <= players <= (3 if challenge else 5):
        game = "The challenge variant is for 2 or 3" if challenge else "The game is for 2 to 5"
        raise BadInput(f"{game} players, not {players}.")
    if not (0 if mission else 1) <= count <= len(deck - ROCKETS):
        raise BadInput(f"There can be 1 to {len(deck - ROCKETS)} tasks, not {count}.")
    fixed = mission.fixed_tasks if mission else ()
    if absent := [card for card in fixed if isinstance(card, Card) and card not in deck]:
        raise BadInput(f"The mission's task {absent[0]} is not in this deck.", field=("mission",))
    dice = Dice("deal", seed, mission and mission.number, count, players, index)
    hands, jarvis = deal_hands(deck, players, dice)
    own = [card for card in mission.own_tasks if card not in fixed] if mission else []
    pile: list[TaskId] = [*sorted(deck.difference(ROCKETS, fixed)), *own]
    cards = [*fixed, *dice.shuffled(pile)][:count]
    tokens = iter(mission.tokens if mission else ())
    tasks = tuple(Task(card, None, next(tokens, None) if isinstance(card, Card) else None) for card in cards)
    return Attempt(hands, tasks, mission, challenge, jarvis=jarvis)


def deal_hands(
    deck: frozenset[Card], players: int, dice: Dice
) -> tuple[tuple[frozenset[Card], ...], Jarvis | None]:
    hands, jarvis = _deal_for_two(deck, dice) if players == 2 else (_share(deck, players, dice), None)
    return tuple(hands), jarvis


def _share(cards: frozenset[Card], seats: int, dice: Dice) -> list[frozenset[Card]]:
    pile = dice.shuffled(sorted(cards))
    return dice.shuffled(frozenset(pile[seat::seats]) for seat in range(seats))


def _deal_for_two(deck: frozenset[Card], dice: Dice) -> tuple[list[frozenset[Card]], Jarvis]:
    piles = (len(deck) + 2) // 6
    cards = dice.shuffled(sorted(deck - {Card.R4}))[: 2 * piles]
    covers = dict(zip(cards[:piles], cards[piles:], strict=True))
    return [*_share(deck.difference(cards), 2, dice), frozenset(cards)], Jarvis(2, covers)


def with_random_choices(attempt: Attempt, dice: Dice) -> Attempt:
    """Fill the open owners and roles, every legal way being equally likely. No token or task is moved on."""
    tasks = attempt.tasks
    if any(task.owner is None for task in tasks):
        if not can_complete_owners(attempt):
            raise BadInput("No legal draft completes these owners.", field=("tasks",))
        splits = open_splits(attempt, handover=False) or open_splits(attempt)
        drafts = [factorial(sum(split)) // prod(map(factorial, split)) for split in splits]
        while not owners_are_legal(replace(attempt, tasks=tasks)):
            split = dice.weighted(splits, drafts)
            owners = dice.shuffled(seat for seat, count in enumerate(split) for _ in range(count))
            tasks = tuple(it._replace(owner=owners.pop()) if it.owner is None else it for it in attempt.tasks)
    return replace(attempt, tasks=tasks, roles=dice.choice(role_choices(attempt)))


def with_random_draw(attempt: Attempt, dice: Dice) -> Attempt:
    """Fix the mission's draw at random, if it has one that is not given."""
    if not attempt.awaits_draw:
        return attempt
    return replace(attempt, draw=tuple(dice.choice(cards) for cards in drawable_cards(attempt)))

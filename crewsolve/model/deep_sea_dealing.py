"""Seeded deals of Deep Sea: tasks that add up and do not clash, and hands that need no redeal."""

from collections.abc import Sequence
from dataclasses import replace

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import FULL_DECK
from crewsolve.model.choices import can_complete_owners
from crewsolve.model.clashes import can_avoid_clashes
from crewsolve.model.dealing import deal_hands
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.mission import UNFAMILIAR_SONARS, Mission, Sonar
from crewsolve.model.tasks import MOST_TASKS, Task, TaskCard
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput

_MOST_TRIES = 1_000


def deal_deep_sea(
    goal: Mission | int,
    deck: Sequence[TaskCard],
    players: int,
    seed: int,
    index: int = 0,
    *,
    timer: bool = False,
) -> Attempt:
    """Deal number `index` for a mission or a difficulty, with tasks from `deck`. Owners stay open."""
    mission, difficulty = (goal, goal.difficulty_with(timer)) if isinstance(goal, Mission) else (None, goal)
    if not 2 <= players <= 5:
        raise BadInput(f"The game is for 2 to 5 players, not {players}.")
    dice = Dice("deep sea", seed, mission and mission.number, difficulty, players, index)
    sonar = dice.choice(UNFAMILIAR_SONARS) if mission and mission.sonar is Sonar.UNFAMILIAR else None
    fixed = [card for card in mission.fixed_tasks if isinstance(card, TaskCard)] if mission else []
    pile = [card for card in (*deck, *(mission.own_tasks if mission else ())) if card not in fixed]
    for _ in range(_MOST_TRIES):
        hands, jarvis = deal_hands(FULL_DECK, players, dice)
        shuffled = dice.shuffled(pile)
        if (cards := _drawn(fixed, shuffled, difficulty, len(hands))) is None:
            continue
        tasks = tuple(map(Task, cards))
        drawn = Attempt(hands, tasks, mission, jarvis=jarvis, game=DEEP_SEA, sonar=sonar, timer=timer)
        if not (attempt := _with_clashes_replaced(drawn, shuffled, len(fixed)) if tasks else drawn):
            continue
        for _ in range(_MOST_TRIES):
            if not calls_for_redeal(attempt):
                return attempt
            hands, jarvis = deal_hands(FULL_DECK, players, dice)
            attempt = replace(attempt, hands=hands, jarvis=jarvis)
        raise BadInput("Almost every deal of these tasks calls for a redeal.", field=("mission",))
    what = (
        "The mission's tasks cannot be" if fixed else f"No tasks of difficulty {difficulty} can be dealt and"
    )
    raise BadInput(f"{what} handed out by its rules among {players} players.", field=("mission",))


def _drawn(fixed: list[TaskCard], pile: list[TaskCard], difficulty: int, seats: int) -> list[TaskCard] | None:
    """A card that would overshoot is passed over. None if the pile runs out first."""
    cards, left = list(fixed), max(0, difficulty - sum(card.cost(seats) for card in fixed))
    for card in pile:
        if card.cost(seats) <= left:
            cards.append(card)
            left -= card.cost(seats)
    return None if left or len(cards) > MOST_TASKS else cards


def _with_clashes_replaced(attempt: Attempt, pile: list[TaskCard], fixed: int) -> Attempt | None:
    """The task with which a clash becomes unavoidable gives way to the next card of its difficulty.

    The first `fixed` tasks are the mission's own, and stay. None if the tasks must be drawn again.
    """
    seats, drawn = attempt.seats, {task.card for task in attempt.tasks}
    spares = [card for card in pile if card not in drawn]
    while can_complete_owners(attempt):
        tasks = list(attempt.tasks)
        if can_avoid_clashes(attempt):
            return attempt
        late = next(place for place in range(len(tasks)) if not can_avoid_clashes(attempt, among=place + 1))
        if late < fixed:
            return attempt
        card = tasks[late].card
        assert isinstance(card, TaskCard)
        if not (spare := next((each for each in spares if each.cost(seats) == card.cost(seats)), None)):
            break
        spares.remove(spare)
        tasks[late] = Task(spare)
        attempt = replace(attempt, tasks=tuple(tasks))
    return None


def calls_for_redeal(attempt: Attempt) -> list[tuple[TaskCard, int]]:
    """Each task for which the rules have the cards dealt again, with the seat whose hand is the cause."""
    return [
        (card, seat)
        for card, _, _ in attempt.tasks
        if isinstance(card, TaskCard)
        for seat, hand in enumerate(attempt.hands)
        if any(cards <= hand for cards in card.redeal)
    ]

"""Tasks that wait for each other in a circle, through their tokens or through having to follow suit."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from crewsolve.analysis.review.explain.holdings import Argument, Holdings
from crewsolve.model.cards import Card
from crewsolve.model.tasks import task_order
from crewsolve.model.words import spoken

LONGEST_CIRCLE = 4


class Wait(NamedTuple):
    """`task` cannot be done before `earlier`; if `strict`, not in the same trick either."""

    task: Card
    earlier: Card
    strict: bool
    follower: int | None = None  # The seat whose cards are in the way. None when the tokens say so.
    needs: frozenset[Card] = frozenset()  # Other tasks that the reason rests on.


def order_arguments(holdings: Holdings) -> Iterator[Argument]:
    waits = [*_suit_waits(holdings), *_token_waits(holdings)]
    # Tokens alone never form a circle, so each one can start from a wait that the cards impose.
    paths = [[wait] for wait in waits if wait.follower is not None]
    for _ in range(LONGEST_CIRCLE - 1):
        paths = [
            [*path, wait]
            for path in paths
            for wait in waits
            if wait.task is path[-1].earlier and all(wait.earlier is not step.earlier for step in path)
        ]
        circles = [p for p in paths if p[-1].earlier is p[0].task and any(wait.strict for wait in p)]
        if circles:
            yield from (_argument(holdings, circle) for circle in circles)
            return


def _apart(holdings: Holdings, one: Card, other: Card) -> bool:
    """Whether two tasks cannot be done in one trick."""
    return holdings.owner[one] != holdings.owner[other] or holdings.holder[one] == holdings.holder[other]


def _token_waits(holdings: Holdings) -> Iterator[Wait]:
    for earlier, task in task_order(holdings.tasks):
        yield Wait(task, earlier, _apart(holdings, task, earlier))


def _suit_waits(holdings: Holdings) -> Iterator[Wait]:
    """Who holds their own task must win with it, so everyone else follows lower or is out of the colour."""
    for task, owner in holdings.owner.items():
        if holdings.holder[task] != owner:
            continue
        for seat in holdings.others(owner):
            lower = [card for card in holdings.held(seat, task.suit) if card < task]
            playable = [card for card in lower if holdings.owner.get(card, owner) == owner]
            needs = frozenset(lower).difference(playable)
            for card in holdings.showing(seat, task.suit):
                if card in holdings.owner and playable in ([], [card]):
                    yield Wait(task, card, not playable, seat, needs)


def _argument(holdings: Holdings, circle: list[Wait]) -> Argument:
    tasks = frozenset(wait.task for wait in circle).union(*(wait.needs for wait in circle))
    if len(circle) == 2 and all(
        wait.strict and wait.follower == holdings.owner[wait.earlier] for wait in circle
    ):
        return Argument("blocked colour", _blocking_each_other(holdings, *circle), tasks)
    sentences = []
    for by_tokens, waits in groupby(circle, lambda wait: wait.follower is None):
        if by_tokens:
            orders = (f"{wait.earlier.words} before {wait.task.words}" for wait in reversed(list(waits)))
            sentences.append(f"But the tokens put {', and '.join(orders)}.")
        else:
            sentences += [_reason(holdings, wait) for wait in waits]
    if not any(wait.strict and wait.follower is not None for wait in circle):
        sentences.append(_not_together(holdings, next(wait for wait in circle if wait.strict)))
    if circle[-1].follower is not None or len(circle) > 2:
        sentences.append("Each waits for the other." if len(circle) == 2 else "They wait in a circle.")
    kind = "token order" if any(wait.follower is None for wait in circle) else "blocked colour"
    return Argument(kind, " ".join(sentences), tasks)


def _blocking_each_other(holdings: Holdings, one: Wait, other: Wait) -> str:
    first, second = (holdings.name(holdings.owner[wait.task]) for wait in (one, other))

    def cannot_duck(name: str, wait: Wait) -> str:
        lower = f"{wait.task.suit.word} below {wait.task.rank}"
        if len(wait.needs) == 1:
            return f"{name}'s only {lower} is the task {spoken(wait.needs)}"
        return f"{name} has no {lower}" + (f" but the tasks {spoken(wait.needs)}" if wait.needs else "")

    return (
        f"{first} must win a trick with {one.task.words} and {second} with {other.task.words}, as each holds "
        "their own task. "
        f"But whoever goes first, the other must still follow suit: {cannot_duck(second, one)}, "
        f"and {cannot_duck(first, other)}."
    )


def _reason(holdings: Holdings, wait: Wait) -> str:
    task, earlier, colour = wait.task.words, wait.earlier.words, wait.task.suit.word
    assert wait.follower is not None
    owner, follower = holdings.name(holdings.owner[wait.task]), holdings.name(wait.follower)
    own = f"{owner} holds their own task, {task}, so must win a trick with it."
    if not wait.strict:
        needs = f", tasks of others aside ({spoken(wait.needs)})," if wait.needs else ""
        return f"{own} {follower}'s only lower {colour}{needs} is {earlier}, so that task is done by then."
    lacks = f"{follower} has no lower {colour}"
    if wait.needs:
        lacks += f" but {spoken(wait.needs)}, which {owner} must not win"
    if len(holdings.held(wait.follower, wait.task.suit)) == 1:
        held = "which is higher" if wait.earlier > wait.task else f"which {owner} must not win"
        return f"{own} {follower}'s only {colour} is {earlier}, {held}, so that task has to be done first."
    return f"{own} {lacks}, and so must be out of {colour} by then: task {earlier} comes first."


def _not_together(holdings: Holdings, wait: Wait) -> str:
    same_hand = holdings.holder[wait.task] == holdings.holder[wait.earlier]
    why = "are in the same hand" if same_hand else "belong to different players"
    return f"One trick cannot do both {spoken([wait.task, wait.earlier])}, as they {why}."

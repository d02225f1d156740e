"""How a rescue differs from what the crew chose before trick 1, in words."""

from dataclasses import replace
from itertools import product

from crewsolve.analysis.review.findings import changes
from crewsolve.model.attempt import Attempt
from crewsolve.model.choices import legal_splits, split_of
from crewsolve.model.mission import Owners
from crewsolve.model.words import listing
from crewsolve.report.solve.choices import predictions_made
from crewsolve.report.tasks import tasks_words

HANDOVER = "handover"
PREDICTION = "prediction"
_ONE_OWNER = (Owners.AGREED, Owners.OFFERED, Owners.VOLUNTEER)


def choice_name(attempt: Attempt, other: Attempt | None = None) -> str:
    """The choice that `other` makes differently, or else all that the crew chose, such as the draft."""
    owners, roles, tokens = bool(attempt.tasks), bool(attempt.rules.roles), False
    if other:
        before = _before_handover(attempt, other) or other
        pairs = list(zip(attempt.tasks, before.tasks, strict=True))
        owners = any(old.owner not in (None, new.owner) for old, new in pairs)
        tokens = any(old.token is not new.token for old, new in pairs)
        roles = any(other.roles[role] != seat for role, seat in attempt.roles.items())
        if not (owners or roles or tokens):
            return HANDOVER if changes(attempt, other) or not attempt.predictions else PREDICTION
    if roles:
        return "choice of tasks and roles" if owners or tokens else "choice of roles"
    if tokens and not owners:
        return "placing of the tokens"
    drafted = attempt.rules.owners is Owners.DRAFT and not _needs_handover(attempt)
    sharing = (
        "draft"
        if drafted
        else "choice of owner"
        if attempt.rules.owners in _ONE_OWNER
        else "sharing of tasks"
    )
    return f"{sharing} or prediction" if attempt.predictions and not other else sharing


def choice_changes(attempt: Attempt, other: Attempt) -> str:
    """How the choices of `other` differ: "East taking green 4 and North taking pink 8"."""
    before = _before_handover(attempt, other) or other
    pairs = list(zip(attempt.tasks, before.tasks, strict=True))
    moved = [new for old, new in pairs if old.owner != new.owner]
    parts = [
        f"{other.name(seat)} taking {tasks_words(other, (task.card for task in moved if task.owner == seat))}"
        for seat in range(other.seats)
        if any(task.owner == seat for task in moved)
    ]
    parts += [
        f"{other.name(seat)} as the {role} player"
        for role, seat in other.roles.items()
        if attempt.roles.get(role) != seat
    ]
    parts += [
        f"token {new.token} on {new.card.words}" for old, new in pairs if new.token not in (None, old.token)
    ]
    for given, taken in zip(before.tasks, other.tasks, strict=True):
        if given.owner is not None and taken.owner is not None and given.owner != taken.owner:
            task = tasks_words(other, [given.card])
            handing = f"{other.name(given.owner)} handing {task} to {other.name(taken.owner)}"
            parts.append(f"{'then ' * bool(parts)}{handing} in the five-player handover")
    parts += [f"{name} predicting {tricks}" for name, tricks in predictions_made(attempt, other)]
    if any(" and " in part for part in parts):
        return ("; " if len(parts) > 2 else ", and ").join(parts)
    return listing(parts)


def _needs_handover(attempt: Attempt) -> bool:
    split = split_of(attempt)
    return split in legal_splits(attempt) and split not in legal_splits(attempt, handover=False)


def _before_handover(attempt: Attempt, other: Attempt) -> Attempt | None:
    """`other` before its handover, if it needs one that the crew did not make."""
    if not _needs_handover(other) or split_of(other) == split_of(attempt):
        return None
    earlier = (
        replace(
            other, tasks=tuple(each._replace(owner=giver) if each is task else each for each in other.tasks)
        )
        for task, giver in product(other.tasks, range(other.seats))
    )
    plain = legal_splits(other, handover=False)
    return min((each for each in earlier if split_of(each) in plain), key=lambda each: changes(attempt, each))


def pass_changes(other: Attempt) -> str:
    """Such as "a distress pass to the left (North's pink 2, East's blue 4, South's green 1)"."""
    if not other.distress:
        return "the hands kept as dealt"
    passes = ", ".join(f"{other.name(seat)}'s {card.words}" for seat, card in enumerate(other.distress.cards))
    return f"a distress pass to the {other.distress.direction} ({passes})"

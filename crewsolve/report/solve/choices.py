"""The choices that the solver made before trick 1, as advice to the crew."""

from collections.abc import Iterator
from itertools import chain, zip_longest

from crewsolve.formats.text.writer import task_text
from crewsolve.model.attempt import Attempt
from crewsolve.model.choices import (
    draft_order,
    first_picks,
    legal_splits,
    may_pass_in_draft,
    split_of,
    token_choices,
)
from crewsolve.model.mission import Owners
from crewsolve.model.setup import said
from crewsolve.model.tasks import Task
from crewsolve.report.facts import from_commander, pass_words
from crewsolve.report.text import counted, listing


def choices_made(asked: Attempt, settled: Attempt) -> list[tuple[str, str]]:
    """Labelled sentences on what `settled` decides and `asked` left open, in the order of the rules."""
    made = []
    if len(token_choices(asked)) > 1:
        made.append(("Tokens", _token_change(asked, settled)))
    if any(task.owner is None for task in asked.tasks):
        made += _owners(asked, settled)
    if roles := [role for role in settled.rules.roles if role not in asked.roles]:
        holders = (f'{settled.name(settled.roles[role])} is "{role}"' for role in roles)
        made.append(("Roles", f"{listing(holders)}."))
    if predicted := predictions_made(asked, settled):
        made.append(("Prediction", f"{listing(f'{name} predicts {tricks}' for name, tricks in predicted)}."))
    if settled.distress != asked.distress:
        made.append(("Distress", f"Pass {pass_words(settled)}."))
    return [(label, said(settled, words)) for label, words in made]


def predictions_made(asked: Attempt, settled: Attempt) -> list[tuple[str, str]]:
    """Who predicts what, such as "2 tricks", where that is new."""
    return [
        (settled.name(task.owner), counted(tricks, "trick"))
        for card, tricks in settled.predictions.items()
        for task in settled.tasks
        if task.card == card and task.owner is not None
        if asked.predictions.get(card) != tricks or task not in asked.tasks
    ]


def _token_change(asked: Attempt, settled: Attempt) -> str:
    changed = [old for old, new in zip(asked.tasks, settled.tasks, strict=True) if old.token != new.token]
    if not changed:
        return "Leave them where they are."
    first, second = sorted(changed, key=lambda task: task.token is None)
    if second.token is None:
        return f"Move token {first.token} from {first.card} to {second.card}."
    return f"Swap two: {first.card} gets token {second.token}, and {second.card} gets token {first.token}."


def _owners(asked: Attempt, settled: Attempt) -> Iterator[tuple[str, str]]:
    taken = {task.card for task in asked.tasks if task.owner is not None}
    hardest = first_picks(settled) or ()
    tasks = sorted(settled.tasks, key=lambda task: (task.card not in taken, task.card not in hardest))
    shares = [[task for task in tasks if task.owner == seat] for seat in range(settled.seats)]
    if not (handover := _handover(settled)):
        yield _sharing_out(settled, shares)
        return
    giver, taker = handover
    handed = shares[taker].pop()
    shares[giver].append(handed)
    yield _sharing_out(settled, shares)
    yield "Handover", f"{settled.name(giver)} then hands {task_text(handed)} to {settled.name(taker)}."


def _handover(settled: Attempt) -> tuple[int, int] | None:
    """Who gives a task to whom, if the owners cannot come about without that."""
    split, plain_splits = split_of(settled), legal_splits(settled, handover=False)
    if split not in plain_splits:
        for before in plain_splits:
            gains = [now - earlier for now, earlier in zip(split, before, strict=True)]
            if sum(map(abs, gains)) == 2:
                return gains.index(-1), gains.index(1)
    return None


def _sharing_out(attempt: Attempt, shares: list[list[Task]]) -> tuple[str, str]:
    seats = from_commander(attempt)
    if attempt.rules.owners is Owners.DRAFT:
        rounds = zip_longest(*([(seat, task) for task in shares[seat]] for seat in seats))
        (seat, task), *later = filter(None, chain.from_iterable(rounds))
        picks = [f"{attempt.name(seat)} takes {task_text(task)}"]
        picks += [f"{attempt.name(seat)} {task_text(task)}" for seat, task in later]
        passing = [seat for seat in draft_order(attempt) if not shares[seat]] * may_pass_in_draft(attempt)
        rest = (
            f" {attempt.name(passing[0])} passes."
            if len(passing) == 1
            else " The others pass." * bool(passing)
        )
        return "Draft", f"{', '.join(picks)}.{rest}"
    gifts = (
        f"{attempt.name(seat)} gets {listing(map(task_text, shares[seat]))}" for seat in seats if shares[seat]
    )
    named = attempt.rules.owners in (Owners.DECISION, Owners.DISTRIBUTION)
    return attempt.rules.owners.capitalize() if named else "Tasks", f"{'; '.join(gifts)}."

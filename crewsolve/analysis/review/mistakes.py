"""The first card after which no win was left, and what it broke."""

from dataclasses import dataclass, replace

from crewsolve.analysis.review.budget import Effort
from crewsolve.analysis.review.explain import Argument, find_argument
from crewsolve.analysis.review.tasks_to_blame import Subsets, guilty_conditions, only
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.conditions import Condition
from crewsolve.model.game import Game, replay
from crewsolve.model.tasks import task_order


@dataclass(frozen=True, slots=True)
class Blocked:
    """Goals that cannot all be met. No task among them is spare."""

    tasks: tuple[Card, ...]
    conditions: tuple[Condition, ...]
    ordered: bool  # Whether the order that their tokens set may be part of the trouble.


@dataclass(frozen=True, slots=True)
class Mistake:
    """The first card after which no win was left."""

    trick: int  # Counted from 1.
    seat: int
    card: Card
    instead: tuple[Card, ...]  # Every legal card that kept a win.
    undecided: tuple[Card, ...]  # Legal cards that time ran out on.
    step: int  # How many cards were played before it.
    line: Attempt  # A win with the same play up to this card.
    broke: Blocked | None = None  # What it made impossible, if that is established.
    argument: Argument | None = None  # Why that was impossible once its trick was over.


def find_mistake(attempt: Attempt, win: Attempt, doomed_at: int, effort: Effort) -> Mistake | None:
    """Bisect between the start, which `win` wins, and the doomed position after `doomed_at` cards.

    None if time runs out.
    """
    plays = attempt.plays

    def shared(line: Attempt) -> int:
        same = (ours is theirs for ours, theirs in zip(plays, line.plays, strict=False))
        return [*same, False].index(False)

    step = shared(win)
    while doomed_at - step > 1:
        middle = (step + doomed_at) // 2
        decision = effort.decide(attempt.with_plays(plays[:middle]))
        if decision.solution:
            win, step = decision.solution, shared(decision.solution)
        elif decision.verdict is Verdict.DOOMED:
            doomed_at = middle
        else:
            return None
    game = Game(attempt.with_plays(plays[:step]))
    others = [card for card in game.legal_cards() if card is not plays[step]]
    verdicts = {
        card: Verdict.WINNABLE
        if card is win.plays[step]
        else effort.within(time=1 / (len(others) - done)).verdict(attempt.with_plays([*plays[:step], card]))
        for done, card in enumerate(others)
    }
    trick = len(game.tricks) + 1
    return Mistake(
        trick,
        game.turn,
        plays[step],
        instead=tuple(card for card in others if verdicts[card] is Verdict.WINNABLE),
        undecided=tuple(card for card in others if verdicts[card] is Verdict.UNKNOWN),
        step=step,
        line=replace(win, radio=tuple(signal for signal in win.radio if signal.before_trick <= trick)),
    )


def blocked_goals(doomed: Attempt, core: frozenset[Card] | None, effort: Effort) -> Blocked | None:
    """The tasks of `core`, with the conditions that it takes to doom them."""
    if core is None:
        return None
    rest = only(doomed, core)
    unordered = replace(rest, tasks=tuple(task._replace(token=None) for task in rest.tasks))
    ordered = bool(task_order(rest.tasks)) and (
        rest.has_open_choices or effort.verdict(unordered) is not Verdict.DOOMED
    )
    return Blocked(tuple(task.card for task in rest.tasks), guilty_conditions(rest, effort), ordered)


def explained(mistake: Mistake, attempt: Attempt, effort: Effort) -> Mistake:
    """The mistake with what it broke."""
    after = attempt.with_plays(attempt.plays[: mistake.step + 1])
    # Of several tasks that it broke, the table will want to hear of the one that it saw fail.
    ended = replay(attempt).trick
    seen = attempt.tricks[ended - 1] if ended else ()
    after = replace(after, tasks=tuple(sorted(after.tasks, key=lambda task: task.card not in seen)))
    broke = blocked_goals(after, Subsets(after).core(effort, smallest_up_to=2), effort)
    if not broke or len(attempt.plays) < mistake.trick * attempt.seats:
        return replace(mistake, broke=broke)
    rules = replace(attempt.rules, conditions=broke.conditions)
    finished = replace(only(attempt, broke.tasks), mission=rules, tricks=attempt.tricks[: mistake.trick])
    return replace(mistake, broke=broke, argument=find_argument(finished))

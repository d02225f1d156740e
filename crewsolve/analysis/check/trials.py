"""Seeded random attempts on which to compare the engines.

Random deals are mostly winnable, and a win proves itself. So the search is used as a guide to where it says
"doomed": on deals as dealt, and on the very card after which it first says so.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from crewsolve.analysis.check.findings import Kind, Trial
from crewsolve.analysis.deals import check_playable, deal
from crewsolve.analysis.engines import decide
from crewsolve.analysis.estimate.study import Cell
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt, Direction, Pass
from crewsolve.model.cards import Card
from crewsolve.model.choices import passable_cards
from crewsolve.model.conditions import Shorthand
from crewsolve.model.dealing import with_random_choices, with_random_draw
from crewsolve.model.game import Game
from crewsolve.model.referee import Status, judge
from crewsolve.model.tasks import TaskCard
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput

# What to make, whether to look for a doomed deal first, and how many in a hundred.
_MIX = {
    (Kind.SETTLED, False): 12,
    (Kind.SETTLED, True): 20,
    (Kind.OPEN, False): 7,
    (Kind.OPEN, True): 8,
    (Kind.DISTRESS, True): 8,
    (Kind.BEFORE_MISTAKE, False): 15,
    (Kind.AFTER_MISTAKE, False): 30,
}
_CHALLENGE_SHARE = 0.2  # Of the attempts with three hands.
_RECORDED_PASS_SHARE = 0.15
_DEALS_TRIED = 12
_OWN_GOAL_NODES = 50_000


@dataclass(frozen=True, slots=True)
class Trials:
    """An endless series that takes the cells in turn. It follows the guide's verdicts, never its lines."""

    cells: Sequence[Cell]
    seed: int = 0
    timeout: float | None = None  # For the guide, on each trial.

    def make(self, index: int) -> Trial:
        dice, deadline = Dice("trial", self.seed, index), Deadline(self.timeout)
        kind, seek_doom = dice.weighted(list(_MIX), list(_MIX.values()))
        deals = self._deals(index, kind, dice)
        try:
            if kind in (Kind.BEFORE_MISTAKE, Kind.AFTER_MISTAKE):
                return _within_reach(_position(deals, kind, dice, deadline), dice, deadline)
            for attempt in deals:
                if not seek_doom or not _winnable(attempt, deadline):
                    break
        except _GuideStuck as stuck:
            attempt = stuck.attempt
        return _within_reach(Trial(attempt, kind, kind is Kind.DISTRESS), dice, deadline)

    def _deals(self, index: int, kind: Kind, dice: Dice) -> Iterator[Attempt]:
        # Shuffled, so that a short run is not all easy missions.
        goal, players = Dice("cells", self.seed).shuffled(self.cells)[index % len(self.cells)]
        challenge = (
            players <= 3 and dice.random() < _CHALLENGE_SHARE and _allows_challenge(Cell(goal, players))
        )
        recorded_pass = kind is not Kind.DISTRESS and dice.random() < _RECORDED_PASS_SHARE
        leave_open = kind is Kind.OPEN or (kind is Kind.DISTRESS and dice.random() < 0.25)
        for number in range(index * _DEALS_TRIED, (index + 1) * _DEALS_TRIED):
            attempt = with_random_choices(deal(goal, players, self.seed, number, challenge=challenge), dice)
            attempt = _with_some_predictions(attempt, dice)
            if leave_open:
                attempt = _reopened(attempt, dice)
            if recorded_pass:
                cards = tuple(dice.choice(options) for options in passable_cards(attempt))
                attempt = replace(attempt, distress=Pass(dice.choice(list(Direction)), cards))
            yield replace(with_random_draw(attempt, dice), id=f"seed-{self.seed}-{index}")


class _GuideStuck(Exception):
    """The search failed, contradicted itself or ran out of time, which makes this the attempt to check."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt


def _winnable(attempt: Attempt, deadline: Deadline) -> bool:
    try:
        verdict = decide(attempt, deadline, engine=Engine.SEARCH, max_nodes=_budget(attempt)).verdict
    except Exception as error:
        raise _GuideStuck(attempt) from error
    if verdict is Verdict.UNKNOWN:
        raise _GuideStuck(attempt)
    return verdict is Verdict.WINNABLE


def _budget(attempt: Attempt) -> int | None:
    """The search has few bounds for people's own goals, so some whole deals would only time out."""
    rules = attempt.rules
    has_goals = rules.own_tasks or not all(isinstance(each, Shorthand) for each in rules.conditions)
    return _OWN_GOAL_NODES if has_goals and not rules.number else None


def _within_reach(trial: Trial, dice: Dice, deadline: Deadline) -> Trial:
    """The trial, played on at random for as long as the search cannot settle it within its budget."""
    while (budget := _budget(trial.attempt)) and not deadline.passed:
        try:
            decision = decide(trial.attempt, deadline, distress=trial.distress, max_nodes=budget)
        except Exception:  # The comparison meets it again, and reports it.
            break
        if decision.verdict is not Verdict.UNKNOWN:
            break
        game = Game(with_random_choices(trial.attempt, dice))
        for _ in range(trial.attempt.seats):
            if not (cards := [card for card in game.legal_cards() if _survives_trick(game, card)]):
                return trial
            game.play(dice.choice(cards))
        trial = Trial(game.attempt, Kind.PLAYED_ON)
    return trial


def _allows_challenge(cell: Cell) -> bool:
    try:
        check_playable(cell.goal, cell.players, challenge=True)
    except BadInput:
        return False
    return True


def _with_some_predictions(attempt: Attempt, dice: Dice) -> Attempt:
    """A third stay open. The others are mostly low, as a share of the tricks is."""
    cards = [card for card, _, _ in attempt.tasks if isinstance(card, TaskCard) and card.predicts]
    made = {card: int(dice.random() ** 2 * attempt.total_tricks) for card in cards if dice.random() < 2 / 3}
    return replace(attempt, predictions=made)


def _reopened(attempt: Attempt, dice: Dice) -> Attempt:
    share = dice.choice([0.5, 1.0])
    tasks = tuple(task._replace(owner=None) if dice.random() < share else task for task in attempt.tasks)
    roles = {role: seat for role, seat in attempt.roles.items() if dice.random() >= share}
    owned = {task.card for task in tasks if task.owner is not None}
    predictions = {card: tricks for card, tricks in attempt.predictions.items() if card in owned}
    return replace(attempt, tasks=tasks, roles=roles, predictions=predictions)


def _position(deals: Iterator[Attempt], kind: Kind, dice: Dice, deadline: Deadline) -> Trial:
    """A position next to a losing card, or else the last deal that was tried."""
    for attempt in deals:
        if _winnable(attempt, deadline) and (plays := _play_to_a_mistake(attempt, dice, deadline)):
            return Trial(attempt.with_plays(plays if kind is Kind.AFTER_MISTAKE else plays[:-1]), kind)
    return Trial(attempt, Kind.SETTLED)


def _play_to_a_mistake(attempt: Attempt, dice: Dice, deadline: Deadline) -> list[Card] | None:
    """Random cards that keep a win, then one that loses it, though not yet in the referee's eyes."""
    game, plays = Game.at_start(attempt), list[Card]()
    earliest = int(dice.random() ** 2 * attempt.seats * (attempt.total_tricks - 2))  # Early ones are harder.
    while judge(attempt, game.tricks).status is Status.UNFINISHED:
        keeps_win, wants_mistake = None, len(plays) >= earliest
        for card in dice.shuffled(game.legal_cards()):
            if not _survives_trick(game, card):
                continue
            if _winnable(attempt.with_plays([*plays, card]), deadline):
                keeps_win = keeps_win or card
                if not wants_mistake:
                    break
            elif wants_mistake:
                return [*plays, card]
        if keeps_win is None:
            # The search has doomed every card of a position that it can win, so also the one on its own line.
            won = decide(attempt.with_plays(plays), deadline, engine=Engine.SEARCH).solution
            raise _GuideStuck(attempt.with_plays(won.plays[: len(plays) + 1] if won else plays))
        game.play(keeps_win)
        plays.append(keeps_win)
    return None


def _survives_trick(game: Game, card: Card) -> bool:
    """Whether the trick can be finished, after `card`, without the referee declaring a loss."""
    after = game.copy()
    after.play(card)
    endings = after.played_through(len(game.tricks) + 1)
    return any(judge(game.setup, each.tricks).status is not Status.LOST for each in endings)

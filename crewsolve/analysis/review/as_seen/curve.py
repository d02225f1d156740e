"""The attempt as its players saw it: the chance to win before and after each pick, signal and card."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import chain, takewhile
from typing import NamedTuple

from crewsolve.analysis.review.as_seen.comparing import as_advised, compare, favourite, turn_of
from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.judgements import Comparison, Hindsight, Judgement, Moment
from crewsolve.model.attempt import Attempt
from crewsolve.model.choices import draft_order, may_pass_in_draft
from crewsolve.model.game import Game, replay
from crewsolve.model.mission import Owners
from crewsolve.model.referee import Status
from crewsolve.model.talk import Topic
from crewsolve.model.tasks import TaskId
from crewsolve.model.turns import Ask, Turn
from crewsolve.model.view import View, seen_by
from crewsolve.support.interruptions import piece
from crewsolve.support.threads import threaded_map


class _Chosen(NamedTuple):
    """A choice that is still to be compared."""

    ask: Ask
    seat: int
    card: TaskId
    before: Attempt
    among: set[TaskId] | None = None  # For a pick whose time is a guess: the tasks that were surely there.


class _Missing(Enum):
    NO_TIME = auto()
    # A signal just before the last trick, or a pick that the order which was guessed does not allow.
    NO_SUCH_CHOICE = auto()


def curve(
    attempt: Attempt,
    judged: Mapping[int, Hindsight],
    budget: Budget,
    *,
    seed: int,
    samples: int,
    player: int | None = None,
) -> list[Moment]:
    """Every choice until the mission ended or time does, or only those of `player`.

    `judged` has the cards that were compared already, by their step.
    """
    choices = [
        chosen
        for chosen in chain(_picks(attempt), _signals_and_cards(attempt))
        if player in (None, attempt.decider(chosen.seat))
    ]

    def moment_of(chosen: _Chosen) -> Moment | _Missing:
        ask, seat, card, before, among = chosen
        step, view = len(before.plays), seen_by(before, seat)
        trick = 0 if ask is Ask.TASK else step // attempt.seats + 1
        if ask is Ask.CARD and (hindsight := judged.get(step)):
            costly = hindsight.judgement is Judgement.AVOIDABLE
            return Moment(ask, seat, view.seat, trick, step, hindsight.comparison, costly)
        if budget.ran_out():
            return _Missing.NO_TIME
        turn = turn_of(view, seat, ask)
        if not turn or all(choice.card != card for choice in turn.choices):
            return _Missing.NO_SUCH_CHOICE
        work = partial(_compared, view, turn, card, among, budget, seed, samples)
        question = view, turn, card, among, seed, samples
        if not (comparison := piece(question, work, lambda: budget.deadline.passed)):
            return _Missing.NO_TIME
        return Moment(ask, seat, view.seat, trick, step, comparison, comparison.costly)

    in_time = takewhile(lambda found: found is not _Missing.NO_TIME, threaded_map(moment_of, choices))
    return [found for found in in_time if isinstance(found, Moment)]


def _compared(
    view: View, turn: Turn, card: TaskId, among: set[TaskId] | None, budget: Budget, seed: int, samples: int
) -> Comparison | None:
    weighing = as_advised(view, turn, budget, seed, samples)
    return compare(weighing, card, among, budget, seed=seed, samples=samples)


def _picks(attempt: Attempt) -> Iterator[_Chosen]:
    """A draft's picks. Unless its tasks are listed in turn, a record says who took each and not when.

    Nobody is held to a guess. Each player is then taken to have picked in the order that the policy likes
    best, and a pick is set only against tasks whose owners had not had a turn yet.
    """
    owned = [task for task in attempt.tasks if task.owner is not None]
    owners, order = [task.owner for task in owned], draft_order(attempt)
    turns = [order[number % len(order)] for number in range(len(owned))]
    if may_pass_in_draft(attempt):
        turns = [seat for seat in order if seat in owners]
    handed_over = any(remark.says == "accept" for remark in attempt.talk) or Counter(owners) != Counter(turns)
    if attempt.rules.owners is not Owners.DRAFT or handed_over:
        return
    in_turn = owners == turns
    talk = tuple(remark for remark in attempt.talk if remark.topic is Topic.TOKENS)
    blank = replace(
        attempt, roles={}, talk=talk, distress=None, draw=None, radio=(), tricks=(), predictions={}
    )
    taken: dict[TaskId, int] = {}
    for seat in turns:
        before = replace(
            blank, tasks=tuple(task._replace(owner=taken.get(task.card)) for task in attempt.tasks)
        )
        own = [task.card for task in owned if task.owner == seat and task.card not in taken]
        card, among = own[0], None
        if not in_turn:
            view = seen_by(before, seat)
            turn = turn_of(view, seat, Ask.TASK)
            card = (turn and favourite(view, turn, own)) or card
            among = {
                card,
                *(task.card for task in attempt.tasks if task.owner not in (seat, *taken.values())),
            }
        yield _Chosen(Ask.TASK, seat, card, before, among)
        taken[card] = seat


def _signals_and_cards(attempt: Attempt) -> Iterator[_Chosen]:
    plays = attempt.plays[: replay(attempt).trick * attempt.seats or None]
    game = Game.at_start(attempt)
    for step in range(len(plays) + 1):
        before, trick = attempt.with_plays(plays[:step]), step // attempt.seats + 1
        given = [signal for signal in attempt.radio if signal.before_trick < trick]
        for signal in (signal for signal in attempt.radio if signal.before_trick == trick):
            if not step % attempt.seats and game.outcome is Status.UNFINISHED:
                yield _Chosen(Ask.RADIO, signal.seat, signal.card, replace(before, radio=tuple(given)))
            given.append(signal)
        if step < len(plays):
            yield _Chosen(Ask.CARD, game.turn, plays[step], before)
            game.play_all(plays[step : step + 1])

"""Play a puzzle out: the partners answer a card that keeps the win, and any other is refuted on the table."""

from dataclasses import replace

from crewsolve.analysis.engines import decide
from crewsolve.analysis.puzzles.obvious import LOST, trick_endings
from crewsolve.analysis.puzzles.puzzle import Puzzle, Refutation, Reply
from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.causes.tasks_to_blame import Subsets, argument_for, blocked_goals, with_goals
from crewsolve.analysis.review.findings import Blocked
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, card_list
from crewsolve.model.game import Game
from crewsolve.model.referee import Status
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput

_NODES = 500_000  # For each part of a refutation.
_ENDINGS_TRIED = 25  # Of each trick, for one that keeps the other goals possible.


def reply(puzzle: Puzzle, position: Attempt, card: Card, deadline: Deadline | None = None) -> Reply:
    """Play `card` in the puzzle's position, or in one that an earlier reply gave. Raises BadInput.

    After the first card every hand may be shown, and any card that keeps a win is right.
    """
    if card not in (
        legal := Game(position).legal_cards()
    ):  # The referee's objection would name hidden cards.
        raise BadInput(f"{card} cannot be played now.", hint=f"These can: {card_list(legal)}." * bool(legal))
    if len(position.plays) == len(puzzle.attempt.plays):
        position = puzzle.deal_against(card)
    game = Game(position)
    if game.outcome is not Status.UNFINISHED:
        raise BadInput("This puzzle is over.")
    game.play(card)
    plays, win = game.plays, puzzle.line
    if win.hands != position.hands or win.plays[: len(plays)] != plays:
        decision = decide(game.attempt, deadline or Deadline(), engine=Engine.SEARCH)
        if decision.verdict is Verdict.DOOMED:
            refutation = refute(position, card, deadline)
            return Reply(refutation.line, refutation)
        if not decision.solution:
            raise BadInput(f"Time ran out before {card.words} was judged.")
        win = decision.solution
    player = position.decider(puzzle.seat)
    for later in win.plays[len(plays) :]:
        if position.decider(game.turn) == player:
            break
        game.play_all((later,))
    return Reply(game.attempt)


def refute_obvious(puzzle: Puzzle, deadline: Deadline | None = None) -> Refutation:
    return refute(puzzle.deal_against(puzzle.obvious), puzzle.obvious, deadline)


def refute(position: Attempt, card: Card, deadline: Deadline | None = None) -> Refutation:
    """For a legal card that is known to leave no win."""
    after = position.with_plays([*position.plays, card])
    budget = Budget(deadline or Deadline(), Engine.SEARCH, _NODES)
    broke = blocked_goals(after, Subsets(after).core(budget, smallest_up_to=2), budget)
    line = _fair_try(after, _goals_to_keep(after, broke), budget.within(_NODES))
    finished = replace(line, tricks=line.tricks[: len(after.tricks)])
    # An argument is about the hands between tricks, so it holds only if the trick could go no other way.
    is_settled = broke and len(list(Game(after).played_through(len(after.tricks)))) == 1
    return Refutation(card, line, broke, argument_for(finished, broke) if broke and is_settled else None)


def _goals_to_keep(after: Attempt, broke: Blocked | None) -> Attempt | None:
    """The goals that cannot all be met, less one. So the try fails where the refutation says it must."""
    if not broke:
        return None
    tasks = [task.card for task in after.tasks if task.card not in broke.tasks[-1:]]
    spared = () if broke.tasks else broke.conditions[-1:]
    return with_goals(after, tasks, (each for each in after.rules.conditions if each not in spared))


def _fair_try(after: Attempt, keeping: Attempt | None, budget: Budget) -> Attempt:
    """Each trick does as much as a trick can, loses only if it must, and keeps the other goals possible."""

    def keeps_the_rest(ending: Game) -> bool:
        if not keeping or not (keeping.tasks or keeping.rules.conditions):
            return True
        return budget.verdict(keeping.with_plays(ending.plays)) is Verdict.WINNABLE

    game = Game(after)
    while game.outcome is Status.UNFINISHED:
        ranked = sorted(trick_endings(game), key=lambda each: -each[1])
        hopeful = [ending for ending, worth in ranked if worth != LOST] or [ending for ending, _ in ranked]
        game = next(filter(keeps_the_rest, hopeful[:_ENDINGS_TRIED]), hopeful[0])
    return game.attempt

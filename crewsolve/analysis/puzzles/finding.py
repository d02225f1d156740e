"""Where puzzles come from: seeded deals of either game, and a group's own losses."""

import datetime
from dataclasses import replace
from itertools import count

from crewsolve.analysis.deals import deal
from crewsolve.analysis.puzzles.one_hand import one_hand_puzzles
from crewsolve.analysis.puzzles.open_hands import open_puzzles
from crewsolve.analysis.puzzles.puzzle import Grade, Puzzle
from crewsolve.analysis.puzzles.wins import ask
from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.causes.postmortem import main_answer
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.formats.text.template import usual_names
from crewsolve.model.answer import Engine
from crewsolve.model.attempt import Attempt
from crewsolve.model.games import DEEP_SEA, PLANET_NINE, Edition
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice

# Those with enough to do. Planet Nine's twelfth has a draw, which no card can be sure of.
_MISSIONS = {PLANET_NINE: [number for number in range(7, 51) if number != 12], DEEP_SEA: list(range(4, 33))}
# The others are mostly won while the hands are still too long to work out, or give few puzzles.
_MISSIONS_OF_ONE_HAND = {
    PLANET_NINE: [16, 24, 26, 28, 32, 33, 35, *range(39, 51)],
    DEEP_SEA: list(range(11, 33)),
}
# Longer puzzles are rare. They are looked for in so many deals, which takes about a fifth of a second.
_DEALS_FOR_A_LONGER = {PLANET_NINE: 50, DEEP_SEA: 20}
# With more players, too many deals fit until the very last tricks.
_PLAYERS_OF_ONE_HAND = {Grade.EASY: (3, 3, 4), Grade.MEDIUM: (3, 3, 3, 4), Grade.HARD: (3,)}
_NODES_FOR_THE_LOSS, _NODES_PER_CARD, _WAYS_TRIED = 2_000_000, 50_000, 20


def daily_seed(day: datetime.date) -> int:
    """The seed of that day's puzzles: 20270131 for the last of January 2027."""
    return int(day.strftime("%Y%m%d"))


def seeded_puzzle(
    seed: int, game: Edition = PLANET_NINE, grade: Grade = Grade.MEDIUM, *, one_hand: bool = False
) -> Puzzle:
    """The first puzzle of this grade in a seed's endless deals."""
    dice = Dice("puzzle", seed, game, grade, one_hand)
    deals_seed = int(dice.random() * 2**31)
    missions = (_MISSIONS_OF_ONE_HAND if one_hand else _MISSIONS)[game]
    for index in count():
        mission = logbook_mission(dice.choice(missions), game)
        players = dice.choice(_PLAYERS_OF_ONE_HAND[grade] if one_hand else (3, 4, 4, 5))
        dealt = replace(deal(mission, players, deals_seed, index), players=usual_names(players))
        if win := ask(dealt).solution:
            longer = grade is not Grade.EASY and index < _DEALS_FOR_A_LONGER[game]
            found = (
                one_hand_puzzles(win, grade, longer=longer) if one_hand else open_puzzles(win, grade, dice)
            )
            for puzzle in found:
                return puzzle
    raise AssertionError("the deals are endless")


def puzzle_from_loss(attempt: Attempt, deadline: Deadline | None = None) -> Puzzle | None:
    """The position before the losing card if that is a puzzle, or else one on the way from there to a win.

    None if no card lost the attempt, or if its deal shows no puzzle in time.
    """
    if attempt.has_open_choices or attempt.awaits_draw:
        return None
    budget = Budget(deadline or Deadline(), Engine.SEARCH, _NODES_FOR_THE_LOSS)
    if not (mistake := main_answer(attempt, budget).mistake) or (attempt.draw and mistake.trick == 1):
        return None
    win, dice = replace(mistake.line, predictions=attempt.predictions), Dice("puzzle of a loss")
    for _ in range(_WAYS_TRIED):
        if budget.deadline.passed:
            break
        for puzzle in open_puzzles(win, None, dice, step=mistake.step, nodes=_NODES_PER_CARD):
            return replace(puzzle, played=mistake.card if len(puzzle.attempt.plays) == mistake.step else None)
    return None

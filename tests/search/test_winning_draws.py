"""One win stands for many draws."""

from dataclasses import replace
from itertools import product

from crewsolve.analysis.solve.winning_draws import WinningDraws
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.model.answer import checked_solution
from crewsolve.model.dealing import deal, with_random_draw
from crewsolve.search.lazy.solver import solve
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice


def test_the_referee_accepts_a_win_under_every_draw_that_it_is_said_to_cover():
    others = dict.fromkeys([2, 3, 4, 5], 0)
    for players, index in product(others, range(60)):
        dice = Dice("winning draws", players, index)
        attempt = with_random_draw(deal(logbook_mission(12), players, 1, index), dice)
        if win := solve(attempt, Deadline(), max_nodes=5_000).solution:
            opening = replace(win, tricks=win.tricks[:1], draw=None)
            draws = WinningDraws(opening)
            assert win.draw not in draws
            draws.add(win)
            assert win.draw in draws
            for draw in dice.shuffled(draw for draw in product(*draws.options) if draw in draws)[:40]:
                checked_solution(opening, replace(win, draw=draw))
                others[players] += draw != win.draw
    assert min(others.values()) > 200

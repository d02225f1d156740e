"""Timeouts and Ctrl-C, on a formula that CP-SAT cannot finish."""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from crewsolve import cpsat
from crewsolve.cpsat import engine
from crewsolve.model.answer import Answer, Verdict
from crewsolve.model.dealing import deal
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice

ATTEMPT = deal(3, 4, 0)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send itself SIGINT.")


@pytest.fixture
def endless(monkeypatch):
    """Add random clauses of three literals, at the ratio where they are hardest."""
    require_win = engine.require_win

    def require_more(play):
        require_win(play)
        dice, variables = Dice("endless"), [play.formula.new() for _ in range(1000)]
        for _ in range(4300):
            play.formula.require(*(dice.choice(variables) ^ dice.choice([0, -1]) for _ in range(3)))

    monkeypatch.setattr(engine, "require_win", require_more)


def solver_threads():
    return [thread for thread in threading.enumerate() if thread.name == "CP-SAT"]


@pytest.mark.parametrize("must_pass", [False, True])
def test_a_timeout_is_unknown(endless, must_pass):
    answer = cpsat.solve(ATTEMPT, Deadline(0.4), must_pass=must_pass)
    assert (answer.verdict, answer.solution) == (Verdict.UNKNOWN, None)
    assert not solver_threads()


def test_no_time_at_all_is_unknown():
    assert cpsat.solve(ATTEMPT, Deadline(0)) == Answer(Verdict.UNKNOWN)


@posix_only
def test_ctrl_c_stops_the_solver(endless):
    deadline, timer = Deadline(30), threading.Timer(0.6, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        cpsat.solve(ATTEMPT, deadline)
    timer.join()
    assert not deadline.passed
    assert not solver_threads()


@posix_only
def test_ctrl_c_reaches_the_main_thread_while_another_solves(endless):
    with ThreadPoolExecutor(1) as pool:
        solving = pool.submit(cpsat.solve, ATTEMPT, Deadline(1))
        while not solver_threads() and not solving.done():
            threading.Event().wait(0.01)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        assert solving.result().verdict is Verdict.UNKNOWN


def test_pythons_handler_outlives_a_solve():
    assert cpsat.solve(ATTEMPT, Deadline()).verdict is Verdict.WINNABLE
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)

from collections import deque
from threading import current_thread

import pytest

import crewsolve
from crewsolve.support.interruptions import interruptible
from crewsolve.support.threads import threaded_map
from tests.web.served import EXAMPLES


def test_results_keep_their_order_and_an_error_gets_through():
    assert threaded_map(str, range(100)) == [str(number) for number in range(100)]
    with pytest.raises(ZeroDivisionError):
        threaded_map(lambda number: 1 // number, [2, 1, 0, 3])


def test_work_that_gives_way_stays_on_its_thread():
    with interruptible(bool, deque()):
        assert set(threaded_map(lambda _: current_thread(), range(9))) == {current_thread()}


def test_a_curve_is_the_same_on_one_thread_and_on_several():
    lost = crewsolve.load(EXAMPLES / "lost.crew")
    with interruptible(bool, deque()):
        alone = crewsolve.review(lost, samples=16).curve
    assert len(alone) > 8
    assert crewsolve.review(lost, samples=16).curve == alone

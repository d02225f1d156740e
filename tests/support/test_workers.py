"""ordered_map: order, errors, bounded memory, and workers that end when they should."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import count, islice

import pytest

from crewsolve.support import workers as pool
from crewsolve.support.errors import BadInput, WorkerDied

ordered_map = partial(pool.ordered_map, workers=2)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups")


def process_id(_):
    return os.getpid()


def refuse_500(number):
    if number == 500:
        raise BadInput("Not this one.", hint="Any other.")
    return number


def die_at_50(number):
    return os._exit(1) if number == 50 else number


def wait_for_item(folder, waiter, awaited, number):
    """Item `waiter` lasts until item `awaited` is done."""
    if number == awaited:
        (folder / "done").touch()
    patience = time.monotonic() + 30
    while number == waiter and not (folder / "done").exists():
        assert time.monotonic() < patience, "the other worker was starved"
        time.sleep(0.01)
    return number


def nap_at_200(number):
    time.sleep(0.45 * (number == 200))
    return number


def test_results_keep_their_order_and_no_worker_is_left():
    before = multiprocessing.active_children()
    assert list(ordered_map(hex, range(5000))) == list(map(hex, range(5000)))
    assert multiprocessing.active_children() == before


@pytest.mark.parametrize(("items", "workers"), [(3, 1), (1, 2), (0, 2)])
def test_one_worker_or_one_item_stays_in_this_process(items, workers):
    assert list(ordered_map(process_id, range(items), workers=workers)) == [os.getpid()] * items


def test_the_work_is_prepared_once_and_here():
    calls = []
    assert os.getpid() not in set(
        ordered_map(process_id, range(9), prepare=lambda: calls.append(os.getpid()))
    )
    assert calls == [os.getpid()]


def test_another_executor_is_used_and_left_open():
    with ThreadPoolExecutor(2) as threads:
        assert set(ordered_map(process_id, range(100), executor=threads)) == {os.getpid()}
        assert threads.submit(abs, -1).result() == 1


def test_an_error_comes_after_the_results_before_it():
    results = ordered_map(refuse_500, range(1000))
    assert list(islice(results, 500)) == list(range(500))
    with pytest.raises(BadInput) as refusal:
        next(results)
    assert refusal.value.hint == "Any other."


def test_so_does_an_error_in_the_input():
    results = ordered_map(abs, map(refuse_500, range(1000)))
    assert list(islice(results, 500)) == list(range(500))
    with pytest.raises(BadInput):
        next(results)


def test_a_dead_worker_is_an_error_and_not_a_hang():
    with pytest.raises(WorkerDied):
        list(ordered_map(die_at_50, range(100)))


def test_a_slow_item_does_not_stop_the_other_worker(tmp_path):
    assert list(ordered_map(partial(wait_for_item, tmp_path, 100, 9000), range(9001))) == list(range(9001))


def test_what_follows_a_slow_item_in_its_chunk_is_handed_back_and_not_lost():
    assert pool._run_chunk(nap_at_200, [199, 200, 201]).results == [199, 200]
    assert list(ordered_map(nap_at_200, range(2000))) == list(range(2000))


def test_an_endless_stream_is_read_only_so_far_ahead_of_a_slow_item(monkeypatch):
    monkeypatch.setattr(pool, "_MAX_AHEAD", 1000)
    stream = count()
    with closing(ordered_map(nap_at_200, stream)) as results:
        assert list(islice(results, 201)) == list(range(201))
    assert next(stream) < 3000


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "study.py"
    script.write_text(UNGUARDED)
    ended = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (ended.stdout, ended.stderr) == ("started\n6\n", "")


UNGUARDED = """
import multiprocessing, crewsolve
multiprocessing.set_start_method("spawn")
print("started", flush=True)
print(len(crewsolve.estimate(3, deals=6, workers=2).rows))
"""

BUSY_PARENT = """
import signal, time
from crewsolve.support.workers import ordered_map
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    for _ in ordered_map(time.sleep, [0, 600, 600, 600], workers=2):
        print("running", flush=True)
except KeyboardInterrupt:
    print("stopped")
"""


@posix_only
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_workers_end_with_their_parent(how):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", BUSY_PARENT], start_new_session=True, **pipes) as parent:
        try:
            assert parent.stdout.readline() == "running\n"
            os.killpg(parent.pid, signal.SIGINT) if how == "ctrl-c" else parent.kill()
            output = parent.communicate(timeout=30)  # The pipes close only when every worker has gone.
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)
            raise
    assert output == ("stopped\n", "") if how == "ctrl-c" else output[0] == ""

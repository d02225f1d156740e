import json
import shutil
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest

import crewsolve
from crewsolve.analysis.estimate.estimating import estimate
from crewsolve.support.package import data_folder
from tests.analysis.estimate.support import (
    count_rows,
    json_lines,
    python_process,
    run,
    started,
    stored_rows,
    untimed,
    wait_until,
)
from tests.optional import need

STUDY = "--mission 8,12 --seed 1 --json"
ENDLESS = f"{STUDY} --deals 100000000"
# Dask finds its own address by asking for the route to a public one. These tests stay on loopback.
LOOPBACK = "import distributed.utils; distributed.utils._get_ip = lambda *_, **__: '127.0.0.1'\n"
IMPATIENT = LOOPBACK + "from crewsolve.analysis.estimate import cluster; cluster.NO_WORKER_SECONDS = 2\n"
NO_CREWSOLVE = "import sys; sys.modules['crewsolve'] = None"
PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]
    join: Callable


@pytest.fixture
def start_cluster(tmp_path):
    need("distributed")

    file = tmp_path / "scheduler.json"

    def node(kind, name, *options, setup=""):
        log = tmp_path / f"{name}.log"
        code = f"{LOOPBACK}{setup}\nfrom distributed.cli.dask_{kind} import main; main()"
        stderr = stack.enter_context(log.open("w"))
        return stack.enter_context(python_process(code, *PRIVATE, *options, stderr=stderr, cwd=tmp_path)), log

    def join(name, setup=""):
        options = "--scheduler-file", file, "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path
        worker, log = node("worker", name, "--name", name, *options, setup=setup)
        wait_until(lambda: "Registered to" in log.read_text(), "a worker")
        return worker

    def start(count):
        scheduler, _ = node(
            "scheduler", "scheduler", "--port", 0, "--scheduler-file", file, setup=NO_CREWSOLVE
        )
        workers = [join(f"worker-{number}") for number in range(count)]
        return Cluster(json.loads(file.read_text())["address"], scheduler, workers, join)

    with ExitStack() as stack:
        yield start


def test_a_cluster_gives_the_same_rows_while_its_workers_are_killed(start_cluster, tmp_path):
    cluster, out, whole = start_cluster(2), tmp_path / "rows.jsonl", tmp_path / "whole.jsonl"
    remote = "--scheduler", cluster.address
    with started(STUDY, "--deals", 20, "--out", whole, *remote, setup=LOOPBACK) as process:
        stdout, stderr = process.communicate(timeout=120)
    assert (process.returncode, stdout, stderr) == (0, run(STUDY, "--deals", 20).stdout, "")

    with started(ENDLESS, "--out", out, *remote, setup=IMPATIENT) as process:
        wait_until(lambda: count_rows(out) > 50, "rows")
        cluster.workers[0].kill()
        beyond_its_tasks = count_rows(out) + 400
        wait_until(lambda: count_rows(out) > beyond_its_tasks, "the other worker to take over")
        cluster.workers[1].kill()
        stdout, stderr = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "has had no worker for 2 seconds" in stderr
    assert "Traceback" not in stderr
    rows = stored_rows(out)
    assert rows == untimed(estimate([8, 12], seed=1, deals=len(rows) // 2 + 1, workers=1).rows)[: len(rows)]
    assert sum(row["deals"] for row in json_lines(stdout)) == 3 * len(rows)


def test_a_worker_with_another_crewsolve_is_refused_by_name(start_cluster, tmp_path):
    cluster, out, copy = start_cluster(1), tmp_path / "rows.jsonl", tmp_path / "other" / "crewsolve"
    shutil.copytree(Path(crewsolve.__file__).parent, copy)
    shutil.copytree(data_folder(), copy / "data", dirs_exist_ok=True)
    with (copy / "model" / "referee.py").open("a") as file:
        file.write("# Changed.")
    options = ENDLESS, "--out", out, "--scheduler", cluster.address
    with started(*options, setup=LOOPBACK) as process:
        wait_until(lambda: count_rows(out) > 10, "rows")
        cluster.join("latecomer", f"import sys; sys.path.insert(0, {str(copy.parent)!r})")
        _, stderr = process.communicate(timeout=60)
    assert process.returncode == 2
    assert "differs from this copy on the Dask worker latecomer at tcp://127.0.0.1:" in stderr

    cluster.join("bare", NO_CREWSOLVE)
    before = out.read_bytes()
    with started(*options, setup=LOOPBACK) as process:
        stdout, stderr = process.communicate(timeout=60)
    assert (process.returncode, stdout, out.read_bytes()) == (2, "", before)
    assert [name for name in ("worker-0", "latecomer", "bare") if name in stderr] == ["latecomer", "bare"]


def test_losing_the_scheduler_is_an_error_and_no_hang(start_cluster, tmp_path):
    cluster, out = start_cluster(1), tmp_path / "rows.jsonl"
    setup = IMPATIENT + "cluster.CONNECT_SECONDS = 2"
    with started(ENDLESS, "--out", out, "--scheduler", cluster.address, setup=setup) as process:
        wait_until(lambda: count_rows(out) > 10, "rows")
        cluster.scheduler.kill()
        _, stderr = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "lost its scheduler" in stderr
    assert "Traceback" not in stderr


@pytest.fixture
def silent_address():
    """A loopback port that is ours, and on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{reserved.getsockname()[1]}"


def test_an_unreachable_scheduler(silent_address):
    need("distributed")
    setup = IMPATIENT + "cluster.CONNECT_SECONDS = 0.3"
    with started(STUDY, "--scheduler", silent_address, setup=setup) as process:
        stdout, stderr = process.communicate(timeout=60)
    assert (process.returncode, stdout) == (2, "")
    assert stderr.startswith(f"Error: No Dask scheduler answers at {silent_address}.")


def test_without_the_extra(monkeypatch, silent_address):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run(STUDY, "--scheduler", silent_address)
    assert result.exit_code == 2
    assert "crewsolve[cluster]" in result.stderr
    assert "address is empty" in run(STUDY, "--scheduler", "").stderr

import json
import os
import signal
import zlib
from pathlib import Path

import pytest

from crewsolve.analysis.estimate.estimating import estimate
from crewsolve.analysis.estimate.row_file import VERSION, open_row_file
from crewsolve.analysis.estimate.study import Study
from crewsolve.support.errors import BadInput
from tests.analysis.estimate.support import (
    count_rows,
    json_lines,
    posix_only,
    run,
    started,
    stored_rows,
    untimed,
    wait_until,
)

STUDY = "--mission 3,8 --seed 1 --json"
ENDLESS = f"{STUDY} --deals 100000000"


def expected(deals):
    return untimed(estimate([3, 8], seed=1, deals=deals, workers=1).rows)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "rows.jsonl"


def test_more_deals_extend_the_file_and_fewer_leave_it_whole(out):
    short = run(STUDY, "--deals", 3, "--out", out)
    start = out.read_bytes()
    assert run(STUDY, "--deals", 7, "--out", out).stdout == run(STUDY, "--deals", 7).stdout
    whole = out.read_bytes()
    assert whole.startswith(start)
    assert stored_rows(out) == expected(7)
    assert run(STUDY, "--deals", 3, "--out", out).stdout == short.stdout
    assert estimate([3, 8], seed=1, deals=7, out=out).rows == json_lines(whole.decode())[1:]
    assert out.read_bytes() == whole


def test_rows_are_those_of_this_format_version():
    """If other rows are intended, raise the version: an old file must not be extended with them."""
    rows = estimate([12, 17, 36, 37, 50], players=[3, 5], deals=1, forgiveness=True, workers=1).rows
    assert (VERSION, zlib.crc32(json.dumps(untimed(rows)).encode())) == (1, 3102067187)


def test_a_file_cut_anywhere_resumes(out):
    summary = run(STUDY, "--deals", 2, "--out", out).stdout
    whole, rows = out.read_bytes(), expected(2)
    ends = [place + 1 for place, byte in enumerate(whole) if byte == ord("\n")]
    for size in {*range(0, len(whole), 29), *ends, *(end - 1 for end in ends)}:
        out.write_bytes(whole[:size])
        assert run(STUDY, "--deals", 2, "--out", out).stdout == summary
        assert stored_rows(out) == rows


@pytest.mark.parametrize(
    "change",
    ["--seed 2", "--mission 9", "--players 3", "--draft best", "--distress", "--forgiveness", "--timeout 5"],
)
def test_other_settings_are_refused(out, change):
    run(STUDY, "--deals", 2, "--out", out)
    before = out.read_bytes()
    result = run(f"{STUDY} {change}", "--deals", 3, "--out", out)
    assert (result.exit_code, result.stdout, out.read_bytes()) == (2, "", before)
    assert f"other settings: {change.split()[0][2:]} " in result.stderr


def test_an_edited_mission_file_is_another_setting(out, tmp_path):
    mission = tmp_path / "mine.toml"
    for tokens, status in ("1", 0), ("1", 0), ("omega", 2):
        mission.write_text(f'tasks = 2\ntokens = ["{tokens}"]')
        assert run("--deals 2 --mission", mission, "--out", out).exit_code == status


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda lines: [b"shopping list"], "not written by"),
        (lambda lines: [b'{"hands": []}\n'], "not written by"),
        (lambda lines: [b"\x89PNG\xff\x00\n", *lines], "not written by"),
        (lambda lines: [lines[0].replace(b'"version":1', b'"version":99'), *lines[1:]], "version 99"),
        (lambda lines: [*lines[:2], *lines[1:]], "line 3"),
        (lambda lines: [lines[0], *lines[2:]], "line 2"),
        (lambda lines: [*lines[:3], b"[]\n", *lines[4:]], "line 4"),
        (lambda lines: [lines[0], lines[1].replace(b"winnable", b"fine"), b'{"mis'], "line 2"),
    ],
)
def test_a_foreign_or_damaged_file_is_left_alone(out, damage, words):
    run(STUDY, "--deals", 2, "--out", out)
    out.write_bytes(damaged := b"".join(damage(out.read_bytes().splitlines(keepends=True))))
    result = run(STUDY, "--deals", 3, "--out", out)
    assert (result.exit_code, result.stdout, out.read_bytes()) == (2, "", damaged)
    assert words in result.stderr


def test_a_place_that_cannot_hold_the_file(tmp_path):
    for place in tmp_path, tmp_path / "missing" / "rows.jsonl":
        result = run(STUDY, "--out", place)
        assert result.exit_code == 2
        assert str(place) in result.stderr


def resumes_whole(out):
    deals = count_rows(out) // 2 + 3
    assert run(STUDY, "--deals", deals, "--out", out).exit_code == 0
    return stored_rows(out) == expected(deals)


@posix_only
def test_a_second_run_is_kept_out_and_a_killed_run_resumes(out):
    with started(ENDLESS, "--workers", 2, "--out", out) as first:
        wait_until(lambda: count_rows(out) > 20, "rows")
        second = run(STUDY, "--deals", 5, "--out", out)
        first.kill()
        first.wait()
    assert second.exit_code == 2
    assert "Another run" in second.stderr
    assert resumes_whole(out)


@pytest.mark.parametrize("name", ["rows.jsonl", "link.jsonl"])
def test_a_second_run_in_the_same_process_is_kept_out(out, name):
    out.touch()
    os.link(out, out.with_name("link.jsonl"))
    with open_row_file(out, Study.of(3, None, 4, "all")):
        for _ in range(2):  # A refused run must not undo the lock as it leaves.
            with pytest.raises(BadInput, match="Another run"):
                estimate(3, deals=1, out=out.with_name(name))
    assert len(estimate(3, deals=1, out=out).rows) == 1


@posix_only
def test_ctrl_c_prints_the_partial_table(out):
    with started(ENDLESS, "--workers", 2, "--out", out) as process:
        wait_until(lambda: count_rows(out) > 20, "rows")
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "The same command resumes" in stderr
    assert "Traceback" not in stderr
    shown = sum(row["deals"] for row in json_lines(stdout) if row["draft"] == "best")
    assert count_rows(out) - 1 <= shown <= count_rows(out)
    assert resumes_whole(out)


@posix_only
def test_a_full_disk_is_an_error_that_loses_no_row(out):
    no_room = (
        "from crewsolve.analysis.engines import load_engine; load_engine()\n"
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    )
    with started(ENDLESS, "--workers", 1, "--out", out, setup=no_room) as process:
        _, stderr = process.communicate(timeout=120)
    assert process.returncode == 1
    assert f"Error: {out}: File too large. The rows so far are kept" in stderr
    assert out.stat().st_size == 2000
    assert resumes_whole(out)


@pytest.mark.skipif(not Path(f"/proc/self/task/{os.getpid()}/children").exists(), reason="needs /proc")
def test_a_dead_worker_is_an_error_and_no_hang(out):
    with started(ENDLESS, "--workers", 2, "--out", out) as process:
        wait_until(lambda: count_rows(out) > 20, "rows")
        workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(workers[-1]), signal.SIGKILL)
        _, stderr = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "A worker process died" in stderr
    assert resumes_whole(out)

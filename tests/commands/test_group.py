"""The command group: help, failures and exit statuses."""

import errno
import os
import subprocess
import sys

import pytest

from crewsolve.commands import missions
from crewsolve.support.errors import WorkerDied
from tests.commands.support import run

ALL_HELP = """
import sys
from crewsolve.cli import main
for command in [[], *([name] for name in main.list_commands(None))]:
    assert main([*command, "--help"], standalone_mode=False) == 0
print({"numba", "ortools", "matplotlib", "dask"} & set(sys.modules))
"""


def test_help_loads_no_heavy_library():
    assert subprocess.check_output([sys.executable, "-c", ALL_HELP], text=True).endswith("set()\n")


def test_the_list_of_commands_does_not_even_load_the_rules():
    code = "import sys, crewsolve.cli as cli; cli.main(['-h'], standalone_mode=False); print(*sys.modules)"
    assert "crewsolve.model.game" not in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_version():
    assert run("--version").stdout.startswith("crewsolve, version 0.")


@pytest.mark.parametrize(
    ("name", "hint"), [("sovle", "solve"), ("friday.crew", "crewsolve solve friday.crew")]
)
def test_an_unknown_command_gets_a_hint(name, hint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "friday.crew").touch()
    result = run(name)
    assert result.exit_code == 2
    assert hint in result.stderr.split("Error:")[1]


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (ZeroDivisionError("oops"), 1, "crewsolve failed: ZeroDivisionError: oops"),
        (OSError(errno.ENOSPC, "No space left on device"), 1, "Error: No space left on device."),
        (WorkerDied("A worker died."), 1, "Error: A worker died."),
        (KeyboardInterrupt(), 130, "Stopped."),
    ],
)
def test_a_failure_is_a_message_and_a_status(monkeypatch, error, status, message):
    def fail(*_):
        raise error

    monkeypatch.setattr(missions, "mission_from", fail)
    result = run("missions", 1)
    assert result.exit_code == status
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("args", [["missions"], ["deal", "--seed", "1", "--count", "5"]])
def test_a_closed_pipe_is_quiet(args):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        ended = subprocess.run(
            [sys.executable, "-m", "crewsolve", *args], stdout=pipe, stderr=subprocess.PIPE
        )
    assert (ended.returncode, ended.stderr) == (141, b"")

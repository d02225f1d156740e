import json
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from crewsolve.cli import main

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")


def run(options, *more):
    """`crewsolve estimate` in this process, with one worker unless told otherwise."""
    return CliRunner().invoke(main, ["estimate", "--workers", "1", *options.split(), *map(str, more)])


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def untimed(rows):
    return [{key: value for key, value in row.items() if key != "seconds"} for row in rows]


def stored_rows(path):
    return untimed(json_lines(path.read_text())[1:])


def count_rows(path):
    return path.read_bytes().count(b"\n") - 1 if path.exists() else 0


def wait_until(condition, what):
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.02)


@contextmanager
def python_process(code, *arguments, **options):
    """A process that is sure to be gone afterwards."""
    with subprocess.Popen(
        [sys.executable, "-c", code, *map(str, arguments)], text=True, **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def started(options, *more, setup=""):
    """`crewsolve estimate` in a process of its own, which hears Ctrl-C even under a background job."""
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"{setup}\nfrom crewsolve.cli import main; main()"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return python_process(code, "estimate", *options.split(), *more, **pipes)

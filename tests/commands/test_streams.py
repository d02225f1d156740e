"""Standard streams that are closed, or whose encoding lacks a character."""

import csv
import os
import subprocess
import sys

import pytest

from tests.commands.support import corpus, run, typed

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


def in_shell(line, folder):
    (folder / "deal.crew").write_text(typed())
    script = ["sh", "-c", f'"$0" -m crewsolve {line}', sys.executable]
    return subprocess.run(script, cwd=folder, capture_output=True, text=True, timeout=120)


@posix_only
@pytest.mark.parametrize(
    "line", ["solve - <&-", "solve <&-", "review - <&-", "enter <&-", "solve deal.crew >&-", "--help >&-"]
)
def test_a_closed_stream_is_one_line(line, tmp_path):
    ended = in_shell(line, tmp_path)
    assert ended.returncode == 2
    assert ended.stderr.startswith(f"Error: Standard {'input' if '<' in line else 'output'} is closed")
    assert ended.stderr.count("\n") == 1


@posix_only
def test_streams_that_are_not_needed_may_be_closed(tmp_path):
    (tmp_path / "batch.jsonl").write_text("\n".join([*corpus("positions")[:2], "{}"]))
    ended = in_shell("solve batch.jsonl --json --workers 2 <&- 2>&-", tmp_path)
    assert ended.returncode == 2
    assert ["verdict" in line for line in ended.stdout.splitlines()] == [True, True, False]


@pytest.fixture
def omega(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Ω.toml").write_text('tasks = 1\ntokens = ["omega"]')
    deal = typed("North: G4(omega)", "mission: Ω.toml").replace("East", "李Ω")
    (tmp_path / "Ω.crew").write_text(deal, encoding="utf-8")


@pytest.mark.parametrize("charset", ["cp1252", "ascii"])
@pytest.mark.parametrize(
    "line",
    [
        "solve Ω.crew",
        "solve Ω.crew Ω.crew",
        "review Ω.crew --samples 0",
        "logbook Ω.crew --samples 0",
        "check Ω.crew",
        "missions Ω.toml",
        "estimate --mission Ω.toml --deals 1",
        "enter Ω.crew",
    ],
)
def test_every_command_prints_in_an_encoding_without_omega(omega, line, charset):
    result = run(*line.split(), stdin="\n" * 20, charset=charset)
    assert (result.exit_code, "Error" in result.stderr) == (0, False)
    assert result.stdout_bytes


def test_csv_keeps_the_name(omega):
    result = run("estimate", "--mission", "Ω.toml", "--deals", 1, "--csv", charset="cp1252")
    assert {row["mission"] for row in csv.DictReader(result.stdout_bytes.decode().splitlines())} == {"Ω"}

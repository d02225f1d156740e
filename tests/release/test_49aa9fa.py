"""What users have from release 49aa9fa keeps working. That release wrote the files: never write them anew."""

import json
import runpy
import shutil
from pathlib import Path

import pytest

import crewsolve
from crewsolve.cli import main
from tests.analysis.estimate.support import stored_rows
from tests.commands.support import objects, run

FOLDER = Path(__file__).parent / "49aa9fa"
COMMANDS = list(map(json.loads, (FOLDER / "commands.jsonl").read_text().splitlines()))
# Fields that must be there, but whose values an engine, a sample or a rewording may change.
FREE = {"seconds", "nodes", "engine", "solution", "summary", "reason", "moves", "broke", "core"}
FREE |= {"hindsight", "argument", "rescues", "doubt"}


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FOLDER, tmp_path / "copy"))


def assert_kept(old, new, free=False):
    """Every field of `old` is in `new`, which may have more."""
    if isinstance(old, dict):
        for key, value in old.items():
            is_card = key in crewsolve.Card.__members__
            if not (free and is_card):
                assert_kept(value, new[key], free or key in FREE)
    elif isinstance(old, list) and not free:
        for old_item, new_item in zip(old, new, strict=True):
            assert_kept(old_item, new_item)
    else:
        assert type(new) is type(old) if free else new == old


def test_a_program_that_uses_the_whole_api_prints_what_it_did(capsys):
    runpy.run_path("program.py")
    assert capsys.readouterr().out == Path("program.txt").read_text(encoding="utf-8")


def test_typed_and_json_attempts_open_whole():
    stored = Path("batch.jsonl").read_text().splitlines()
    typed = [crewsolve.load(path) for path in Path().glob("attempt-*.crew")]
    assert len(typed) == len(stored) == 9
    for line in stored:
        assert (attempt := crewsolve.loads(line)) in typed
        assert json.loads(crewsolve.dumps(attempt, form="json")) == json.loads(line)


def test_half_of_an_estimate_resumes():
    words = COMMANDS[0]["command"].split()
    half = Path("rows.jsonl").read_bytes()
    assert (half.count(b"\n"), half.endswith(b"\n")) == (18, False)
    assert run(*words).exit_code == run(*words, "--out", "whole.jsonl").exit_code == 0
    assert Path("rows.jsonl").read_bytes().startswith(half[: half.rindex(b"\n")])
    assert stored_rows(Path("rows.jsonl")) == stored_rows(Path("whole.jsonl"))


@pytest.mark.parametrize("case", COMMANDS, ids=lambda case: case["command"][:30])
def test_a_command_still_prints_its_json_fields(case):
    result = run(*case["command"].split())
    assert result.exit_code == 0
    assert_kept(case["printed"], objects(result))


def test_every_option_is_still_there():
    for name, options in json.loads(Path("options.json").read_text()).items():
        assert set(options) <= {word for each in main.get_command(None, name).params for word in each.opts}

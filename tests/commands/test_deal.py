from dataclasses import replace

import pytest

from crewsolve.analysis.estimate.drafts import Draft, drafted_deal
from crewsolve.formats.files import loads
from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.model.dealing import deal
from tests.commands.support import objects, run


def dealt(*args):
    return replace(loads(run("deal", *args).stdout), players=(), id=None)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_mission_s_deal_reads_back(players):
    for number in LOGBOOK:
        expected = deal(logbook_mission(number), players, 7)
        assert dealt("--mission", number, "--players", players, "--seed", 7) == expected


def test_without_a_seed_the_first_line_says_how_to_get_the_deal_again():
    first = run("deal", "--tasks", 5, "--players", 3, "--challenge", "--index", 4, "--draft", "random").stdout
    again = first.splitlines()[0].removeprefix("# crewsolve ").split()
    assert "--seed" in again
    assert run(*again).stdout == first


@pytest.mark.parametrize("draft", Draft)
def test_a_deal_of_an_estimate_is_printed_again(draft):
    expected = drafted_deal(logbook_mission(12), 4, 3, 17, draft)
    assert dealt("--mission", 12, "--seed", 3, "--index", 17, "--draft", draft) == expected


def test_a_batch_counts_on_from_the_index():
    result = run("deal", "--seed", 1, "--index", 5, "--count", 3)
    assert [each["id"] for each in objects(result)] == ["seed-1-deal-5", "seed-1-deal-6", "seed-1-deal-7"]
    assert result.stdout.splitlines()[1] == run("deal", "--seed", 1, "--index", 6, "--json").stdout.strip()
    assert dealt("--seed", 1, "--index", 6, "--json") == dealt("--seed", 1, "--index", 6)


def test_an_own_mission_travels_with_the_deal(tmp_path):
    (tmp_path / "own.toml").write_text('name = "Grün"\ntasks = 2\ntokens = ["omega"]', encoding="utf-8")
    printed = run("deal", "--mission", tmp_path / "own.toml", charset="ascii").stdout_bytes
    (tmp_path / "own.toml").unlink()
    assert loads(printed).mission.name == "Grün"


def test_a_blank_form_has_what_the_mission_needs():
    form = run("deal", "--blank", "--mission", 50, "--players", 2).stdout
    assert all(part in form for part in ("mission: 50", "hands:", "JARVIS:", "first:"))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("--mission 51", "no mission 51"),
        ("--mission 8 --tasks 3", "not both"),
        ("--tasks 0", "1 to 36 tasks"),
        ("--players 6", "2 to 5 players"),
        ("--challenge", "2 or 3 players"),
        ("--blank --json", "takes no --json"),
    ],
)
def test_an_impossible_deal_is_refused(args, message):
    result = run("deal", *args.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr

"""`crewsolve solve`: input, JSON, batches and exit statuses."""

import json

import pytest

from crewsolve.analysis import engines
from crewsolve.analysis.engines import Decision
from crewsolve.analysis.solve import solving as solve
from crewsolve.commands import solve_job
from crewsolve.formats.json.form import attempt_from_json
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.game import replay
from crewsolve.model.referee import Status
from crewsolve.support.errors import IllegalSolution
from tests.commands.support import HANDS, corpus, objects, run, typed, words

HAND_OPTIONS = [part for name, cards in HANDS.items() for part in ("--hand", f"{name}: {cards}")]


def test_a_file_standard_input_and_options_give_the_same_answer(tmp_path):
    (tmp_path / "deal.crew").write_text(typed())
    tasks = ["--task", "North: G4(1)", "--task", "East: P8(2)", "--task", "South: Y9(3)"]
    ways = [[tmp_path / "deal.crew"], ["-"], [], [*HAND_OPTIONS, *tasks]]
    first, *others = (objects(run("solve", *way, "--json", stdin=typed()))[0] for way in ways)
    assert list(first) == ["id", "verdict", "solution", "engine", "nodes", "seconds"]
    assert replay(attempt_from_json(first["solution"])).status is Status.WON
    assert [other["solution"] for other in others] == [first["solution"]] * 3


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["absent.crew"], "absent.crew: There is no such file."),
        (["-", "--mission", "8"], "--mission is for a deal given by --hand"),
        (["--task", "G4"], "--task is for a deal given by --hand"),
        (["-", "--timeout", "nan"], "above 0"),
        (["-", "--timeout", "0"], "above 0"),
        (["-", "--workers", "0"], "--workers"),
        (["-", "--distress"], "standard input: Cards are already played"),
        (HAND_OPTIONS, "nothing to win"),
    ],
)
def test_bad_input_is_status_2_and_a_message(args, message):
    result = run("solve", *args, stdin=typed(more="tricks: G9"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("workers", [1, 2])
def test_a_batch_keeps_its_order_and_runs_past_a_bad_line(workers):
    lines, expected = corpus("positions")[:40], list(map(json.loads, corpus("positions.expected")[:40]))
    lines.insert(7, '{"id": "odd", "hands": 3}')
    result = run("solve", "-", "--json", "--workers", workers, stdin="\n".join(lines))
    answers = objects(result)
    bad = answers.pop(7)
    assert (result.exit_code, bad["id"], list(bad)) == (2, "odd", ["id", "error"])
    assert "line 8" in bad["error"]
    assert [(each["id"], each["verdict"]) for each in answers] == [(e["id"], e["verdict"]) for e in expected]


def test_a_batch_gets_a_line_each_and_a_summary():
    batch = "\n".join([*corpus("positions")[:2], "{}"])
    result = run("solve", "--workers", 1, stdin=batch)
    lines = result.stdout.splitlines()
    assert lines[0].startswith("winnable   positions-1: ")
    assert lines[1:3] == ["doomed     positions-2", "bad input  standard input, line 3"]
    assert lines[4].endswith(": 1 winnable, 1 doomed, 1 bad input.")
    assert run("solve", "--workers", 2, "--full", stdin=batch).stdout.count("Hand as dealt") == 2


def test_a_warning_goes_to_standard_error_and_changes_nothing():
    result = run("solve", "--json", stdin=typed("East: P8"))
    assert (result.exit_code, objects(result)[0]["verdict"]) == (0, "winnable")
    assert "Warning: standard input: No legal draft" in result.stderr


def test_the_first_run_says_that_it_is_compiling_but_not_for_bad_input(monkeypatch):
    monkeypatch.setattr(engines, "needs_compiling", lambda: True)
    assert "Compiling" in run("solve", stdin=typed()).stderr
    assert "Compiling" not in run("solve", stdin=typed("North: R4")).stderr


def test_running_out_of_time_is_unknown_and_status_3():
    result = run("solve", "--engine", "cpsat", "--timeout", 1e-9, stdin=typed())
    assert result.exit_code == 3
    assert result.stdout.startswith("Unknown. Time ran out")


def test_the_extras_are_in_the_json():
    deal = typed("North: G4", "tricks: G9 G1")
    (answer,) = objects(run("solve", "--json", "--moves", "--shortest", "--verify", stdin=deal))
    assert answer["solution"]["tricks"] == [["G9", "G1", "G4", "G8"]]
    assert (answer["shortest"], answer["second_verdict"], answer["disputed"]) == (True, "winnable", False)
    assert (list(answer["moves"]), answer["moves"]["G4"]) == (["G4", "G5", "G7"], "winnable")


def test_a_dispute_is_status_1(monkeypatch):
    def lying(attempt, deadline, *, engine, **options):
        if engine is Engine.CPSAT:
            return Decision(Verdict.DOOMED, None, engine)
        return engines.decide(attempt, deadline, engine=engine, **options)

    monkeypatch.setattr(solve, "decide", lying)
    result = run("solve", "--verify", stdin=typed())
    assert result.exit_code == 1
    assert words(result).startswith(
        "Disputed. The engines disagree: the search says winnable, CP-SAT says doomed"
    )


def test_a_line_that_the_referee_refuses_is_status_1_and_the_batch_goes_on(monkeypatch):
    def faulty(attempt, **options):
        if attempt.id == "positions-1":
            raise IllegalSolution("the line does not win")
        return solve.solve_valid(attempt, **options)

    monkeypatch.setattr(solve_job, "solve_valid", faulty)
    result = run("solve", "--json", "--workers", 1, stdin="\n".join(corpus("positions")[:2]))
    first, second = objects(result)
    assert (result.exit_code, second["verdict"]) == (1, "doomed")
    assert "referee refused" in first["error"]


def test_distress_is_used_only_when_needed():
    deal = corpus("distress")[0]
    assert words(run("solve", stdin=deal)).startswith("Doomed. No play wins")
    rescued = words(run("solve", "--distress", stdin=deal))
    assert "can win with the distress signal" in rescued
    assert "Distress: Pass to the " in rescued
    assert "needs no distress signal" in words(run("solve", "--distress", stdin=typed()))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("mission", [5, 20, 23, 24, 40, 50])
def test_a_deal_is_piped_into_solve(mission, players):
    result = run(
        "solve", "-", stdin=run("deal", "--mission", mission, "--players", players, "--seed", 1).stdout
    )
    assert (result.exit_code, result.stderr) == (0, "")
    assert ("Before trick 1" in result.stdout) == result.stdout.startswith("Winnable")
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_html_writes_a_page_and_can_write_it_again(tmp_path):
    for page in ["page.html", "page.html", "page", "page"]:
        assert run("solve", "--html", tmp_path / page, stdin=typed()).exit_code == 0
        assert "<h1>Winnable</h1>" in (tmp_path / page).read_text(encoding="utf-8")
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("deal.crew", "is an input file"),
        ("link.html", "is an input file"),
        ("other.crew", "is not a web page"),
        ("absent/page.html", "there is no folder"),
        (".", "is a folder"),
        ("x" * 300 + ".html", "cannot be written"),
    ],
)
def test_html_never_destroys_input_and_says_why_it_cannot_write(tmp_path, page, message):
    for name in ("deal.crew", "other.crew"):
        (tmp_path / name).write_text(typed())
    (tmp_path / "link.html").hardlink_to(tmp_path / "deal.crew")
    result = run("solve", tmp_path / "deal.crew", "--html", tmp_path / page)
    assert result.exit_code == 2
    assert message in result.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == [typed()] * 3


def test_html_is_for_one_attempt(tmp_path):
    result = run("solve", "--html", tmp_path / "page.html", stdin="\n".join(corpus("positions")[:2]))
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])

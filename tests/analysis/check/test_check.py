"""`crewsolve check`: the engines agree, and a fault planted in either one is caught."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import crewsolve
from crewsolve.analysis.check.findings import Kind
from crewsolve.analysis.check.house_rules import random_missions
from crewsolve.analysis.check.trials import Trials
from crewsolve.analysis.engines import decide, load_engine
from crewsolve.analysis.estimate.study import Study
from crewsolve.cli import main
from crewsolve.cpsat import goals
from crewsolve.formats.files import loads
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.model.answer import Answer, Engine, Verdict
from crewsolve.model.dealing import deal
from crewsolve.model.game import replay
from crewsolve.model.games import DEEP_SEA, Edition
from crewsolve.model.referee import Status
from crewsolve.support.deadline import Deadline

CORPUS = Path(__file__).parents[2] / "corpus"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(words):
    return CliRunner().invoke(main, ["check", "--workers", "1", *shlex.split(words)])


def rows_and_totals(result):
    *rows, last = map(json.loads, result.stdout.splitlines())
    return rows, last["totals"]


def saved():
    return sorted(path.name for path in Path().glob("disagreement-*"))


def write(name, attempt):
    Path(name).write_text(json.dumps(attempt_to_json(attempt)))


def plant(monkeypatch, engine, fault):
    """Let `fault(attempt, answer, options)` change each answer of an engine."""
    module = load_engine(engine)
    solve = module.solve
    monkeypatch.setattr(
        module,
        "solve",
        lambda attempt, deadline, **options: fault(attempt, solve(attempt, deadline, **options), options),
    )


def test_the_engines_agree_on_a_seeded_slice():
    result = check("--attempts 200 --seed 1 --json")
    rows, totals = rows_and_totals(result)
    assert result.exit_code == 0, result.stderr
    assert totals["winnable"] + totals["doomed"] == totals["attempts"] == len(rows) == 200
    assert min(totals["winnable"], totals["doomed"]) > 60
    assert {row["kind"] for row in rows} == set(Kind) - {Kind.FILE, Kind.PLAYED_ON}
    assert not saved()


def test_random_attempts_are_legal_varied_and_repeat():
    cells = Study.of("8,12,23,50", None, "2-5", "random").cells
    trials = [Trials(cells, 3).make(index) for index in range(96)]
    attempts = [trial.attempt for trial in trials]
    assert trials[40] == Trials(cells, 3).make(40) != Trials(cells, 4).make(40)
    assert len({(each.rules.number, each.player_count) for each in attempts}) == 16
    for feature in ("challenge", "distress", "draw", "jarvis", "has_open_choices", "tricks"):
        assert any(getattr(each, feature) for each in attempts), feature
    for each in attempts:
        assert loads(json.dumps(attempt_to_json(each))) == each
        assert not each.tricks or replay(each).status is Status.UNFINISHED


def test_the_engines_agree_on_deep_sea():
    result = check("--game deep-sea --mission 2,4 --house-rules 2 --players 5 --attempts 16 --json")
    _, totals = rows_and_totals(result)
    assert result.exit_code == 0, result.stderr
    assert totals["winnable"] + totals["doomed"] == 16
    assert min(totals["winnable"], totals["doomed"]) > 1


def test_deep_seas_attempts_are_legal_and_varied():
    own = {"game": "deep-sea", "task_cards": ["predict-open", "no-lead-pink-green"]}
    cells = Study.of([own, 4, *random_missions(0, 2, DEEP_SEA)], None, "2,5", "random", game="deep-sea").cells
    attempts = [Trials(cells, 3, timeout=1).make(index).attempt for index in range(48)]
    for feature in ("distress", "jarvis", "has_open_choices", "tricks", "predictions"):
        assert any(getattr(each, feature) for each in attempts), feature
    assert any(each.rules.task_cards and not (each.predictions or each.has_open_choices) for each in attempts)
    for each in attempts:
        assert loads(json.dumps(attempt_to_json(each))) == each


@pytest.mark.parametrize("game", Edition)
def test_any_table_can_play_the_random_missions(game):
    missions = random_missions(1, 60, game)
    assert len(Study.of(missions, None, "2-5", "random").cells) == 240
    assert {mission.owners for mission in missions if mission.own_tasks} >= {"draft", "free", "volunteer"}


def test_a_mission_whose_own_task_is_impossible_is_dealt_and_doomed():
    mission = random_missions(3, 8, DEEP_SEA)[7]
    assert mission.own_tasks[0].words.startswith("win at least 2 tricks among the last trick but 1")
    assert crewsolve.solve(crewsolve.deal(mission, players=2, seed=0)).verdict == "doomed"


def test_workers_change_nothing():
    words = "--mission 8 --attempts 8"
    result = check(words)
    assert "The engines agree on 8 attempts" in result.stdout
    assert check(f"{words} --workers 2").stdout == result.stdout


def test_a_false_doom_in_the_search_is_caught_and_its_file_reproduces_it(monkeypatch):
    Path("disagreement-1.json").write_text("mine")
    with monkeypatch.context() as patch:
        plant(patch, Engine.SEARCH, lambda a, answer, _: Answer(Verdict.DOOMED) if a.jarvis else answer)
        result = check("--mission 4 --players 2,4 --attempts 6")
        assert result.exit_code == 1
        assert "the search says doomed; CP-SAT says winnable" in result.stderr
        assert "crewsolve check disagreement-2.json" in result.stderr
        assert Path("disagreement-1.json").read_text() == "mine"
        assert check("disagreement-2.json").exit_code == 1
    assert check("disagreement-2.json").exit_code == 0


def test_a_wrong_rule_in_the_encoding_is_caught(monkeypatch):
    monkeypatch.setattr(goals.Goals, "_count", lambda *_: None)
    result = check("--mission 16 --attempts 4")
    assert result.exit_code == 1
    assert "CP-SAT gave a line that the referee refused" in result.stderr
    assert saved()


def test_a_fault_that_shows_only_in_play_is_caught(monkeypatch):
    plant(monkeypatch, Engine.SEARCH, lambda a, answer, _: Answer(Verdict.DOOMED) if a.tricks else answer)
    rows, totals = rows_and_totals(check("--mission 4 --attempts 8 --json"))
    assert totals["disagreement"] == len(saved()) > 0
    for row in (row for row in rows if row["finding"] == "disagreement"):
        assert json.loads(Path(row["saved"]).read_text()) == row["attempt"]


def test_an_engine_that_crashes_is_a_fault(monkeypatch):
    plant(monkeypatch, Engine.SEARCH, lambda *_: 1 / 0)
    result = check("--mission 4 --attempts 3")
    assert (result.exit_code, len(saved())) == (1, 3)
    assert "the search failed with ZeroDivisionError" in result.stderr


def test_a_needless_pass_is_a_disagreement(monkeypatch):
    write("deal.json", deal(1, 4, 0))
    plant(
        monkeypatch, Engine.CPSAT, lambda _, answer, o: answer if o["must_pass"] else Answer(Verdict.DOOMED)
    )
    result = check("deal.json --distress")
    assert result.exit_code == 1
    assert "CP-SAT says winnable only with a pass" in result.stderr
    assert "crewsolve check disagreement-1.json --distress" in result.stderr


def test_the_fewest_tricks_are_compared_on_request(monkeypatch):
    write("deal.json", deal(4, 4, 0))
    (row,), _ = rows_and_totals(check("deal.json --shortest --json"))
    assert row["search"]["tricks"] == row["cpsat"]["tricks"] < 10
    plant(monkeypatch, Engine.CPSAT, lambda _, answer, o: Answer(Verdict.DOOMED) if o["within"] else answer)
    assert check("deal.json").exit_code == 0
    assert check("deal.json --shortest").exit_code == 1


@pytest.mark.parametrize("engines", [[Engine.CPSAT], [Engine.SEARCH], [Engine.SEARCH, Engine.CPSAT]])
def test_a_timeout_is_never_agreement(monkeypatch, engines):
    for engine in engines:
        plant(monkeypatch, engine, lambda *_: Answer(Verdict.UNKNOWN))
    result = check("--mission 4 --attempts 3 --json")
    _, totals = rows_and_totals(result)
    assert (result.exit_code, totals["timeout"], totals["winnable"], totals["doomed"]) == (3, 3, 0, 0)
    assert not saved()


def test_a_disagreement_that_cannot_be_saved_is_printed(monkeypatch):
    Path("gone").mkdir()
    plant(monkeypatch, Engine.CPSAT, lambda *_: Path("gone").rmdir() or 1 / 0)
    result = check("--mission 4 --attempts 1 --save gone")
    assert result.exit_code == 1
    assert loads(result.stderr.partition("The attempt is: ")[2]).rules.number == 4


def test_files_that_cannot_be_compared_are_counted_apart():
    Path("deal.json").write_text((CORPUS / "distress.jsonl").read_text().splitlines()[0])
    write("no-draw.json", deal(logbook_mission(12), 4, 0))
    won = decide(deal(1, 4, 0), Deadline()).solution
    write("won.json", replace(won, id="won"))
    result = check("missing.crew no-draw.json won.json deal.json --json")
    (missing, no_draw, over, doomed), totals = rows_and_totals(result)
    assert result.exit_code == 2
    assert "no such file" in missing["error"]
    assert no_draw["error"].startswith("no-draw.json")
    assert "mission 12 only with its draw" in no_draw["error"]
    assert (over["finding"], doomed["finding"], totals["winnable"]) == ("over", "doomed", 0)
    assert rows_and_totals(check("deal.json --distress --json"))[1]["winnable"] == 1


def test_a_mission_that_names_a_green_card_is_not_dealt_without_green():
    Path("mine.toml").write_text('[[conditions]]\nkind = "collects"\nplayer = "left of G9"\ncards = "1s"\n')
    assert check("--mission mine.toml --players 3 --attempts 12").exit_code == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--mission 51", "no mission 51"),
        ("--players 6", "2 to 5 players"),
        ("deal.json --seed 2", "--seed is for random attempts"),
        ("--distress", "--distress is for files"),
        ("--save nowhere", "does not exist"),
    ],
)
def test_bad_options(words, message):
    result = check(words)
    assert result.exit_code == 2
    assert message in result.stderr

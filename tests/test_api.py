"""The public API. What is pinned here is promised to programs that use it."""

import inspect
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import crewsolve
from crewsolve import Attempt, BadInput, Card, Game, Mission, Task, Verdict
from tests.commands.support import HANDS, typed

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_every_public_name_is_there_and_documented():
    for name in crewsolve.__all__:
        assert inspect.getdoc(getattr(crewsolve, name))
    assert not hasattr(crewsolve, "solve_valid")


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_solution_reads_back_as_won(form):
    result = crewsolve.solve(crewsolve.deal(23, players=5, seed=4))
    assert result.verdict is Verdict.WINNABLE
    written = crewsolve.loads(crewsolve.dumps(result.solution, form=form))
    assert written == result.solution
    assert crewsolve.review(written).outcome == "won"


def test_importing_loads_nothing_else():
    code = "import sys, crewsolve; print(*(name for name in sys.modules if 'crewsolve' in name))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "crewsolve\n"


@pytest.mark.parametrize(
    "tasks",
    [
        {"North": "G4(1)", "East": ["P8(2)"], 2: "yellow 9 (3)"},
        [Task("G4", 0, "1"), Task(Card.P8, owner=1, token="2"), "South: Y9(3)"],
    ],
)
def test_an_attempt_from_strings_is_the_typed_one(tasks):
    hands = HANDS | {"East": list(map(Card.named, HANDS["East"].split())), "West": "rest"}
    built = crewsolve.attempt(hands, tasks, mission=8, tricks=["G9 G1 G4 G8", [Card.P2, "P8"]])
    assert built == crewsolve.loads(typed(more="mission: 8\ntricks:\nG9 G1 G4 G8\nP2 P8"))


@pytest.mark.parametrize("mission", range(1, 51))
def test_an_attempt_can_be_built_from_the_fields_of_another(mission):
    dealt = crewsolve.deal(mission, players=3 + mission % 3, draft=None if mission == 12 else "random")
    assert crewsolve.attempt(dealt.hands, dealt.tasks, mission=dealt.mission, roles=dealt.roles) == dealt


def test_a_mission_may_be_a_dict_a_mission_or_a_file(tmp_path):
    condition = {"kind": "never-win-with", "cards": (Card.P9, "B9")}
    fields = {"name": "No #9: Ω", "tasks": 1, "tokens": ["omega"], "conditions": [condition]}
    (path := tmp_path / "own.toml").write_text(
        'name = "No #9: Ω"\ntasks = 1\ntokens = ["omega"]\n'
        'conditions = [{kind = "never-win-with", cards = ["P9", "B9"]}]',
        encoding="utf-8",
    )
    dealt = crewsolve.deal(path)
    for mission in fields, dealt.mission, path, str(path):
        assert crewsolve.deal(mission) == dealt
        assert crewsolve.attempt(dealt.hands, dealt.tasks, mission=mission) == dealt
        assert [row["mission"] for row in crewsolve.estimate(mission, deals=1).rows] == ["No #9: Ω"]


def test_a_changed_logbook_mission_is_no_longer_that_mission():
    changed = replace(crewsolve.deal(1).mission, tasks=3)
    assert len(crewsolve.loads(crewsolve.dumps(crewsolve.deal(changed))).tasks) == 3


def test_strings_in_a_bare_attempt_point_to_the_builder():
    with pytest.raises(TypeError, match=r"crewsolve\.attempt"):
        crewsolve.solve(Attempt(tuple(HANDS.values()), (Task("G4", 0),)))


def test_every_public_type_has_a_short_repr():
    large = crewsolve.deal(tasks=36, players=5, draft="random")
    values = [large, large.tasks[0], crewsolve.deal(50).mission, Game(large), Game(large).view(0)]
    values += [crewsolve.solve(crewsolve.deal(50)), crewsolve.estimate("1-9", deals=1)]
    values += [crewsolve.review(EXAMPLES / "lost.crew", samples=0), Card.P1, Verdict.DOOMED, BadInput("No.")]
    advice = crewsolve.advise(EXAMPLES / "deal.crew", 0, samples=0)
    values += [advice, advice.parts[0].turn, advice.parts[0].best]
    public = {value for name in crewsolve.__all__ if isinstance(value := getattr(crewsolve, name), type)}
    assert public - {crewsolve.Bot} == set(map(type, values))
    assert max(map(len, map(repr, values))) < 200


def test_review_takes_an_attempt_a_path_or_text():
    path = EXAMPLES / "lost.crew"
    for source in (crewsolve.load(path), path, str(path), path.read_text()):
        assert crewsolve.review(source, samples=0).mistake.card is Card.Y4


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: crewsolve.solve(crewsolve.deal(1), engine="fast"), "There is no engine 'fast'"),
        (lambda: crewsolve.solve(crewsolve.deal(1), timeout=0), "timeout cannot be 0"),
        (lambda: crewsolve.solve(replace(crewsolve.deal(1), tasks=())), "number of tasks"),
        (lambda: crewsolve.solve(crewsolve.deal(12), engine="cpsat"), "only with its draw given"),
        (lambda: crewsolve.deal(), "either a mission, a number of tasks or"),
        (lambda: crewsolve.deal(51), "no mission 51"),
        (lambda: crewsolve.deal(1, draft="wise"), "There is no draft 'wise'"),
        (lambda: crewsolve.dumps(crewsolve.deal(1), form="xml"), "no form 'xml'"),
        (lambda: crewsolve.attempt(HANDS | {"East": "P3 X8"}), "^hand .*East.*X8"),
        (lambda: crewsolve.attempt(HANDS, {"Zoe": "G4"}), "^task .*Zoe"),
        (lambda: crewsolve.attempt(HANDS, [Task("G4", owner=4)]), "no seat 4"),
        (lambda: crewsolve.attempt(HANDS, {0: "G4"}, tricks=["G9 Y3"]), "must follow green"),
        (lambda: crewsolve.attempt(HANDS, {0: "G4"}, tricks="G9 G1"), "tricks are one string"),
        (lambda: crewsolve.deal({"taks": 2}), "Did you mean 'tasks'"),
        (lambda: crewsolve.deal(Mission(tasks=1, tokens=("1", "2"))), "more tokens than tasks"),
        (lambda: crewsolve.review("nowhere.crew"), "nowhere.crew"),
    ],
)
def test_bad_arguments_name_the_cause(call, message):
    with pytest.raises(BadInput, match=message):
        call()


def test_one_line_of_json_is_read_as_text_and_not_as_a_path():
    line = crewsolve.dumps(attempt := crewsolve.deal(8, draft="random"), form="json")
    advice = [crewsolve.advise(each, attempt.commander, samples=0).card for each in (line, attempt)]
    assert advice[0] is advice[1] is not None
    assert crewsolve.review(f" {line}", samples=0).outcome == "unfinished"
    with pytest.raises(crewsolve.BadInput, match=r"^This is an attempt's text.*loads\(\)"):
        crewsolve.load(line)

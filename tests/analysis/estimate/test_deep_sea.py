"""Estimates of Deep Sea, and by task card in both games."""

import json
from dataclasses import replace

import pytest

import crewsolve
from crewsolve.analysis.estimate import estimating
from crewsolve.analysis.estimate.rule_of_thumb import with_own_predictions, with_sensible_choices
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.choices import owners_are_legal
from crewsolve.model.clashes import clashes
from crewsolve.model.tasks import Task
from crewsolve.model.validation import validate
from tests.analysis.estimate.test_drafts import redealt
from tests.commands.support import objects, run, words

TASKS = deep_sea_tasks()


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_drafts_share_the_deal_and_are_legal(players):
    for number in [*range(1, 34), 45]:
        drafts = "best", "random", "sensible"
        best, *settled = (crewsolve.deal(number, game="deep-sea", players=players, draft=it) for it in drafts)
        for attempt in settled:
            validate(attempt)
            assert not attempt.tasks or owners_are_legal(attempt)
            assert set(attempt.predictions) == {task.card for task in attempt.tasks if task.card.predicts}
            reopened = tuple(task._replace(owner=None) for task in attempt.tasks)
            assert replace(attempt, tasks=reopened, predictions={}) == best
        assert not clashes(settled[1])


def test_the_captains_pick_and_prediction_come_from_their_own_hand():
    others_changed = 0
    for index in range(20):
        tasks = tuple(Task(TASKS[name]) for name in ("predict-open", "no-pink", "with-6", "run-3"))
        attempt = replace(crewsolve.deal(difficulty=1, index=index), tasks=tasks)
        captain = attempt.commander
        other = redealt(attempt, [seat for seat in range(4) if seat != captain], index)
        before, after = ([task.owner for task in with_sensible_choices(it).tasks] for it in (attempt, other))
        assert before.index(captain) == after.index(captain)
        others_changed += before != after
        owned = (Task(TASKS["predict-open"], captain),)
        first, second = (
            with_own_predictions(replace(it, tasks=owned)).predictions for it in (attempt, other)
        )
        assert first == second != {}
    assert others_changed


def test_a_prediction_agrees_with_its_owners_other_tasks():
    tasks = Task(TASKS["predict-hidden"], 1), Task(TASKS["tricks-4"], 1)
    for index in range(5):
        attempt = replace(crewsolve.deal(difficulty=1, index=index), tasks=tasks)
        assert list(with_own_predictions(attempt).predictions.values()) == [4]


def test_the_sensible_draft_lies_between_the_others():
    random, sensible, best = crewsolve.estimate(difficulty=6, deals=120, workers=1).summary
    assert random["winnable"] + 10 < sensible["winnable"] < best["winnable"]
    assert (best["game"], best["mission"], best["tasks"], best["difficulty"]) == ("deep-sea", None, None, 6)


def test_rows_resume_and_keep_to_their_game(tmp_path):
    options = "estimate", "--mission", "2,6", "--workers", 1, "--json", "--out", tmp_path / "rows"
    run(*options, "--game", "deep-sea", "--deals", 3)
    resumed = run(*options, "--game", "deep-sea", "--deals", 6)
    assert objects(resumed) == crewsolve.estimate([2, 6], game="deep-sea", deals=6, workers=1).summary
    assert 'other settings: game "deep-sea"' in run(*options).stderr


@pytest.mark.parametrize(("goal", "hard"), [({"tasks": 12}, "G4"), ({"difficulty": 20}, "no-9s")])
def test_a_planted_hard_task_comes_first(goal, hard, monkeypatch):
    def planted_row(study, job):
        tasks = crewsolve.deal(**goal, index=job.deal).tasks
        return {**job.fields, "best": "doomed" if hard in [it.card.name for it in tasks] else "winnable"}

    monkeypatch.setattr(estimating, "solve_row", planted_row)
    found = crewsolve.estimate(**goal, draft="best", deals=100, workers=1, by_task=True)
    (cell,), first = found.summary, found.by_task[0]
    assert (first["task"], first["deals"], first["winnable"]) == (hard, cell["doomed"], 0)
    assert first["effect"] == pytest.approx(-cell["share"])
    options = [f"--{name}={number}" for name, number in goal.items()]
    options += ["--draft=best", "--deals=100", "--workers=1", "--by-task"]
    assert objects(run("estimate", *options, "--json")) == json.loads(json.dumps(found.by_task))
    assert f"{first['deals']} 0% {round(100 * first['effect'])}*" in words(run("estimate", *options))


def test_a_task_is_not_blamed_for_its_mission(monkeypatch):
    def planted_row(study, job):
        return {**job.fields, "best": "doomed" if job.cell.goal.points == 9 else "winnable"}

    monkeypatch.setattr(estimating, "solve_row", planted_row)
    rows = crewsolve.estimate(difficulty=[1, 9], draft="best", deals=30, workers=1, by_task=True).by_task
    assert {row["effect"] for row in rows} == {0}
    assert min(row["share"] for row in rows) == 0


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("estimate --game deep-sea --tasks 3", "not dealt by number"),
        ("estimate --game planet-nine --difficulty 3", "Only Deep Sea has difficulties"),
        ("estimate --difficulty 51", "can be 1 to 50"),
        ("estimate --mission 3,examples/own-tasks.toml", "of two games"),
        ("estimate --game deep-sea --mission 8 --by-task", "no tasks in these missions"),
        ("deal --game deep-sea --challenge --players 3", "no challenge variant"),
        ("deal --game deep-sea --mission 3 --timer", "not played against a timer"),
        ("deal --game deep-sea --mission examples/house-rule.toml", "is of The Quest for Planet Nine"),
        ("deal --mission 3 --difficulty 3", "Give either"),
        ("missions --game moon", "There is no game 'moon'"),
        ("missions --game deep-sea 66", "no mission 66"),
    ],
)
def test_options_of_the_wrong_game_are_refused(command, said, request, monkeypatch):
    monkeypatch.chdir(request.config.rootpath)
    result = run(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr

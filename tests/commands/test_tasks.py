"""`tasks`, and Deep Sea in `deal`, `missions` and the API."""

import shlex
from dataclasses import replace

import pytest

import crewsolve
from crewsolve.support.errors import BadInput
from tests.commands.support import HANDS, objects, run, words


def test_all_tasks_are_listed_in_the_games_words():
    assert len(objects(run("tasks", "--json"))) == 96
    listed = words(run("tasks"))
    assert "no-subs 1 1 1 never win a submarine" in listed
    assert "Not for the captain" in listed
    assert "rocket" not in listed


def test_words_find_a_task_or_its_candidates():
    def found(*typed):
        return [card["id"] for card in objects(run("tasks", "--json", *typed))]

    assert found("exactly", "2", "green") == ["exactly-2-green"]
    assert set(found("captain")) == {"more-than-captain", "fewer-than-captain", "same-as-captain"}
    assert run("tasks", "moon").exit_code == 2


@pytest.mark.parametrize(
    "options", ["--mission 26 --timer", "--difficulty 30 --draft sensible", "--mission 23", ""]
)
@pytest.mark.parametrize("players", [2, 5])
def test_a_typed_deal_reads_back_and_says_how_to_repeat_it(options, players):
    command = "deal", "--game", "Deep Sea", "--players", players, "--seed", 3, *options.split()
    text = run(*command).stdout
    assert crewsolve.loads(text) == replace(crewsolve.loads(run(*command, "--json").stdout), id=None)
    assert run(*shlex.split(text.splitlines()[0])[2:]).stdout == text


def test_a_blank_form_can_be_filled_in():
    form = run("deal", "--game", "deep-sea", "--mission", 20, "--blank").stdout.replace("# sonar", "sonar")
    for name, cards in HANDS.items():
        form = form.replace(f"  {name}:\n", f"  {name}: {cards}\n", 1)
    attempt = crewsolve.loads(form.replace("open:", "open: all-9s, no subs"))
    assert (attempt.game, attempt.sonar, len(attempt.tasks)) == ("deep-sea", "normal", 2)


def test_deep_seas_missions_are_explained():
    assert len(objects(run("missions", "--game", "deep-sea", "--json"))) == 32
    explained = words(run("missions", "--game", "deep-sea", *range(1, 34)))
    for rule in "a hardest task", "never the captain", "Rapture:", "with difficulty 10", "add up to 18":
        assert rule in explained
    assert not any(word in explained.lower() for word in ("commander", "rocket", "radio"))


def test_an_attempt_is_built_from_ids():
    tasks = {"North": ["predict-open", "first"], "East": "no subs"}
    attempt = crewsolve.attempt(HANDS, tasks, game="deep-sea", predictions={"predict-open": 3})
    assert [(task.card.id, task.owner) for task in attempt.tasks] == [
        ("predict-open", 0),
        ("first", 0),
        ("no-subs", 1),
    ]
    assert list(attempt.predictions.values()) == [3]
    assert (
        crewsolve.attempt(HANDS, attempt.tasks, game="deep-sea", predictions=attempt.predictions) == attempt
    )
    with pytest.raises(BadInput, match="no prediction to make for first"):
        crewsolve.attempt(HANDS, tasks, game="deep-sea", predictions={"first": 3})

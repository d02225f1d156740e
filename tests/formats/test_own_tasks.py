"""People's own tasks and goals in a mission file: what they mean, and what is said of faulty ones."""

import tomllib
from pathlib import Path

import pytest

import crewsolve
from crewsolve.formats.arguments import mission_from
from crewsolve.formats.fields import Value
from crewsolve.formats.mission_file import mission_fields
from crewsolve.formats.task_cards import deep_sea_tasks, read_task_card, task_card_data
from crewsolve.model.choices import owners_are_legal
from crewsolve.model.deep_sea_dealing import calls_for_redeal
from crewsolve.support.errors import BadInput

EXAMPLE = Path(__file__).parents[2] / "examples" / "own-tasks.toml"


def mission(goal, head="", more=""):
    return mission_from(tomllib.loads(f'{head}\n[[own_tasks]]\nid = "mine"\n{more}\ngoal = {goal}'))


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ('{cards = "Blue", more_than = {cards = "red"}}', "win more blue cards than pink cards"),
        ('{tricks = "all", more_than = {player = "the captain"}}', "win more tricks than the commander"),
        ('{cards = "subs", exactly = 0}', "never win a rocket"),
        ("{tricks = [-1], at_least = 1}", "win the last trick"),
    ],
)
@pytest.mark.parametrize("head", ["", 'game = "Deep Sea"\ndifficulty = 4'])
def test_a_goal_is_understood_and_written_back(goal, words, head):
    read = mission(goal, head)
    assert read.own_tasks[0].words == words
    assert mission_from(mission_fields(read)) == read
    attempt = crewsolve.deal(read, draft="sensible")
    assert crewsolve.loads(crewsolve.dumps(attempt, form="json")) == attempt


def test_the_96_cards_are_written_back():
    assert all(read_task_card(Value(task_card_data(card))) == card for card in deep_sea_tasks().values())


def test_the_example_is_solved_as_it_reads():
    solution = crewsolve.solve(crewsolve.deal(EXAMPLE, seed=1)).solution
    game = crewsolve.Game(solution)
    owner = next(task.owner for task in solution.tasks if task.card.id == "more-blue")
    taken = [card.name[0] for trick in game.tricks if trick.winner == owner for card in trick.cards]
    assert taken.count("B") > taken.count("P")
    assert {trick.winner for trick in game.tricks} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    "owners", ["draft", "decision", "distribution", "volunteer", "two-volunteers", "free"]
)
@pytest.mark.parametrize("head", ["tasks = 3\nhandover = true", 'game = "deep-sea"\ndifficulty = 3'])
def test_own_tasks_are_dealt_and_handed_out_by_their_rules(head, owners):
    rules = 'commander_barred = true\nredeal = [["P1", "P2"]]'
    read = mission('{cards = "blue", exactly = 1}', f'{head}\nowners = "{owners}"', rules)
    for index in range(12):
        attempt = crewsolve.deal(read, players=2 + index % 4, index=index, draft="sensible")
        assert owners_are_legal(attempt)
        assert not calls_for_redeal(attempt)


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ('"win more blue than pink"', "must be a goal, such as"),
        ('{cards = "blue"}', "needs one limit, and has none"),
        ('{cards = "blue", exactly = 2, more_than = {cards = "pink"}}', "list them under `all`"),
        ('{cards = "blue", at_lest = 1}', "Did you mean 'at_least'"),
        ('{cards = "blue", more_than = 2}', "For a number, use at_least"),
        ('{cards = "blue", at_least = 10}', "asks for 10, but there are only 9"),
        ('{cards = "blue", at_least = 3, at_most = 2}', "at_least is more than at_most"),
        ('{cards = "P1 P2", exactly = 0}', "Several go in a list"),
        ("{cards = 7, exactly = 0}", 'a rank such as "9s"'),
        ('{cards = "blue", won_with = "9s", at_least = 1}', "`won_with` describes a trick"),
        ("{tricks = 3}", "Three tricks are"),
        ('{won_with = "6s", at_least = 1}', "must say what is counted"),
        ('{tricks = "all", player = "me", exactly = 1}', "whom a task cannot name"),
        ('{any = [{any = [{any = [{any = [{run = "longest", at_least = 2}]}]}]}]}', "3 lists deep"),
    ],
)
def test_a_faulty_goal_is_explained(goal, message):
    with pytest.raises(BadInput, match=message):
        mission(goal)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[tasks]]\nid = "x"', r"go under \[\[own_tasks"),
        ('[own_tasks]\nid = "x"', "double brackets"),
        ('[[own_tasks]]\nid = "x"\ncards = "blue"', "belongs inside the task's `goal`"),
        ('[[own_tasks]]\nid = "First"\npredicts = "open"', "There is a task First already"),
        ('[[own_tasks]]\nid = "x"\npredicts = "open"\ndrawn = true', "not always in play"),
        ("difficulty = 4", "Only Mission Deep Sea has"),
        ('game = "deep-sea"\ntask_cards = ["no subs"]', "Did you mean no-subs"),
        ('game = "deep-sea"\ndifficulty = 9\nowners = "free"\nhardest_first = true', "is for a draft"),
    ],
)
def test_a_faulty_mission_is_explained(text, message):
    with pytest.raises(BadInput, match=message):
        mission_from(tomllib.loads(text))

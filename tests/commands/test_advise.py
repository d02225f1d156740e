import json

import pytest

import crewsolve
from crewsolve.formats.json.view import view_to_json
from crewsolve.model.view import seen_by
from tests.commands.support import HANDS, objects, run, typed, words

HIDDEN = ["?"] * 10


def view(seat=0, **fields):
    hands = [cards.split() if place == seat else HIDDEN for place, cards in enumerate(HANDS.values())]
    tasks = [{"card": "G4", "owner": 0}, {"card": "P8", "owner": 1}]
    return json.dumps({"seat": seat, "commander": 0, "hands": hands, "tasks": tasks} | fields) + "\n"


def advise(stdin, *options):
    result = run("advise", "-", "--json", "--samples", 16, *options, stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return objects(result)[0]


def test_a_leader_gets_a_card_beside_the_radio_and_every_option_its_interval():
    advice = advise(view())
    assert advice["task"] is None
    assert sorted(option["choice"] for option in advice["options"]["card"]) == sorted(HANDS["North"].split())
    assert [advice["card"], advice["radio"]] == [
        advice["options"][ask][0]["choice"] for ask in ("card", "radio")
    ]
    for options in advice["options"].values():
        assert options[0]["equal"]
        assert all(0 <= each["low"] <= each["chance"] <= each["high"] <= 1 for each in options)
    chances = [each["chance"] for each in advice["options"]["card"]]
    assert chances == sorted(chances, reverse=True)


def test_a_pick_is_advised_only_on_the_seats_turn():
    tasks = [{"card": "G4", "owner": 0}, {"card": "P9"}, {"card": "Y1"}]
    assert advise(view(1, tasks=tasks), "--samples", 0)["task"] == "P9"
    waiting = advise(view(2, tasks=tasks))
    assert [waiting[field] for field in ("task", "radio", "card", "options")] == [None] * 4
    assert "Seat 1's turn to pick" in waiting["reason"]


@pytest.mark.parametrize("samples", [0, 32])
def test_the_last_to_play_gives_the_winner_their_task(samples):
    tasks = [{"card": "B5", "owner": 0}]
    advice = advise(view(3, tasks=tasks, tricks=[["B9", "B3", "B2"]]), "--samples", samples)
    assert (advice["card"], advice["radio"]) == ("B5", None)
    assert (advice["reason"], advice["chance"]) == ("Play blue 5: it wins the mission in this trick.", 1)


def test_once_the_mission_is_over_there_is_nothing_to_choose():
    advice = advise(view(tricks=[["P2", "P8", "P1", "P7"], ["G1", "G4", "G8", "G2"]]))
    assert (advice["card"], advice["reason"]) == (
        None,
        "Seat 0 has nothing to choose now. The mission is lost.",
    )


def test_a_full_record_needs_a_seat_and_then_gives_the_advice_of_its_view():
    assert "--seat" in run("advise", "-", stdin=typed()).stderr
    seen = json.dumps(view_to_json(seen_by(crewsolve.loads(typed()), 1)))
    assert advise(typed(), "--seat", "east") == advise(seen)


def test_with_distress_the_commander_is_asked_and_then_everyone_passes():
    advice = advise(view(), "--distress")
    assert advice["distress"] in ("no", "left", "right")
    assert advice["card"] is None
    agreed = [{"seat": 0, "topic": "distress", "says": "left"}]
    assert advise(view(2, talk=agreed))["pass"] in HANDS["South"].split()


def test_a_view_that_no_deal_fits_is_bad_input_and_the_rest_of_the_batch_runs():
    radio = [{"seat": 1, "before_trick": 1, "card": "G1", "position": "highest"}]
    result = run("advise", "-", "--json", "--samples", 0, stdin=view(radio=radio) + view())
    refused, answered = objects(result)
    assert result.exit_code == 2
    assert "Seat 1 showed G1 as highest" in refused["error"]
    assert answered["card"]


def test_a_seed_repeats_with_any_number_of_workers():
    batch = "".join(view(seat) for seat in range(4))
    one, two, other_seed = (
        run("advise", "-", "--json", "--samples", 16, *options, stdin=batch).stdout
        for options in (["--workers", 1], ["--workers", 2], ["--seed", 1])
    )
    assert one == two != other_seed


@pytest.mark.parametrize("samples", [0, 16])
def test_the_report_names_the_choice_and_whose_chance_it_is(samples):
    report = words(run("advise", "-", "--seat", "North", "--samples", samples, stdin=typed()))
    assert "Which card?" in report
    assert "so lead" in report
    assert "crew of bots" in report

import json

import pytest

import crewsolve
from crewsolve import BadInput, Card, Choice
from crewsolve.model.radio import radio_faults
from tests.commands.support import corpus, objects, run, typed, words


def dealt(*missions, players=4):
    return "".join(
        crewsolve.dumps(crewsolve.deal(each, players=players), form="json") + "\n" for each in missions
    )


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_mission_is_played_to_an_end_that_the_referee_accepts(players):
    result = run(
        "play", "-", "--json", "--distress", "--samples", 0, stdin=dealt(*range(1, 51), players=players)
    )
    assert (result.exit_code, result.stderr) == (0, "")
    for game in objects(result):
        attempt = crewsolve.loads(json.dumps(game["attempt"]))
        assert crewsolve.Game(attempt).outcome == game["outcome"] != "unfinished"
        assert radio_faults(attempt) == []
    assert sum(game["outcome"] == "won" for game in objects(result)) >= 15


def test_what_a_record_settles_is_kept():
    lines = [*corpus("missions")[::6], *corpus("positions")[::6], *corpus("open")[::4]]
    games = objects(run("play", "-", "--json", "--samples", 0, stdin="\n".join(lines)))
    for line, game in zip(lines, games, strict=True):
        before, after = crewsolve.loads(line), crewsolve.loads(json.dumps(game["attempt"]))
        assert (after.hands, after.distress, after.id) == (before.hands, before.distress, before.id)
        assert after.plays[: len(before.plays)] == before.plays
        assert {task for task in before.tasks if task.owner is not None} <= set(after.tasks)
        assert before.roles.items() <= after.roles.items()


def test_a_seed_repeats_with_any_number_of_workers():
    batch = dealt(4, 12, 24)
    one, two = (
        run("play", "-", "--json", "--samples", 8, "--workers", n, stdin=batch).stdout for n in (1, 2)
    )
    assert one == two


def test_the_report_says_that_bots_played():
    assert "Played by bots" in words(run("play", "-", "--samples", 0, stdin=typed()))
    assert "The bots won" in words(run("play", "-", "--samples", 0, stdin=dealt(1, 2)))


def test_the_signal_cannot_be_used_once_play_has_begun():
    result = run("play", "-", "--distress", stdin=typed(more="tricks:\nG9"))
    assert (result.exit_code, "comes before all radio and play" in result.stderr) == (2, True)


def lowest_card(view, turn):
    return min(turn.choices, key=lambda choice: choice.card.rank) if turn.ask == "card" else None


def test_a_bot_is_asked_only_for_its_own_seat_and_for_jarvis_if_it_commands():
    attempt, asked = crewsolve.deal(10, players=2), set()

    def spy(view, turn):
        asked.add((view.seat, turn.seat))

    assert crewsolve.play(attempt, {attempt.commander: spy}, samples=0) == crewsolve.play(attempt, samples=0)
    assert asked == {(attempt.commander, attempt.commander), (attempt.commander, 2)}


def test_a_poor_bot_lowers_the_win_rate():
    crew, with_bot = (crewsolve.win_rate(bots, tasks=6, games=100) for bots in ({}, {1: lowest_card}))
    assert with_bot.low < with_bot.share < with_bot.high < crew.low


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: crewsolve.play(crewsolve.deal(10), {0: lambda *_: Choice(Card.R4, seat=9)}),
            "one of turn.choices",
        ),
        (lambda: crewsolve.play(crewsolve.deal(1), {7: lowest_card}), "no player '7'"),
        (lambda: crewsolve.win_rate({2: lowest_card}, 1, players=2), "JARVIS cannot have a bot"),
        (lambda: crewsolve.win_rate(tasks=1, games=0), "number of games"),
        (lambda: crewsolve.advise(crewsolve.deal(1)), "shows every hand"),
        (lambda: crewsolve.advise(crewsolve.deal(1), 0, samples=-1), "samples must be"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(BadInput) as error:
        call()
    assert message in f"{error.value} {error.value.hint}"

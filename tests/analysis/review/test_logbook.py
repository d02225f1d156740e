"""`crewsolve logbook`: the order of the attempts, the rows and the players' lines."""

import json
from dataclasses import replace

import pytest

from crewsolve.analysis.logbook.file_order import in_played_order
from crewsolve.analysis.logbook.keeping import log_attempt, logbook
from crewsolve.analysis.logbook.rows import Logged, Part, player_logs
from crewsolve.analysis.review.judgements import Judgement
from crewsolve.formats.files import load_record
from crewsolve.model.answer import Verdict
from crewsolve.model.game import replay
from crewsolve.model.referee import Status
from crewsolve.records.record import Record
from crewsolve.report.review.log_words import player_words
from crewsolve.support.dice import Dice
from tests.analysis.review.games import INPUTS, NAMES, corpus, drafted, played, verdict
from tests.analysis.review.running import MISPLAYED, lines, run


def first_deal(mission, wanted):
    return next(deal for index in range(500) if verdict(deal := drafted(mission, 4, index)) is wanted)


def test_the_logbook_scores_missions_and_sorts_the_losses(save):
    files = [
        save(MISPLAYED),
        save("mission: 1\nresult: won\n"),
        save(played(first_deal(8, Verdict.DOOMED), Dice(0))),
        save(first_deal(8, Verdict.WINNABLE)),
        save("mission: 8\nresult: lost\ndistress: on\n"),
        save("mission: 8\nresult: won\n"),
        save(first_deal(46, Verdict.DOOMED)),
        save(MISPLAYED.with_plays(MISPLAYED.plays[:4])),
    ]
    rows = [
        {key: value for key, value in row.items() if value and key != "players"}
        for row in lines(run("logbook", *files, "--json", "--samples", 0))
    ]
    common = {"attempts": 1, "score": 1}
    assert rows == [
        {"mission": 1, "tasks": 1, "attempts": 2, "score": 2, "won": True, "lost": 1} | {"misplayed": 1},
        {"mission": 8, "tasks": 3, "attempts": 4, "distress": True, "score": 5, "won": True, "lost": 3}
        | {"draft": 1, "misplayed": 1, "unexplained": 1, "without_tricks": 2},
        {"mission": 46, "lost": 1, "doomed": 1, "without_tricks": 1} | common,
        {"mission": 1, "tasks": 1, "unfinished": 1} | common,
    ]
    assert run("logbook", *files).stdout.startswith("2 missions won in 8 attempts, for a score of 9.")


def test_the_logbook_says_when_it_leaves_an_attempt_out(save):
    result = run("logbook", save(MISPLAYED), save("mission: 99\nresult: won\n"))
    assert result.exit_code == 2
    assert "leaves out 1" in result.stderr
    assert "No mission won in 1 attempt" in result.stdout


@pytest.mark.parametrize(
    ("given", "played"),
    [
        ("a-1.crew a-10.crew a-2.crew", "a-1.crew a-2.crew a-10.crew"),
        ("a-10.crew a-1.crew a-2.crew", "a-1.crew a-2.crew a-10.crew"),
        ("10-won.crew 9-lost.crew", "9-lost.crew 10-won.crew"),
        ("m10-1.crew M9-1.crew m9-2.crew", "M9-1.crew m9-2.crew m10-1.crew"),
        ("try-2.crew try.crew", "try.crew try-2.crew"),
        ("day10/1 day2/1 day2/10 day2/2", "day2/1 day2/2 day2/10 day10/1"),
        ("old/10 old/9 new/10 new/9", "old/9 old/10 new/9 new/10"),
        ("lost.crew again.crew won.crew", "lost.crew again.crew won.crew"),
        ("3.crew 1.crew 2.crew", "3.crew 1.crew 2.crew"),
    ],
)
def test_names_that_a_shell_sorted_count_by_their_numbers_and_a_typed_order_is_kept(given, played):
    assert in_played_order(given.split()) == played.split()


def test_the_tenth_attempt_comes_after_the_second(tmp_path):
    for number in range(1, 11):
        (tmp_path / f"attempt-{number}.crew").write_text(
            f"mission: 4\nresult: {'won' if number == 10 else 'lost'}"
        )
    (row,) = lines(run("logbook", *sorted(tmp_path.iterdir()), "--json"))
    assert (row["attempts"], row["won"]) == (10, True)


def test_dates_outrank_the_order_given():
    days = [("2026-03-02", "won"), ("2026-03-01", "lost"), (None, "lost"), ("2026-03-09", "lost")]
    batch = "\n".join(
        json.dumps({"mission": 4, "result": result} | ({"date": day} if day else {})) for day, result in days
    )
    rows = lines(run("logbook", "-", "--json", text=batch))
    assert [(row["attempts"], row["dates"]) for row in rows] == [
        (3, ["2026-03-01", "2026-03-02"]),
        (1, ["2026-03-09"]),
    ]
    assert "2026-03-09" in run("logbook", "-", text=batch).stdout


def test_a_loss_to_the_pass_has_its_own_count():
    (row,) = lines(run("logbook", INPUTS / "pass-lost-it.crew", "--json"))
    assert (row["lost"], row["pass"], row["doomed"]) == (1, 1, 0)


def test_each_of_two_cards_goes_to_its_own_player_and_jarvis_has_no_line():
    parts = log_attempt(load_record(INPUTS / "two-blunders.crew"), samples=20).parts
    assert [(part.name, part.trick) for part in parts] == [
        ("North", 5),
        ("East", 5),
        ("South", 0),
        ("West", 0),
    ]
    parts = log_attempt(load_record(INPUTS / "sixteen-to-fifteen.crew"), samples=0).parts
    assert [part.name for part in parts] == ["North", "East"]


def test_tasks_count_until_the_loss_shows():
    attempt = next(
        each for each, _ in corpus() if len(each.tasks) > 5 and len(each.tricks) > 6 and each.seats == 4
    )
    done = [
        task.owner for task in attempt.tasks if task.card in attempt.plays[: (replay(attempt).trick - 1) * 4]
    ]
    parts = log_attempt(Record.of(replace(attempt, players=NAMES[:4])), samples=0).parts
    assert done
    assert [part.tasks_done for part in parts] == [done.count(seat) for seat in range(4)]


def test_a_players_line_starts_with_what_they_brought_and_passes_over_close_calls():
    def lost(place, *parts):
        return Logged(2, Status.LOST, False, parts=parts, place=place)

    attempts = [
        lost("1.crew", Part("Zoe", 1, Judgement.AVOIDABLE, 4), Part("Me")),
        lost("2.crew", Part("ZOE", 0, Judgement.UNLUCKY, 2), Part("Me", 0, Judgement.TOO_CLOSE, 3)),
        Logged(2, Status.WON, False, parts=(Part("Me", 1), Part("Zoe", 1))),
    ]
    assert list(map(player_words, player_logs(logbook(attempts)))) == [
        "Zoe played 3 attempts, shared in 1 win and brought home 2 tasks. 1 sound card was just unlucky. "
        "1 card may be worth a second look: trick 4 of 1.crew.",
        "I played 3 attempts, shared in 1 win and brought home 1 task.",
    ]


ONE_HAND = """mission: 3
commander: Ann
Me:  P3 B2 B8 G4 G5 Y3 Y4 Y8 Y9 R3
JP:  ?
Ann: ?
Bo:  ?
tasks:
Ann: Y3(2)
Bo: Y7(1)
"""
EVENING = f"""2026-03-06
mission: 2
players: Me, JP, Ann, Bo
result: lost

mission: 2
result: won

2026-03-13
Attempt 1
{ONE_HAND}tricks: P7 P5 P3 P9
result: lost

Attempt 2
{ONE_HAND}distress: on
result: won
"""


def test_one_file_holds_evenings_of_results_and_of_records_with_one_hand():
    rows = lines(run("logbook", "-", "--json", text=EVENING))
    assert [(row["mission"], row["lost"], row["score"], row["won"], row["dates"]) for row in rows] == [
        (2, 1, 2, True, ["2026-03-06"]),
        (3, 1, 3, True, ["2026-03-13"]),
    ]
    assert "JP played 4 attempts and shared in 2 wins." in run("logbook", "-", text=EVENING).stdout


def test_a_review_of_an_evening_believes_each_result_and_says_which_attempts_have_no_hands():
    first, second, *others = lines(run("review", "-", "--json", text=EVENING))
    assert "attempt 1: There are no hands" in first["error"]
    assert "attempt 2: There are no hands" in second["error"]
    assert [each["outcome"] for each in others] == ["lost", "won"]

"""`crewsolve review` and `crewsolve logbook`, as a user runs them."""

import json
from dataclasses import replace
from threading import Event

import pytest
from click.testing import CliRunner

from crewsolve.cli import main
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.formats.text.writer import attempt_to_text
from crewsolve.model.answer import Verdict
from crewsolve.support.dice import Dice
from tests.analysis.review.games import NAMES, corpus, drafted, played, verdict

MISPLAYED = replace(corpus()[2][0], players=NAMES[:4], id=None)  # Mission 1.


def run(*arguments, text=None):
    return CliRunner().invoke(main, [*map(str, arguments), "--workers", "1"], input=text)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.crew"
        path.write_text(content if isinstance(content, str) else attempt_to_text(content))
        return path

    return write


def test_the_sentences_come_first_and_then_the_detail(save):
    result = run("review", save(MISPLAYED))
    output = " ".join(result.stdout.split())
    assert result.exit_code == 0
    assert output.startswith("Lost in the play, at trick 4 This deal could have been won.")
    order = ["North played green 9", "Could North have known?", "As played", "G9*!", "A winning line"]
    assert sorted(order, key=output.index) == order
    assert "As played" not in run("review", save(MISPLAYED), "--brief").stdout


def test_a_solution_from_solve_is_reviewed_as_won():
    dealt = json.dumps(attempt_to_json(drafted(34, 4, 0)))
    solution = lines(run("solve", "-", "--json", text=dealt))[0]["solution"]
    (answer,) = lines(run("review", "-", "--json", text=json.dumps(solution)))
    assert (answer["outcome"], answer["start"], answer["mistake"]) == ("won", "winnable", None)


def test_a_batch_answers_in_order_and_carries_on_past_a_bad_line():
    good = attempt_to_json(MISPLAYED)
    batch = "\n".join(
        map(json.dumps, [good | {"id": "a"}, good | {"id": "b", "mission": 99}, good | {"id": 3}])
    )
    result = run("review", "-", "--json", text=batch)
    first, bad, last = lines(result)
    assert result.exit_code == 2
    assert (first["id"], bad.keys(), last["id"]) == ("a", {"id", "error"}, 3)
    assert "hindsight" not in first
    assert lines(run("review", "-", "--json", "--samples", 5, text=batch))[0]["hindsight"]["deals"] == 5


def test_no_time_is_unknown_with_status_3(save):
    result = run("review", save(MISPLAYED), "--json", "--timeout", 1e-9)
    (answer,) = lines(result)
    assert (result.exit_code, answer["outcome"], answer["start"]) == (3, "lost", "unknown")
    assert (answer["mistake"], answer["core"], answer["lost_to"]) == (None, None, "unknown")


def test_names_stay_text_on_the_terminal_and_the_page(save, tmp_path):
    attempt = replace(MISPLAYED, players=("<b>[red]N\x1b[2J", "E", "S", "W"))
    page = tmp_path / "page.html"
    result = run("review", "-", "--html", page, text=json.dumps(attempt_to_json(attempt)))
    assert "<b>[red]N\\x1b[2J played green 9" in " ".join(result.stdout.split())
    assert "<b>[red]" not in page.read_text()
    assert "have known?" in page.read_text()


def test_a_page_is_for_one_attempt_and_never_replaces_it(save, tmp_path):
    path = save(MISPLAYED)
    assert run("review", path, path, "--html", tmp_path / "page.html").exit_code == 2
    assert run("review", path, "--html", path).exit_code == 2
    assert path.read_text() == attempt_to_text(MISPLAYED)


def test_a_result_alone_cannot_be_reviewed(save):
    result = run("review", save("mission: 4\nresult: lost\n"))
    assert result.exit_code == 2
    assert "no hands" in result.stderr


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
        {key: value for key, value in row.items() if value} for row in lines(run("logbook", *files, "--json"))
    ]
    common = {"attempts": 1, "score": 1}
    assert rows == [
        {"mission": 1, "tasks": 1, "attempts": 2, "score": 2, "won": True, "lost": 1}
        | {"misplayed": 1, "avoidable": 1},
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


def test_slow_extras_do_not_hold_back_the_answer(save, monkeypatch):
    told = Event()
    monkeypatch.setattr("crewsolve.commands.review.PATIENCE_SECONDS", 0)
    monkeypatch.setattr(
        "crewsolve.commands.common.note", lambda text: "North played green 9" in text and told.set()
    )
    waited = []
    monkeypatch.setattr(
        "crewsolve.analysis.review.reviewing.add_reasons", lambda *_: waited.append(told.wait(20))
    )
    assert run("review", save(MISPLAYED)).exit_code == 0
    assert waited == [True]

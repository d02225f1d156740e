"""`crewsolve review`, as a user runs it."""

import json
from dataclasses import replace
from threading import Event

from crewsolve.formats.json.form import attempt_to_json
from crewsolve.formats.text.writer import attempt_to_text
from tests.analysis.review.games import drafted
from tests.analysis.review.running import MISPLAYED, lines, run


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
    assert lines(run("review", "-", "--json", "--samples", 5, text=batch))[0]["hindsight"]["deals"] >= 5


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

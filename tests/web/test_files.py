"""What a tap does to a file: the user's own text stays, and nothing is dropped or overwritten."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

import crewsolve
from crewsolve.formats.json.form import attempt_to_json
from tests.web import payload_types
from tests.web.direct import App, Refused
from tests.web.served import EXAMPLES, sample

DEEP_SEA = {"game": "deep-sea", "tasks": [{"task": "min-5-pink", "owner": 0}]}


def without_last_card(tricks):
    return [*tricks[:-1], tricks[-1] | {"cards": tricks[-1]["cards"][:-1]}]


def test_a_tap_changes_its_own_line_alone(app):
    name, text = app.add("with-remarks.crew"), sample("with-remarks.crew")
    tricks = app.form(name)["tricks"]
    app.edit(name, tricks=without_last_card(tricks))
    assert app.text(name) == text.replace("B4 Y1", "B4")
    app.edit(name, tricks=[tricks[0], tricks[1] | {"cards": ["Y5", "Y6", "Y2", "Y3"]}, tricks[2]])
    assert app.text(name) == text.replace("Y2 Y4  #", "Y2 Y3  #").replace("  Y7 Y3 B4 Y1\n", "")


def test_remarks_outlast_a_form_that_is_half_entered(app):
    name, text = app.add("with-remarks.crew"), sample("with-remarks.crew")
    hand = app.form(name)["hands"][0]
    app.edit(name, hand0=hand[1:], direction="left")
    app.restart()
    assert app.form(name)["direction"] == "left"
    app.edit(name, hand0=hand, direction=None)
    assert app.text(name) == text


def test_the_comment_of_a_line_that_is_removed_stays(app):
    name = app.add("with-remarks.crew")
    app.edit(name, tricks=app.form(name)["tricks"][:1])
    assert re.search("# North hesitated here\n  # indented comment.*\n\nWe agreed", app.text(name))


def test_a_line_in_the_users_own_words_stays_until_it_is_untrue_and_then_as_a_comment(app):
    text = sample("lost.crew").replace("P7 P5 P3 P9", "pink 7, pink 5, pink 3, pink 9")
    name = app.add("a.crew", text)
    tricks = app.form(name)["tricks"]
    app.edit(name, tricks=tricks[:1])
    assert "\n  pink 7, pink 5, pink 3, pink 9\n" in app.text(name)
    app.edit(name, tricks=without_last_card(tricks[:1]))
    assert app.text(name).endswith("# pink 7, pink 5, pink 3, pink 9\n  P7 P5 P3\n")


@pytest.mark.parametrize("as_json", [False, True])
def test_a_missions_path_stays_a_path(app, as_json):
    app.add("house-rule.toml")
    fields = attempt_to_json(crewsolve.load(EXAMPLES / "house-rule.crew")) | {"mission": "house-rule.toml"}
    name = app.add("house-rule.crew", json.dumps(fields) if as_json else None)
    app.edit(name, result="lost")
    assert ("mission: house-rule.toml\n" in app.text(name), "{" in app.text(name)) == (True, False)
    assert app.form(name)["result"] == "lost"


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.crew")), ids=lambda path: path.name)
def test_a_tap_and_its_undo_leave_every_line_of_each_example(app, path):
    for mission in EXAMPLES.glob("*.toml"):
        app.add(mission.name)
    name = app.add(path.name)
    with suppress(Refused):  # Some are changed only as text.
        form = app.form(name)
        app.edit(name, date="2001-02-03")
        assert app.edit(name, date=form["date"])["form"] == form
    assert [line for line in sample(name).split("\n") if line.strip() not in app.text(name)] == []


def test_a_tap_keeps_all_of_a_deep_sea_file(app):
    hands = attempt_to_json(crewsolve.load(EXAMPLES / "lost.crew"))["hands"]
    name = app.add("a.crew", text := json.dumps(DEEP_SEA | {"hands": hands}))
    app.edit(name, result="won")
    assert crewsolve.load(app.path / name) == crewsolve.loads(text)


def test_two_servers_on_one_folder_lose_no_attempt(tmp_path):
    apps, form = [App(tmp_path), App(tmp_path)], {"mission": 1, "hands": [[]] * 4}
    with ThreadPoolExecutor(4) as threads:
        names = list(threads.map(lambda turn: apps[turn % 2].ask("create", form=form)["name"], range(60)))
    assert len(set(names)) == len(list(tmp_path.glob("*.crew"))) == 60


def test_a_file_is_never_replaced_while_it_is_being_read(app, monkeypatch):
    """Windows refuses that. Here a read lingers until a write has had its chance."""
    name, reading, real_open = app.add("lost.crew"), [], Path.open

    def slow_open(path, mode="r", *more, **options):
        if mode == "rb" and path.name == name:
            reading.append(threads.submit(app.folder.store.write, name, b"new"))
            with pytest.raises(TimeoutError):
                reading[0].result(timeout=0.2)
        return real_open(path, mode, *more, **options)

    with ThreadPoolExecutor(1) as threads:
        monkeypatch.setattr(Path, "open", slow_open)
        assert app.folder.store.read(name, 9) == sample(name).encode()[:9]
    assert (app.path / name).read_text() == "new"


def test_a_disk_that_fails_is_no_refusal_so_the_tap_waits(app, monkeypatch):
    name = app.add("lost.crew")
    monkeypatch.setattr(os, "fsync", lambda _: open(app.path / "missing"))  # noqa: SIM115
    body = {"name": name, "changes": {"result": {"was": None, "now": "lost"}}}
    assert app.respond("edit", json.dumps(body))[0] == 500
    assert app.respond("edit", json.dumps(body | {"folder": "another"}))[0] == 409
    assert app.text(name) == sample(name)


def test_a_discarded_attempt_keeps_its_name_and_can_be_brought_back(app):
    form = {"mission": 1, "hands": [[]] * 4}
    first = app.ask("create", form=form)["name"]
    aside = app.ask("discard", name=first)["name"]
    assert app.ask("create", form=form)["name"] != first
    assert (app.logbook()["discarded"], app.ask("restore", name=aside)["name"]) == ([aside], first)


def test_text_with_a_fault_in_a_later_attempt_is_not_stored(app):
    text = sample("lost.crew") + "\n" + sample("lost.crew").replace("R3", "R2")
    first, second = app.ask("text/read", text=text)["attempts"]
    assert (first["counts"], second["counts"]) == (True, False)
    assert "dealt twice" in second["faults"][0]["words"]
    assert "R2" in text.split("\n")[second["faults"][0]["line"] - 1]
    with pytest.raises(Refused, match="dealt twice"):
        app.ask("text/save", text=text)
    assert not list(app.path.glob("*.crew"))


def test_stored_text_does_not_overwrite_a_change_made_meanwhile(app):
    name = app.add("lost.crew")
    opened = app.ask("text", name=name)
    app.edit(name, result="lost")
    with pytest.raises(Refused, match="changed since"):
        app.ask("text/save", name=name, text="# Mine\n" + opened["text"], version=opened["version"])


def test_the_scripts_types_are_those_of_the_handlers():
    for path, text in payload_types.files().items():
        assert path.read_text("utf-8") == text, "Run: python -m tests.web.payload_types"

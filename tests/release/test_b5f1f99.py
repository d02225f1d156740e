"""What users have from release b5f1f99 keeps working. That release wrote the files: never write them anew.

campaign/ is an app's folder, and campaign.json is what that release's app showed of it.
"""

import json
import runpy
import shutil
from pathlib import Path

import pytest

import crewsolve
from crewsolve.formats.files import read_entries
from tests.commands.support import objects, run
from tests.optional import need
from tests.release.test_49aa9fa import assert_kept
from tests.web.served import Server

FOLDER = Path(__file__).parent / "b5f1f99"
SHOWN = json.loads((FOLDER / "campaign.json").read_text(encoding="utf-8"))
HIDDEN = "estimate --mission 8,12 --tasks 3 --players 2,4 --crew hidden --distress --seed 2 --workers 1"


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FOLDER, tmp_path / "copy"))


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    need("httpx")
    with Server(shutil.copytree(FOLDER / "campaign", tmp_path_factory.mktemp("app") / "campaign")) as server:
        yield server


def test_a_program_that_uses_the_new_api_prints_what_it_did(capsys):
    runpy.run_path("program.py")
    assert capsys.readouterr().out == Path("program.txt").read_text(encoding="utf-8")


def test_a_typed_and_a_json_view_open_whole():
    typed, as_json = (next(read_entries(name)).view for name in ("view.crew", "view.json"))
    assert typed == as_json
    assert (typed.seat, len(typed.hand), len(typed.tasks), len(typed.radio)) == (1, 10, 3, 1)
    assert [card.name for card in typed.plays] == ["G9", "G1", "G4", "G8", "P2"]


def test_hidden_hand_rows_open_whole_whatever_the_weights_are_now():
    stored = Path("hidden-rows.jsonl").read_bytes()
    result = run(*HIDDEN.split(), "--deals", 3, "--json", "--out", "hidden-rows.jsonl")
    summary = list(map(json.loads, Path("hidden-summary.jsonl").read_text().splitlines()))
    assert_kept(summary, objects(result))
    assert Path("hidden-rows.jsonl").read_bytes() == stored


def test_the_app_lists_the_folder_and_has_each_form_as_it_was_left(app):
    log = app.ask("logbook").json()
    listed = log["going"] + [each for row in log["rows"] for each in row["attempts"]]
    assert ({each["name"] for each in listed}, log["faulty"]) == (set(SHOWN["attempts"]), [])
    for name, form in SHOWN["forms"].items():
        if len(form["hands"]) > 3:  # Nobody has a card more, so this field said nothing.
            form = form | {"long": None}
        assert_kept(form, app.ask("entry", name=name).json()["form"])


@pytest.mark.parametrize("name", SHOWN["practice"])
def test_a_practice_game_goes_on_from_where_it_was(app, name):
    game, before = app.ask("practice/game", name=name).json(), crewsolve.load(app.folder / name)
    asks = [turn["ask"] for turn in game["turns"]]
    assert {"next": game["next"], "asks": asks, "plays": len(game["line"]["plays"])} == SHOWN["practice"][
        name
    ]
    if game["next"] == "you":
        app.ask("practice/choose", name=name, moves=game["moves"], ask="card", choice=0)
        assert crewsolve.load(app.folder / name).plays[:-1] == before.plays
    if game["next"] == "bots":  # The person has chosen a card to pass, and the bots have not.
        app.ask("practice/advance", name=name)
        assert crewsolve.load(app.folder / name).distress.cards[0] is crewsolve.Card.Y9

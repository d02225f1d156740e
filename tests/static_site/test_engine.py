"""The Python that runs in the browser, here run natively."""

import base64
import io
import json
import math
from itertools import count
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import crewsolve
from crewsolve.browser import engine as engine_module
from crewsolve.browser.engine import Engine
from crewsolve.web import verdict
from tests.web.served import EXAMPLES

LOST, HOUSE, RULE = (
    (EXAMPLES / name).read_bytes() for name in ("lost.crew", "house-rule.crew", "house-rule.toml")
)


class Worker:
    def __init__(self, path, files=None):
        self.engine, self.files = Engine(str(path)), dict(files or {})
        for name, data in self.files.items():
            self.engine.receive_file(name, data)

    def ask(self, route, called_off=False, **body):
        self.last = self.engine.answer(route, json.dumps(body), lambda: called_off)
        self.files |= dict(self.last["files"])
        self.engine.settle(True)
        return json.loads(self.last["text"] or "null")

    def take_in(self, files):
        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return self.ask("archive/import", zip=base64.b64encode(packed.getvalue()).decode())


def test_a_zipped_folder_is_imported_once_and_nothing_is_overwritten(tmp_path):
    worker = Worker(tmp_path, {"A.crew": HOUSE})
    files = {
        "a.crew": LOST,
        "practice/p.crew": LOST,
        "rules/own.toml": RULE,
        "../out.crew": LOST,
        "x.txt": b"",
    }
    zipped = {f"Our campaign/{name}": data for name, data in files.items()} | {"__MACOSX/._a.crew": b"\0"}
    assert worker.take_in(zipped) == {"words": "Added 3 files. Kept beside another of the same name: 1."}
    assert worker.take_in(zipped) == {"words": "Added 0 files. Already here: 3."}
    assert worker.files == {
        "A.crew": HOUSE,
        "a-2.crew": LOST,
        "practice/p.crew": LOST,
        "rules/own.toml": RULE,
    }


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.crew": LOST, "own.toml": b"tasks = 1"}, "Another mission called own.toml"),
        ({"a.crew": LOST, "b.crew": bytes(2_000_000)}, "b.crew is over 1 MB"),
        ({"photo.jpg": b""}, "no .crew file"),
    ],
)
def test_a_faulty_zip_adds_nothing(tmp_path, files, cause):
    worker = Worker(tmp_path, {"own.toml": RULE})
    assert cause in worker.take_in(files)["error"]
    assert "no zip file" in worker.ask("archive/import", zip=base64.b64encode(LOST).decode())["error"]
    exported = ZipFile(io.BytesIO(base64.b64decode(worker.ask("archive/export")["zip"])))
    assert exported.namelist() == list(worker.files) == ["own.toml"]


def test_a_link_holds_a_mission_of_one_s_own_and_no_remark(tmp_path):
    sender = Worker(tmp_path / "a", {"h.crew": b"# Ben is hopeless\n" + HOUSE, "house-rule.toml": RULE})
    packed, receiver = sender.ask("link/make", name="h.crew")["packed"], Worker(tmp_path / "b")
    for damaged in packed[:-4], packed[:50] + packed[54:], "é":
        assert "damaged or cut short" in receiver.ask("link/open", packed=damaged)["error"]
    text = receiver.files[receiver.ask("link/open", packed=packed)["name"]]
    assert (crewsolve.loads(text), b"hopeless" in text) == (
        crewsolve.load(EXAMPLES / "house-rule.crew"),
        False,
    )


def test_a_review_by_one_worker_counts_for_another_until_the_file_changes(tmp_path):
    thinker, other = (Worker(tmp_path / name, {"a.crew": LOST}) for name in "ab")
    thinker.ask("logbook/review")
    assert other.ask("logbook")["unreviewed"] == 1
    ((name, note),) = thinker.last["notes"]
    other.engine.receive_note(name, note)
    assert other.ask("logbook")["unreviewed"] == 0
    other.engine.receive_file(name, LOST + b"# More\n")
    assert other.ask("logbook")["unreviewed"] == 1


def test_a_call_that_is_stopped_or_not_saved_leaves_no_trace(tmp_path, monkeypatch):
    monkeypatch.setattr(engine_module, "_LOOK_SECONDS", 0)
    worker = Worker(tmp_path)
    seed = next(seed for seed in range(99) if crewsolve.deal(8, seed=seed).commander)
    name = worker.ask("practice/start", mission=8, players=4, distress=False, seed=seed)["name"]
    before = worker.ask("practice/game", name=name)
    worker.ask("practice/advance", called_off=True, name=name)
    assert (worker.last["stopped"], worker.last["files"]) == (True, [])
    assert worker.engine.answer("practice/advance", json.dumps({"name": name}), bool)["files"]
    worker.engine.settle(False)
    assert worker.ask("practice/game", name=name) == before
    assert worker.ask("puzzle", called_off=True, name="1", game="planet-nine", grade="hard") is None


def test_a_review_that_taps_keep_stopping_gets_on_and_ends_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(engine_module, "_LOOK_SECONDS", 0)
    monkeypatch.setattr(verdict, "DEFAULT_SAMPLES", 10)
    calm, busy = (Worker(tmp_path / name, {"a.crew": LOST}).engine for name in "ab")
    body = json.dumps({"name": "a.crew", "whole": True})

    def review(engine, most_looks):
        looks = count(1)
        return engine.answer("review", body, lambda: next(looks) > most_looks)["text"], next(looks)

    wanted, looks = review(calm, math.inf)
    tries = [review(busy, 0.6 * looks)[0] for _ in range(3)]
    assert (tries[0], tries[-1]) == ("", wanted)

"""One seat's view: it reads back equal, and one that no seat can have is refused."""

import json
from dataclasses import replace

import pytest

from crewsolve.formats.files import loads, read_entries
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.formats.json.view import view_from_json, view_to_json
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.model.attempt import Position, Signal
from crewsolve.model.cards import Card
from crewsolve.model.dealing import deal
from crewsolve.model.talk import Remark, Topic
from crewsolve.model.view import seen_by
from crewsolve.support.errors import BadInput
from tests.formats.tables import CLEAN_ATTEMPT, played_at_random

EAST = seen_by(CLEAN_ATTEMPT, 1)


def random_views():
    for seed in range(120):
        players, mission = 2 + seed % 4 * (seed % 3 > 0), [12, 46, 12, 50, 8][seed % 5]
        attempt = played_at_random(seed, players, seed % 41, mission=mission, distress=seed % 7 < 3)
        yield from (seen_by(attempt, seat) for seat in range(attempt.seats))
    for mission in (20, 36, 23, 5):
        yield seen_by(deal(logbook_mission(mission), 4, 0), 1)
    talk = (Remark(1, Topic.TASKS, "yes", Card.G4), Remark(0, Topic.HANDOVER, "offer", Card.G4, 2))
    yield replace(EAST, talk=talk, radio=(Signal(1, 2, Card.B8, Position.HIGHEST), Signal(3, 1, Card.Y2)))


def test_every_view_reads_back_equal():
    for view in random_views():
        assert view_from_json(json.loads(json.dumps(view_to_json(view)))) == view


def test_talk_is_kept_in_an_attempt():
    attempt = replace(CLEAN_ATTEMPT, talk=(Remark(0, Topic.DISTRESS, "no"),))
    assert loads(json.dumps(attempt_to_json(attempt))) == attempt


def test_a_pass_without_cards_is_only_agreed_on():
    view = view_from_json(view_to_json(EAST) | {"tricks": [], "distress": {"direction": "left"}})
    assert (view.distress, view.talk) == (None, (Remark(0, Topic.DISTRESS, "left"),))


def signal(seat, card, position=None, before_trick=1):
    return {"radio": [{"seat": seat, "before_trick": before_trick, "card": card, "position": position}]}


def owners(*seats):
    tasks = [task | {"owner": seat} for task, seat in zip(view_to_json(EAST)["tasks"], seats, strict=True)]
    return {"tasks": tasks, "tricks": []}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"commander": None}, "'commander' is missing"),
        ({"commander": 1, "tricks": []}, "East is the commander.* R4 is not in East's hand"),
        ({"seat": 2}, "shows P3 P8 .* in another hand"),
        ({"tricks": [["G9", "G2"]]}, "East's turn, but G2 is not in East's hand"),
        ({"tricks": [["G9", "B3"]]}, "East plays B3 but must follow green"),
        ({"tricks": [["G1"]]}, "North's turn, but G1 is in East's hand"),
        ({"tricks": [["G9", "G1", "G9"]]}, "G9 was played before"),
        ({"tricks": [["G9", "G1", "Y1", "G8"], ["G2", "B3", "G5"]]}, "South had no green card in trick 1"),
        ({"tricks": [["G9", "G1"], ["P2"]]}, "Trick 1 has 2 cards"),
        (signal(1, "B4", "lowest"), "not their highest, lowest or only blue"),
        (signal(2, "B8"), "B8 is in East's hand"),
        (signal(3, "G4"), "South's turn, but G4 is in West's hand"),
        (signal(3, "Y2", before_trick=3), "does not reach that trick"),
        (owners(None, None, 2), "South has picked a task out of turn"),
        (owners(0, None, None) | signal(3, "Y2"), "only after tasks"),
        (
            {"distress": {"direction": "left", "cards": ["?", "P3", "?", "?"]}},
            "saw the card .* North to East",
        ),
        ({"mission": 46, "tasks": [], "holders": {"P9": 2}}, "South was dealt P9, but P9 is in East's hand"),
        ({"talk": [{"seat": 0, "topic": "tasks", "says": "maybe"}]}, "'maybe' cannot be said"),
    ],
)
def test_refusals(change, said):
    with pytest.raises(BadInput, match=said):
        view_from_json(view_to_json(EAST) | change)


def test_a_batch_holds_views_records_and_errors(tmp_path):
    items = [view_to_json(EAST), attempt_to_json(CLEAN_ATTEMPT), view_to_json(EAST) | {"seat": 4}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, items)))
    view, record, bad = read_entries(str(tmp_path / "a.jsonl"))
    assert view.seen_by() == view.seen_by("EAST") == record.seen_by("east") == record.seen_by("1") == EAST
    for ask, said in [
        (view.attempt, "line 1: .*crewsolve advise"),
        (lambda: view.seen_by("West"), "East's view, not West's"),
        (record.seen_by, "line 2: .*--seat"),
        (bad.seen_by, "line 3"),
    ]:
        with pytest.raises(BadInput, match=said):
            ask()

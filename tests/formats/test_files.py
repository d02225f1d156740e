"""JSON, batches, and the limits on input."""

import io
import json
import pickle
import tracemalloc
from itertools import chain, islice, repeat
from types import SimpleNamespace

import pytest

from crewsolve.formats.files import load, loads, loads_record, read_entries, read_lazily
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.model.referee import Status
from crewsolve.records.readings import only_reading
from crewsolve.support.errors import BadInput
from tests.formats.tables import CLEAN, CLEAN_ATTEMPT

DATA = attempt_to_json(CLEAN_ATTEMPT)


def line(id_, **fields):
    return json.dumps({"id": id_, **DATA, **fields}, ensure_ascii=False)


@pytest.fixture
def pipe(monkeypatch):
    def feed(chunks):
        chunks = iter(chunks)
        buffer = SimpleNamespace(read=lambda size: next(chunks, b""))
        monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=buffer))

    return feed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_batch_arriving_byte_by_byte(pipe, encoding):
    pipe(bytes([byte]) for byte in f"{line('grün')}\r\n\r\n{line(2)}".encode(encoding))
    entries = list(read_entries("-"))
    assert [entry.id for entry in entries] == ["grün", 2]
    assert entries[1].place == "standard input, line 3"
    assert entries[1].attempt().hands == CLEAN_ATTEMPT.hands


BAD_LINES = {
    "not valid JSON": line("bad")[:-30],
    "no field 'colour'": line("bad", colour=1),
    "'mission' is given twice": line("bad")[:-1] + ', "mission": 9}',
    "far too long": line("bad", mission=77).replace("77", "9" * 5000),
    "nested over": '{"id": "bad", "hands": ' + "[" * 100_000,
    "over 1 MB": line("bad", players=["x" * 2_000_000]),
    "must be a card": line("bad", tricks=[[["G9"]]]),
    "must be a number": line("bad", mission=float("nan")),
}


@pytest.mark.parametrize("said", BAD_LINES)
@pytest.mark.parametrize("place", [0, 1])
def test_a_bad_line_keeps_its_id_and_the_rest_run(pipe, said, place):
    lines = [line(1), line(2)]
    lines.insert(place, BAD_LINES[said])
    pipe(iter(lambda stream=io.BytesIO("\n".join(lines).encode()): stream.read(50_000), b""))  # noqa: B008
    entries = [pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(parse))())) for parse in read_lazily("-")]
    bad = entries.pop(place)
    assert (bad.id, bad.error.place) == ("bad", f"standard input, line {place + 1}")
    assert said in bad.error.cause
    assert [entry.read().id for entry in entries] == [1, 2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_an_endless_batch_takes_constant_memory(pipe, encoding):
    pipe(repeat(f"{line(1)}\n".encode(encoding) * 50))
    tracemalloc.start()
    count = sum(1 for _ in islice(read_lazily("-"), 20_000))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 20_000
    assert peak < 1_000_000


@pytest.mark.parametrize("start", [b"hands:\n", b"", b"{\n"])
@pytest.mark.parametrize("filler", [b"P1 " * 1000, b"# note\n" * 1000])
def test_an_endless_attempt_is_refused(pipe, start, filler):
    pipe(chain([start + b"    "], repeat(filler)))
    assert "over 1 MB" in next(read_entries("-")).error.cause


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"PK\x03\x04\x14\0", "not a text file"),
        (b"\0" * 100, "not a text file"),
        (b"[" * 100_000, "nested over"),
        (json.dumps([DATA]).encode(), "a list, not an attempt"),
        (b'{\n"hands": [\n,]}', "line 3: This is not valid JSON"),
        (f"{line(1)}\n{line(2)}".encode(), "more than one attempt"),
        (CLEAN.encode() * 2, "more than one attempt"),
    ],
    ids=range(9),
)
def test_files_that_are_no_attempt(tmp_path, content, said):
    (tmp_path / "a.crew").write_bytes(content)
    with pytest.raises(BadInput, match=f"a.crew.*{said}"):
        load(tmp_path / "a.crew")


def test_whole_numbers_may_have_a_point():
    assert loads(json.dumps({**DATA, "mission": 8.0})) == CLEAN_ATTEMPT
    with pytest.raises(BadInput, match="mission must be a number"):
        loads(json.dumps({**DATA, "mission": 8.5}))


def test_folders_and_missing_files(tmp_path):
    (tmp_path / "friday.crew").write_text(CLEAN)
    with pytest.raises(BadInput, match="This is a folder"):
        load(tmp_path)
    with pytest.raises(BadInput, match=r"no such file. Did you mean .*friday\.crew"):
        load(tmp_path / "firday.crew")


def test_a_fault_in_indented_json_names_its_line():
    text = json.dumps({**DATA, "tricks": [["G9", "Y3"]]}, indent=2)
    number = len(text[: text.rindex('"Y3"')].split("\n"))
    with pytest.raises(BadInput, match=f"^line {number}: Trick 1: East plays Y3"):
        loads(text)


def test_json_says_all_that_an_incomplete_typed_record_does():
    typed = loads_record(
        "mission: 9\ncommander: A\nresult: lost\ndistress: on\nhands left:\nA: P1 ?\nB: rest\nC: -\n"
        "tricks:\nB: {G1 ? G3} won by C\nY1 ?\nplayed: C G3"
    )
    data = {
        "mission": 9,
        "commander": 0,
        "result": "lost",
        "distress_on": True,
        "players": ["A", "B", "C"],
        "left_over": True,
        "hands": [["P1", "?"], "rest", []],
        "tricks": [{"cards": ["G1", "?", "G3"], "ordered": False, "leader": 1, "winner": 2}, ["Y1", "?"]],
        "played": {"G3": 2},
    }
    assert loads_record(json.dumps(data)) == typed


@pytest.mark.parametrize("text", ["mission: 8\nresult: lost", '{"mission": 8, "result": "lost"}'])
def test_a_loss_without_cards_is_a_record_but_no_attempt(text):
    record = loads_record(text)
    assert (record.result, record.has_deal, record.setup.mission.number) == (Status.LOST, False, 8)
    with pytest.raises(BadInput, match="logbook"):
        only_reading(record)

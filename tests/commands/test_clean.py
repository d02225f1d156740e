"""`crewsolve clean`"""

from pathlib import Path

from click.testing import CliRunner

from crewsolve.cli import main
from crewsolve.formats.files import load, loads, loads_entries
from tests.formats.tables import CLEAN, CLEAN_ATTEMPT, INPUTS


def clean(text):
    return CliRunner().invoke(main, ["clean", "-"], input=text)


def test_notes_come_out_in_the_clean_form_and_it_is_said_how_they_were_read():
    path = INPUTS / "natural" / "sentences.crew"
    result = clean(path.read_text())
    assert loads(result.stdout) == load(path)
    assert "Read as: mission 7; clockwise North, East, South, West" in result.stderr
    assert clean(result.stdout).stderr == ""


def test_an_evening_stays_an_evening():
    entries = loads_entries(clean(f"{CLEAN}lost\n\n{CLEAN}").stdout)
    assert [entry.attempt() for entry in entries] == [CLEAN_ATTEMPT] * 2
    assert [entry.read().result for entry in entries] == ["lost", None]


def test_a_view_keeps_its_result_and_date():
    text = (Path(__file__).parents[2] / "examples" / "my-hand.crew").read_text()
    [entry] = loads_entries(clean(f"date: 2026-12-25\nresult: won\n{text}").stdout)
    assert entry.view == loads_entries(text)[0].view
    assert (entry.told.result, entry.told.date.day) == ("won", 25)

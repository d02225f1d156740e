import csv
import io
import sys
import tracemalloc
from xml.etree import ElementTree

import pytest

from crewsolve.analysis.engines import Decision
from crewsolve.analysis.estimate import estimating as running
from crewsolve.analysis.estimate import rows
from crewsolve.analysis.estimate.estimating import estimate
from crewsolve.model.answer import Engine, Verdict
from crewsolve.report.estimate.table import share_label
from tests.analysis.estimate.support import json_lines, run
from tests.optional import need


def test_json_has_the_fixed_fields_and_matches_the_function():
    result = run("--mission 1-2,5 --mission 2 --players 5,3 --deals 4 --seed 7 --draft best,random --json")
    summary = json_lines(result.stdout)
    assert result.exit_code == 0
    assert [(row["mission"], row["tasks"], row["players"], row["draft"]) for row in summary] == [
        (mission, tasks, players, draft)
        for mission, tasks in ((1, 1), (2, 2), (5, 0))
        for players in (3, 5)
        for draft in ("random", "best")
    ]
    for row in summary:
        assert row["winnable"] + row["doomed"] + row["unknown"] == row["deals"] == 4
        assert 0 <= row["low"] <= row["winnable"] / 4 <= row["high"] <= 1
    same = estimate([1, 2, 5], players=[3, 5], deals=4, seed=7, draft=["random", "best"], workers=1)
    assert summary == same.summary


def test_csv_holds_what_json_does():
    options = "--tasks 2 --mission 3 --deals 4 --distress --forgiveness"
    assert list(csv.DictReader(io.StringIO(run(options, "--csv").stdout))) == [
        {key: "" if value is None else str(value) for key, value in row.items()}
        for row in json_lines(run(options, "--json").stdout)
    ]


def test_the_table_says_what_it_measures_and_fits_80_columns():
    options = "--mission 15 --deals 6 --distress --forgiveness"
    table, first = run(options).stdout, json_lines(run(options, "--json").stdout)[0]
    assert "every hand open and the distress signal, of 6 deals" in table
    line = next(line for line in table.splitlines() if " random " in line)
    assert share_label(first["winnable"], 6) in line
    assert f"{first['bits']:.1f} (" in line
    assert max(map(len, table.splitlines())) <= 80


def test_shares_never_round_to_all_or_nothing():
    labels = [share_label(hits, 10_000) for hits in (0, 1, 5000, 9999, 10_000)]
    assert labels == ["0.0%", "0.01%", "50.0%", "99.99%", "100.0%"]


def test_unknown_deals_are_shown_and_set_the_status(monkeypatch):
    monkeypatch.setattr(rows, "decide", lambda *_, **__: Decision(Verdict.UNKNOWN, None, Engine.SEARCH))
    result = run("--tasks 1 --deals 2")
    assert result.exit_code == 3
    assert "0.0-100.0" in result.stdout
    assert "Unknown" in result.stdout


@pytest.fixture
def odd_mission(tmp_path):
    path = tmp_path / "a, b.toml"
    path.write_text('name = "=[red]$^$<b>\\u001b"\ntasks = 1')
    return path


def test_a_missions_name_stays_text(odd_mission):
    assert "=[red]$^$<b>\\x1b" in run("--deals 2 --mission", odd_mission).stdout
    assert "\n'=[red]$^$<b>\\x1b,1,4," in run("--deals 2 --csv --mission", odd_mission).stdout


def test_charts(tmp_path, odd_mission):
    need("matplotlib")
    png, svg = tmp_path / "chart.PNG", tmp_path / "chart.svg"
    assert run("--tasks 1-2 --deals 2 --plot", png).exit_code == 0
    assert png.read_bytes().startswith(b"\x89PNG")
    assert run("--deals 2 --forgiveness --mission", odd_mission, "--plot", svg).exit_code == 0
    assert ElementTree.parse(svg).getroot().tag.endswith("svg")


def test_a_chart_that_cannot_be_made_is_refused_before_the_work(tmp_path, monkeypatch):
    need("matplotlib")
    endless, chart = "--tasks 1 --deals 100000000 --plot", tmp_path / "chart.png"
    assert ".png or .svg" in run(endless, tmp_path / "chart.jpg").stderr
    assert "no folder" in run(endless, tmp_path / "missing" / "chart.png").stderr
    assert "would overwrite" in run(endless, chart, "--out", chart).stderr
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "crewsolve[plot]" in run(endless, chart).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "Give --mission or --tasks"),
        ("--mission 0-3", "no mission 0"),
        ("--mission 49-51", "no mission 51"),
        ("--mission 9-3", "backwards"),
        ("--mission nowhere.toml", "nowhere.toml cannot be read"),
        ("--tasks 37", "1 to 36 tasks"),
        ("--tasks few", "not a number of tasks"),
        ("--tasks 1 --players 1-4", "2 to 5 players"),
        ("--tasks 1 --challenge", "2 or 3"),
        ("--tasks 1 --draft wise", "no draft 'wise'"),
        ("--tasks 1 --draft best --forgiveness", "settled owners"),
        ("--tasks 1 --json --csv", "not both"),
    ],
)
def test_bad_options(options, words):
    result = run(options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_missions_that_do_not_fit_the_table_or_share_a_name(tmp_path):
    long, first, second = (tmp_path / f"{name}.toml" for name in ("long", "first", "second"))
    long.write_text('[[conditions]]\nkind = "wins-tricks"\nplayer = "commander"\ntricks = [10]')
    assert "long, 5 players: The mission needs 10 tricks" in run("--players 4-5 --mission", long).stderr
    first.write_text('name = "same"\ntasks = 1')
    second.write_text('name = "same"\ntasks = 2')
    assert "Two missions are called 'same'" in run("--mission", f"{first},{second}").stderr


def test_memory_does_not_grow_with_the_deals(monkeypatch, tmp_path):
    monkeypatch.setattr(running, "solve_row", lambda study, job: {**job.fields, "random": "winnable"})

    def peak(deals):
        tracemalloc.start()
        result = run("--tasks 1 --draft random --json --deals", deals, "--out", tmp_path / "rows.jsonl")
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert json_lines(result.stdout)[0]["deals"] == deals
        return most

    small = min(peak(10), peak(20))
    assert max(peak(3000), peak(3001)) < small + 100_000  # Once written, once read back.

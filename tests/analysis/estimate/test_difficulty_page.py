import csv
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

from crewsolve.analysis.estimate import estimating as running
from crewsolve.analysis.estimate.rows import verdict_columns
from crewsolve.crew.weights import weights_id
from tests.analysis.estimate.support import run
from tests.optional import need

ROOT = Path(__file__).parents[3]


def planted_row(study, job):
    """Mission m takes m/4 bits. Of 2 deals, 5 players are doomed in one, unless they have the best draft."""
    hard = job.cell.players == 5 and job.deal == 0
    verdicts = {
        column: "doomed" if hard and draft != "best" and not signal else "winnable"
        for column, (draft, signal) in verdict_columns(study).items()
    }
    walk = {"sensible_weight": 2 ** (-job.cell.goal.number / 4), "sensible_guided": True}
    return {**job.fields, **verdicts, **walk, "seconds": 0.5}


@pytest.fixture
def make_page(tmp_path, monkeypatch):
    need("matplotlib")
    monkeypatch.setattr(running, "solve_row", planted_row)
    everything = "--mission 1-50 --players 2-5 --deals 2"
    run(everything, "--distress", "--out", tmp_path / "shares")
    run(everything, "--draft", "sensible", "--forgiveness", "--out", tmp_path / "walks")
    (tmp_path / "difficulty.md").write_bytes((ROOT / "docs" / "difficulty.md").read_bytes())
    main = runpy.run_path(str(ROOT / "benchmarks" / "difficulty_page.py"))["main"]
    return lambda *names: CliRunner().invoke(
        main, [*(str(tmp_path / n) for n in names), f"--docs={tmp_path}"]
    )


def test_the_page_shows_what_the_rows_hold(make_page, tmp_path):
    assert "--distress" in make_page("walks", "shares").stderr
    findings = make_page("shares", "walks").stdout
    assert "rank correlation with the logbook 1.00" in findings
    assert "sensible % winnable: 100.0 100.0 100.0 50.0" in findings
    assert "random: 87.50% to 100.00% winnable" in findings
    page = (tmp_path / "difficulty.md").read_text(encoding="utf-8")
    assert page.count("\n| 47 | 10 | ") == 2
    assert page.count("| 50.0/50.0/100.0 |\n") == 50
    last = list(csv.DictReader((tmp_path / "difficulty.csv").read_text().splitlines()))[-1]
    assert [last[key] for key in ("mission", "random", "random_distress", "bits")] == ["50", "1", "2", "12.5"]
    assert (tmp_path / "difficulty.png").read_bytes().startswith(b"\x89PNG")


def test_the_published_hidden_hand_figures_are_those_of_the_shipped_weights():
    need("matplotlib")
    from benchmarks.hidden_difficulty_page import MISSIONS_FILE, TASKS_FILE, read_rows, with_tables

    rows = read_rows(MISSIONS_FILE) + read_rows(TASKS_FILE)
    assert {row["weights"] for row in rows} == {weights_id(ROOT / "data" / "crew" / "weights.npz")}
    page = (ROOT / "docs" / "difficulty.md").read_text(encoding="utf-8")
    assert with_tables(page) == page


def test_deep_seas_tables_show_what_the_rows_hold(tmp_path, monkeypatch):
    from benchmarks.deep_sea_difficulty_page import main

    def planted(study, job):
        hard = job.cell.goal.number == 32
        return {
            **job.fields,
            "random": "doomed",
            "sensible": "doomed" if hard else "winnable",
            "best": "winnable",
            "seconds": 1,
        }

    monkeypatch.setattr(running, "solve_row", planted)
    run("--game deep-sea --mission 7,32 --players 3,4 --deals 2", "--out", tmp_path / "rows")
    page = tmp_path / "difficulty.md"
    page.write_text("<!-- deep sea -->\n<!-- end of deep sea -->\n")
    assert (
        "sensible: 50.0%" in CliRunner().invoke(main, [str(tmp_path / "rows"), f"--docs={tmp_path}"]).stdout
    )
    assert "| 7 | 6 | 0/100/100 | 0/100/100 |\n| 32 |  | 0/0/100 | 0/0/100 |" in page.read_text()

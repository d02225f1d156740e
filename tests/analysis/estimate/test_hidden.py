"""`estimate --crew hidden`"""

import numpy as np
import pytest

import crewsolve
from crewsolve.crew.weights import weights_path
from tests.analysis.estimate.support import json_lines, run, stored_rows
from tests.optional import need

STUDY = "--crew hidden --mission 12,47 --players 2,5 --seed 3"


def test_a_row_counts_the_games_that_play_gives():
    (row,) = json_lines(run("--crew hidden --mission 47 --deals 40 --seed 3 --json").stdout)
    games = [
        crewsolve.play(crewsolve.deal(47, seed=3, index=index), samples=0, seed=3) for index in range(40)
    ]
    won = sum(game.outcome == "won" for game in games)
    assert (row["won"], row["lost"], row["attempts"]) == (won, 40 - won, 40 / won)
    assert row["low"] < won / 40 < row["high"]
    assert crewsolve.win_rate(mission=47, games=40, seed=3)[:2] == (won, 40)


def test_a_resumed_run_with_more_workers_gives_the_same_rows(tmp_path):
    whole, parts = tmp_path / "whole.jsonl", tmp_path / "parts.jsonl"
    run(f"{STUDY} --distress --deals 6 --out", whole)
    run(f"{STUDY} --distress --deals 2 --out", parts)
    assert run(f"{STUDY} --distress --deals 6 --workers 2 --out", parts).exit_code == 0
    assert stored_rows(parts) == stored_rows(whole)
    assert len(stored_rows(whole)) == 24


def test_a_file_never_mixes_two_crews(tmp_path, monkeypatch):
    run(f"{STUDY} --deals 2 --out", out := tmp_path / "rows.jsonl")
    before = out.read_bytes()
    np.savez(
        other := tmp_path / "other.npz", **{name: -part for name, part in np.load(weights_path()).items()}
    )
    refusals = [
        run(f"{STUDY} --deals 4 --samples 8 --out", out),
        run(f"{STUDY} --deals 4 --crew open --out", out),
    ]
    monkeypatch.setenv("CREWSOLVE_WEIGHTS", str(other))
    refusals.append(run(f"{STUDY} --deals 4 --out", out))
    for refusal, setting in zip(refusals, ["samples", "crew", "weights"], strict=True):
        assert (refusal.exit_code, setting in refusal.stderr) == (2, True)
    assert out.read_bytes() == before


def test_the_table_and_the_chart_say_that_bots_played(tmp_path):
    need("matplotlib")
    result = run(f"{STUDY} --deals 5 --draft all --distress --plot", chart := tmp_path / "chart.svg")
    assert "not people's" in result.stdout
    assert "Attempts" in result.stdout
    assert "Bots with hidden hands" in chart.read_text()


@pytest.mark.parametrize("options", ["--crew hidden --forgiveness --draft random", "--samples 8"])
def test_an_option_of_the_other_crew_is_refused(options):
    assert run(f"--mission 1 {options}").exit_code == 2


@pytest.mark.parametrize("crew", ["hidden", "open"])
def test_a_mission_that_no_deal_can_win_is_called_so(tmp_path, crew):
    (mission := tmp_path / "never.toml").write_text(
        'conditions = [{kind = "never-win-with", cards = "rockets"}]'
    )
    printed = " ".join(run(f"--crew {crew} --players 3,4 --deals 9 --mission", mission).stdout.split())
    assert "never, 4 players: none of its deals could be won" in printed
    assert "over" not in printed


def test_deals_that_only_the_bots_lose_are_not():
    tricks = {"kind": "wins-tricks", "player": "left of commander", "tricks": [2, 4, 6, 8], "only": True}
    (row,) = crewsolve.estimate({"tasks": 14, "conditions": [tricks]}, deals=4, crew="hidden").summary
    assert (row["won"], row["none_winnable"]) == (0, False)


def test_without_radio_the_bots_win_less_and_the_rows_say_so():
    talking, silent = (
        crewsolve.estimate(tasks=7, crew="hidden", deals=250, workers=1, radio=radio).summary[0]
        for radio in (True, False)
    )
    assert silent["won"] < talking["won"]
    assert (silent["radio"], "radio" in talking) == (False, False)
    assert "--crew hidden" in run("--tasks 2 --no-radio").stderr

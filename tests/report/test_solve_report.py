"""What a player reads."""

import json
import re
from dataclasses import replace

import pytest

from crewsolve.analysis.solve.result import Chance, Result
from crewsolve.formats.files import loads
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.model.answer import Engine, Verdict
from crewsolve.report.solve.choices import choices_made
from crewsolve.report.solve.json import result_to_json
from crewsolve.report.solve.words import brief, headline
from tests.commands.support import run, typed, words
from tests.model.tiny import EAST, NORTH, cards, tasks_of, tiny

WON = "tricks:\n G9 G1 G4 G8\n P2 P8 P1 P7\n Y3 Y9 Y2 B6"
COLOUR = {"FORCE_COLOR": "1", "TERM": "xterm"}


def test_the_line_is_a_row_a_trick_with_leader_winner_and_tasks():
    report = run("solve", stdin=typed(more=WON)).stdout
    assert report.startswith("Winnable. The mission is already won, in trick 3.")
    assert "North (commander)  P2 P6  B6 B9  G2 G3 G6 G9  R3 R4   G4(1)" in report
    assert [line.split() for line in report.splitlines() if re.match(r" +\d ", line)] == [
        ["1", ">G9*", "G1", "G4", "G8", "✓G4(1)"],
        ["2", ">P2", "P8*", "P1", "P7", "✓P8(2)"],
        ["3", "B6", ">Y3", "Y9*", "Y2", "✓Y9(3)", "won"],
    ]


def test_a_position_shows_its_moves_and_what_is_already_played():
    report = words(
        run(
            "solve", "--moves", stdin=typed("North: G5(1) G4(2)", "tricks: G2 G1 G7 G8\n B1 B9 B3 B2\n G6 Y3")
        )
    )
    assert "South to play: G5 keeps the win. G4 loses." in report
    assert ">G6*' Y3' G5" in report
    assert "every hand open" in report


def test_a_lost_attempt_says_how():
    report = words(run("solve", stdin=typed(more="tricks: G2 G1 G4 G8")))
    assert report.startswith(
        "Doomed from here. The mission was lost in trick 1: West won G4, which is North's"
    )
    assert "✗G4(1) lost" in report


def test_the_pass_radio_draw_and_piles_are_shown():
    deal = run("deal", "--mission", 12, "--players", 2, "--seed", 1, "--draft", "random").stdout
    top, under = next(iter(loads(deal).jarvis.covers.items()))
    report = words(run("solve", stdin=deal))
    assert f"{top}/{under}" in report
    assert f"After trick 1, South draws {loads(deal).draw[0]} from North" in report
    attempt = attempt_to_json(loads(typed())) | {
        "distress": {"direction": "right", "cards": ["P2", "B3", "Y1", "Y2"]},
        "radio": [{"seat": 0, "before_trick": 1, "card": "B3", "position": "lowest"}],
    }
    report = words(run("solve", stdin=json.dumps(attempt)))
    assert "to the right: North gives P2 to West, East gives B3 to North" in report
    assert "Before trick 1, North shows B3 as their lowest blue." in report


def test_colour_is_added_on_a_terminal_and_nothing_else_is():
    deal = typed(more=WON)
    coloured, bare = run("solve", stdin=deal, env=COLOUR).stdout, run("solve", stdin=deal).stdout
    assert "\x1b[32mG4" in coloured
    assert "\x1b" not in bare
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured).split()[:60] == bare.split()[:60]
    assert not re.search(
        r"\x1b\[(\d;)*[39]\dm", run("solve", stdin=deal, env=COLOUR | {"NO_COLOR": "1"}).stdout
    )


@pytest.mark.parametrize("charset", ["utf-8", "ascii", "cp1252"])
def test_names_stay_text_in_any_encoding(charset):
    names = ["[bold]:smile:", "\x1b[2J\n", "Jörg 船", "\ud800" + "long" * 30]
    attempt = attempt_to_json(loads(typed(more=WON))) | {"players": names}
    result = run("solve", stdin=json.dumps(attempt), charset=charset)
    assert result.exit_code == 0
    assert "[bold]:smile:" in result.stdout
    assert r"\x1b[2J\n" in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80
    if charset == "ascii":
        assert "Jorg ??" in result.stdout
        assert "+G4(1)" in result.stdout


THREE, FIVE = "P1 | R4 | P2", "P1 | R4 | P2 | P3 | P4"  # East commands.


@pytest.mark.parametrize(
    ("hands", "mission", "asked", "settled", "advice"),
    [
        (
            THREE,
            10,
            "B1 B2 B3 B4",
            "N:B1 E:B2 E:B3 S:B4",
            "Draft: East takes B2, South B4, North B1, East B3.",
        ),
        (
            THREE,
            10,
            "B1 B2 E:B3 B4",
            "N:B1 E:B2 E:B3 S:B4",
            "Draft: East takes B3, South B4, North B1, East B2.",
        ),
        (THREE, 20, "B1 B2", "S:B1 S:B2", "Decision: South gets B1 and B2."),
        (THREE, 24, "B1 B2", "N:B1 S:B2", "Distribution: South gets B2; North gets B1."),
        (
            FIVE,
            25,
            "B1 B2",
            "E:B1 N:B2",
            "Draft: East takes B1, South B2. Handover: South then hands B2 to North.",
        ),
        (
            FIVE,
            27,
            "B1 B2 B3",
            "S:B1 E:B2 S:B3",
            "South gets B1, B3 and B2. Handover: South then hands B2 to East.",
        ),
        (THREE, 23, "B1(1) B2(2)", "E:B1(2) S:B2(1)", "Swap two: B1 gets token 2, and B2 gets token 1."),
        (
            THREE,
            40,
            "B1 B2(1)",
            "E:B1(1) S:B2",
            "Move token 1 from B2 to B1. Draft: East takes B1(1), South B2.",
        ),
        (THREE, 40, "B1 B2(1)", "E:B1 S:B2(1)", "Tokens: Leave them where they are."),
    ],
)
def test_the_solver_s_choices_are_told_as_advice(hands, mission, asked, settled, advice):
    attempt = tiny(hands, tasks=asked, mission=mission)
    made = choices_made(attempt, replace(attempt, tasks=tasks_of(settled)))
    assert advice in " ".join(f"{label}: {sentence}" for label, sentence in made)


def test_only_the_roles_that_were_open_are_advice():
    attempt = tiny(THREE, mission=50, roles={"first": EAST})
    settled = replace(attempt, roles={"first": EAST, "last": NORTH})
    assert choices_made(attempt, settled) == [("Roles", 'North is "last".')]


@pytest.mark.parametrize(
    ("verdict", "sampled", "start", "odds"),
    [
        (Verdict.CHANCE, False, "It depends on the draw", "3 of 4 possible draws, all counted: 75%."),
        (Verdict.UNKNOWN, True, "Time ran out", "3 of 4 draws sampled at random: about 75%."),
    ],
)
def test_a_chance_gives_the_first_trick_and_the_share_even_when_time_ran_out(verdict, sampled, start, odds):
    attempt = tiny(THREE, tasks="E:P1", mission=12)
    opening = attempt.with_plays(list(cards("R4 P2 P1")))
    result = Result(attempt, verdict, None, Engine.SEARCH, 0, chance=Chance(opening, 3, 4, sampled, opening))
    told = " ".join(headline(result, distress=False))
    assert told.startswith(start)
    assert told.endswith(f"The best first trick found is R4 P2 P1. It leaves a win after {odds}")
    assert brief(result).startswith("75% of")
    chance = result_to_json(result)["chance"]
    assert (chance["first_trick"], chance["share"], chance["sampled"]) == (["R4", "P2", "P1"], 0.75, sampled)

import pytest

from crewsolve.formats.mission_file import LOGBOOK
from tests.commands.support import objects, run, words


def test_the_list_has_every_mission_within_80_columns():
    lines = run("missions").stdout.splitlines()
    assert [int(line[:2]) for line in lines if line[:2].strip().isdigit()] == list(LOGBOOK)
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    ("number", "rule"),
    [
        (5, 'The "chosen" player must win no trick.'),
        (12, "draws a random card from the player on their right"),
        (16, "Nobody may win a trick with a colour 9."),
        (19, "no radio before trick 3"),
        (23, "two tokens may swap"),
        (26, "At least 2 of the colour 1s must win a trick."),
        (27, "With five players, one task may then be handed"),
        (29, "At no time may anyone have won 2 tricks more"),
        (33, "must win exactly 1 trick"),
        (34, "The commander must win trick 1 and the last trick."),
        (44, "Every rocket must win a trick, in rising order."),
        (46, "Nobody but the player left of the one dealt P9 may win a pink card."),
        (48, "token omega must be done in the last trick"),
        (50, "tricks 1, 2, 3 and 4, and no other"),
    ],
)
def test_a_mission_is_explained(number, rule):
    assert rule in words(run("missions", number))


def test_an_own_mission_is_explained_from_its_data(tmp_path):
    (tmp_path / "own.toml").write_text("""
        summary = "[red]Loud\\u001b[2J"
        conditions = [
            {kind = "win-with", cards = ["P2", "B2"]},
            {kind = "wins-tricks", player = "holder of Y1", tricks = [-2]},
            {kind = "trick-count", player = "right of R4", at_least = 2, at_most = 4},
        ]
    """)
    text = words(run("missions", tmp_path / "own.toml"))
    assert r"Own: [red]Loud\x1b[2J" in text
    assert "P2 and B2 must each win a trick." in text
    assert "The player dealt Y1 must win the last trick but 1." in text
    assert "The player right of the commander must win 2 to 4 tricks." in text


def test_json_gives_the_fields_of_the_file():
    (mission,) = objects(run("missions", 3, "--json"))
    assert (mission["number"], mission["mission"]["tokens"]) == (3, ["1", "2"])

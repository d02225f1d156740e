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
        (5, 'The "chosen" player may not win a trick.'),
        (12, "draws a random card from the player on their right"),
        (16, "Nobody may win a trick with a 9."),
        (19, "no radio before trick 3"),
        (23, "two tokens may swap"),
        (26, "The crew must win at least 2 tricks with a colour 1."),
        (27, "With five players, one task may then be handed"),
        (29, "keep everyone within 1 trick of each other at all times"),
        (33, "must win exactly 1 trick"),
        (34, "The commander must win the first trick and the last trick."),
        (44, "must win a trick with every rocket, in rising order."),
        (46, "The player left of the holder of pink 9 must win every pink card."),
        (48, "token omega must be done in the last trick"),
        (50, "the first 4 tricks, and no other"),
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
    assert "must win a trick with each of pink 2 and blue 2." in text
    assert "The holder of yellow 1 must win the last trick but 1." in text
    assert "The player right of the commander must win 2 to 4 tricks." in text


def test_json_gives_the_fields_of_the_file():
    (mission,) = objects(run("missions", 3, "--json"))
    assert (mission["number"], mission["mission"]["tokens"]) == (3, ["1", "2"])

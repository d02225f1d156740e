"""A campaign's log, as people keep it."""

import pytest

from crewsolve.analysis.logbook.keeping import log_attempt, logbook
from crewsolve.formats.files import loads_entries
from crewsolve.model.games import DEEP_SEA
from crewsolve.support.errors import BadInput
from tests.formats.tables import INPUTS


def rows(text):
    return logbook(log_attempt(entry.read()) for entry in loads_entries(text))


def told(text):
    return [
        f"{row.goal.number}:{row.attempts}{'+' * row.distress}{'' if row.won else ' lost'}"
        for row in rows(text)
    ]


@pytest.mark.parametrize("path", sorted((INPUTS / "logs").iterdir()), ids=lambda path: path.stem)
def test_a_log_gets_the_score_in_its_name(path):
    assert sum(row.score for row in rows(path.read_text())) == int(path.stem.partition("score-")[2])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mission 1: first try\nMission 2: won on the third attempt", "1:1, 2:3"),
        ("Mission 2: lost\nMission 2: lost\nMission 2: won on the third try", "2:3"),
        ("M1 won, M2 lost 3 times, M3 - 2 tries (SOS)", "1:1, 2:3 lost, 3:2+"),
        ("Mission 4\n attempt 1: lost\n attempt 2: lost, distress signal\n attempt 3: won", "4:3+"),
        ("Mission 4: ❌ ❌ ✅\nMission 5: ✅", "4:3, 5:1"),
        ("Mission 4: 2 losses, then a win, no distress signal", "4:3"),
        ("Mission 4: lost, Ben forgot the omega\nMission 4: won", "4:2"),
        ("Mission 1: 1 attempt\nMission 2: ~~2~~ 4 attempts with the distress signal", "1:1, 2:4+"),
        ("Mission 1 (Tuesday): first try\nMission 2 - second try", "1:1, 2:2"),
        ("Won mission 1\nLost mission 2", "1:1, 2:1 lost"),
        ("Mission;Attempts;Distress signal;Notes\n1;2;;easy\n2;3;x;\nTotal;5;1;", "1:2, 2:3+"),
        ("Date\tMission\tResult\n2026-03-01\t7\tlost\n2026-03-08\t7\twon", "7:2"),
        ("mission,attempts,won\n9,4,no", "9:4 lost"),
        ("Mission  Tries  SOS\n1        1      no\n2        2      yes", "1:1, 2:2+"),
    ],
)
def test_ways_to_count(text, expected):
    assert ", ".join(told(text)) == expected


@pytest.mark.parametrize(
    "line",
    [
        "Mission 2: almost won",
        "Mission 2: nailed it",
        "Mission 2: lost, nailed it",
        "Mission 2: lost several times, won",
        "Mission 2: lost, won, 3 attempts",
        "Mission 2: won, third time lucky",
        "Mission 2: won, thought about the distress signal",
        "Mission 2: 999 attempts",
        "Missions 2-4: won",
    ],
)
def test_a_count_that_is_not_clear_is_refused_with_its_line(line):
    with pytest.raises(BadInput, match=r"^line [23]: "):
        rows(f"Mission 1: won\n{line}\nMission 5: won")


def test_the_game_carries_on_through_a_log():
    first, second = rows("The Crew: Mission Deep Sea\nMission 1: 1 attempt\nMission 40: lost, won")
    assert (first.goal.game, second.goal.game, second.goal.difficulty) == (DEEP_SEA, DEEP_SEA, 25)

"""The 50 mission files against the logbook's table. Their conditions are played out in test_conditions."""

from dataclasses import replace

import pytest

from crewsolve.formats.fields import Value
from crewsolve.formats.mission_file import LOGBOOK, logbook_mission, mission_fields, read_mission

# Number | tasks | tokens | owners | radio (DZ is a dead zone, D2 and D3 are disruptions).
TABLE = """
1 | 1 | | |
2 | 2 | | |
3 | 2 | 1 2 | |
4 | 3 | | |
5 | | | |
6 | 3 | > >> | | DZ
7 | 3 | omega | |
8 | 3 | 1 2 3 | |
9 | | | |
10 | 4 | | |
11 | 4 | 1 | | silent
12 | 4 | omega | |
13 | | | |
14 | 4 | > >> >>> | | DZ
15 | 4 | 1 2 3 4 | |
16 | | | |
17 | 2 | | |
18 | 5 | | | D2
19 | 5 | 1 | | D3
20 | 2 | | decision |
21 | 5 | 1 2 | | DZ
22 | 5 | > >> >>> >>>> | |
23 | 5 | 1 2 3 4 5 | |
24 | 6 | | distribution |
25 | 6 | > >> | | DZ
26 | | | |
27 | 3 | | decision |
28 | 6 | 1 omega | | D3
29 | | | | DZ
30 | 6 | > >> >>> | | D2
31 | 6 | 1 2 3 | |
32 | 7 | | distribution |
33 | | | |
34 | | | |
35 | 7 | > >> >>> | |
36 | 7 | 1 2 | distribution |
37 | 4 | | decision |
38 | 8 | | | D3
39 | 8 | > >> >>> | | DZ
40 | 8 | 1 2 3 | |
41 | | | |
42 | 9 | | |
43 | 9 | | distribution |
44 | | | |
45 | 9 | > >> >>> | |
46 | | | |
47 | 10 | | |
48 | 3 | omega | |
49 | 10 | > >> >>> | |
50 | | | |
"""
ROWS = [[cell.strip() for cell in line.split("|")] for line in TABLE.strip().splitlines()]


def having(field):
    return {number: value for number in LOGBOOK if (value := getattr(logbook_mission(number), field))}


@pytest.mark.parametrize(("number", "tasks", "tokens", "owners", "radio"), ROWS, ids=[row[0] for row in ROWS])
def test_a_mission_file_matches_its_row(number, tasks, tokens, owners, radio):
    mission = logbook_mission(int(number))
    assert mission.tasks == int(tasks or 0)
    assert " ".join(mission.tokens) == tokens
    assert mission.owners == (owners or "draft")
    assert mission.dead_zone == (radio == "DZ")
    assert mission.radio_from == {"D2": 2, "D3": 3}.get(radio, 1)
    assert mission.silent_player == (radio == "silent")
    assert mission.handover == (int(number) >= 25 and bool(tasks))
    assert mission.summary.endswith(".")


def test_the_special_rules_are_in_these_missions_and_no_others():
    assert [int(row[0]) for row in ROWS] == list(LOGBOOK)
    assert set(having("conditions")) == {5, 9, 13, 16, 17, 26, 29, 33, 34, 41, 44, 46, 48, 50}
    assert having("draw") == {12: True}
    assert having("token_change") == {23: "swap", 40: "move"}
    assert having("roles") == {5: ("chosen",), 33: ("chosen",), 41: ("chosen",), 50: ("first", "last")}
    assert having("commander_takes_role") == {50: True}


def test_every_mission_reads_back_from_its_fields():
    for mission in map(logbook_mission, LOGBOOK):
        assert read_mission(Value(mission_fields(mission))) == replace(mission, number=None)

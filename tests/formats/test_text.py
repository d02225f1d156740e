"""The typed form: every way to write one attempt, and what is refused."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crewsolve.formats.files import attempt_from_options, load, loads, loads_record
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.formats.text.answers import Answers, read_cards
from crewsolve.formats.text.cards import cards_text
from crewsolve.formats.text.template import blank_template
from crewsolve.formats.text.writer import attempt_to_text, task_text
from crewsolve.model.attempt import Direction, Pass, Position, Signal
from crewsolve.model.cards import Card
from crewsolve.support.errors import BadInput
from tests.formats.tables import CLEAN, CLEAN_ATTEMPT, INPUTS, played_at_random

LEFT_OVER = (INPUTS / "same" / "cards-left-after-play.crew").read_text()
ENGLISH = dict(zip("PBGYR", ["red", "blue", "green", "yellow", "black"], strict=True))
GERMAN = dict(zip("PBGYR", ["rosa", "blau", "grün", "gelb", "Rakete"], strict=True))


@pytest.mark.parametrize("path", sorted((INPUTS / "same").iterdir()), ids=lambda path: path.name)
def test_each_habit_gives_the_same_attempt(path):
    assert load(path) == CLEAN_ATTEMPT


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("duplicate-card", 9),
        ("missing-card", 9),
        ("no-such-mission", 3),
        ("rocket-seven", 9),
        ("suit-not-followed", 17),
        ("unknown-owner", 14),
    ],
)
def test_refused_files_name_the_line_and_the_cause(name, line):
    path = INPUTS / "refused" / f"{name}.crew"
    with pytest.raises(BadInput) as refusal:
        load(path)
    assert re.search(r"must name (\w+)", path.read_text())[1] in refusal.value.cause
    assert refusal.value.place == f"{path}, line {line}"
    assert refusal.value.hint


def respelled(text, words, form, grouped, between):
    def run(found):
        cards = found[0].split()
        groups = [[cards[0][0], [cards[0][1]]]]
        for suit, rank in cards[1:]:
            if grouped is not None and suit == groups[-1][0]:
                groups[-1][1].append(rank)
            else:
                groups.append([suit, [rank]])
        return between.join(
            form.format(suit=words.get(suit, suit), rank=(grouped or "").join(ranks))
            for suit, ranks in groups
        )

    return re.sub(r"[PBGYR]\d(?: [PBGYR]\d)*", run, text)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    text=st.sampled_from([CLEAN, LEFT_OVER, re.sub("West:  P7.*", "West: rest", LEFT_OVER)]),
    words=st.sampled_from([{}, {"P": "M"}, ENGLISH, GERMAN]),
    form=st.sampled_from(["{suit}{rank}", "{suit} {rank}", "{rank}{suit}", "{rank} {suit}"]),
    grouped=st.sampled_from([None, "", " ", ", "]),
    between=st.sampled_from([" ", ",", ", ", ";", " ; ", "\t", "\xa0"]),
    case=st.sampled_from([str, str.upper, str.lower, str.title, str.swapcase]),
    title=st.sampled_from(
        ["", "Game night\n", "Friday 20:30\n\n", "Game night: our 3rd try\n", "Mission 8\n"]
    ),
    indent=st.sampled_from(["", "\t", "    "]),
    colon=st.sampled_from([":", " : ", ":\t"]),
    end=st.sampled_from(["\n", "\r\n", "\r", "\n\n", " ;;\r\n", "  # a note: P1\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]),
)
def test_any_combination_of_habits(
    text, words, form, grouped, between, case, title, indent, colon, end, encoding
):
    text = respelled(text, words, form, grouped, between).replace("\n  ", "\n" + indent).replace(":", colon)
    assert loads(case(title + text).replace("\n", end).encode(encoding)) == CLEAN_ATTEMPT


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("mission: 8", "Mission #8"),
        ("mission: 8", "Mission 8, third try"),
        ("P2 P6 B6", "P2-6 B6"),
        ("G4(1)", "G4 #1"),
        ("G4(1)\n  East:  P8(2)\n  South: Y9(3)", "G4 1\n East: P8 2\n South: Y9 3"),
        ("North: G4(1)", "G4(1): North"),
        ("G4 G8", "G4 G8 -> North"),
        ("G9 G1 G4 G8", "{G9 G1 G4 G8} (north)"),
        ("G9 G1 G4 G8", "North G9, East G1, South G4, West G8"),
        ("tasks:", "Notes:\n we had pizza\ntasks:"),
        ("mission: 8", "mission:\n08"),
        ("hands:\n", ""),
        ("hands:", "Hands"),
        ("G6 G9 R3", "G6\n    G9 R3"),
        ("P2 P6 B6 B9 G2 G3 G6 G9 R3 R4", "P 2 6 / B 6 9 / G 2 3 6 9 / Y - / R 3 4"),
        ("North: P2", "North (commander): P2"),
        ("\n  North: G4(1)\n  East:  P8(2)\n ", " North: G4 (1), East: P8 [2];"),
        ("North: G4(1)", "- north G4(1)"),
        ("G9 G1 G4 G8\n  P2 P8", "1. G9 G1 G4 G8\n  Trick 2: North: P2 P8"),
        ("G9 G1 G4 G8\n  P2 P8", "G9 G1 G4 G8; P2 P8"),
        ("G9 G1 G4 G8", "1: G9 G1 G4 G8 (won by North)"),
        ("G9 G1 G4 G8\n  P2 P8", "{G1 G4 G8 G9}, won by: NORTH\n {P8 P2}"),
        ("G9 G1 G4 G8", "G9 ? G4 G8"),
        ("G9 G1 G4 G8", "G9 G1 G4 G8, taken by North"),
        ("G4(1)\n  East:  P8(2)", "G4 (1st) #1 was hard\n  East: P8 (2ND)"),
        ("tricks:", "commander: north\ndistress: no\nvariant:\ntricks:"),
    ],
)
def test_other_layouts(old, new):
    assert old in CLEAN
    assert loads(CLEAN.replace(old, new)) == CLEAN_ATTEMPT


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("P2 6 9 B3", "P2 P6 P9 B3"),
        ("P2P6b3", "P2 P6 B3"),
        ("pink 2, 6 blue", "P2 B6"),
        ("P2 6b green-7", "P2 B6 G7"),
        ("red 4 R4", "P4 R4"),
        ("gru\u0308n 3 ? ?Y1", "G3 ? ? Y1"),
    ],
)
def test_cards(typed, cards):
    assert cards_text(read_cards(typed)) == cards


@pytest.mark.parametrize(
    "omega", ["(omega)", "(Ω)", "(\u2126)", "(O)", "(last)", " omega", "Ω", " o", " LAST"]
)
def test_omega(omega):
    assert list(map(task_text, Answers([]).tasks(f"yellow 4{omega}, P8 >> B1", None, 0))) == [
        "Y4(omega)",
        "P8(>>)",
        "B1",
    ]


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("P2 P6 B6", "P2 6 6b", 5, "could be P2 P6 B6 B9 .* or P2 B6 B6"),
        ("P2 P6", "P2 P2", 5, "P2 is in this hand twice"),
        ("P2 P6", "P2 Q6", 5, "'Q6' is not a card"),
        ("P2 P6", "P2 pnik 6", 5, "Did you mean pink"),
        ("P2 P6", "P2 P10", 5, "no card P10"),
        ("P2 P6", "pink 2 blue", 5, "blue has no number"),
        ("P2 P6", "2 P6", 5, "'2' has no colour"),
        ("R3 R4", "R3 R4 R1", 5, "North has 11 cards and West has 9"),
        ("G4 G8", "G4 G8 -> East", 16, "won by North, not East"),
        ("G9 G1 G4 G8", "North G9, South G1, East G4, West G8", 16, "G1 is played by East, not South"),
        ("G4(1)", "G4(6)", 11, "no token '6'"),
        ("G4(1)", "G4(>)", 11, "Token > on G4 is not in mission 8"),
        ("G4(1)", "G4(1)(2)", 11, "follows no card"),
        ("East:  P8(2)", "P8(2)", 12, "could be North's, or have no owner"),
        ("East:  P8(2)", "open: P8(2)", 12, "no owner, yet cards are played"),
        ("mission: 8", "missoin: 8", 2, "Did you mean 'mission:'"),
        ("mission: 8", "weather: rain", 2, "no section 'weather'"),
        ("mission: 8", "Hard like mission 8", 2, "'Hard' is not understood"),
        ("mission: 8", "mission: 8\nmission: 9", 3, "given twice, as '8' and '9'"),
        ("mission: 8", "mission: nowhere.toml", 2, "nowhere.toml cannot be read"),
        ("mission: 8", "variant: hard", 2, "no variant 'hard'"),
        ("tasks:", "taks:", 10, "Did you mean 'tasks:'"),
        ("tricks:", "Snacks:\n crisps\ntricks:", 15, "no section 'Snacks'"),
        ("tricks:", "trciks:", 15, "Did you mean 'tricks:'"),
        ("tricks:", "commander: East\ntricks:", 15, "East is named as commander, but North has R4"),
        ("tricks:", "chosen: East\ntricks:", 15, "no role 'chosen' in mission 8"),
        ("tricks:", "distress: P2 P3 P1 P7\ntricks:", 15, "no direction"),
        ("tricks:", "distress: left\n North: P2\ntricks:", 16, "no card for East"),
        ("tricks:", "distress pass: left\n North gave P2 to West\ntricks:", 16, "North's goes to East"),
        ("G4(1)", "G4", 10, r"No task has token 1 .* as in G4\(1\)"),
        ("tricks:", "radio:\n G9 highest\ntricks:", 16, "before trick 1"),
        ("South: P1 P4 P5 B2 B7 G4 G5 G7 Y1 Y9", "South: rest", 8, "Only one hand"),
        ("West:", "north:", 8, "Two players are called North"),
        ("  P2 P8", "  East: P2 P8", 17, "Trick 2 is led by North, not East"),
        ("  P2 P8", "  3. P2 P8", 17, "numbered 3, but it is trick 2"),
        ("G4 G8", "G4 G8 won by West", 16, "won by North, not West"),
        ("G4 G8", "G4", 16, "Trick 1 has 3 cards for 4 hands"),
        ("G4 G8", "{G4 G8}", 16, "braces"),
        ("  P2 P8", "  P2 ?", 17, "3 attempts fit this record. Which .* It could be"),
    ],
)
def test_refusals(old, new, line, said):
    assert old in CLEAN
    with pytest.raises(BadInput, match=f"^line {line}: .*{said}"):
        loads(CLEAN.replace(old, new, 1))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    text=st.sampled_from(
        [CLEAN, LEFT_OVER, attempt_to_text(played_at_random(1, 2, 7, mission=12, distress=True))]
    ),
    edits=st.lists(
        st.tuples(st.integers(0, 450), st.integers(0, 12), st.text('PGR149 ?{}:/()"#\n-é²İ', max_size=3)),
        min_size=1,
        max_size=3,
    ),
)
def test_a_damaged_file_is_refused_or_reads_back_equal(text, edits):
    for start, length, typed in edits:
        text = text[:start] + typed + text[start + length :]
    try:
        attempt = loads(text)
    except BadInput:
        return
    assert loads(attempt_to_text(attempt)) == attempt


def test_pass_and_radio():
    lines = (
        "distress: left P2 P3 P1 P7\nradio:\n East: blue 8 highest before trick 1\n West: Y2 before trick 1"
    )
    text = CLEAN.split("tricks:")[0] + lines
    attempt = loads(text)
    assert attempt.distress == Pass(Direction.LEFT, (Card.P2, Card.P3, Card.P1, Card.P7))
    assert attempt.radio == (Signal(1, 1, Card.B8, Position.HIGHEST), Signal(3, 1, Card.Y2))
    after_the_pass = (
        text.replace("h: P2 P6", "h: P7 P6").replace(" P3 P8", " P2 P8").replace("P1 P4", "P3 P4")
    )
    assert loads(after_the_pass) == attempt


@pytest.mark.parametrize(
    ("typed", "trick", "position"),
    [
        ("B8 top after trick 1", 2, Position.HIGHEST),
        ("B8 (Middle) before trick 2", 2, Position.ONLY),
        ("B8, bottom, before trick 1", 1, Position.LOWEST),
    ],
)
def test_radio_as_the_token_lies(typed, trick, position):
    assert loads(f"{CLEAN}radio: East: {typed}").radio == (Signal(1, trick, Card.B8, position),)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        (re.sub("(?s)tasks:.*tricks:", "tricks:", CLEAN).replace(": 8", ": 5"), "'chosen: NAME'"),
        ("mission: 1\nNorth: P1 P2 P3\nSouth: rest", "JARVIS: P3/B4"),
    ],
)
def test_a_hint_shows_the_line_that_is_missing(text, hint):
    with pytest.raises(BadInput, match=hint):
        loads(text)


@pytest.mark.parametrize("roles", ["first: East\nlast: West", "roles: first East, last West"])
def test_roles(roles):
    assert loads(CLEAN.split("tasks:")[0].replace(": 8", ": 50") + roles).roles == {"first": 1, "last": 3}


@pytest.mark.parametrize("tasks", ["open:\n G4\n P8", "tasks:\n open: G4 P8", "tasks: G4, P8", "OPEN: G4 P8"])
def test_open_tasks(tasks):
    attempt = loads(CLEAN.split("tasks:")[0].replace(": 8", ": 2") + tasks)
    assert [(task.card, task.owner) for task in attempt.tasks] == [(Card.G4, None), (Card.P8, None)]


def test_a_mission_file_lies_beside_the_attempt_and_survives_a_pipe(tmp_path):
    (tmp_path / "own rule.toml").write_text('summary = "# Ω: 3"\ntasks = 3\ntokens = [1, 2, 3]', "utf-8")
    (tmp_path / "a.crew").write_text(CLEAN.replace("mission: 8", "mission: own rule.toml"))
    attempt = load(tmp_path / "a.crew")
    assert (attempt.mission.name, attempt.mission.summary) == ("own rule", "# Ω: 3")
    assert loads(attempt_to_text(attempt)) == attempt


def test_options():
    hands = re.findall(r": +(.*)", CLEAN)[1:5]
    tasks = ["0: G4(1)", "Seat 1: P8(2)", "2:Y9(3)"]
    attempt = attempt_from_options(hands, tasks, mission="8", tricks=["G9 G1 G4 G8", "P2 P8"])
    assert attempt == replace(CLEAN_ATTEMPT, players=())
    assert attempt_from_options(hands, ["0: G4", "P8"]).tasks[1].owner is None
    with pytest.raises(BadInput, match=r"^--task 'R1': R1 is a rocket"):
        attempt_from_options(hands, ["R1"])


def test_the_blank_form_is_refused_until_it_is_filled_in():
    form = blank_template(logbook_mission(8), 4)
    with pytest.raises(BadInput, match="no cards in the hands"):
        loads(form)
    for name, typed in re.findall(r"  (\w+): +(.*)", CLEAN):
        form = form.replace(f"  {name}:\n", f"  {name}: {typed}\n", 1)
    assert loads(form + "G9 G1 G4 G8\nP2 P8") == CLEAN_ATTEMPT


@pytest.mark.parametrize(
    ("mission", "players", "part"), [(12, 2, "draw:"), (50, 5, "first:"), (7, 3, "(omega)")]
)
def test_the_blank_form_has_what_the_mission_needs(mission, players, part):
    form = blank_template(logbook_mission(mission), players)
    assert part in form
    assert loads_record(form + "result: lost").setup.mission.number == mission

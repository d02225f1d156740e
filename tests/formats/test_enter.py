"""Guided entry: the questions, the saved file, and a real terminal."""

import os
import re
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner

import crewsolve
from crewsolve.cli import main
from crewsolve.commands.enter import _SavedFile
from crewsolve.commands.enter_words import by_suit, wording
from crewsolve.formats.entry.answers import answered
from crewsolve.formats.entry.form import Form, Topic
from crewsolve.formats.files import load, loads, loads_record
from crewsolve.formats.text.template import usual_names
from crewsolve.formats.text.writer import task_text
from crewsolve.model.cards import card_list
from crewsolve.records.readings import readings_of
from crewsolve.records.record import Record
from crewsolve.support.errors import BadInput
from tests.formats.tables import CLEAN, CLEAN_ATTEMPT, left_over, played_at_random
from tests.optional import need

DEALT = ["8", "4", "d", "P26 B69 G2369 R34", "P389 B348 G1 Y37 R2", "P145 B27 G457 Y19"]
LEFT = ["8", "4", "", "P6 B69 G236 R34", "P39 B348 Y37 R2", "P145 B27 G57 Y19", ""]
TASKS = ["G4(1)", "P8(2)", "Y9(3)", ""]
TRICKS = ["G9 G1 G4 G8", "P2 P8", ""]


def filled(answers, folder=Path()):
    form = Form(folder)
    for answer in answers:
        form = answered(form, form.next_item(), answer)
    return form


def answer_to(item, attempt, record):
    def spoken(cards):
        return " ".join(map(str, cards))

    jarvis, number = record.setup.jarvis, item.number
    match item.topic:
        case Topic.HAND if jarvis and number == jarvis.seat:
            single = record.setup.hands[number].difference(jarvis.covers, jarvis.covers.values())
            return spoken([*(f"{top}/{under}" for top, under in jarvis.covers.items()), *single]) or "-"
        case Topic.HAND:
            return card_list(record.setup.hands[number]) or "-"
        case Topic.TASKS:
            return spoken(task_text(task) for task in attempt.tasks if task.owner == number)
        case Topic.ROLE:
            return attempt.name(attempt.roles[attempt.rules.roles[number]])
        case Topic.TRICK:
            return spoken(attempt.tricks[number]) if number < len(attempt.tricks) else ""
    return {
        Topic.MISSION: str(attempt.mission.number),
        Topic.NAMES: str(attempt.player_count),
        Topic.VARIANT: "yes" if attempt.challenge else "",
        Topic.STAGE: "" if record.left_over else "dealt",
        Topic.COMMANDER: attempt.name(attempt.commander),
        Topic.DISTRESS: f"{attempt.distress.direction} {spoken(attempt.distress.cards)}"
        if attempt.distress
        else "",
        Topic.DRAW: spoken(attempt.draw or ()),
    }[item.topic]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("mission", [8, 12, 50])
@pytest.mark.parametrize("hands", [Record.of, left_over])
def test_any_table_can_be_entered_undone_and_carried_on(players, mission, hands):
    challenge = players < 4 and mission == 50
    attempt = played_at_random(
        mission, players, 14, mission=mission, challenge=challenge, distress=mission > 8
    )
    tasks = tuple(sorted(attempt.tasks, key=lambda task: task.owner))
    attempt = replace(attempt, players=usual_names(players), tasks=tasks)
    record, forms = hands(attempt), [Form(Path())]

    def finished(form):
        while item := form.next_item():
            assert wording(form, item).help
            form = answered(form, item, answer_to(item, attempt, record))
            yield form

    forms += finished(forms[0])
    assert attempt in readings_of(loads_record(forms[-1].text())).attempts
    for before, after in pairwise(forms):
        assert after.undone() == before
    for form in forms[1::3]:
        *_, carried_on = finished(Form.from_text(form.text(), Path("a.crew")))
        assert carried_on.text() == forms[-1].text()


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        (["51"], "no mission 51"),
        (["8", "North, north, South"], "Two players are called North"),
        ([*DEALT[:3], "P26 B69"], "4 cards, but this hand must have 10"),
        ([*DEALT[:4], "P689 B348 G1 Y37 R2"], "North already has P6"),
        ([*LEFT[:4], "P39"], "2 cards, but this hand must have 7 to 9"),
        (["8", "2", "", "d", "P1/P2 P3"], "7 piles"),
        ([*DEALT, "R1"], "R1 is a rocket"),
        ([*DEALT, "G4(>)"], "no token > in mission 8"),
        ([*DEALT, "G4(1)", "G4(2)"], "G4 is a task twice"),
        ([*LEFT, "G4(1)", "", "", ""], "is 3, not 1"),
        (["5", *LEFT[1:], "North"], "North is the commander"),
        ([*DEALT, *TASKS[:3], "left P2 P3 P1 P9"], "West passes P9 but was not dealt it"),
        ([*DEALT, *TASKS, "G9 Y3 G4 G8"], "East plays Y3 but must follow green.*end the line with !"),
        ([*LEFT, *TASKS, "G9 Y3 G4 G8"], "Y3 is in East's hand"),
        ([*LEFT, *TASKS, "G9 G1 P2 G8"], "No legal play fits trick 1"),
        ([*LEFT[:-1], "P7 B15 Y24568 R1", *TASKS, "G9 G1 P2 G8"], "South plays P2 but must follow green"),
        ([*LEFT, *TASKS, ""], "has 8 cards"),
    ],
)
def test_a_slip_is_caught_on_its_line(answers, said):
    form = filled(answers[:-1])
    with pytest.raises(BadInput, match=said):
        answered(form, form.next_item(), answers[-1])


@pytest.mark.parametrize("typed", ["P2 B69", "P2 B69 G", "pink 2, blue 6 9, green ", "{P2 B6 B9} won by N"])
def test_cards_leave_the_list_as_they_are_typed(typed):
    assert [run for _, run in by_suit(CLEAN_ATTEMPT.hands[0], typed)] == ["P6", "G2369", "R34"]


def test_an_empty_name_is_asked_for_again():
    form = filled(["8", "4", "", "P6", "P3", "P1", "P7"])
    with pytest.raises(BadInput, match="A name is needed here"):
        answered(form, form.next_item(), "")


@pytest.mark.parametrize("names", ["North and South", "North & South", "north, south", "North South"])
def test_two_names_are_two_players_and_jarvis(names):
    assert filled(["8", names]).setup.players == ("North", "South", "JARVIS")


@pytest.mark.parametrize("answers", [["5", *DEALT[1:]], ["5", *LEFT[1:]], ["50", *DEALT[1:], "East"]])
def test_a_stray_enter_skips_no_role(answers):
    form = filled(answers)
    assert form.next_item().topic is Topic.ROLE
    with pytest.raises(BadInput, match="A name is needed here"):
        answered(form, form.next_item(), "")


@pytest.mark.parametrize(
    ("hands", "draw", "said"),
    [
        (DEALT, "B6 B3 B2", "no card for West"),
        (DEALT, "B6 B3 B2 B1 Y2", "more than 4 cards"),
        (DEALT, "B3 B6 B2 B1", "B3"),
        (DEALT, "G9 B3 B2 B1", "G9"),
        (DEALT, "B6 B6 B2 B1", "B6"),
        ([*LEFT, "North"], "G9 B3 B2 B1", "B3 went from East to South, yet it is in East's hand"),
        ([*LEFT, "North"], "B6 B6 B2 B1", "B6"),
        ([*LEFT, "North"], "B6 B3 B2 B1", "B6"),  # It goes to East, yet North still holds it.
    ],
)
def test_a_fault_in_the_draw_shows_on_its_line(hands, draw, said):
    form = filled(["12", *hands[1:], "G4 B9(omega)", "P8", "Y9", "", "G9 G1 G4 G8"])
    assert form.next_item().topic is Topic.DRAW
    with pytest.raises(BadInput, match=said):
        answered(form, form.next_item(), draw)


def test_the_example_trick_has_a_card_for_each_seat():
    form = filled([*DEALT, *TASKS])
    assert "order: G9 G1 G4 G8. In any order: {G1 G4 G8 G9} won" in wording(form, form.next_item()).help


def test_a_long_summary_wraps_between_words(tmp_path):
    output = CliRunner().invoke(main, ["enter", str(tmp_path / "a.crew")], input="12\n").output
    assert "a card from the\n  right." in output


def test_a_slip_that_really_happened_ends_the_record():
    form = filled([*DEALT, *TASKS, "G9 Y3 G4 G8!"])
    assert form.next_item() is None
    assert readings_of(loads_record(form.text())).slip.card.name == "Y3"


def test_carrying_on_keeps_what_is_never_asked():
    text = "Game night\nid: 7\n" + CLEAN + "radio:\n North: G9 highest before trick 1 # sure\n"
    again = Form.from_text(text, Path("a.crew")).text()
    assert loads(again) == loads(text)
    assert all(note in again for note in ("Game night", "Friday, third try", "sure"))


def test_a_mission_file_is_saved_relative_to_the_attempt(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games").mkdir()
    Path("own.toml").write_text("tasks = 3\ntokens = [1, 2, 3]")
    Path("games/a.crew").write_text(filled(["own.toml", *DEALT[1:], *TASKS, *TRICKS], Path("games")).text())
    assert load("games/a.crew").mission.name == "own"


@pytest.mark.parametrize(("reply", "kept"), [("new", True), ("o", True), ("", True), ("overwrite", False)])
def test_a_file_is_overwritten_only_when_asked(tmp_path, reply, kept):
    path = tmp_path / "a.crew"
    path.write_text("shopping:\n milk\n")
    CliRunner().invoke(main, ["enter", str(path)], input=f"{reply}\n8\n")
    assert ("milk" in path.read_text()) == kept
    assert (tmp_path / "a-1.crew").exists() == (reply == "new")


def test_a_file_that_changed_meanwhile_is_left_alone(tmp_path):
    saved = _SavedFile(tmp_path / "a.crew")
    saved.save(filled(["8"]))
    (tmp_path / "a.crew").write_text("mended by hand")
    saved.save(filled(["8", "4"]))
    assert (tmp_path / "a.crew").read_text() == "mended by hand"
    assert "North" in (tmp_path / "a-1.crew").read_text()


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ([*DEALT, "", "", "", "", "G4(1) P8(2) Y9(3)", ""], "crewsolve solve"),
        ([*DEALT, *TASKS, "", "lost"], "crewsolve review"),
    ],
)
def test_it_ends_with_the_answer(tmp_path, answers, said):
    result = CliRunner().invoke(main, ["enter", str(tmp_path / "a.crew")], input="\n".join(answers) + "\n")
    assert result.exit_code == 0
    assert "Mission 8, 4 players" in result.output.split(said)[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_on_a_terminal_with_a_typo_an_undo_and_ctrl_c(tmp_path):
    need("pexpect")
    import pexpect

    def start(*arguments):
        environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
        command = ["-m", "crewsolve", "enter", *arguments]
        child = pexpect.spawn(
            sys.executable, command, cwd=tmp_path, env=environment, encoding="utf-8", timeout=120
        )
        child.delaybeforesend = None
        return child

    def answer(*pairs):
        for prompt, keys in pairs:
            child.expect_exact("\x1b[?2004h")  # The terminal is in raw mode for a new prompt.
            child.expect_exact(prompt)
            child.send(keys)

    child = start()
    answer(("Mission:", "8\r"), ("Players:", "north east south west\r"), ("Left over or dealt:", "\r"))
    answer(("North still holds:", "P6 B69 G236 R34\r"), ("P12345789", "P39 B348 Y37 R7\r"))
    answer(("did you mean P7?", "\x7f2\r"), ("South still holds:", "P145 B27 G57 Y18\r"))
    answer(("West still holds:", "undo\r"), ("South still holds:", "P145 B27 G57 Y19\r"))
    answer(("West still holds:", "\r"), ("North's tasks:", "G4(1)\r"), ("East's tasks:", "P8\x03"))
    child.expect_exact("To carry on: crewsolve enter attempt-1.crew")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130
    assert "Traceback" not in child.before
    assert os.listdir(tmp_path) == ["attempt-1.crew"]

    child = start("attempt-1.crew")
    answer(("attempt-1.crew exists:", "\r"), ("East's tasks:", "P8(2)\r"), ("South's tasks:", "Y9(3)\r"))
    answer(("Distress pass:", "\r"), ("Trick 1, led by North:", "G9 G4 G1 G8\r"), ("Trick 2", "\x1a"))
    answer(("Trick 1", "G9 G1 G4 G8\r"), ("Trick 2", "P2 P8\r"), ("Trick 3", "\r"))
    child.expect_exact("West has the rest: P7 B1 B5 Y2 Y4 Y5 Y6 Y8 R1")
    child.expect_exact("can still be won")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0
    assert load(tmp_path / "attempt-1.crew") == CLEAN_ATTEMPT


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("mission", [12, 26, 32, 45])
@pytest.mark.parametrize("hands", [Record.of, left_over])
def test_deep_sea_can_be_entered_undone_and_carried_on(players, mission, hands):
    dealt = crewsolve.deal(mission, game="deep-sea", players=players, draft="random", timer=mission == 26)
    tasks = tuple(sorted(dealt.tasks, key=lambda task: task.owner))
    game = crewsolve.Game(replace(dealt, players=usual_names(players, dealt.game), tasks=tasks))
    for _ in range(2 * dealt.seats):
        game.play(game.legal_cards()[0])
    attempt, record = game.attempt, hands(game.attempt)

    def answer(item):
        if item.topic is Topic.PREDICTION:
            return str(attempt.predictions[tasks[item.number].card])
        own = {Topic.MISSION: f"Deep Sea {mission}", Topic.TIMER: "yes", Topic.SONAR: str(attempt.sonar)}
        return own.get(item.topic) or (
            "" if item.topic is Topic.OPEN_TASKS else answer_to(item, attempt, record)
        )

    def finished(form):
        while item := form.next_item():
            assert not re.search("rocket|ommander|JARVIS", " ".join(wording(form, item)[:2]))
            form = answered(form, item, answer(item))
            yield form

    forms = [Form(Path()), *finished(Form(Path()))]
    assert attempt in readings_of(loads_record(forms[-1].text())).attempts
    for before, after in pairwise(forms):
        assert after.undone() == before
    for form in forms[1:-1:2]:
        *_, carried_on = finished(Form.from_text(form.text(), Path("a.crew")))
        assert carried_on.text() == forms[-1].text()


def test_deep_seas_tasks_are_entered_in_a_players_words():
    start = ["deep sea", *DEALT[1:]]
    form = filled(
        [*start, "exactly 2 green, predict-open", "no subs", "", "predict-hidden (predicts 1)", "", "4"]
    )
    assert [task.card.id for task in form.setup.tasks] == [
        "exactly-2-green",
        "predict-open",
        "no-subs",
        "predict-hidden",
    ]
    assert sorted(form.setup.predictions.values()) == [1, 4]
    assert form.next_item().topic is Topic.DISTRESS
    for answers, said in [
        (["more-than-captain"], "North is the captain"),
        (["no subs, exactly 2"], "might be: exactly-2-blue, exactly-2-green"),
        (["predict"], "predict-open, predict-hidden"),
        (["first", "first"], "a task twice"),
        (["predict-open", "", "", "", "", "11"], "from 0 to 10 tricks"),
    ]:
        with pytest.raises(BadInput, match=said):
            filled([*start, *answers])

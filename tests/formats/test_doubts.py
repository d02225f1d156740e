"""Denials, corrections and asides: each record is read as it was meant, or refused with its line."""

import random
import re
from dataclasses import replace

import pytest

from crewsolve.formats.files import load_record, loads, loads_entries, loads_record
from crewsolve.formats.text.grammar import RULES, Meaning, spans_of
from crewsolve.formats.text.lexicon import Lexicon
from crewsolve.formats.text.writer import attempt_to_text
from crewsolve.records.readings import only_reading
from crewsolve.support.errors import BadInput
from tests.formats.tables import CLEAN, CLEAN_ATTEMPT, INPUTS
from tests.formats.test_natural import gist
from tests.formats.typist import Typist, random_attempt

READ = {"chat-corrected", "mission-corrected", "mission-struck-out", "tasks-mixed-up", "trick-struck-out"}
NO_MISSION = CLEAN.replace("mission: 8\n", "")
UNPLAYED = NO_MISSION.split("tricks:")[0]
ROLE_OPEN = CLEAN.split("tasks:")[0].replace(": 8", ": 5")


@pytest.mark.parametrize("path", sorted((INPUTS / "doubtful").glob("*.crew")), ids=lambda path: path.stem)
def test_a_doubtful_record_equals_its_clean_form_or_is_refused_with_its_line(path):
    if path.stem in READ:
        read, clean = load_record(path), load_record(path.with_suffix(".clean"))
        assert (gist(read.setup), read.tricks, read.result) == (gist(clean.setup), clean.tricks, clean.result)
        return
    with pytest.raises(BadInput) as refusal:
        load_record(path)
    fault = next(fault for fault in refusal.value.faults if fault.may_be_remark)
    assert fault.typed == path.read_text().splitlines()[fault.line - 1]
    assert fault.typed not in path.with_suffix(".clean").read_text()
    assert fault.typed in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (UNPLAYED, "West refused G2"),
        (UNPLAYED, "West snagged G8"),
        (UNPLAYED, "West: never G2"),
        (UNPLAYED, "West: G2 (he turned it down)"),
        (UNPLAYED, "West: G2 - no"),
        (UNPLAYED, "West: G2 last game"),
        (UNPLAYED, "Ideally, West takes G2"),
        (UNPLAYED, "G2 is not a task"),
        (UNPLAYED, "West and North took G2"),
        (UNPLAYED, "West instead of North took G4"),
        (UNPLAYED, "North and East traded tasks"),
        (UNPLAYED, "East's is 3"),
        (UNPLAYED, "the tokens were really the reverse"),
        (UNPLAYED, "West took G2?"),
        (UNPLAYED, "Scratch that, North is commander so it's his task."),
        (UNPLAYED.rstrip() + "\n", "make it West"),
        (UNPLAYED, "West: G2. Just kidding."),
        (UNPLAYED, "ignore G4"),
        (UNPLAYED, "East and South swapped"),
        (CLEAN, "oops P9"),
        (CLEAN, "P1 P4 (oops, P7)"),
        (CLEAN, "sorry, G4 not G5"),
        (CLEAN, "North took G9, not G4"),
        (CLEAN, "Correction: trick 2: P6 P9"),
        (UNPLAYED, "G2 goes to West, no, South"),
        (UNPLAYED, "West: the little one"),
        (CLEAN, "forgot Y9"),
        (CLEAN.rstrip() + " P1 P7\n", "Trick 3: East almost leads Y3"),
        (UNPLAYED, "mission: maybe 4"),
        (UNPLAYED, "Mission no. supposedly 4"),
        (CLEAN, "distress: nobody yes"),
        (CLEAN, "East's card was the 9"),
        (CLEAN, "We'd passed cards first"),
        (UNPLAYED, "North and East's hands are swapped"),
        (CLEAN, "it was the 9"),
        (CLEAN, "South to play P1"),
        (ROLE_OPEN + "chosen: West\n", "it was South really"),
        (UNPLAYED, "It was West's task."),
        (UNPLAYED, "West: G2 - no that was East, not West"),
        (CLEAN, "P1 P7 South could have played P4"),
        (CLEAN, "Correction: highest"),
        (UNPLAYED, "harder than mission 4"),
        (UNPLAYED, "we considered the distress signal"),
        (UNPLAYED, "distress signal (just kidding)"),
        (CLEAN, "South chucked P1"),
        (CLEAN, "South played P1, not really"),
        (CLEAN, "sorry, East played G2"),
        (CLEAN, "South: the small pink"),
        (CLEAN, "grene 5"),
        (CLEAN, "won (almost)"),
        (CLEAN, "we nearly won"),
        (CLEAN, "scratch that"),
        (CLEAN, "no, that was West, not South"),
        (CLEAN, "East hardly showed B8"),
        (CLEAN, "West sits on North's left"),
        (ROLE_OPEN, "South felt poorly"),
        (ROLE_OPEN, "South volunteered, but was overruled"),
    ],
)
def test_a_line_that_may_change_the_record_is_refused_until_it_is_a_remark(text, line):
    [entry] = loads_entries(text + line)
    assert entry.error
    assert {fault.typed for fault in entry.error.faults} == {line}
    assert loads(f"{text}# {line}") == loads(text)


RETRACTIONS = [
    "just kidding",
    "planned",
    "never happened",
    "or not",
    "scrap the above",
    "well, that was the idea anyway",
    "we took it back",
    "from a different deal",
]
LOOSE = [CLEAN, UNPLAYED, ROLE_OPEN + "chosen: West", UNPLAYED + "East: B8 highest before trick 1"]


@pytest.mark.parametrize("words", RETRACTIONS)
def test_words_that_may_take_back_a_fact_which_nothing_vouches_for_are_refused(words):
    for text in map(str.rstrip, LOOSE):
        for changed in (f"{text}\n({words})", f"{text} - {words}"):
            [entry] = loads_entries(changed)
            assert [fault.typed for fault in entry.error.faults] == [changed.split("\n")[-1].strip()]


@pytest.mark.parametrize(
    ("added", "line"),
    [
        ("\nBetter line:\nY3 Y9 Y2 R3", "Better line:"),
        ("\nignore that trick", "ignore that trick"),
        ("\nWhat we should have played:\nY3 Y9", "What we should have played:"),
        ("\nY3 Y9 (what East should have played)", "Y3 Y9 (what East should have played)"),
        ("\nY3 Y9 (fun idea)", "Y3 Y9 (fun idea)"),
        ("\nY3 Y9 next", "Y3 Y9 next"),
        ("\nP8 was taken back", "P8 was taken back"),
        ("\nThe pizza came.\ntrick 2 was replayed", "trick 2 was replayed"),
        ("\nY3 Y9 (what if?)", "Y3 Y9 (what if?)"),
        ("\nY3 Y9. Or so East planned.", "Y3 Y9. Or so East planned."),
    ],
)
def test_a_heading_or_a_remark_that_may_undo_some_play_is_refused(added, line):
    [entry] = loads_entries(f"{CLEAN.rstrip()} P1 P7{added}")
    assert [fault.typed for fault in entry.error.faults] == [line]


@pytest.mark.parametrize(
    "remark",
    [
        "zorp",
        "We'll finish it tomorrow",
        "That was exciting",
        "Dishes first",
        "I never liked this",
        "Phew. Bye!",
    ],
)
def test_a_line_with_nothing_of_the_game_is_a_remark_wherever_it_stands(remark):
    for text in LOOSE:
        lines, right = text.rstrip().split("\n"), loads_record(text)
        for place in range(len(lines) + 1):
            assert loads_record("\n".join([*lines[:place], remark, *lines[place:]])) == right


@pytest.mark.parametrize("remark", [" (zorp)", "\nzorp blick."])
def test_any_remark_may_stand_beside_a_fact_that_the_record_vouches_for(remark):
    text = f"{CLEAN.rstrip()} P1 P7\nY3 Y9 Y2 R3\nlost"
    for fact in ("R3 R4", "G4(1)", "P1 P7", "Y2 R3"):
        assert fact in text
        assert loads(text.replace(fact, fact + remark)) == loads(text)


@pytest.mark.parametrize(
    "title",
    ["Need drafting advice for mission 8", "Mission 8 went badly", "Can anyone rescue this mission 8?"],
)
def test_a_chatty_title_gives_the_mission_only_if_the_tasks_fit_it(title):
    assert loads(f"{title}\n{NO_MISSION}") == CLEAN_ATTEMPT
    for other in (title.replace("8", "2"), "Harder than mission 8", "Not our mission 8 attempt"):
        with pytest.raises(BadInput, match=r"^line 1: .* may change the record"):
            loads(f"{other}\n{NO_MISSION}")


@pytest.mark.parametrize(
    "remark",
    [
        "The pizza came, and nobody minded.",
        "Tea was excellent.",
        "West wasted the G8, the fool",
        "North snatched her G4 at once",
        "South should have played P1 instead.",
        "Could we have won?",
        "East enjoyed mission 8",
        "We never needed the distress signal",
        "Sorry for my English",
        "~~P1 P7~~",
        "<s>West: G2</s> [s]lost[/s] ~won~ P̶1̶",
    ],
)
def test_a_remark_or_what_merely_repeats_the_record_changes_nothing(remark):
    assert loads_record(CLEAN + remark) == loads_record(CLEAN)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("mission: 8", "mission: 9\nsorry, mission 8"),
        ("P2 P8", "P2 P9\nEast played P8, not P9"),
        ("P2 P8", "P2 P9 - sorry, P8 not P9"),
        ("P2 P8", "P2 P9\nUpdate: East played P8 rather than P9"),
        ("South: Y9(3)", "West: Y9(3)\nActually South took Y9"),
        ("South: Y9(3)", "~~West: Y9(3)\nWest: G2~~\nSouth: ~~Y8~~ Y9(3)"),
    ],
)
def test_a_plain_correction_is_taken(old, new):
    assert old in CLEAN
    assert loads(CLEAN.replace(old, new)) == CLEAN_ATTEMPT


@pytest.mark.parametrize(
    ("added", "said"),
    [
        ("mission 9", "mission is given twice"),
        ("tasks: West G4", "G4 is given to both North and West"),
        ("lost\nwon", "result is given twice"),
        ("distress: on\nno distress signal", "distress signal is given twice"),
        ("commander: North\ncommander: East", "commander is given twice"),
    ],
)
def test_two_values_for_one_fact_are_refused(added, said):
    with pytest.raises(BadInput, match=said):
        loads(CLEAN + added)


WORDS = "almost maybe hardly refused rather unless supposedly zorp blick ¬ § tomorrow besides forgot".split()  # noqa: SIM905
DENIALS = ["not", "never", "no", "didn't", "wasn't", "nobody", "without"]


def disturbed(text, names, dice):
    """The text with a word put in, with a false clause that has such a word, or with a strike-out."""
    word, name = dice.choice(dice.choice([WORDS, DENIALS])), dice.choice(names)
    card = dice.choice("PBGY") + str(dice.randint(1, 9))
    verb = dice.choice(["took", "played", "had", "showed", "passed", "needs", ""])
    false = dice.choice(
        [
            [name, verb, card],
            [name, "is sick"],
            ["we", "won"],
            ["mission", str(dice.randint(1, 50))],
            ["distress"],
        ]
    )
    kind = dice.randrange(3)
    if kind == 0:
        false.insert(dice.randint(0, len(false)), word)
        lines = text.split("\n")
        lines.insert(dice.randint(1, len(lines)), " ".join(false))
        return "\n".join(lines)
    at = dice.choice([found.start() for found in re.finditer(r"\s", text)])
    return f"{text[:at]} {word if kind == 1 else '~~' + ' '.join(false) + '~~'}{text[at:]}"


def told(text):
    """All that the text says, but for the names: a word beside a name can be a part of it."""
    record = loads_record(text)
    return gist(replace(only_reading(record), players=())), record.result, record.distress_on


def test_unknown_words_denials_and_strike_outs_never_give_another_attempt():
    dice, outcomes = random.Random(0), []
    for seed in range(45):
        attempt = random_attempt(seed)
        text = Typist(seed).text(attempt) if seed % 3 else attempt_to_text(attempt)
        try:
            right = told(text)
        except BadInput:
            continue
        for _ in range(8):
            changed = disturbed(text, attempt.players, dice)
            try:
                assert told(changed) == right, changed
                outcomes.append("read")
            except BadInput:
                outcomes.append("refused")
    assert min(outcomes.count("read"), outcomes.count("refused")) > 80


@pytest.mark.parametrize(("meaning", "example"), [(meaning, example) for meaning, _, example in RULES])
def test_each_rule_of_the_grammar_reads_its_example(meaning, example):
    lexicon = Lexicon(names=["Anna", "Ben", "Cleo", "Dan", "Joel", "Lena", "Moritz", "JARVIS", "Me"])
    meanings = [span.meaning for span in spans_of(tuple(word.kind for word in lexicon.words(example)))]
    assert meaning in meanings
    assert Meaning.DOUBT not in meanings

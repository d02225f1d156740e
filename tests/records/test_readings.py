"""Left-over hands, incomplete records and slips."""

from collections import Counter
from dataclasses import replace
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crewsolve.formats.files import loads, loads_record
from crewsolve.formats.text.writer import record_to_text
from crewsolve.model.attempt import Jarvis, Signal
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.model.validation import validate
from crewsolve.records import readings as readings_module
from crewsolve.records.left_over import dealt_if_led_by
from crewsolve.records.questions import best_question
from crewsolve.records.readings import only_reading, readings_of
from crewsolve.records.record import Record, RecordedTrick
from crewsolve.support.errors import BadInput
from tests.formats.tables import (
    CLEAN,
    CLEAN_ATTEMPT,
    INPUTS,
    corpus,
    forgetting,
    left_over,
    played_at_random,
    unordered,
    with_rest,
)

LEFT_OVER = (INPUTS / "same" / "cards-left-after-play.crew").read_text()


def typed(record):
    """The record as a table types it, without saying whether the hands are left over."""
    return record_to_text(record).replace("left-over hands:", "hands:").replace("dealt hands:", "hands:")


def keys(attempts):
    return Counter(
        (each.hands, each.tricks, each.jarvis and frozenset(each.jarvis.covers.items())) for each in attempts
    )


def is_valid(attempt):
    try:
        validate(attempt)
    except BadInput:
        return False
    return True


def test_the_reviews_retyped_give_the_same_attempts():
    for attempt in corpus("reviews"):
        assert (
            loads(typed(replace(left_over(attempt, dealt_piles=True), commander=attempt.commander)))
            == attempt
        )
        assert loads(typed(unordered(Record.of(attempt), attempt))) == attempt


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("cards", [1, 2, 3, 7, 38, 40])
def test_left_over_hands_after_a_pass_and_a_draw(players, cards):
    attempt = played_at_random(cards, players, cards, mission=12, distress=True)
    record = replace(left_over(attempt, dealt_piles=True), commander=attempt.commander)
    assert loads(typed(record)) == attempt
    assert loads(typed(with_rest(record, 0))) == attempt


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    seed=st.integers(0, 10_000),
    players=st.integers(2, 5),
    cards=st.integers(1, 40),
    mission=st.sampled_from([4, 12]),
    flags=st.tuples(*[st.booleans()] * 6),
    shuffled=st.sets(st.integers(0, 7), max_size=2),
    forgotten=st.sets(st.sampled_from(Card), max_size=3),
)
def test_the_true_attempt_is_among_the_readings(seed, players, cards, mission, flags, shuffled, forgotten):
    challenge, distress, dealt, dealt_piles, winners, rest = flags
    cards = cards if players > 2 or dealt or dealt_piles else min(cards, 10)
    attempt = played_at_random(
        seed, players, cards, mission=mission, challenge=challenge and players < 4, distress=distress
    )
    record = Record.of(attempt) if dealt else left_over(attempt, dealt_piles=dealt_piles)
    record = unordered(forgetting(record, forgotten), attempt, winners=winners, only=shuffled)
    record = replace(with_rest(record, 0) if rest else record, commander=attempt.commander)
    assert loads_record(record_to_text(record)) == record
    readings = readings_of(record, limit=100_000)
    assert attempt in readings.attempts
    assert len(keys(readings.attempts)) == readings.count
    assert not readings.sampled
    assert not readings.slip


@pytest.mark.parametrize(
    ("seed", "players", "cards"), [(0, 3, 9), (1, 3, 8), (2, 3, 10), (3, 4, 8), (4, 5, 7)]
)
def test_the_readings_are_all_that_brute_force_finds(seed, players, cards):
    attempt = played_at_random(seed, players, cards)
    record, found = left_over(attempt), []
    for orders in product(*map(permutations, attempt.tricks)):
        for commander in range(players):
            deal = dealt_if_led_by(replace(record, tricks=tuple(map(RecordedTrick, orders))), commander)
            found += [deal] if is_valid(deal) and deal.commander == commander else []
    assert keys(readings_of(unordered(record, attempt), limit=10_000).attempts) == keys(found)


@pytest.mark.parametrize("seed", range(4))
def test_jarvis_left_over_piles_are_all_that_brute_force_finds(seed):
    attempt = played_at_random(seed, 2, 12)
    record = replace(left_over(attempt), commander=attempt.commander)
    whole = record.setup.jarvis.covers
    loose = attempt.hands[2].difference(whole, whole.values())
    piles = {frozenset(zip(order[::2], order[1::2], strict=True)) for order in permutations(loose)}
    deals = [replace(attempt, jarvis=Jarvis(2, whole | dict(each))) for each in piles]
    found = [deal for deal in deals if is_valid(deal) and left_over(deal).setup == record.setup]
    assert keys(readings_of(record, limit=10_000).attempts) == keys(found)


def test_ten_unordered_tricks_are_counted_exactly_and_sampled_by_seed():
    attempt = played_at_random(1, 4, 40)
    record = unordered(left_over(attempt), attempt)
    readings = readings_of(record, limit=50)
    assert (readings.exact, readings.sampled, len(keys(readings.attempts))) == (True, True, 50)
    assert readings.count > 10**9
    assert readings == readings_of(record, limit=50) != readings_of(record, limit=50, seed=1)


def shares(attempts):
    """For each card and seat, the share of the attempts that deal the one to the other."""
    counts = Counter(
        (card, seat) for each in attempts for seat, hand in enumerate(each.hands) for card in hand
    )
    return Counter({key: count / len(attempts) for key, count in counts.items()})


@pytest.mark.parametrize(("width", "tolerance"), [(None, 0.05), (14, 0.1)])
def test_samples_match_all_the_readings(monkeypatch, width, tolerance):
    attempt = played_at_random(2, 3, 21)
    record = unordered(left_over(attempt), attempt, only=range(2, 7))
    everything = readings_of(record, limit=100_000)
    if width:
        monkeypatch.setattr(readings_module, "_WIDTH", width)
        monkeypatch.setattr(readings_module, "_STEPS", 0)
    samples = [readings_of(record, limit=20, seed=seed) for seed in range(80)]
    assert all(sample.sampled and sample.exact == (not width) for sample in samples)
    assert sum(sample.count for sample in samples) / 80 == pytest.approx(everything.count, rel=tolerance)
    truth, seen = (
        shares(everything.attempts),
        shares([each for sample in samples for each in sample.attempts]),
    )
    assert max(abs(truth[key] - seen[key]) for key in truth | seen) < tolerance


def test_an_ambiguous_commander_prints_the_line_to_add():
    attempt = replace(played_at_random(0, 4, 40), players=("North", "east", "South", "West"))
    text = typed(left_over(attempt))
    with pytest.raises(BadInput, match="more than one commander") as refusal:
        loads(text)
    lines = refusal.value.hint.split("\n")[1:5]
    assert [loads(text + line).commander for line in lines] == [0, 1, 2, 3]
    assert loads(text + lines[attempt.commander]) == attempt
    third = Game(attempt).tricks[2]
    cards = " ".join(map(str, third.cards))
    assert loads(text.replace(cards, f"{attempt.name(third.leader)}: {cards}")) == attempt


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("P6 B6", "B6", "line 5: P6 is in no hand and no trick"),
        ("P6 B6", "G8 B6", "line 16: G8 is in North's hand and in trick 1. P6 is in no hand"),
        ("G9 G1 G4 G8\n  P2 P8", "G9 P8 G4 G8\n P2 G1", "line 16: Trick 1: East plays P8 but must follow"),
        ("G9 G1 G4 G8", "G1 G9 G4 G8", "line 5: .*North was dealt only 9"),
        ("G9 G1 G4 G8", "{G9 G1 G4 G8} won by South", "line 17: No legal play fits trick 2"),
        ("G9 G1 G4 G8\n  P2 P8", "{G9 G1 P2 P8}\n G4 G8", "No legal play fits"),
        ("tricks:", "commander: West\ntricks:", "line 15: If West leads trick 1, North still holds R4"),
    ],
)
def test_faults_with_left_over_hands_are_never_slips(old, new, said):
    with pytest.raises(BadInput, match=said):
        readings_of(loads_record(LEFT_OVER.replace(old, new)))


@pytest.mark.parametrize(
    ("tricks", "legal", "slip", "said"),
    [
        ("G9 Y3 G4 G8\nP2 P8", 1, (1, 1, Card.Y3), "line 16: Trick 1: East plays Y3 but must follow green"),
        ("{G9 G1 Y1 G8}", 2, (1, 2, Card.Y1), "South plays Y1 but must follow green"),
        ("G9 G1 G4 G8\nP2 P7", 5, (2, 1, Card.P7), "line 17: .*P7 is in West's hand"),
        ("G9 ? G4 G8\nG9", 4, (2, 0, Card.G9), "G9 was played before"),
        ("{G9 G1 G4 G5}", 3, (1, 3, None), "West's turn, but they hold none of"),
        ("G9 G1\nP2 P8 P1 P7", 2, (1, 2, None), "Trick 1 has 2 cards"),
        ("G9 G1 G4 G8\nP2 P8 P1 P7 P3", 4, (2, 0, None), "Trick 2 has 5 cards"),
    ],
)
def test_slips(tricks, legal, slip, said):
    record = loads_record(CLEAN.split("tricks:")[0] + "tricks:\n" + tricks)
    readings = readings_of(record)
    assert CLEAN_ATTEMPT.with_plays(CLEAN_ATTEMPT.plays[:legal]) in readings.attempts
    assert readings.slip[:3] == slip
    with pytest.raises(BadInput, match=said):
        only_reading(record)


def test_the_best_question_separates_the_groups_and_its_answer_can_be_typed():
    text = LEFT_OVER.replace("G9 G1 G4 G8", "{G1 G4 G8 G9}")
    attempts = readings_of(loads_record(text)).attempts
    question = best_question(
        loads_record(text), attempts, [attempt.dealt_to(Card.G8) == 3 for attempt in attempts]
    )
    assert question.text == "Who played green 8?"
    assert "played: NAME G8" in question.how_to_answer
    west = readings_of(loads_record(text + "played: West G8")).attempts
    assert (len(attempts), len(west)) == (6, 2)
    assert keys(west) == keys(attempts[index] for index in question.answers["West"])
    assert best_question(loads_record(text), attempts, [0] * 6) is None


def test_a_radio_signal_says_who_held_a_card_unless_it_cannot_be_true():
    record = loads_record(LEFT_OVER.replace("G9 G1 G4 G8", "{G1 G4 G8 G9}"))

    def count(*radio):
        return readings_of(replace(record, setup=replace(record.setup, radio=radio))).count

    assert (count(), count(Signal(3, 1, Card.G8)), count(Signal(3, 1, Card.P2))) == (6, 2, 6)

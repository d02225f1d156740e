"""Reviews of what a table remembers: left-over hands, tricks in unknown order, forgotten cards and slips."""

from dataclasses import replace

import pytest

from crewsolve.analysis.review import reviewing as review_module
from crewsolve.analysis.review.causes.tasks_to_blame import only
from crewsolve.analysis.review.findings import DEPENDS
from crewsolve.analysis.review.reviewing import review
from crewsolve.formats.files import loads_record
from crewsolve.formats.text.writer import record_to_text
from crewsolve.model.answer import Verdict
from crewsolve.model.cards import Card
from crewsolve.model.game import Game, replay
from crewsolve.model.referee import Status
from crewsolve.records.readings import readings_of
from crewsolve.records.record import Record
from crewsolve.report.review.json import review_to_json
from crewsolve.report.review.words import summary
from crewsolve.support.dice import Dice
from tests.analysis.review.games import corpus, drafted, played, verdict
from tests.formats.tables import left_over, unordered

FIXED = ("outcome", "start", "mistake", "core", "lost_to")
ATTEMPTS = [attempt for attempt, _ in corpus()]


def answer(source):
    found = review_to_json(review(source, samples=0))
    return {key: found[key] for key in FIXED}


def retyped(record):
    return loads_record(record_to_text(record))


def with_commander(attempt):
    return replace(left_over(attempt, dealt_piles=True), commander=attempt.commander)


def test_left_over_hands_or_unordered_tricks_get_the_same_review():
    for attempt in ATTEMPTS[::5]:
        expected = answer(attempt)
        assert answer(retyped(with_commander(attempt))) == expected
        assert answer(retyped(unordered(Record.of(attempt), attempt))) == expected


def test_with_both_nothing_that_is_claimed_contradicts_the_truth():
    doomed = [played(drafted(49, 4, index), Dice(index), 8) for index in range(8)]
    seen = set()
    for attempt in [*ATTEMPTS[2::26], *doomed]:
        record = unordered(with_commander(attempt), attempt, winners=True, only={0, 1})
        truth, found = answer(attempt), answer(record)
        for key in ("outcome", "start", "lost_to"):
            assert found[key] in (truth[key], DEPENDS)
        if found["mistake"]:
            assert found["mistake"]["card"] == truth["mistake"]["card"]
            assert set(found["mistake"]["instead"]) <= set(truth["mistake"]["instead"])
        if found["core"] is not None:
            assert (
                verdict(only(attempt.with_plays([]), map(Card.__getitem__, found["core"]))) is Verdict.DOOMED
            )
        seen.add(found["start"])
    assert seen == {"winnable", "doomed", DEPENDS}


def test_a_sample_of_readings_that_agree_proves_nothing(monkeypatch):
    monkeypatch.setattr(review_module, "readings_of", lambda record, **_: readings_of(record, limit=3))
    attempt = ATTEMPTS[2]
    found = review(unordered(with_commander(attempt), attempt, winners=True), samples=0)
    assert [share.answer for share in found.doubt.starts] == [Verdict.WINNABLE]
    assert (found.start, found.mistake, found.doubt.sampled) == (DEPENDS, None, True)
    assert "not tried may differ" in summary(found)[0]
    assert found.doubt.question


def test_readings_that_differ_give_shares_and_a_question():
    attempts = (played(drafted(49, 4, index), Dice(index), 4) for index in range(50))
    records = (unordered(with_commander(attempt), attempt) for attempt in attempts)
    record, found = next((each, got) for each in records if (got := review(each, samples=0)).start == DEPENDS)
    readings = readings_of(record).attempts
    assert found.readings == len(readings)
    winnable = sum(verdict(each.with_plays([])) is Verdict.WINNABLE for each in readings)
    assert dict(found.doubt.starts) == {Verdict.WINNABLE: winnable, Verdict.DOOMED: len(readings) - winnable}
    assert found.doubt.question.text in summary(found)[-1]


def test_cards_forgotten_after_the_loss_change_nothing():
    game = Game(ATTEMPTS[2])  # Lost in trick 4.
    while not game.over:
        game.play(game.legal_cards()[0])
    attempt = replace(ATTEMPTS[2], tricks=tuple(trick.cards for trick in game.tricks))
    whole = review(attempt, samples=10)
    record = Record.of(attempt)
    hazy = [trick._replace(cards=(None,) * 4) for trick in record.tricks[8:]]
    found = review(replace(record, tricks=(*record.tricks[:8], *hazy)), samples=10)
    assert found.readings > 1
    assert (found.mistake, found.hindsight) == (whole.mistake, whole.hindsight)
    assert summary(found)[1:] == summary(whole)
    assert "all give the same answer" in summary(found)[0]


def with_revoke(attempt):
    """The record in which the first player who could fails to follow suit, and the card."""
    game = Game.at_start(attempt)
    for done, card in enumerate(attempt.plays):
        if wrong := sorted(game.hands[game.turn] - set(game.legal_cards()) - set(attempt.plays)):
            plays = [*attempt.plays[:done], wrong[0], *attempt.plays[done + 1 :]]
            return Record.of(attempt.with_plays(plays)), wrong[0]
        game.play(card)
    raise AssertionError("nobody had to follow suit")


@pytest.mark.parametrize("start", [Verdict.WINNABLE, Verdict.DOOMED])
def test_a_failure_to_follow_suit_is_named_and_the_deal_still_judged(start):
    deal = next(each for index in range(50) if verdict(each := drafted(49, 4, index)) is start)
    record, card = with_revoke(played(deal, Dice(0), 8, to_the_end=True))
    found = review(record, samples=0)
    assert (found.start, found.outcome, found.slip.card) == (start, Status.UNFINISHED, card)
    assert "must follow" in summary(found)[0]
    assert f"stops before {card.words}" in summary(found)[0]
    assert review_to_json(found)["slip"]["card"] == card.name


def test_a_stated_result_rules_out_the_readings_that_contradict_it():
    records = (unordered(with_commander(each), each, only={len(each.tricks) - 1}) for each in ATTEMPTS)
    outcomes = ((each, [replay(one).status for one in readings_of(each).attempts]) for each in records)
    record, statuses = next(pair for pair in outcomes if set(pair[1]) == {Status.WON, Status.LOST})
    assert review(record, samples=0).outcome == DEPENDS
    found = review(replace(record, result=Status.LOST), samples=0)
    assert (found.outcome, found.readings) == (Status.LOST, statuses.count(Status.LOST))

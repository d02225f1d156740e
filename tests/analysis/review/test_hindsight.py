"""Could they have known?"""

from dataclasses import replace
from itertools import islice

import pytest

from crewsolve.analysis.review.as_seen.hindsight import could_they_have_known
from crewsolve.analysis.review.judgements import Comparison, Hindsight, Judgement
from crewsolve.analysis.review.reviewing import review
from crewsolve.analysis.unseen.fitting_deals import FittingDeals
from crewsolve.model.answer import Verdict
from crewsolve.model.cards import Card
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import Game
from crewsolve.model.turns import Choice, Option
from crewsolve.support.dice import Dice
from tests.analysis.review.games import corpus, drafted, patience, verdict
from tests.analysis.review.test_knowledge import hidden_swaps, view_at

WIN, LOSS, OPEN = Verdict.WINNABLE, Verdict.DOOMED, Verdict.UNKNOWN


def judged(before, card, samples=100):
    rivals = [
        other
        for other in Game(
            replace(before, draw=None) if len(before.plays) < before.seats else before
        ).legal_cards()
        if other is not card
    ]
    return could_they_have_known(before, card, rivals, patience(), seed=0, samples=samples)


def losing_turns():
    """Each position of the corpus just before its losing card, and that card."""
    for attempt, expected in corpus():
        card = Card[expected["mistake"]["card"]]
        yield attempt.with_plays(attempt.plays[: attempt.plays.index(card)]), card


def late_turns(fewest, most):
    late = (turn for turn in losing_turns() if len(turn[0].deck) - len(turn[0].plays) < 15)
    return (turn for turn in late if fewest <= FittingDeals(view_at(turn[0])).count <= most)


def test_few_deals_are_all_tried_and_match_solving_every_card_of_each():
    turns = list(islice(late_turns(2, 60), 12))
    assert len(turns) == 12
    for before, card in turns:
        found, fitting = judged(before, card), FittingDeals(view_at(before))
        assert (found.exact, found.deals) == (True, fitting.count)
        deals = [fitting.deal(number) for number in range(fitting.count)]
        assert found.wins == {
            each: sum(verdict(deal.with_plays([*deal.plays, each])) is WIN for deal in deals)
            for each in Game(before).legal_cards()
        }


def test_no_chance_exceeds_the_open_hand_share_beside_it():
    for before, card in list(losing_turns())[7::30]:
        found = judged(before, card, samples=12)
        if not before.awaits_draw:
            assert all(found.comparison.chance(each) <= found.share(each) + 1e-9 for each in found.wins)


def test_moving_cards_between_hidden_hands_leaves_the_shares_unchanged():
    turns = list(losing_turns())[20::16]
    pairs = [
        (before, card, moved_deal) for before, card in turns for moved_deal in islice(hidden_swaps(before), 1)
    ]
    assert len(pairs) >= 8
    for before, card, moved_deal in pairs:
        assert moved_deal.hands != before.hands or moved_deal.jarvis != before.jarvis
        known, moved = (judged(each, card, samples=8) for each in (before, moved_deal))
        assert known == moved


def test_a_draw_that_is_still_to_come_is_not_known():
    attempt = drafted(12, 4, 0)
    draws = [with_random_draw(attempt, Dice(key)) for key in (1, 2)]
    one, other = (judged(each, Card.R4, samples=4) for each in draws)
    assert one == other
    assert set(one.wins) == attempt.hands[attempt.commander]


def test_the_seed_decides_the_sample_and_the_id_does_not():
    attempt = corpus()[90][0]
    same, renamed = (
        review(each, samples=10, reasons=False).hindsight for each in (attempt, replace(attempt, id="other"))
    )
    assert same == renamed
    assert any(review(attempt, samples=10, seed=seed, reasons=False).hindsight != same for seed in (1, 2, 3))


def hindsight(chances, wins, *, better=False, exact=False, samples=100, undecided=0):
    """Of pink 1, which was played, and pink 2, which would have kept the win. `wins` are out of 42 deals."""
    cards = Card.P1, Card.P2
    options = {
        card: Option(Choice(card), 0.5, chance, samples=samples)
        for card, chance in zip(cards, chances, strict=True)
    }
    comparison = Comparison(Card.P1, options, Card.P2, better)
    counts = dict(zip(cards, wins, strict=True)), {Card.P1: undecided, Card.P2: 0}
    return Hindsight(0, Card.P1, (Card.P2,), comparison, *counts, 42, 42 if exact else 10**6, exact)


@pytest.mark.parametrize(
    ("found", "judgement"),
    [
        (hindsight((0.3, 0.6), (40, 42), better=True), Judgement.AVOIDABLE),
        (hindsight((0.3, 0.6), (10, 42), better=False), Judgement.TOO_CLOSE),  # Within noise.
        (hindsight((0.3, 0.38), (10, 42), better=True), Judgement.TOO_CLOSE),  # Within the margin.
        (hindsight((0.1, 0.3), (15, 16), better=True, exact=True), Judgement.TOO_CLOSE),
        (hindsight((0.1, 0.3), (15, 30), better=True, exact=True), Judgement.AVOIDABLE),
        (hindsight((0.1, 0.3), (15, 30), better=True, exact=True, undecided=12), Judgement.TOO_CLOSE),
        (hindsight((0.0, 0.12), (0, 2), better=True), Judgement.TOO_CLOSE),  # Nearly hopeless.
        (hindsight((0.6, 0.5), (30, 42)), Judgement.UNLUCKY),
        (hindsight((0.6, 0.3), (30, 42), exact=True), Judgement.UNLUCKY),  # Open hands never blame.
        (hindsight((0.6, 0.5), (30, 42), samples=5), Judgement.TOO_CLOSE),
        (hindsight((0.0, 0.0), (30, 42)), Judgement.TOO_CLOSE),
    ],
)
def test_a_card_is_avoidable_only_by_the_margin_and_beyond_sampling_error(found, judgement):
    assert found.judgement is judgement
    assert found.better == (Card.P2,) * (judgement is Judgement.AVOIDABLE)


def test_only_a_card_that_would_have_kept_the_win_is_held_up():
    for attempt, expected in corpus()[::30]:
        assert (
            review(attempt, samples=8, reasons=False).hindsight.rival.name in expected["mistake"]["instead"]
        )


def test_deals_are_shuffled_without_being_listed():
    fitting = FittingDeals(view_at(drafted(10, 4, 0)))
    assert len({deal.hands for deal in islice(fitting.shuffled(Dice(0)), 20)}) == 20  # Of 5 * 10^12.
    before, _ = next(late_turns(20, 60))
    fitting = FittingDeals(view_at(before))
    every = [repr(fitting.deal(number)) for number in range(fitting.count)]
    assert sorted(map(repr, fitting.shuffled(Dice(0)))) == sorted(every)

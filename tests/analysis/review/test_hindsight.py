"""Could they have known?"""

from dataclasses import replace
from itertools import islice

import pytest

from crewsolve.analysis.review.fitting_deals import FittingDeals
from crewsolve.analysis.review.hindsight import Judgement, could_they_have_known, judge_card
from crewsolve.analysis.review.reviewing import review
from crewsolve.model.answer import Verdict
from crewsolve.model.cards import Card
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import Game
from crewsolve.support.dice import Dice
from tests.analysis.review.games import corpus, drafted, patience, verdict
from tests.analysis.review.test_knowledge import hidden_swaps, knowledge_at

WIN, LOSS, OPEN = Verdict.WINNABLE, Verdict.DOOMED, Verdict.UNKNOWN


def judged(before, card, **options):
    rivals = [
        other
        for other in Game(
            replace(before, draw=None) if len(before.plays) < before.seats else before
        ).legal_cards()
        if other is not card
    ]
    return could_they_have_known(before, card, rivals, patience(), **options)


def losing_turns():
    """Each position of the corpus just before its losing card, and that card."""
    for attempt, expected in corpus():
        card = Card[expected["mistake"]["card"]]
        yield attempt.with_plays(attempt.plays[: attempt.plays.index(card)]), card


def late_turns(fewest, most):
    late = (turn for turn in losing_turns() if len(turn[0].deck) - len(turn[0].plays) < 15)
    return (turn for turn in late if fewest <= FittingDeals(knowledge_at(turn[0])).count <= most)


def test_few_deals_are_all_tried_and_match_solving_every_card_of_each():
    turns = list(islice(late_turns(2, 60), 12))
    assert len(turns) == 12
    for before, card in turns:
        found, fitting = judged(before, card), FittingDeals(knowledge_at(before))
        assert (found.exact, found.deals) == (True, fitting.count)
        deals = [fitting.deal(number) for number in range(fitting.count)]
        assert found.wins == {
            each: sum(verdict(deal.with_plays([*deal.plays, each])) is WIN for deal in deals)
            for each in Game(before).legal_cards()
        }


def test_sampled_shares_match_exact_enumeration():
    turns = list(islice(late_turns(201, 500), 2))
    assert len(turns) == 2
    for before, card in turns:
        exact = judged(before, card, samples=500)
        sampled = judged(before, card, samples=200)
        assert (exact.exact, sampled.exact, sampled.deals) == (True, False, 200)
        for each in exact.wins:
            share = exact.share(each)
            assert abs(sampled.share(each) - share) <= 3.5 * (share * (1 - share) / 200) ** 0.5


def test_moving_cards_between_hidden_hands_leaves_the_shares_unchanged():
    turns = list(losing_turns())[20::16]
    twins = [(before, card, twin) for before, card in turns for twin in islice(hidden_swaps(before), 1)]
    assert len(twins) >= 8
    for before, card, twin in twins:
        assert twin.hands != before.hands or twin.jarvis != before.jarvis
        known, moved = (judged(each, card, samples=8) for each in (before, twin))
        assert known == moved


def test_a_draw_that_is_still_to_come_is_not_known():
    attempt = drafted(12, 4, 0)
    draws = [with_random_draw(attempt, Dice(key)) for key in (1, 2)]
    one, other = (judged(each, Card.R4, samples=4) for each in draws)
    assert one == other
    assert set(one.wins) == attempt.hands[attempt.commander]


def test_the_seed_decides_the_sample_and_the_id_does_not():
    attempt = corpus()[90][0]
    same, renamed = (review(each, samples=20).hindsight for each in (attempt, replace(attempt, id="other")))
    assert same == renamed
    assert any(review(attempt, samples=20, seed=seed).hindsight != same for seed in (1, 2, 3))


@pytest.mark.parametrize(
    ("counts", "exact", "judgement"),
    [
        ({(LOSS, WIN): 12, (WIN, LOSS): 1, (WIN, WIN): 30}, False, Judgement.AVOIDABLE),
        ({(LOSS, WIN): 12, (WIN, LOSS): 8, (WIN, WIN): 30}, False, Judgement.TOO_CLOSE),
        ({(LOSS, WIN): 2, (WIN, LOSS): 1}, True, Judgement.AVOIDABLE),
        ({(LOSS, WIN): 1, (WIN, WIN): 15, (LOSS, LOSS): 26}, True, Judgement.TOO_CLOSE),
        ({(LOSS, WIN): 9, (LOSS, LOSS): 91}, False, Judgement.TOO_CLOSE),
        ({(LOSS, WIN): 3, (WIN, LOSS): 3, (WIN, WIN): 30}, False, Judgement.UNLUCKY),
        ({(WIN, LOSS): 2}, False, Judgement.TOO_CLOSE),
        ({(LOSS, LOSS): 50}, False, Judgement.TOO_CLOSE),
        ({(OPEN, WIN): 30, (WIN, WIN): 30}, False, Judgement.TOO_CLOSE),
    ],
)
def test_a_card_is_avoidable_only_by_the_margin_and_beyond_sampling_error(counts, exact, judgement):
    rows = [{Card.P1: played, Card.P2: other} for (played, other), n in counts.items() for _ in range(n)]
    assert judge_card(Card.P1, [Card.P2], rows, exact=exact)[0] is judgement


def test_equally_good_cards_are_rarely_called_avoidable():
    dice, cards = Dice("ties"), list(Card)[:6]
    trials = ([{card: dice.choice([WIN, LOSS]) for card in cards} for _ in range(60)] for _ in range(300))
    assert (
        sum(judge_card(Card.P1, cards[1:], rows, exact=False)[0] is Judgement.AVOIDABLE for rows in trials)
        <= 15
    )


def test_a_better_card_that_would_have_lost_too_makes_nothing_avoidable():
    rows = [{Card.P1: LOSS, Card.P2: WIN, Card.P3: LOSS}] * 20 + [dict.fromkeys(list(Card)[:3], WIN)] * 20
    assert judge_card(Card.P1, [Card.P3], rows, exact=True) == (Judgement.UNLUCKY, (Card.P2,))


def test_deals_are_shuffled_without_being_listed():
    fitting = FittingDeals(knowledge_at(drafted(10, 4, 0)))
    assert len({deal.hands for deal in islice(fitting.shuffled(Dice(0)), 20)}) == 20  # Of 5 * 10^12.
    before, _ = next(late_turns(20, 60))
    fitting = FittingDeals(knowledge_at(before))
    every = [repr(fitting.deal(number)) for number in range(fitting.count)]
    assert sorted(map(repr, fitting.shuffled(Dice(0)))) == sorted(every)

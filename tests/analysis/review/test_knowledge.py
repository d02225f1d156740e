"""The deals that fit what a player knew, against a brute force that knows nothing of places or limits."""

from dataclasses import replace
from itertools import combinations, permutations

import pytest

from crewsolve.analysis.unseen.fitting_deals import FittingDeals
from crewsolve.analysis.unseen.knowledge import knowledge_of
from crewsolve.model.attempt import Direction, Jarvis, Pass, Position, Signal
from crewsolve.model.game import Game
from crewsolve.model.radio import signal_fault
from crewsolve.model.validation import validate
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput
from tests.analysis.review.games import drafted, played, with_pass


def observer_of(attempt):
    return attempt.decider(Game(attempt).turn)


def view_at(attempt):
    return Game(attempt).view(observer_of(attempt))


def knowledge_at(attempt):
    return knowledge_of(view_at(attempt))


def swapped(attempt, moves):
    """The attempt with each card of `moves` put where its partner was. The tricks stay."""

    def at(card):
        return moves.get(card, card)

    jarvis = attempt.jarvis
    return replace(
        attempt,
        hands=tuple(frozenset(map(at, hand)) for hand in attempt.hands),
        jarvis=jarvis and Jarvis(jarvis.seat, {at(top): at(under) for top, under in jarvis.covers.items()}),
        distress=attempt.distress
        and Pass(attempt.distress.direction, tuple(map(at, attempt.distress.cards))),
        draw=attempt.draw and tuple(map(at, attempt.draw)),
    )


def seen_cards(attempt, observer):
    """All that the observer has seen, or None if the attempt breaks a rule."""
    try:
        validate(attempt)
    except BadInput:
        return None
    if any(signal_fault(attempt, index) for index in range(len(attempt.radio))):
        return None
    start, now = Game.at_start(attempt), Game(attempt)
    jarvis = attempt.jarvis and attempt.jarvis.seat
    passes = attempt.distress and [
        card
        for giver, card in enumerate(attempt.distress.cards)
        if {giver, (giver + attempt.distress.direction.step) % attempt.seats} & {observer, jarvis}
    ]
    return (
        attempt.hands[observer],
        start.hands[observer],
        now.hands[observer],
        attempt.commander,
        passes,
        attempt.jarvis and (now.face_up(jarvis), set(start.covers)),
        [attempt.seat_of(rule.player) for rule in attempt.rules.conditions if getattr(rule, "player", None)],
    )


def hidden_cards(attempt):
    now = Game(attempt)
    seen = now.face_up(attempt.jarvis.seat) if attempt.jarvis else set()
    return sorted(set().union(*now.hands) - now.hands[observer_of(attempt)] - seen)


def position(attempt):
    now = Game(attempt)
    return tuple(map(frozenset, now.hands)), frozenset(now.covers.items())


def hidden_swaps(attempt):
    """The attempt with two hidden cards swapped, in every way that the player could not have noticed."""
    observer = observer_of(attempt)
    seen = seen_cards(attempt, observer)
    for one, other in combinations(hidden_cards(attempt), 2):
        other_deal = swapped(attempt, {one: other, other: one})
        if seen_cards(other_deal, observer) == seen and position(other_deal) != position(attempt):
            yield other_deal


@pytest.mark.parametrize(("mission", "players"), [(10, 3), (10, 4), (6, 4), (46, 5), (10, 2)])
def test_late_positions_have_exactly_the_deals_that_brute_force_finds(mission, players):
    counts = []
    for index in range(8):
        cards = 40 - 6 - (players < 4) - (players == 2) * 2 - (players == 3)
        attempt = played(drafted(mission, players, index), Dice(index), cards, to_the_end=True, radio=True)
        hidden, observer = hidden_cards(attempt), observer_of(attempt)
        seen = seen_cards(attempt, observer)
        other_deals = {
            position(other_deal): other_deal
            for order in permutations(hidden)
            if seen_cards(other_deal := swapped(attempt, dict(zip(hidden, order, strict=True))), observer)
            == seen
        }
        fitting = FittingDeals(view_at(attempt))
        found = [position(fitting.deal(number)) for number in range(fitting.count)]
        assert len(found) == len(other_deals)
        assert set(found) == other_deals.keys()
        counts.append(fitting.count)
    assert max(counts) > 1


CASES = [
    (10, 4, False),
    (12, 4, False),
    (12, 2, False),
    (12, 3, True),
    (46, 4, True),
    (14, 5, True),
    (10, 2, True),
]


def midgame(mission, players, passing, index):
    dice, attempt = Dice("midgame", index), drafted(mission, players, index)
    attempt = with_pass(attempt, dice) if passing else attempt
    return played(attempt, dice, 5 + 4 * index, to_the_end=True, radio=True)


@pytest.mark.parametrize("case", CASES)
def test_every_numbered_deal_is_legal_and_shows_the_player_the_same_cards(case):
    for index in range(5):
        attempt = midgame(*case, index)
        observer, now = observer_of(attempt), Game(attempt)
        fitting = FittingDeals(view_at(attempt))
        for number in {0, fitting.count // 3, fitting.count // 2, fitting.count - 1}:
            deal = replace(fitting.deal(number), radio=attempt.radio)
            validate(deal)
            assert not any(signal_fault(deal, each) for each in range(len(deal.radio)))
            game = Game(deal)
            assert (game.hands[observer], game.tricks) == (now.hands[observer], now.tricks)
            assert game.legal_cards() == now.legal_cards()


@pytest.mark.parametrize("case", CASES)
def test_moving_hidden_cards_changes_nothing_that_the_player_knew(case):
    moved = 0
    for index in (2, 4):
        attempt = midgame(*case, index)
        known = knowledge_at(attempt)
        for other_deal in hidden_swaps(attempt):
            assert knowledge_at(other_deal) == known
            moved += 1
    assert moved


@pytest.mark.parametrize("case", CASES)
def test_the_real_deal_always_fits(case):
    for index in range(5):
        attempt = midgame(*case, index)
        known, start = knowledge_at(attempt), Game.at_start(attempt)
        for seat, hand in enumerate(start.hands):
            for card in hand:
                assert seat in {known.places[option].first for option in known.options[card]}
        assert FittingDeals(view_at(attempt)).count


def test_before_any_card_the_commander_knows_only_their_own_hand():
    assert FittingDeals(view_at(drafted(10, 4, 0))).count == 5_550_996_791_340  # 30! / 10!^3


def test_a_card_that_was_passed_on_is_known_to_be_there():
    attempt = with_pass(drafted(10, 4, 0), Dice(0))
    attempt = replace(attempt, distress=attempt.distress._replace(direction=Direction.LEFT))
    known, commander = knowledge_at(attempt), attempt.commander
    (option,) = known.options[attempt.distress.cards[commander]]
    assert known.places[option].first == (commander + 1) % 4


def test_a_signal_that_is_still_to_come_tells_nothing():
    attempt = drafted(10, 4, 0)
    seat = (attempt.commander + 1) % 4
    signal = Signal(seat, 2, min(attempt.hands[seat]), Position.LOWEST)
    assert knowledge_at(replace(attempt, radio=(signal,))) == knowledge_at(attempt)

import pytest

from crewsolve import BadInput, Card, Game, deal
from tests.corpus import corpus


def test_stepping_with_an_undo_at_each_card_gives_the_recorded_outcome():
    cases = corpus("reviews", field="outcome")
    assert len(cases) == 210
    for attempt, outcome in cases:
        game = Game(attempt.with_plays([]))
        for card in attempt.plays:
            before = (game.turn, game.legal_cards(), game.outcome, game.attempt, game.view(game.turn))
            game.play(str(card))
            assert game.undo() is card
            assert (game.turn, game.legal_cards(), game.outcome, game.attempt, game.view(game.turn)) == before
            game.play(card)
        assert game.attempt == attempt
        assert game.outcome == outcome


def test_what_cannot_be_done_is_refused_and_changes_nothing():
    with pytest.raises(BadInput, match="owner or a role is open"):
        Game(deal(1)).play(Card.R4)
    game = Game(attempt := deal(1, draft="random"))
    with pytest.raises(BadInput, match="nothing to undo"):
        game.undo()
    with pytest.raises(BadInput, match="no card 'X9'"):
        game.play("X9")
    with pytest.raises(BadInput, match="no seat 4"):
        game.view(4)
    with pytest.raises(BadInput, match="turn, but"):
        game.play(min(attempt.hands[attempt.commander - 1]))
    assert game.attempt == attempt

"""The rules by which one position or card stands for another, each against wins that no engine found."""

from crewsolve.model.answer import checked_solution
from crewsolve.model.cards import CARDS, Card
from crewsolve.model.game import Game
from crewsolve.model.tricks import winning_card
from crewsolve.search.encode import bits_of, encode
from crewsolve.search.entry_points import advance, begin
from crewsolve.support.dice import Dice
from tests.model.tiny import tiny
from tests.search.planted import planted_win
from tests.search.probes import leads_to_try, load, lose_start, move_start, repeated_at_start, search


def wins(name, count):
    return (planted_win(Dice(name, index)) for index in range(count))


def cards_of(bits):
    return [card for card in CARDS if bits >> card & 1]


def after(win, tricks):
    return win.with_plays(win.plays[: tricks * win.seats])


def test_no_stored_loss_covers_a_position_or_a_lead_of_a_winning_line():
    narrowed = 0
    for win in wins("losses", 600):
        game = Game(after(win, len(win.tricks) // 3))
        encode(search, game, None)
        search.turn.seat, search.turn.max_nodes = game.turn, 3_000
        begin(search, 250, bits_of(game.legal_cards()))  # To judge every card leaves many losses behind.
        advance(search, 10**6)
        for trick in win.tricks[len(game.tricks) :]:
            if len(game.tricks) > len(win.tricks) // 3:
                move_start(game)
                suits = {card.suit for card in cards_of(leads_to_try(search))}
                assert trick[0].suit in suits, (win, trick)
                narrowed += not suits.issuperset(card.suit for card in game.legal_cards())
            game.play_all(trick)
    assert narrowed > 10


HANDS, TASKS = "R4 P9 P8 B1 B2 | P2 P3 P4 B3 G1 | P5 P6 B4 B5 B9", "N:P2 S:G1"


def leads_after(line, lost):
    """The leads that are left after `line`, once the position after `lost` is known to be lost."""
    attempt = tiny(HANDS, tasks=TASKS)
    load(attempt)
    games = [Game(attempt.with_plays([Card.named(name) for name in each.split()])) for each in (lost, line)]
    move_start(games[0])
    lose_start(search)
    move_start(games[1])
    return [card for card in cards_of(leads_to_try(search)) if card in games[1].legal_cards()]


def test_a_loss_with_a_mimicked_task_done_covers_the_position_that_kept_it_and_not_the_other_way():
    assert not leads_after("P9 P3 P5", lost="P9 P2 P5")
    assert leads_after("P9 P2 P5", lost="P9 P3 P5")


def test_a_loss_with_one_leader_rules_out_the_suits_that_this_seat_has_to_follow():
    hands = "R4 P1 P9 B1 G2 | P2 P8 B3 B4 Y1 | P5 P6 B5 B6 B9"
    attempt = tiny(hands, tasks="S:B9")
    load(attempt)
    move_start(Game(attempt.with_plays([Card.P1, Card.P8, Card.P5])))
    lose_start(search)
    move_start(Game(attempt.with_plays([Card.P9, Card.P8, Card.P5])))
    assert cards_of(leads_to_try(search)) == [Card.G2, Card.R4]


def test_a_plain_card_can_play_the_part_of_a_mimicked_task():
    tried = 0
    for win in wins("mimics", 600):
        load(after(win, done := int(bool(win.draw))))
        for trick in Game(win).tricks[done:]:
            for task in set(cards_of(search.goals.mimicked)).intersection(trick.cards):
                plain = cards_of(search.losses.mimics[task])
                mimic = plain[-1] if task is trick.winning_card else plain[0]
                cards = [mimic if card is task else card for card in trick.cards]
                assert cards.index(winning_card(cards)) == trick.cards.index(trick.winning_card), (win, task)
                tried += 1
    assert tried > 500


def test_a_repeated_card_can_change_places_with_the_next_lower():
    suits = []
    for win in wins("repeated", 300):
        for done in range(len(win.tricks)):
            load(position := after(win, done))
            for card in cards_of(repeated_at_start(search)):
                lower = cards_of(search.start.live & (1 << card) - 1)[-1]
                swap = {card: lower, lower: card}
                checked_solution(position, win.with_plays([swap.get(each, each) for each in win.plays]))
                suits.append(card.suit.word)
    assert min(suits.count("rocket"), suits.count("pink")) > 20

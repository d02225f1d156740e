"""The rules by which one position or card stands for another, each against wins that no engine found."""

from itertools import product

from crewsolve.model.answer import checked_solution
from crewsolve.model.bits import ROCKETS
from crewsolve.model.cards import CARDS, Card
from crewsolve.model.game import Game
from crewsolve.model.tricks import winning_card
from crewsolve.search.lazy.encode import bits_of, encode
from crewsolve.search.lazy.entry_points import advance, begin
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
        discards = []
        for trick in win.tricks[len(game.tricks) :]:
            for on_credit in ([], discards) if len(game.tricks) > len(win.tricks) // 3 else ():
                move_start(game, on_credit)
                suits = {card.suit for card in cards_of(leads_to_try(search))}
                assert trick[0].suit in suits, (win, trick)
                narrowed += not suits.issuperset(card.suit for card in game.legal_cards())
            game.play_all(trick)
            discards += [card for card in trick if card.suit is not trick[0].suit]
    assert narrowed > 20  # Each position is asked about twice.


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
                plain = cards_of(search.layout.count_bits[task] & ~search.deal.named)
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


def real_hands(counts, held):
    """Every way to hold so many plain cards, with at most `counts` in each colour."""
    return {hand for hand in product(*(range(count + 1) for count in counts)) if sum(hand) == held}


def test_a_widened_loss_covers_just_the_twins_with_no_other_real_hand():
    hands = "R4 R3 P1 P2 P3 B1 B2 G1 | R2 Y1 Y2 Y3 Y4 Y5 Y6 Y7 | R1 P4 P5 P6 B4 B5 B6 G4"
    colours, widened = [[Card.P1, Card.P2, Card.P3], [Card.B1, Card.B2], [Card.G1]], 0
    all_counts = list(product(range(4), range(3), range(2)))

    def move_to(counts, held):
        cards = [card for colour, count in zip(colours, counts, strict=True) for card in colour[::-1][:count]]
        search.start.live = search.start.pattern = search.layout.counted & ~search.deal.hands[0]
        search.start.live |= bits_of(cards) | search.deal.named
        search.start.pattern |= bits_of(cards)
        search.start.trick = 6 - held

    for held, lost in product((1, 2, 3), all_counts):
        load(tiny(hands, tasks="S:R1"))
        move_to(lost, held)
        lose_start(search)
        for asked in all_counts:
            if min(sum(lost), sum(asked)) >= held:
                move_to(asked, held)
                covered = real_hands(asked, held) <= real_hands(lost, held)
                assert (not leads_to_try(search)) == covered, (held, lost, asked)
                widened += covered and sum(asked) > sum(lost)
    assert widened > 40


def test_equivalent_rockets_can_take_each_others_places():
    tried = 0
    for win in wins("rockets", 400):
        load(start := after(win, done := int(bool(win.draw))))
        for tricks in range(done + 1, len(win.tricks)):
            game = Game(after(win, tricks))
            held = [card for card in cards_of(ROCKETS) if any(card in hand for hand in game.hands)]
            lowest = cards_of(search.layout.rockets[bits_of(held) >> Card.R1])
            if lowest != held:
                swap, rest = dict(zip(held, lowest, strict=True)), win.tricks[tricks:]
                assert [seat_of(start, card) for card in held] == [seat_of(start, card) for card in lowest]
                for trick in rest:
                    cards = [swap.get(card, card) for card in trick]
                    assert cards.index(winning_card(cards)) == trick.index(winning_card(trick)), (win, tricks)
                named = {task.card for task in win.tasks}.union(
                    *(getattr(each, "cards", ()) for each in win.rules.conditions)
                )
                assert all(old is new or named.isdisjoint({old, new}) for old, new in swap.items())
                tried += 1
    assert tried > 100


def seat_of(attempt, card):
    return next(seat for seat, hand in enumerate(Game(attempt).hands) if card in hand)

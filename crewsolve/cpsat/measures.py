"""Measures, each as a list of literals whose number of true ones is its value."""

from functools import cache
from typing import assert_never

from crewsolve.cpsat.formula import FALSE, TRUE, Literal
from crewsolve.cpsat.play import Play
from crewsolve.model.cards import ROCKETS, Card
from crewsolve.model.goals.algebra import Cards, Leads, LongestRun, Measure, Seats, TrickIs, Tricks
from crewsolve.model.goals.measuring import scarce_cards


class Measures:
    """Tricks count from 0 here. Each literal is made once, however many goals ask for it."""

    def __init__(self, play: Play) -> None:
        self.play, self.formula = play, play.formula
        self.won = cache(self._won)
        self.step = cache(self._step)
        self.value = cache(self._value)
        self._is_of_kind = cache(self._kind)
        self._rank_sum = cache(self._sum_of_ranks)

    def _won(self, who: Seats, trick: int) -> Literal:
        wins = self.play.wins[trick]
        if 2 * len(who) > len(wins):
            return ~self.formula.any_of([won for seat, won in enumerate(wins) if seat not in who])
        return self.formula.any_of([wins[seat] for seat in who])

    def _step(self, measure: Measure[Seats], trick: int) -> list[Literal]:
        """What this trick adds to the measure."""
        formula, play, who = self.formula, self.play, measure.who
        match measure:
            case Cards():
                return [
                    formula.both(play.played[trick][card], self.won(who, trick))
                    for card in sorted(measure.cards)
                ]
            case Tricks():
                if (won := self.won(who, trick)) == FALSE:
                    return [FALSE]
                return [formula.both(won, self._is_of_kind(measure.kind, trick))]
            case Leads():
                return [
                    formula.any_of([play.plays_one_of(trick, seat, measure.cards, turn=0) for seat in who])
                ]
            case LongestRun():
                # The longest run grows when one of a new length ends here.
                before = self._runs([self.won(who, each) for each in range(trick)])
                after = self._runs([self.won(who, each) for each in range(trick + 1)])
                return [
                    formula.any_of(
                        [formula.both(new, ~old) for new, old in zip(after, [*before, FALSE], strict=True)]
                    )
                ]
            case _:
                assert_never(measure)

    def _value(self, measure: Measure[Seats]) -> list[Literal]:
        """At the horizon."""
        tricks = self.play.tricks
        if isinstance(measure, LongestRun):
            return self._runs([self.won(measure.who, trick) for trick in tricks])
        steps = [self.step(measure, trick) for trick in tricks]
        if isinstance(measure, Cards):  # A card is taken once, so one literal for each card says more.
            return [self.formula.any_of(by_trick) for by_trick in zip(*steps, strict=True)]
        return [literal for step in steps for literal in step]

    def ceiling(self, measure: Measure[Seats]) -> list[Literal]:
        """The value and its `measuring.headroom` together."""
        play, later = self.play, range(len(self.play.tricks), self.play.attempt.total_tricks)
        if play.to_the_end:
            return self.value(measure)
        match measure:
            case LongestRun():
                return self._runs(
                    [self.won(measure.who, trick) for trick in play.tricks] + [TRUE] * len(later)
                )
            case Cards() | Leads():
                cards = measure.cards
            case Tricks(_, kind):
                if (scarce := scarce_cards(kind)) is None:
                    return self.value(measure) + [TRUE for n in later if kind.at is None or n + 1 in kind.at]
                cards = scarce
            case _:
                assert_never(measure)
        return self.value(measure) + [~play.gone[-1][card] for card in sorted(cards)]

    def _runs(self, wins: list[Literal]) -> list[Literal]:
        """In unary: whether there is a run of one win, of two, and so on."""
        runs, ending = [], wins
        for length in range(1, len(wins) + 1):
            runs.append(self.formula.any_of(ending))
            ending = [self.formula.both(run, won) for run, won in zip(ending, wins[length:], strict=False)]
        return runs

    def _kind(self, kind: TrickIs, trick: int) -> Literal:
        formula, play = self.formula, self.play
        played, takes, seats = play.played[trick], play.takes[trick], play.attempt.seats
        if kind.at is not None and trick + 1 not in kind.at:
            return FALSE
        parts = []
        if kind.won_with is not None:
            parts.append(formula.the_one_of([takes[card] for card in sorted(kind.won_with)]))
        if kind.holds is not None:
            parts.append(formula.any_of([played[card] for card in sorted(kind.holds)]))
        if kind.catches is not None:
            parts.append(
                formula.any_of([formula.both(played[it], ~takes[it]) for it in sorted(kind.catches)])
            )
        if kind.only is not None:
            parts += [~played[card] for card in play.deck if card not in kind.only]
        if kind.ends_with is not None:
            endings = [
                play.plays_one_of(trick, seat, kind.ends_with, turn=seats - 1) for seat in range(seats)
            ]
            parts.append(formula.any_of(endings))
        if kind.has_sum:
            sums = kind.sums(seats)
            more_than = [TRUE, *self._rank_sum(trick), *[FALSE] * max(sums.start, sums.stop)]
            parts += [*(~played[card] for card in play.deck if card in ROCKETS)]
            parts += [more_than[sums.start], ~more_than[sums.stop]]
        if kind.same_count:
            first, second = (self._how_many(trick, cards) for cards in kind.same_count)
            parts += [first[0], *(formula.same(one, other) for one, other in zip(first, second, strict=True))]
        return formula.all_of(parts)

    def _how_many(self, trick: int, cards: frozenset[Card]) -> list[Literal]:
        seats = range(self.play.attempt.seats)
        return self.formula.unary([self.play.plays_one_of(trick, seat, cards) for seat in seats])

    def _sum_of_ranks(self, trick: int) -> list[Literal]:
        """In unary. What it is with a rocket does not matter."""
        play = self.play
        above = [frozenset(card for card in play.deck if card.rank > rank) for rank in range(1, 9)]
        ranks = [
            [play.plays_one_of(trick, seat, cards) for cards in above] for seat in range(play.attempt.seats)
        ]
        return [TRUE] * len(ranks) + self.formula.sum_of(ranks)

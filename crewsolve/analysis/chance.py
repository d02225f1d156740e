"""Mission 12 before its draw: the crew picks an opening, then chance picks the cards.

An opening is the choices before play and all of trick 1. The crew maximises over openings, and the draw is a
minimising node: one draw that loses cuts an opening off. Draws that did so before are tried first.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import prod
from typing import NamedTuple

from crewsolve.analysis.engines import Decision, Engine, decide
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.choices import drawable_cards, pass_choices, settlements
from crewsolve.model.deadline import Deadline
from crewsolve.model.dealing import Dice
from crewsolve.model.referee import Status, judge
from crewsolve.model.table import Table

Draw = tuple[Card, ...]

_KILLERS = 6  # Losing draws that are remembered.
_CANDIDATES = 256  # Openings that enter the contest for the best odds.
_FIRST_SAMPLE = 4  # Draws for each of them. Every round halves the field and doubles this.
_SAMPLE_TIME = 0.2  # The share of the time that is kept for weighing openings.


class Chance(NamedTuple):
    """The best opening found, and how it fares."""

    opening: Attempt  # Owners, roles and any pass chosen, and trick 1 played. No draw.
    winning: int  # Of `draws`, those that leave a win.
    draws: int
    sampled: bool  # Whether `draws` is a uniform sample and not all of them.
    example: Attempt  # One win from the opening, with its draw.

    @property
    def share(self) -> float:
        return self.winning / self.draws


def decide_before_draw(
    attempt: Attempt, deadline: Deadline, *, engine: Engine = Engine.AUTO, distress: bool = False
) -> tuple[Decision, Chance | None]:
    """The verdict of an attempt whose draw is not given and that has at most trick 1 played.

    Winnable: some first trick wins whatever is drawn. Doomed: none wins under any draw. Otherwise chance.
    If time runs out after one winning draw is known, the verdict is unknown, yet a Chance comes with it.
    With `distress` a pass is chosen only if it makes the win certain, or if there is no chance without one.
    """
    draws = _Draws(engine)
    verdict, chance = draws.weigh(attempt, deadline.share(0.5) if distress else deadline, False)
    if distress and verdict in (Verdict.DOOMED, Verdict.CHANCE):
        with_pass, better = draws.weigh(attempt, deadline, True, odds=verdict is Verdict.DOOMED)
        if with_pass is Verdict.WINNABLE or verdict is Verdict.DOOMED:
            verdict, chance = with_pass, better
        elif with_pass is Verdict.UNKNOWN:
            verdict = Verdict.UNKNOWN
    solution = chance.example if chance and verdict is Verdict.WINNABLE else None
    return Decision(verdict, solution, Engine.SEARCH, draws.nodes, draws.loading), chance


class _Draws:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.nodes, self.loading = engine, 0, 0.0
        self.killers: list[Draw] = []
        self.wins: list[tuple[int, Attempt]] = []  # For each opening that lost: its run of wins, and one.

    def weigh(
        self, attempt: Attempt, deadline: Deadline, must_pass: bool, *, odds: bool = True
    ) -> tuple[Verdict, Chance | None]:
        self.wins = []
        proving = deadline.share(1 - _SAMPLE_TIME)
        sure, complete = self._sure_opening(attempt, proving, must_pass)
        if sure:
            return Verdict.WINNABLE, sure
        if not odds:
            return Verdict.CHANCE if complete else Verdict.UNKNOWN, None
        if not self.wins:
            if (verdict := self._any_win(attempt, deadline, must_pass)) is not Verdict.WINNABLE:
                return verdict, None
        return Verdict.CHANCE if complete else Verdict.UNKNOWN, self._best_odds(deadline)

    def _decide(self, attempt: Attempt, draw: Draw, deadline: Deadline, distress: bool = False) -> Decision:
        decision = decide(replace(attempt, draw=draw), deadline, engine=self.engine, distress=distress)
        self.nodes += decision.nodes
        self.loading += decision.loading
        return decision

    def _sure_opening(
        self, attempt: Attempt, deadline: Deadline, must_pass: bool
    ) -> tuple[Chance | None, bool]:
        """An opening that wins under every draw, and whether it is certain that there is none."""
        complete = True
        for opening in _openings(attempt, must_pass):
            options, run, example = drawable_cards(opening), 0, None
            killers = [draw for draw in self.killers if all(map(list.__contains__, options, draw))]
            for draw in _chain(killers, _all_draws(options)):
                decision = self._decide(opening, draw, deadline)
                if not decision.solution:
                    complete &= decision.verdict is Verdict.DOOMED
                    self.killers = [draw, *(each for each in self.killers if each != draw)][:_KILLERS]
                    break
                run, example = run + 1, example or decision.solution
            else:
                assert example
                return Chance(opening, run, run, False, example), True
            if example:
                self.wins.append((run, example))
            if deadline.passed:
                return None, False
        return None, complete

    def _any_win(self, attempt: Attempt, deadline: Deadline, must_pass: bool) -> Verdict:
        """Whether any opening wins under any draw. Given the draw, the search covers all openings at once."""
        verdict = Verdict.DOOMED
        for passed in _passes(attempt, must_pass):
            for draw in _all_draws(drawable_cards(passed)):
                decision = self._decide(passed, draw, deadline)
                if decision.solution:
                    self.wins.append((1, decision.solution))
                    return Verdict.WINNABLE
                if deadline.passed:
                    return Verdict.UNKNOWN
                if decision.verdict is Verdict.UNKNOWN:
                    verdict = Verdict.UNKNOWN
        return verdict

    def _best_odds(self, deadline: Deadline) -> Chance:
        """Sample the most promising openings, keep the better half and repeat; then count the last one's."""
        self.wins.sort(key=lambda win: -win[0])
        field, sample, contest = (
            [win for _, win in self.wins[:_CANDIDATES]],
            _FIRST_SAMPLE,
            deadline.share(0.5),
        )
        while len(field) > 1 and not contest.passed:
            odds = [self._odds(example, contest, sample) for example in field]
            odds.sort(key=lambda chance: -chance.winning)
            field, sample = [chance.example for chance in odds[: len(odds) // 2]], 2 * sample
        return self._odds(field[0], deadline, None)

    def _odds(self, example: Attempt, deadline: Deadline, limit: int | None) -> Chance:
        """Count winning draws in random order, so that stopping early leaves a uniform sample."""
        opening = replace(example, tricks=example.tricks[:1], draw=None)
        options, winning, counted = drawable_cards(opening), 0, 0
        for draw in islice(_all_draws(options), limit):
            # Once time is up, only the first few draws are still tried, so that there is a share to show.
            verdict = self._decide(opening, draw, deadline if counted >= 20 else Deadline(0.02)).verdict
            if verdict is Verdict.UNKNOWN and counted >= 20:
                break
            winning, counted = winning + (verdict is Verdict.WINNABLE), counted + 1
        return Chance(opening, winning, counted, counted < prod(map(len, options)), example)


def _chain(killers: list[Draw], draws: Iterator[Draw]) -> Iterator[Draw]:
    yield from killers
    yield from (draw for draw in draws if draw not in killers)


def _all_draws(options: list[list[Card]]) -> Iterator[Draw]:
    """Every draw once, in a seeded random order: a shuffle that is carried only as far as it is read."""
    total, dice = prod(map(len, options)), Dice("draws")
    moved: dict[int, int] = {}
    for place in range(total):
        other = dice.choice(range(place, total))
        number, moved[other] = moved.get(other, other), moved.get(place, place)
        draw = []
        for cards in options:
            number, index = divmod(number, len(cards))
            draw.append(cards[index])
        yield tuple(draw)


def _passes(attempt: Attempt, must_pass: bool) -> Iterator[Attempt]:
    if not must_pass:
        return iter([attempt])
    passes = Dice("passes").shuffled(pass_choices(attempt))
    return (replace(attempt, distress=passed) for passed in passes)


def _openings(attempt: Attempt, must_pass: bool) -> Iterator[Attempt]:
    """Every opening that does not lose at once.

    Those that finish the most tasks in trick 1 come first, as they leave the draw the least to spoil.
    """
    for passed in _passes(attempt, must_pass):
        tricks = list(_first_tricks(Table.after(passed)))
        cards = {task.card for task in attempt.tasks}
        tricks.sort(key=lambda table: -len(cards.intersection(table.tricks[0].cards)))
        choices = list(islice(settlements(passed), 1000))
        for table in tricks:
            for settled in choices if len(choices) < 1000 else settlements(passed):
                if judge(settled, table.tricks).status is not Status.LOST:
                    yield settled.with_plays(list(table.tricks[0].cards))


def _first_tricks(table: Table) -> Iterator[Table]:
    if table.tricks:
        yield table
        return
    for card in table.legal_cards():
        after = table.copy()
        after.play(card)
        yield from _first_tricks(after)

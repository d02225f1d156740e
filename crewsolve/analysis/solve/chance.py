"""Mission 12 before its draw: the crew picks an opening, then chance picks the cards.

An opening is the choices before play and all of trick 1. The crew maximises over openings, and the draw is a
minimising node: one draw that loses cuts an opening off. Draws that did so before are tried first.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from math import prod

from crewsolve.analysis.engines import Decision, decide
from crewsolve.analysis.solve.result import Chance
from crewsolve.analysis.solve.winning_draws import WinningDraws
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.choices import drawable_cards, pass_choices, settlements
from crewsolve.model.game import Game
from crewsolve.model.referee import Status, judge
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice

Draw = tuple[Card, ...]

_KILLERS = 6  # Losing draws that are remembered.
_CANDIDATES = 128  # Openings that enter the contest for the best odds.
_FIRST_SAMPLE = 4  # Draws for each of them. Every round halves the field and doubles this.
_SMALLEST_SAMPLE = 20  # Draws that still get a moment each once time is up, so that there is a share to show.
_MOMENT = 0.02
_PROOF_TIME = 0.8  # The share of the time for finding a sure opening. The rest is for the odds.


def decide_before_draw(
    attempt: Attempt,
    deadline: Deadline,
    *,
    engine: Engine = Engine.AUTO,
    distress: bool = False,
    odds: bool = True,
) -> tuple[Decision, Chance | None]:
    """The verdict of an attempt whose draw is not given and that has at most trick 1 played.

    Winnable: some first trick wins whatever is drawn. Doomed: none wins under any draw. Otherwise chance.
    If time runs out after one winning draw is known, the verdict is unknown, yet a Chance comes with it.
    With `distress` a pass is chosen only if it makes the win certain, or if there is no chance without one.
    Without `odds` no time goes to finding the best opening, and the Chance rests on a small sample.
    """
    work = _Work(engine, odds)
    verdict, chance = work.weigh(attempt, deadline, must_pass=False)
    if distress and verdict is Verdict.DOOMED:
        verdict, chance = work.weigh(attempt, deadline, must_pass=True)
    elif distress and verdict is Verdict.CHANCE:
        verdict, sure = work.sure_opening(attempt, deadline, must_pass=True)
        chance = sure or chance
    solution = chance.example if chance and verdict is Verdict.WINNABLE else None
    return Decision(verdict, solution, work.answered, work.nodes, work.loading), chance


class _Opening:
    """One opening, with the first win found from it and the draws that are settled."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.winning, self.losing = attempt, WinningDraws(attempt), set[Draw]()
        self.options = self.winning.options
        self.example: Attempt | None = None

    def chance(self, winning: int, draws: int) -> Chance:
        assert self.example
        return Chance(self.attempt, winning, draws, draws < prod(map(len, self.options)), self.example)


class _Work:
    def __init__(self, engine: Engine, odds: bool) -> None:
        self._engine, self._odds = engine, odds
        self.nodes, self.loading, self.answered = 0, 0.0, Engine.SEARCH
        self._killers: list[Draw] = []
        self._runs: list[tuple[int, _Opening]] = []  # Openings that won so many draws before one lost.

    def weigh(self, attempt: Attempt, deadline: Deadline, must_pass: bool) -> tuple[Verdict, Chance | None]:
        verdict, sure = self.sure_opening(attempt, deadline.share(_PROOF_TIME), must_pass)
        if sure:
            return verdict, sure
        if not self._runs and (at_all := self._any_win(attempt, deadline, must_pass)) is not Verdict.WINNABLE:
            return at_all, None
        return verdict, self._best_odds(deadline)

    def sure_opening(
        self, attempt: Attempt, deadline: Deadline, must_pass: bool
    ) -> tuple[Verdict, Chance | None]:
        """Winnable, with an opening that wins under every draw; chance if there is none; or unknown."""
        verdict, self._runs = Verdict.CHANCE, []
        for settled, game in _openings(attempt, must_pass):
            if deadline.passed:
                return Verdict.UNKNOWN, None
            if judge(settled, game.tricks).status is Status.LOST:
                continue
            opening = _Opening(settled.with_plays(list(game.tricks[0].cards)))
            killers = [draw for draw in self._killers if all(map(list.__contains__, opening.options, draw))]
            others = (draw for draw in _all_draws(opening.options) if draw not in killers)
            run = 0
            for draw in chain(killers, others):
                if (result := self._verdict(opening, draw, deadline)) is not Verdict.WINNABLE:
                    verdict = verdict if result is Verdict.DOOMED else Verdict.UNKNOWN
                    self._killers = [draw, *(each for each in self._killers if each != draw)][:_KILLERS]
                    break
                run += 1
            else:
                return Verdict.WINNABLE, opening.chance(run, run)
            if run:
                self._runs.append((run, opening))
                self._runs.sort(key=lambda each: -each[0])
                del self._runs[_CANDIDATES:]
        return verdict, None

    def _decide(self, attempt: Attempt, draw: Draw, deadline: Deadline) -> Decision:
        decision = decide(replace(attempt, draw=draw), deadline, engine=self._engine)
        self.nodes += decision.nodes
        self.loading += decision.loading
        if decision.engine is Engine.CPSAT:
            self.answered = Engine.CPSAT
        return decision

    def _verdict(self, opening: _Opening, draw: Draw, deadline: Deadline) -> Verdict:
        if draw in opening.winning:
            return Verdict.WINNABLE
        if draw in opening.losing:
            return Verdict.DOOMED
        decision = self._decide(opening.attempt, draw, deadline)
        if decision.solution:
            opening.example = opening.example or decision.solution
            opening.winning.add(decision.solution)
        elif decision.verdict is Verdict.DOOMED:
            opening.losing.add(draw)
        return decision.verdict

    def _any_win(self, attempt: Attempt, deadline: Deadline, must_pass: bool) -> Verdict:
        """Whether any opening wins under any draw. Given the draw, the search covers all openings at once."""
        verdict = Verdict.DOOMED
        for passed in _passes(attempt, must_pass):
            for draw in _all_draws(drawable_cards(passed)):
                decision = self._decide(passed, draw, deadline)
                if win := decision.solution:
                    opening = _Opening(replace(win, tricks=win.tricks[:1], draw=None))
                    opening.example = win
                    self._runs.append((1, opening))
                    return Verdict.WINNABLE
                if deadline.passed:
                    return Verdict.UNKNOWN
                if decision.verdict is Verdict.UNKNOWN:
                    verdict = Verdict.UNKNOWN
        return verdict

    def _best_odds(self, deadline: Deadline) -> Chance:
        """Sample the most promising openings, keep the better half and repeat; then count the last one's."""
        field, sample, contest = [opening for _, opening in self._runs], _FIRST_SAMPLE, deadline.share(0.5)
        while self._odds and len(field) > 1 and not contest.passed:
            field.sort(key=lambda opening: -self._count(opening, contest, sample, 0).winning)
            field, sample = field[: len(field) // 2], 2 * sample
        return self._count(field[0], deadline, None if self._odds else _SMALLEST_SAMPLE, _SMALLEST_SAMPLE)

    def _count(self, opening: _Opening, deadline: Deadline, most: int | None, least: int) -> Chance:
        """Count winning draws in random order, so that stopping early leaves a uniform sample."""
        winning = counted = 0
        for draw in islice(_all_draws(opening.options), most):
            late = deadline.passed
            if late and counted >= least:
                break
            verdict = self._verdict(opening, draw, Deadline(_MOMENT) if late else deadline)
            if verdict is not Verdict.UNKNOWN or counted < least:
                winning, counted = winning + (verdict is Verdict.WINNABLE), counted + 1
        return opening.chance(winning, counted)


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
    return (replace(attempt, distress=passed) for passed in Dice("passes").shuffled(pass_choices(attempt)))


def _openings(attempt: Attempt, must_pass: bool) -> Iterator[tuple[Attempt, Game]]:
    """Every choice before play, with every table after trick 1.

    Those that finish the most tasks in trick 1 come first, as they leave the draw the least to spoil.
    """
    cards = {task.card for task in attempt.tasks}
    for passed in _passes(attempt, must_pass):
        games = list(Game(passed).played_through(1))
        games.sort(key=lambda game: -len(cards.intersection(game.tricks[0].cards)))
        for game in games:
            yield from ((settled, game) for settled in settlements(passed))

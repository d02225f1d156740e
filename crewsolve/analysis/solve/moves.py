"""Verdicts for many positions of one deal."""

from collections.abc import Sequence

from crewsolve.analysis.engines import Decision, decide, decide_cards
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.support.deadline import Deadline


class Positions:
    """Answers about any legal play of one attempt, whose owners, roles and draw are settled.

    `plays` is every card played so far, from trick 1. Each win found also settles every position on its line.
    """

    def __init__(self, attempt: Attempt, deadline: Deadline, engine: Engine = Engine.AUTO) -> None:
        self._attempt, self._deadline, self._engine = attempt, deadline, engine
        self._wins: dict[tuple[Card, ...], Attempt] = {}
        self._doomed: set[tuple[Card, ...]] = set()

    def verdict(self, plays: Sequence[Card]) -> Verdict:
        played = tuple(plays)
        if played in self._wins:
            return Verdict.WINNABLE
        if played in self._doomed:
            return Verdict.DOOMED
        decision = decide(self._attempt.with_plays(list(played)), self._deadline, engine=self._engine)
        return self._note(played, decision)

    def solution(self, plays: Sequence[Card]) -> Attempt | None:
        """A win that starts with `plays`, if one is found."""
        self.verdict(plays)
        return self._wins.get(tuple(plays))

    def moves(self, plays: Sequence[Card]) -> dict[Card, Verdict]:
        """The verdict after each card that is legal now."""
        played, position = tuple(plays), self._attempt.with_plays(list(plays))
        if played in self._doomed:
            return dict.fromkeys(Game(position).legal_cards(), Verdict.DOOMED)
        decisions = decide_cards(position, self._deadline, engine=self._engine)
        return {card: self._note((*played, card), decision) for card, decision in decisions.items()}

    def _note(self, played: tuple[Card, ...], decision: Decision) -> Verdict:
        """Keep what the decision settles. Returns the verdict, which an earlier answer may know better."""
        if solution := decision.solution:
            line = tuple(solution.plays)
            self._wins.setdefault(played, solution)
            for length in range(len(line) + 1):
                self._wins.setdefault(line[:length], solution)
        elif decision.verdict is Verdict.DOOMED:
            self._doomed.add(played)
        if played in self._wins:
            return Verdict.WINNABLE
        return Verdict.DOOMED if played in self._doomed else Verdict.UNKNOWN

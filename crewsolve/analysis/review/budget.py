"""A budget for one part of a review. It counts questions and nodes, so that results repeat."""

from collections.abc import Hashable

from crewsolve.analysis.engines import Decision, decide, decide_cards
from crewsolve.analysis.review.findings import Stage
from crewsolve.analysis.solve.chance import decide_before_draw
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import Game
from crewsolve.model.referee import Status
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice

# Setting up a question and checking its line take about as long as searching this many nodes.
QUESTION_NODES = 2_000
LUCKY_DRAWS = 20  # Random draws to try before going through them all.
NODES_PER_DRAW = 100_000


def deal_key(attempt: Attempt) -> Hashable:
    """Equal for attempts that are the same before trick 1."""
    covers = attempt.jarvis and frozenset(attempt.jarvis.covers.items())
    choices = attempt.tasks, frozenset(attempt.roles.items()), attempt.distress, attempt.draw
    return attempt.hands, covers, attempt.rules.conditions, choices, frozenset(attempt.predictions.items())


def _question(attempt: Attempt, distress: bool) -> Hashable:
    return deal_key(attempt), attempt.tricks, distress


class Budget:
    """Puts questions to the solver until `nodes` are spent or time is up; then every answer is unknown.

    No one question takes more than `each` nodes. Before a draw that is not given, "winnable" means that some
    draw leaves a win.
    """

    def __init__(
        self, deadline: Deadline, engine: Engine, nodes: int | None = None, *, each: int | None = None
    ) -> None:
        self.deadline, self._engine, self._left, self._each = deadline, engine, nodes, each
        self._known: dict[Hashable, Decision] = {}
        self._stage: Stage | None = None
        self.cut_short: set[Stage] = set()  # Where time ran out. A budget shares this with all its parts.

    def ran_out(self) -> bool:
        """Whether to stop. Every loop that can be long asks, and a stage that time stops is noted."""
        if self.deadline.passed:
            self.cut_short.update([self._stage] if self._stage else [])
            return True
        return self._left is not None and self._left <= 0

    def charge(self, nodes: int) -> None:
        if self._left is not None:
            self._left -= nodes

    def within(self, nodes: int | None = None, *, time: float = 1.0, stage: Stage | None = None) -> "Budget":
        """A fresh budget, with a share of the time that is left. Answers found so far carry over."""
        part = Budget(self.deadline.share(time), self._engine, nodes)
        part._known, part._stage, part.cut_short = self._known, stage or self._stage, self.cut_short
        return part

    def afresh(self, nodes: int, *, each: int) -> "Budget":
        """A fresh budget that has no memory of earlier answers."""
        part = self.within(nodes)
        part._known, part._each = {}, each
        return part

    def verdict(self, attempt: Attempt) -> Verdict:
        return self.decide(attempt).verdict

    def card_verdicts(self, attempt: Attempt, *, lines: bool = True) -> dict[Card, Verdict]:
        """The verdict after each card that is legal now. With `lines`, `decide` then knows each win."""
        if attempt.awaits_draw:
            cards = Game(attempt).legal_cards()
            return {
                card: self.within(time=1 / (len(cards) - done)).verdict(
                    attempt.with_plays([*attempt.plays, card])
                )
                for done, card in enumerate(cards)
            }
        if self.ran_out():
            return dict.fromkeys(Game(attempt).legal_cards(), Verdict.UNKNOWN)
        limit = self._each or self._left
        decisions = decide_cards(attempt, self.deadline, engine=self._engine, max_nodes=limit, lines=lines)
        self.charge(QUESTION_NODES + sum(decision.nodes for decision in decisions.values()))
        for card, decision in decisions.items():
            if decision.verdict is Verdict.UNKNOWN:
                self.ran_out()
            elif lines:
                self._known[_question(attempt.with_plays([*attempt.plays, card]), False)] = decision
        return {card: decision.verdict for card, decision in decisions.items()}

    def decide(self, attempt: Attempt, *, distress: bool = False) -> Decision:
        key = _question(attempt, distress)
        if key in self._known:
            return self._known[key]
        if self.ran_out():
            return Decision(Verdict.UNKNOWN, None, self._engine)
        decision = (self._with_luck if attempt.awaits_draw else self._ask)(attempt, distress)
        if decision.verdict is Verdict.UNKNOWN:
            self.ran_out()
        else:
            self._known[key] = decision
        return decision

    def _ask(self, attempt: Attempt, distress: bool, limit: int | None = None) -> Decision:
        limit = limit or self._each or self._left
        decision = decide(attempt, self.deadline, engine=self._engine, distress=distress, max_nodes=limit)
        self.charge(decision.nodes + QUESTION_NODES)
        return decision

    def _with_luck(self, attempt: Attempt, distress: bool) -> Decision:
        if attempt.tricks and _first_trick_is_lost(Game(attempt)):
            return Decision(Verdict.DOOMED, None, self._engine)
        dice = Dice("lucky draw")
        for _ in range(LUCKY_DRAWS):
            if self.ran_out():
                return Decision(Verdict.UNKNOWN, None, self._engine)
            if (decision := self._ask(with_random_draw(attempt, dice), distress, NODES_PER_DRAW)).solution:
                return decision
        if self._left is not None:  # Going through every draw would overrun any budget.
            return Decision(Verdict.UNKNOWN, None, self._engine)
        decision, chance = decide_before_draw(attempt, self.deadline, distress=distress, odds=False)
        return decision._replace(verdict=Verdict.WINNABLE, solution=chance.example) if chance else decision


def _first_trick_is_lost(game: Game) -> bool:
    """Whether every way to finish trick 1 loses on the spot, so that no draw matters."""
    return all(each.outcome is Status.LOST for each in game.played_through(1))

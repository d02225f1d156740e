"""What open hands say about a turn's choices, on the very deals that the crew played them out on."""

from dataclasses import replace

from crewsolve.analysis.engines import decide
from crewsolve.crew.evidence import Evidence
from crewsolve.crew.imagining import last_deal
from crewsolve.crew.thinking import Thought
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.tasks import TaskCard
from crewsolve.model.turns import Ask, Certainty, Choice, Turn
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from crewsolve.support.interruptions import give_way

_DEALS_FOR_A_LOSS, _DEALS_FOR_A_WIN = 64, 256  # The smallest samples on which either is called certain.
_MOST_DEALS = 400  # That the engine is asked about.
_MOST_SLIPS = 240  # The lost rollouts of all options in which a missed win is looked for.
_NODES_A_QUESTION, _NODES = 3_000, 400_000
_NODES_A_CALL = 400  # What it costs to put a question, so that the budget limits the time.
_STEPS = 200_000  # For trying every line.
_BEARS_ON_OPEN_HANDS = (Ask.TASK, Ask.OWNER, Ask.ROLE, Ask.PREDICTION, Ask.CARD)


class OpenHands:
    """The engine is asked only where a rollout has not won already, and only as far as a question needs.

    A deal that it leaves unsettled is neither doomed nor a missed win.
    """

    def __init__(self, thought: Thought, evidence: Evidence, deadline: Deadline | None = None) -> None:
        self._thought, self._evidence, self._deadline = thought, evidence, deadline or Deadline(None)
        self._deals: list[Attempt | None] = []
        self._verdicts: dict[tuple[int, Choice | None], Verdict] = {}
        self._nodes, self.played = 0, max(evidence.deals)
        table, view = thought.simulator.table, thought.view
        # The engine takes owners as final, and needs every card that changes hands.
        may_change = table.distress_open or table.to_pass or table.to_offer or thought.turn.ask is Ask.ACCEPT
        self._can_tell = not (may_change or (view.rules.draw and not view.draw))

    def limit(self, option: int, chance: float) -> float:
        """The share of the deals played that the option leaves winnable, if that is below `chance`."""
        wins, doomed = self._evidence.wins[option], 0
        won = wins.bit_count()
        for deal in range(min(self.played, _MOST_DEALS)):
            if won >= chance * self.played:
                break
            if not wins >> deal & 1:
                is_doomed = self.is_doomed(option, deal)
                won, doomed = won + (not is_doomed), doomed + is_doomed
        return min(chance, 1 - doomed / self.played)

    def missed_wins(self, option: int) -> int:
        """The deals that its rollouts lost and open hands win. The same ones are tried for each option."""
        wins, deals = self._evidence.wins, min(self.played, _MOST_SLIPS // len(self._evidence.wins))
        lost = (deal for deal in range(deals) if not wins[option] >> deal & 1)
        return sum(self._verdict(option, deal) is Verdict.WINNABLE for deal in lost)

    def sure_loss(self, option: int) -> Certainty | None:
        fitting = self._thought.fitting
        deals = fitting or max(self.played, _DEALS_FOR_A_LOSS)
        if self._evidence.wins[option] or deals > _MOST_DEALS:
            return None
        if all(self.is_doomed(option, deal) for deal in range(deals)):
            return Certainty(wins=False, sampled=0 if fitting else deals)
        return None

    def sure_win(self, option: int) -> Certainty | None:
        """If no line at all can lose after the card."""
        thought, evidence = self._thought, self._evidence
        never_lost = evidence.wins[option].bit_count() == evidence.deals[option]
        if thought.turn.ask is not Ask.CARD or not (
            never_lost and self._can_tell and thought.knows_predictions
        ):
            return None
        thought.rewind()
        self._deals, deals, steps = [], thought.fitting or max(self.played, _DEALS_FOR_A_WIN), _STEPS
        for _ in range(deals):
            give_way()
            thought.simulator.deal()
            if not (taken := thought.simulator.steps_to_win_anyhow(thought.moves[option][0], steps)):
                return None
            steps -= taken
        return Certainty(wins=True, sampled=0 if thought.fitting else deals)

    def is_doomed(self, option: int, deal: int) -> bool:
        return self._verdict(option, deal) is Verdict.DOOMED

    def _verdict(self, option: int, deal: int) -> Verdict:
        turn = self._thought.turn
        choice = turn.choices[option] if turn.ask in _BEARS_ON_OPEN_HANDS else None
        if (deal, choice) not in self._verdicts:
            if not self._can_tell or self._nodes > _NODES or self._deadline.passed:
                return Verdict.UNKNOWN
            attempt = self.deal(deal)
            if attempt and choice:
                attempt = _after(attempt, turn, choice)
            decision = decide(attempt, self._deadline, max_nodes=_NODES_A_QUESTION) if attempt else None
            self._nodes += _NODES_A_CALL + (decision.nodes if decision else 0)
            self._verdicts[deal, choice] = decision.verdict if decision else Verdict.UNKNOWN
        return self._verdicts[deal, choice]

    def deal(self, deal: int) -> Attempt | None:
        """The crew's deal of that number, if it could be rebuilt as an attempt."""
        thought = self._thought
        if not self._deals:
            thought.rewind()
        while len(self._deals) <= deal:
            thought.simulator.deal()
            self._deals.append(last_deal(thought.view, thought.simulator, Dice("exchange", len(self._deals))))
        return self._deals[deal]


def _after(attempt: Attempt, turn: Turn, choice: Choice) -> Attempt:
    if turn.ask is Ask.CARD and isinstance(choice.card, Card):
        return attempt.with_plays([*attempt.plays, choice.card])
    if turn.role and choice.seat is not None:
        return replace(attempt, roles=attempt.roles | {turn.role: choice.seat})
    if isinstance(turn.task, TaskCard) and choice.number is not None:
        return replace(attempt, predictions=attempt.predictions | {turn.task: choice.number})
    owner, task = (turn.seat, choice.card) if turn.ask is Ask.TASK else (choice.seat, turn.task)
    if turn.ask is Ask.TASK and task is None:
        return attempt
    given = (each._replace(owner=owner) if task in (None, each.card) else each for each in attempt.tasks)
    return replace(attempt, tasks=tuple(given))

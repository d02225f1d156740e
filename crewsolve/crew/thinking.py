"""The crew's rollouts for a turn, from a view alone: the policy, then games on deals that fit the view."""

import math
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from crewsolve.crew.compiled import world as sim
from crewsolve.crew.compiled.entries import KNOWN, PLAYED
from crewsolve.crew.evidence import DEFAULT_SAMPLES, LEAST_DEALS, Evidence
from crewsolve.crew.loading import fitted
from crewsolve.crew.simulator import load_weights
from crewsolve.crew.turns import choices_now, open_turns, pose
from crewsolve.model.bits import members
from crewsolve.model.cards import Card
from crewsolve.model.referee import Status, judge
from crewsolve.model.tricks import finished_tricks
from crewsolve.model.turns import Ask, Choice, Flaw, Turn
from crewsolve.model.view import View
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput

_EFFORT = 12_000  # How often the network may be asked for one turn, with the default samples.
_ROLLOUTS_A_LOOK = 8  # Between looks at a deadline. In a browser a tap may be waiting for this to stop.
_FEW_DEALS, _FEW_UNSEEN = 3000, 16
_SENSELESS = 8.0  # In nats: how much the policy dislikes a choice that it would not consider.


def turns_of(view: View, *, distress: bool = False) -> list[Turn]:
    """What the seat may choose now, in order. Raises BadInput if no deal fits the view."""
    if view.awaits_draw:
        return []
    simulator = fitted(view, distress=distress)
    return (
        [] if simulator.table.check_count and is_lost(view) else open_turns(simulator, view.rules, view.seat)
    )


def is_lost(view: View, *cards: Card) -> bool:
    """What the referee says, after so many more cards. It sees a few losses sooner than the simulator."""
    plays = [*view.plays, *cards]
    tricks = finished_tricks(plays, view.seats, view.commander)
    return bool(plays) and judge(view, tricks, plays[len(tricks) * view.seats :]).status is Status.LOST


class Thought:
    """One turn, put to the policy. Lists are in the order of `turn.choices`.

    With `even_odds`, nothing is guessed from how the others chose. `distress` says that the crew may still
    use the signal.
    """

    def __init__(
        self,
        view: View,
        turn: Turn,
        seed: int = 0,
        *,
        distress: bool = False,
        even_odds: bool = False,
        weights: Path | None = None,
    ) -> None:
        self.view, self.turn = view, turn
        self.simulator = simulator = fitted(
            view, seed, distress=distress, weights=load_weights(weights) if weights else None
        )
        if not pose(simulator, turn.seat, turn.ask):
            raise BadInput(f"{view.name(turn.seat)} has no such choice to make now.")
        legal = choices_now(simulator, view.rules)
        self.moves = [legal[choice] for choice in turn.choices]
        second_steps = self._second_steps()
        self._opinion = opinion = simulator.opinion(KNOWN)
        self.notes = [opinion.notes[moves[0]] for moves in self.moves]
        self.is_sensible = [bool(opinion.sensible >> moves[0] & 1) for moves in self.moves]
        if (
            turn.ask is Ask.CARD
            and simulator.table.check_count
            and len(view.plays) % view.seats == view.seats - 1
        ):
            self._ask_referee()
        if not any(self.is_sensible):
            self.is_sensible = [True] * len(self.moves)
        self._log_odds = self._log_odds_of(second_steps)
        if even_odds:
            simulator.memory.sampler.odds[:] = [float(odds > 0) for odds in simulator.memory.sampler.odds]
        self.fitting: int | None = (
            None  # The number of deals that fit, where they are few enough to play all.
        )
        self._start = b"", 0  # The sampler and the luck before the first deal.
        self._endings: list[list[tuple[int, int]]] = [[] for _ in self.moves]  # `failure` and trick, by deal.

    def _ask_referee(self) -> None:
        for place, choice in enumerate(self.turn.choices):
            if isinstance(choice.card, Card) and not self.notes[place] and is_lost(self.view, choice.card):
                self.notes[place], self.is_sensible[place] = sim.LOST, False

    def _second_steps(self) -> dict[int, dict[int, float]]:
        """For choices of two steps: after each first move, each second one's score less the best one's."""
        after = {}
        for first in {move for moves in self.moves if len(moves) > 1 for move in moves} & set(
            self.simulator.moves()
        ):
            self.simulator.try_move(first)
            scores = self.simulator.opinion(PLAYED).scores
            after[first] = {move: score - max(scores.values()) for move, score in scores.items()}
        return after

    def _log_odds_of(self, after: dict[int, dict[int, float]]) -> list[float]:
        def score_of(moves: tuple[int, ...]) -> float:
            if len(moves) == 1:
                return self._opinion.scores[moves[0]]
            orders = (moves, moves[::-1])  # Two tokens swap whichever is named first.
            return max(self._opinion.scores[one] + after[one][two] for one, two in orders if one in after)

        rated = list(zip(map(score_of, self.moves), self.is_sensible, strict=True))
        best = max(score for score, is_sensible in rated if is_sensible)
        scores = [score - best if is_sensible else -_SENSELESS for score, is_sensible in rated]
        total = math.log(sum(map(math.exp, scores)))
        return [score - total for score in scores]

    def gather(
        self,
        samples: int = DEFAULT_SAMPLES,
        insist: Collection[Choice] = (),
        deadline: Deadline | None = None,
    ) -> Evidence:
        """Play the choices out, once: on every deal that fits if those are few, or else on up to `samples`.

        A choice drops out once it is unlikely to be the best, unless it is in `insist`.
        """
        simulator, memory = self.simulator, self.simulator.memory
        self.fitting = (
            simulator.take_each_deal(limit) if samples and (limit := self._affordable_deals()) else None
        )
        self._start = bytes(memory.sampler), simulator.world.luck
        evidence = Evidence(self.turn.choices, self._log_odds, self._opinion.chance, insist, self.fitting)
        effort = math.inf if insist or self.fitting else _EFFORT * max(1, samples / DEFAULT_SAMPLES)
        while samples and (round_ := evidence.next_round(samples, self._price)):
            options, deals = round_
            if (deadline and deadline.passed and not self.fitting) or (
                memory.effort > effort and max(evidence.deals) >= LEAST_DEALS
            ):
                break
            step = max(1, _ROLLOUTS_A_LOOK // len(options)) if deadline else deals
            for done in range(0, deals, step):
                self._roll_out(evidence, options, min(step, deals - done))
                if deadline and deadline.passed and not self.fitting:  # Looked at anyway, to give way.
                    break
            if max(evidence.deals) == deals and (quick := self._quick_wins(evidence)):
                evidence.favour(max(quick, key=self._log_odds.__getitem__))
        return evidence

    def _roll_out(self, evidence: Evidence, options: list[int], deals: int) -> None:
        played = self.simulator.roll_out([self.moves[option] for option in options], deals)
        evidence.add(options, [rollouts.wins for rollouts in played], deals)
        for option, rollouts in zip(options, played, strict=True):
            self._endings[option] += zip(rollouts.failures[:deals], rollouts.tricks[:deals], strict=True)

    def _quick_wins(self, evidence: Evidence) -> list[int]:
        """The cards that have so far always won in this very trick. No policy is trusted to know better."""
        this_trick = len(self.view.plays) // self.view.seats + 1
        return [
            option
            for option, endings in enumerate(self._endings if self.turn.ask is Ask.CARD else ())
            if evidence.wins[option].bit_count() == len(endings)
            and {trick for _, trick in endings} == {this_trick}
        ]

    def rewind(self) -> None:
        """After `gather`: the simulator's next deals are the same ones again."""
        sampler, self.simulator.world.luck = self._start
        self.simulator.memory.sampler = type(self.simulator.memory.sampler).from_buffer_copy(sampler)

    def flaw(self, option: int, deals: int) -> Flaw | None:
        """What most often lost the option some `deals`, given as bits."""
        lost = [each for deal, each in enumerate(self._endings[option]) if deals >> deal & 1]
        if not lost:
            return None
        [(failure, count)] = Counter(failure for failure, _ in lost).most_common(1)
        [(trick, times)] = Counter(trick for each, trick in lost if each == failure).most_common(1)
        task = self.simulator.tasks.get(failure % sim.OUT_OF_ORDER)
        return Flaw(task, failure >= sim.OUT_OF_ORDER, count, trick if 3 * times > 2 * count else None)

    @property
    def cards_left(self) -> int:
        return self.view.seats * self.view.total_tricks - len(self.view.plays)

    @property
    def knows_predictions(self) -> bool:
        return all(
            self.simulator.tasks[task] in self.view.predictions
            for task in members(self.simulator.table.secret_tasks)
        )

    def _affordable_deals(self) -> int:
        """On how many deals every choice could be played out. 0 if a prediction is unknown too."""
        if (
            self.simulator.memory.sampler.placing.cards.bit_count() > _FEW_UNSEEN
            or not self.knows_predictions
        ):
            return 0
        choices_in_a_game = max(1, self.cards_left - self.view.seats) / 2
        return min(_FEW_DEALS, int(_EFFORT / choices_in_a_game / len(self.moves)))

    @property
    def _price(self) -> float:
        """A rollout costs as much as there is left to play. Signals are many, and repay thought the least."""
        left = self.cards_left / (self.view.seats * self.view.total_tricks)
        return 2 * left if self.turn.ask is Ask.RADIO else left

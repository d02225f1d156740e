"""A dealt attempt, played out choice by choice, by anyone."""

from dataclasses import replace
from pathlib import Path

from crewsolve.crew.compiled import world as sim
from crewsolve.crew.compiled.goals import TOKENS
from crewsolve.crew.compiled.world import NO, NO_CARD, NOBODY, SEAT
from crewsolve.crew.loading import POSITIONS, load_attempt
from crewsolve.crew.simulator import Simulator, load_weights
from crewsolve.crew.turns import choices_now, pose, turn_now, word_of
from crewsolve.model.attempt import Attempt, Direction, Pass, Position, Signal
from crewsolve.model.bits import members
from crewsolve.model.cards import CARDS
from crewsolve.model.game import replay
from crewsolve.model.goals.lowering import as_bits
from crewsolve.model.radio import signal_fault
from crewsolve.model.referee import Status
from crewsolve.model.talk import Remark, Topic
from crewsolve.model.tasks import Task, TaskCard
from crewsolve.model.turns import NOTHING, Ask, Choice, Turn
from crewsolve.model.view import View, seen_by
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput

_OUTCOMES = {sim.UNFINISHED: Status.UNFINISHED, sim.WON: Status.WON, sim.LOST: Status.LOST}
_POSITIONS = {number: position for position, number in POSITIONS.items()}
_TOPICS = {
    sim.PICK: Topic.TASKS,
    sim.ANSWER: Topic.TASKS,
    sim.ACCEPT: Topic.HANDOVER,
    sim.ROLE_ANSWER: Topic.ROLES,
    sim.DISTRESS: Topic.DISTRESS,
}


def with_true_radio(attempt: Attempt) -> Attempt:
    """The attempt without the signals that break a rule, which no deal might fit."""
    true = tuple(signal for index, signal in enumerate(attempt.radio) if not signal_fault(attempt, index))
    return attempt if true == attempt.radio else replace(attempt, radio=true)


class Match:
    """It goes on from wherever the valid attempt stands, and ends when the mission is won or lost.

    With `distress` the crew may still choose a pass. With `final_owners` no task that already has an owner is
    handed over. Without `radio` nobody is asked for a signal. `seed` settles a random draw.
    """

    def __init__(
        self,
        attempt: Attempt,
        *,
        distress: bool = False,
        final_owners: bool = False,
        radio: bool = True,
        seed: int = 0,
    ) -> None:
        self._start, true = attempt, with_true_radio(attempt)
        self._untrue = set(attempt.radio).difference(true.radio)
        self._talk, self._radio, self._plays = list(attempt.talk), list(attempt.radio), attempt.plays
        dice = Dice("match", seed, *map(as_bits, attempt.hands))
        self._predictions, self._simulator = dict(attempt.predictions), Simulator()
        load_attempt(self._simulator, true, dice, distress=distress)
        table = self._simulator.table
        if not table.shared_radio:
            table.has_radio &= ~as_bits({signal.seat for signal in attempt.radio})
        elif len(attempt.radio) >= attempt.seats - 2:
            table.has_radio = 0
        else:
            table.signals_left -= len(self._untrue)
        if attempt.rules.silent_player and not table.silence_open:
            self._keep_one_silent()
        if not radio:
            table.has_radio = 0
        table.to_signal &= table.has_radio
        if final_owners:
            table.settled_tasks = sum(player.tasks for player in table.players)
            if table.settled_tasks.bit_count() == len(attempt.tasks):
                table.to_offer = 0
        self._heed_referee()
        self._simulator.ask_again()

    def _heed_referee(self) -> None:
        """It sees a few losses sooner than the simulator does. The record then ends there too."""
        table, seats = self._simulator.table, self._start.seats
        if table.check_count and self._plays and (outcome := replay(self.attempt)).status is Status.LOST:
            table.outcome = sim.LOST
            del self._plays[max(outcome.trick * seats, len(self._start.plays)) :]
            late = [
                each for each in self._radio[len(self._start.radio) :] if each.before_trick > outcome.trick
            ]
            del self._radio[len(self._radio) - len(late) :]
            self._simulator.ask_again()

    def _keep_one_silent(self) -> None:
        """Where the record has passed that choice without naming the player."""
        start, table = self._start, self._simulator.table
        if not any(remark.topic is Topic.SILENCE for remark in start.talk):
            exempt = {start.commander, table.jarvis, *(signal.seat for signal in start.radio)}
            table.has_radio &= ~as_bits(sorted(set(range(start.seats)) - exempt)[:1])

    @property
    def outcome(self) -> Status:
        return _OUTCOMES[self._simulator.table.outcome]

    @property
    def turn(self) -> Turn | None:
        """The next choice, or None once it is over. A seat that can only do nothing is not asked."""
        while self._simulator.table.question != sim.OVER:
            turn = turn_now(self._simulator, self._start.rules)
            if turn.choices != (NOTHING,):
                return turn
            self.choose(NOTHING)
        return None

    def out_of_turn(self, seat: int, ask: Ask) -> Turn | None:
        """Make a seat's signal, or its card to pass, the next choice. None if it has no such choice."""
        table = self._simulator.table
        if table.question >= sim.PASS and ask in (Ask.PASS, Ask.RADIO):
            still_to_signal = table.to_signal
            is_theirs = pose(self._simulator, seat, ask)
            table.to_signal = still_to_signal
            if is_theirs:
                return turn_now(self._simulator, self._start.rules)
        return None

    def choose(self, choice: Choice) -> None:
        table, legal = self._simulator.table, choices_now(self._simulator, self._start.rules)
        if choice not in legal:
            raise BadInput(f"{choice!r} is not a choice that can be made now.")
        for move in legal[choice]:
            asked = table.question, table.mover, table.subject
            self._simulator.move(move)
            self._record(*asked, move, choice.position)
        if asked[0] == sim.CARD and not table.trick:
            self._heed_referee()

    def finish_by_policy(self, weights: Path | None = None) -> None:
        """Let the policy alone make all the remaining choices, each from the chooser's own sight."""
        if weights:
            self._simulator.weights = load_weights(weights)
        for step in self._simulator.play_out():
            self._record(step.question, step.mover, step.subject, step.move, _POSITIONS[step.position])
        self._heed_referee()

    def view(self, seat: int) -> View:
        radio = tuple(signal for signal in self._radio if signal not in self._untrue)
        return seen_by(replace(self.attempt, radio=radio), seat)

    @property
    def attempt(self) -> Attempt:
        """The record so far. A pass is in it once all have chosen, and a draw once it is made."""
        start, world, table = self._start, self._simulator.world, self._simulator.table
        owners = {task: seat for seat in range(start.seats) for task in members(table.players[seat].tasks)}
        tasks = tuple(
            Task(card, owners.get(task), TOKENS[table.tokens[task]] if table.tasks >> task & 1 else token)
            for task, (card, _, token) in zip(self._simulator.tasks, start.tasks, strict=True)
        )
        roles = zip(start.rules.roles, table.role_seats, strict=False)
        distress = draw = None
        if table.pass_step and not table.to_pass:
            direction = Direction.LEFT if table.pass_step > 0 else Direction.RIGHT
            distress = Pass(direction, tuple(CARDS[card] for card in world.passed[: start.seats]))
        if table.draw and table.tricks_done:
            draw = tuple(CARDS[card] for card in world.drawn[: start.seats])
        return replace(
            start,
            tasks=tasks,
            roles={role: seat for role, seat in roles if seat != NOBODY},
            distress=distress,
            draw=draw,
            radio=tuple(self._radio),
            talk=tuple(self._talk),
            predictions=dict(self._predictions),
        ).with_plays(self._plays)

    def _record(self, question: int, seat: int, subject: int, move: int, position: Position | None) -> None:
        """Keep what the world does not: the order of the cards, the time of a signal, and what was said."""
        task = None if subject == NO_CARD else self._simulator.tasks[subject]
        if question == sim.CARD:
            self._plays.append(CARDS[move])
        elif question == sim.RADIO and move != NO:
            self._radio.append(Signal(seat, len(self._plays) // self._start.seats + 1, CARDS[move], position))
        elif question == sim.PREDICT and isinstance(task, TaskCard):
            self._predictions[task] = move
        elif question in _TOPICS and move >= NO:
            word = word_of(question, move, self._start.rules)
            self._talk.append(Remark(seat, _TOPICS[question], word, task if question == sim.ANSWER else None))
        elif question == sim.TOKEN_TO or (question == sim.TOKEN_FROM and move == NO):
            self._talk.append(Remark(seat, Topic.TOKENS, "done"))
        elif question == sim.OFFER and move == NO:
            self._talk.append(Remark(seat, Topic.HANDOVER, "keep"))
        elif question == sim.OFFER_TO:
            self._talk.append(Remark(seat, Topic.HANDOVER, "offer", task, move - SEAT))
        elif question == sim.SILENCE:
            self._talk.append(Remark(seat, Topic.SILENCE, "silent", to=move - SEAT))

"""Every attempt that fits a record."""

from dataclasses import dataclass, replace

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import card_list
from crewsolve.model.game import Game
from crewsolve.model.setup import reworded
from crewsolve.model.validation import validate
from crewsolve.records.checks import check_claims, check_outline, check_uncertain_deal, misshapen_trick
from crewsolve.records.endgame import with_made_up_tricks
from crewsolve.records.lattice import HURRIED_WIDTH, Lattice
from crewsolve.records.left_over import with_rest_filled
from crewsolve.records.openings import Opening, Placing
from crewsolve.records.playouts import Move, State, Unfolding
from crewsolve.records.record import Record
from crewsolve.records.why_no_fit import (
    Slip,
    cut_before,
    nothing_fits,
    several_commanders,
    several_readings,
    slip_after,
)
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput, IllegalPlay

__all__ = ["MAX_READINGS", "Readings", "Slip", "TooVague", "check_so_far", "only_reading", "readings_of"]

MAX_READINGS = 1000
# States kept after each card. It bounds the work; a record that needs more gets an estimated count.
_WIDTH = 12_000
_STEPS = 400_000  # If far fewer were needed, the estimate is worth a second, wider try.


class TooVague(BadInput):
    """No reading was found, though one may exist."""


@dataclass(frozen=True, slots=True)
class Readings:
    attempts: tuple[Attempt, ...]  # All different and valid; at least one. With a slip, they stop before it.
    count: int  # How many fit the record.
    sampled: bool = False  # Whether `attempts` is a uniform sample and not all of them.
    exact: bool = True  # If not, `count` is an estimate and the sample is only nearly uniform.
    slip: Slip | None = None


def readings_of(
    record: Record, *, limit: int = MAX_READINGS, seed: int = 0, deadline: Deadline | None = None
) -> Readings:
    """The attempts that fit, or a seeded sample of `limit` of them. Raises BadInput if none does.

    Illegal play is no error where the dealt hands are certain: the readings then stop at the slip. Once the
    `deadline` has passed, the work is finished in a hurry, with a small sample and a rough count.
    """
    try:
        if record.endgame_leader is not None:
            hint = "'crewsolve solve' says whether it can be won. Anything more needs the earlier tricks."
            raise BadInput("This is only an endgame.", hint=hint)
        check_outline(record)
        record = with_rest_filled(record)
        if record.left_over or record.forgotten:
            return _of_uncertain_deal(record, limit, seed, deadline)
        readings = _of_certain_deal(record, limit, seed, deadline)
    except BadInput as error:
        raise _placed(record, error) from None
    if readings.slip:
        _placed(record, readings.slip.error)
    return readings


def only_reading(record: Record) -> Attempt:
    """The one legal attempt that fits. Raises BadInput if there is none, or several."""
    if record.endgame_leader is not None:
        try:
            record = with_made_up_tricks(record)
        except BadInput as error:
            raise _placed(record, error) from None
    readings = readings_of(record, limit=2)
    if readings.slip:
        raise readings.slip.error
    if len(readings.attempts) > 1:
        count = f"{readings.count:,}" if readings.exact else "Very many"
        raise _placed(record, several_readings(record, readings.attempts, count))
    if readings.sampled:
        raise _placed(record, _too_vague())
    return readings.attempts[0]


def check_so_far(record: Record) -> None:
    """Raise BadInput if no later tricks could make the record legal. It is quick, and may miss a fault."""
    if not record.left_over:
        if slip := readings_of(record, limit=1).slip:
            raise slip.error
        return
    check_outline(record)
    check_uncertain_deal(record, so_far=True)
    unfolding = Unfolding(record, look_ahead=False)
    lattice = Lattice(unfolding.starts(so_far=True), _WIDTH // 20, Dice("readings"))
    if not all(lattice.extend(step) for _, step in unfolding.play_steps()) and lattice.exact:
        raise nothing_fits(record, len(record.tricks) - 1, so_far=True)


def _of_certain_deal(record: Record, limit: int, seed: int, deadline: Deadline | None) -> Readings:
    if record.tricks and (misshapen := misshapen_trick(record)):
        index = int(misshapen.field[1])
        readings = _of_certain_deal(cut_before(record, index), limit, seed, deadline)
        slip = Slip(index + 1, Game(readings.attempts[0]).turn, None, misshapen)
        return readings if readings.slip else replace(readings, slip=slip)
    if record.is_complete:
        attempt = record.setup
        if record.tricks:
            attempt = attempt.with_plays([card for trick in record.tricks for card in trick.cards if card])
        try:
            validate(attempt)
        except IllegalPlay as illegal:
            legal = attempt.with_plays(
                attempt.plays[: int(illegal.field[1]) * attempt.seats + int(illegal.field[2])]
            )
            return Readings((legal,), 1, slip=slip_after(record, legal))
        check_claims(record, attempt)
        if record.played_by and record.played_by.keys() - attempt.plays:
            raise _never_played(record)
        return Readings((attempt,), 1)
    validate(record.setup)
    check_claims(record, record.setup)
    search = _Search(record, seed, deadline)
    if search.stuck_at is not None and not search.lattice.exact:
        raise _too_vague()
    if search.stuck_at is None and not search.fits:
        raise _never_played(record)
    readings = search.readings(limit)
    return readings if search.fits else replace(readings, slip=slip_after(record, readings.attempts[0]))


def _of_uncertain_deal(record: Record, limit: int, seed: int, deadline: Deadline | None) -> Readings:
    check_uncertain_deal(record)
    search = _Search(record, seed, deadline, look_ahead=True, trust_radio=True)
    if not search.fits and record.setup.radio:
        search = _Search(record, seed, deadline, look_ahead=True)  # A false signal is only a warning.
    if not search.fits:
        if not search.lattice.exact:
            raise _too_vague()
        # Looking ahead ends a reading before the trick that is at fault.
        raise nothing_fits(record, _Search(record, seed, deadline).stuck_at)
    if record.is_complete and (fault := several_commanders(search.readings(50).attempts)):
        raise fault
    return search.readings(limit)


class _Search:
    """The lattice of a record's readings, as far as any of them gets."""

    def __init__(
        self,
        record: Record,
        seed: int,
        deadline: Deadline | None,
        *,
        look_ahead: bool = False,
        trust_radio: bool = False,
    ) -> None:
        self.unfolding = Unfolding(record, look_ahead=look_ahead)
        starts = list(self.unfolding.starts(trust_radio=trust_radio))
        # A forgotten card gives a state up to 40 successors, not 5, so fewer states are kept.
        width = _WIDTH // (1 + sum(trick.cards.count(None) for trick in record.tricks) * 3 // 4)
        self._run(Lattice(starts, width, Dice("readings", seed), deadline))
        hurried = self.lattice.deadline.passed
        if not (self.lattice.exact or hurried) and (wider := _STEPS // self.lattice.work) > 2:
            self._run(Lattice(starts, width * wider, Dice("readings", seed), deadline))

    def _run(self, lattice: Lattice[State, Move]) -> None:
        self.lattice = lattice
        self.fits = False
        self.stuck_at: int | None = None  # The trick that no reading gets through.
        if not lattice.count:
            return
        for trick, step in self.unfolding.play_steps():
            if not lattice.extend(step):
                self.stuck_at = trick
                return
        self.fits = all(lattice.extend(step) for step in self.unfolding.last_steps())

    def readings(self, limit: int) -> Readings:
        plays = sum(len(trick.cards) for trick in self.unfolding.record.tricks)
        attempts = []
        limit = min(limit, HURRIED_WIDTH) if self.lattice.deadline.passed else limit
        for opening, *moves in dict.fromkeys(map(tuple, self.lattice.paths(limit))):
            assert isinstance(opening, Opening)
            placings = [move for move in moves if isinstance(move, Placing)]
            attempts.append(self.unfolding.openings.attempt(opening, placings, plays))
            validate(attempts[-1])
        count, exact = self.lattice.count, self.lattice.exact
        return Readings(tuple(attempts), count, sampled=count > limit or not exact, exact=exact)


def _placed(record: Record, error: BadInput) -> BadInput:
    return error if error.place else record.origin.locate(reworded(record.setup, error))


def _never_played(record: Record) -> BadInput:
    named = {card for trick in record.tricks for card in trick.named}
    cards = card_list(record.played_by.keys() - named)
    return BadInput(f"No trick has room for {cards}.", hint="Check the tricks.", field=("played",))


def _too_vague() -> TooVague:
    return TooVague(
        "No attempt that fits was found, and too little is remembered to try them all.",
        hint="Check the record for a slip, or add who won each trick or what some of the ? were.",
        field=("tricks",),
    )

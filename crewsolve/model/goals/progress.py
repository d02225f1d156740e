"""How far a goal has come: done, failed or still open, with a few words such as "3 of 5 pink"."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, assert_never

from crewsolve.model.cards import Suit
from crewsolve.model.goals.algebra import (
    AllOf,
    AnyOf,
    Balance,
    Cards,
    Compare,
    Count,
    Goal,
    KeepsLead,
    Leads,
    LongestRun,
    Measure,
    Order,
    Relation,
    Seats,
    Tricks,
)
from crewsolve.model.goals.binding import for_each_seat
from crewsolve.model.goals.measuring import Past, current_run, value
from crewsolve.model.goals.standing import has_failed, is_met, spread
from crewsolve.model.goals.words import Wording
from crewsolve.model.words import counted

_COLOURS = [suit.word for suit in Suit if suit is not Suit.ROCKET]


class State(StrEnum):
    OPEN = "open"
    DONE = "done"  # For good.
    FAILED = "failed"


class Progress(NamedTuple):
    state: State
    words: str = ""  # Empty where there is nothing to count, as for "win pink 3".
    reached: int = 0  # Of the `needed` steps, for a bar. A goal that only forbids or compares needs none.
    needed: int = 0


class _Gauge(NamedTuple):
    words: str = ""
    reached: int = 0
    needed: int = 0


def progress(goal: Goal[Seats], past: Past, wording: Wording, name: Callable[[int], str]) -> Progress:
    """The state is the referee's. `name` names a seat."""
    state = State.OPEN
    if (past.tricks or past.lead) and has_failed(goal, past):
        state = State.FAILED
    elif past.tricks and is_met(goal, past._replace(lead=None)):
        state = State.DONE
    return Progress(state, *_Gauges(past, wording, name).of(goal))


class _Gauges(NamedTuple):
    past: Past
    wording: Wording
    name: Callable[[int], str]

    def of(self, goal: Goal[Seats]) -> _Gauge:
        match goal:
            case Count():
                return self._count(goal)
            case Compare():
                return self._comparison(goal)
            case AllOf():
                return self._all_of(goal)
            case AnyOf():
                alive = [part for part in goal.goals if not has_failed(part, self.past)] or goal.goals
                return max(map(self.of, alive), key=lambda gauge: gauge.reached / (gauge.needed or 1))
            case Balance():
                return _Gauge(f"{spread(goal, self.past)} apart, {goal.max_lead} allowed")
            case KeepsLead():
                return self._lead(goal)
            case Order():
                return _Gauge()
            case _:
                assert_never(goal)

    def _count(self, goal: Count[Seats]) -> _Gauge:
        measure, low, high = goal.measure, goal.low, goal.high
        now = value(measure, self.past)
        if isinstance(measure, LongestRun) and now < low:
            now = current_run(measure.who, self.past)  # An earlier run that fell short is worth nothing.
        if high == 0 or (low, high) == (1, None):
            return _Gauge("", min(now, low), low)
        if not low and (high is None or high >= now + self.past.left) and isinstance(measure, Tricks):
            return _Gauge(self._things(measure, now))
        target = {None: f"{low}", low: f"exactly {low}"}.get(high, f"{low} to {high}" if low else "")
        amount = f"{now} of {target or f'at most {high}'} {{}}{'s' * ((high or low) != 1)}"
        return _Gauge(self._counting(measure, amount), min(now, low), low)

    def _comparison(self, goal: Compare[Seats]) -> _Gauge:
        mine, theirs = value(goal.left, self.past), value(goal.right, self.past)
        whose = ""
        if goal.right.who != goal.left.who:
            whose = f"{self.name(min(goal.right.who))}'s " if len(goal.right.who) == 1 else "the others' "
        alike = self._counting(goal.left, "{}") == self._counting(goal.right, "{}")
        rival = theirs if alike else self._things(goal.right, theirs)
        return _Gauge(f"{self._things(goal.left, mine)} to {whose}{rival}")

    def _all_of(self, goal: AllOf[Seats]) -> _Gauge:
        comparisons = [part for part in goal.goals if isinstance(part, Compare)]
        gauges = [self.of(part) for part in goal.goals if not isinstance(part, Compare)]
        if comparisons:
            return self.of(min(comparisons, key=self._slack))
        reached, needed = sum(each.reached for each in gauges), sum(each.needed for each in gauges)
        words = ", ".join(each.words for each in gauges if each.words)
        return _Gauge(words or f"{reached} of {needed}" * (needed > 1), reached, needed)

    def _slack(self, goal: Compare[Seats]) -> int:
        """The comparison that stands worst has the least."""
        ahead = value(goal.left, self.past) - value(goal.right, self.past)
        return {Relation.MORE: ahead, Relation.FEWER: -ahead, Relation.SAME: -abs(ahead)}[goal.relation]

    def _lead(self, goal: KeepsLead[Seats]) -> _Gauge:
        if not self.past.tricks:
            return _Gauge()
        rivals, first = dict(for_each_seat(goal.measure)), self.past.tricks[0].winner
        own = rivals.pop(first)
        closest = max(rivals.values(), key=lambda rival: value(rival, self.past))
        return _Gauge(
            f"{self.name(first)} has {self._comparison(Compare(own, Relation.MORE, closest)).words}"
        )

    def _things(self, measure: Measure[Seats], count: int) -> str:
        return self._counting(measure, counted(count, "{}"))

    def _counting(self, measure: Measure[Seats], amount: str) -> str:
        """Briefly, since the goal's own words stand beside it. `amount` has {} for the noun."""
        match measure:
            case Cards() | Leads():
                noun = self.wording.noun(measure.cards)
                if noun and (colour := noun.removesuffix(" card")) in _COLOURS:
                    return amount.replace("{}s", "{}").format(colour)
                return amount.format(noun if noun and not noun[-1].isdigit() else "card")
            case Tricks():
                return amount.format("trick")
            case _:
                return self.wording.counting(measure, amount, plural=True)

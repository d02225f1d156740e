"""Which choices to play out next, and what their wins say of each one's chance. It loads no compiled code."""

import math
from collections.abc import Collection, Sequence

from crewsolve.crew.leads import Lead, Prior, gain, observed, posterior
from crewsolve.model.turns import Choice, Option
from crewsolve.support.errors import BadInput
from crewsolve.support.shares import Z, wilson

DEFAULT_SAMPLES = 256
MAX_SAMPLES = 1_000_000
_FIRST_ROUND = 6  # Every choice is played out on these deals.
_LEAST_DEALS = 24  # The favourite is played out on at least these, for the chance to win.
_LONGEST_ROUND = 32
_WORTHWHILE = 0.015  # A choice stays in while knowing its true chance would gain this much, at a price of 1.
_PLAIN_GAP, _CLEAR_ERRORS = 0.15, 2.5  # A choice so far behind stays in until the gap is so many errors wide.
_NETWORK_DEALS = 5  # The network's own estimate of the chance counts as this many deals.


def checked_samples(samples: int) -> int:
    if not isinstance(samples, int) or not 0 <= samples <= MAX_SAMPLES:
        raise BadInput(f"The samples must be a whole number from 0 to {MAX_SAMPLES:,}, not {samples!r}.")
    return samples


class Evidence:
    def __init__(
        self, choices: Sequence[Choice], log_odds: Sequence[float], chance: float, insist: Collection[Choice]
    ) -> None:
        self._choices, self._log_odds, self._network_chance = choices, log_odds, chance
        self._all = range(len(choices))
        self._insisted = {option for option in self._all if choices[option] in insist}
        self._favourite = max(self._all, key=log_odds.__getitem__)
        self._wins = [0] * len(choices)  # A bit for each deal.
        self._deals = [0] * len(choices)  # Each was played out on the first so many.

    def next_round(self, samples: int, price: float = 1) -> tuple[list[int], int] | None:
        """The options to play out next and on how many deals, or None when more would not be worth it.

        `price` is that of a rollout. Whoever allows more than the default samples is content with less gain.
        """
        done = self._deals[self._favourite]
        if done >= samples:
            return None
        if not done:
            return list(self._all), min(samples, _FIRST_ROUND)
        leads = [self._lead(option) for option in self._all]
        best = max(self._all, key=lambda option: leads[option].mean)
        worthwhile = _WORTHWHILE * price * min(1, DEFAULT_SAMPLES / samples)
        still_in = {
            option
            for option in self._all
            if option != best
            and self._deals[option] == done
            and _is_unsettled(leads[option], leads[best], worthwhile)
        }
        if not still_in and self._insisted <= {best} and done >= _LEAST_DEALS:
            return None
        wanted = still_in | self._insisted | {best, self._favourite}
        if done < _LEAST_DEALS and 4 * self._wins[self._favourite].bit_count() >= 3 * done:
            # A plain blunder is quick to play out, and on a few deals it would seem to have a chance.
            wanted |= {option for option in self._all if not self._wins[option]}
        options = sorted(option for option in wanted if self._deals[option] == done)
        return options, min(done, _LONGEST_ROUND, samples - done)

    def add(self, options: Sequence[int], wins: Sequence[int], deals: int) -> None:
        for option, won in zip(options, wins, strict=True):
            self._wins[option] |= won << self._deals[option]
            self._deals[option] += deals

    def options(self) -> list[Option]:
        """The best first."""
        if not self._deals[self._favourite]:
            ranked = sorted(self._all, key=lambda option: -self._log_odds[option])
            first, *rest = (Option(self._choices[each], math.exp(self._log_odds[each])) for each in ranked)
            return [first._replace(chance=self._network_chance, equal=True), *rest]
        leads = [self._lead(option) for option in self._all]
        ranked = sorted(self._all, key=lambda option: (-leads[option].mean, -self._log_odds[option]))
        return [self._option(option, leads[option], leads[ranked[0]]) for option in ranked]

    @property
    def rivals(self) -> list[int]:
        return [option for option in self._all if option != self._favourite]

    def comparison(self, option: int) -> tuple[float, float, Lead]:
        """The favourite's chance, how much less the policy likes this option, and its lead as played out."""
        chance, deals = self._chance, self._deals[option]
        seen = observed(self._wins[option], self._wins[self._favourite] & (1 << deals) - 1, deals, chance)
        return chance, self._log_odds[self._favourite] - self._log_odds[option], seen

    def _option(self, option: int, lead: Lead, best: Lead) -> Option:
        chance, top = (min(1.0, max(0.0, self._chance + each.mean)) for each in (lead, best))
        low, high = _interval(chance, self._deals[self._favourite])
        reach = Z * math.sqrt(lead.variance)
        error = 0.0 if lead is best else math.sqrt(lead.variance + best.variance)
        return Option(
            self._choices[option],
            math.exp(self._log_odds[option]),
            chance,
            low=max(0.0, chance - math.hypot(chance - low, reach)),
            high=min(1.0, chance + math.hypot(high - chance, reach)),
            samples=self._deals[option],
            behind=top - chance,
            error=error,
            equal=top - chance <= max(Z * error, 0.005),
        )

    @property
    def _chance(self) -> float:
        """That of the favourite."""
        wins, deals = self._wins[self._favourite].bit_count(), self._deals[self._favourite]
        return (wins + _NETWORK_DEALS * self._network_chance) / (deals + _NETWORK_DEALS)

    def _lead(self, option: int) -> Lead:
        if option == self._favourite:
            return Lead(0.0, 0.0)
        chance, dislike, seen = self.comparison(option)
        return posterior(Prior().parts(chance, dislike), seen)


def _is_unsettled(rival: Lead, best: Lead, worthwhile: float) -> bool:
    """It may yet be the best, or it trails by much and would be called equal for want of deals."""
    error = math.sqrt(rival.variance + best.variance)
    return gain(rival, best) > worthwhile or _PLAIN_GAP < best.mean - rival.mean < _CLEAR_ERRORS * error


def _interval(chance: float, deals: int) -> tuple[float, float]:
    low, high = wilson(chance * deals, deals)
    return min(low, chance), max(high, chance)

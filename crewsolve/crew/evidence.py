"""Which choices to play out next, and what their wins say of each one's chance. It loads no compiled code."""

import math
from collections.abc import Collection, Sequence

from crewsolve.crew.advantages import Advantage, Prior, gain, observed, posterior
from crewsolve.model.turns import Choice, Option
from crewsolve.support.errors import BadInput
from crewsolve.support.shares import Z, wilson

DEFAULT_SAMPLES = 256
MAX_SAMPLES = 1_000_000
_FIRST_ROUND = 6  # Every choice is played out on these deals.
LEAST_DEALS = 24  # The favourite is played out on at least these, for the chance to win.
_LONGEST_ROUND = 32
_WORTHWHILE = 0.015  # A choice stays in while knowing its true chance would gain this much, at a price of 1.
_PLAIN_GAP, _CLEAR_ERRORS = 0.15, 2.5  # A choice so far behind stays in until the gap is so many errors wide.
_NETWORK_DEALS = 5  # The network's own estimate of the chance counts as this many deals.
_NEVER_SURE = 0.001  # An estimate keeps this far from 0 and 1, which are for what is certain.


def checked_samples(samples: int) -> int:
    if not isinstance(samples, int) or not 0 <= samples <= MAX_SAMPLES:
        raise BadInput(f"The samples must be a whole number from 0 to {MAX_SAMPLES:,}, not {samples!r}.")
    return samples


class Evidence:
    def __init__(
        self,
        choices: Sequence[Choice],
        log_odds: Sequence[float],
        chance: float,
        insist: Collection[Choice] = (),
        fitting: int | None = None,
    ) -> None:
        """`fitting` is the number of deals that fit, if all are to be played."""
        self._fitting, self._prior_odds = fitting, list(log_odds)
        self._choices, self._log_odds = choices, log_odds
        self._network_chance = min(1 - _NEVER_SURE, max(_NEVER_SURE, chance))
        self._all = range(len(choices))
        self._insisted = {option for option in self._all if choices[option] in insist}
        self.favourite = max(self._all, key=log_odds.__getitem__)
        self.wins = [0] * len(choices)  # A bit for each deal.
        self.deals = [0] * len(choices)  # Each was played out on the first so many.

    def next_round(self, samples: int, price: float = 1) -> tuple[list[int], int] | None:
        """The options to play out next and on how many deals, or None when more would not be worth it.

        `price` is that of a rollout. Whoever allows more than the default samples is content with less gain.
        """
        done = self.deals[self.favourite]
        if self._fitting is not None:
            return None if self._is_complete else (list(self._all), min(_LONGEST_ROUND, self._fitting - done))
        if done >= samples:
            return None
        if not done:
            return list(self._all), min(samples, _FIRST_ROUND)
        advantages = [self._advantage(option) for option in self._all]
        best = max(self._all, key=lambda option: advantages[option].mean)
        worthwhile = _WORTHWHILE * price * min(1, DEFAULT_SAMPLES / samples)
        still_in = {
            option
            for option in self._all
            if option != best
            and self.deals[option] == done
            and _is_unsettled(advantages[option], advantages[best], worthwhile)
        }
        if not still_in and self._insisted <= {best} and done >= LEAST_DEALS:
            return None
        wanted = still_in | self._insisted | {best, self.favourite}
        if done < LEAST_DEALS and 4 * self.wins[self.favourite].bit_count() >= 3 * done:
            # A plain blunder is quick to play out, and on a few deals it would seem to have a chance.
            wanted |= {option for option in self._all if not self.wins[option]}
        options = sorted(option for option in wanted if self.deals[option] == done)
        return options, min(done, _LONGEST_ROUND, samples - done)

    def favour(self, option: int) -> None:
        """Treat it as the policy's favourite, beside the true one. Only after the first round."""
        self._prior_odds[option], self.favourite = self._log_odds[self.favourite], option

    def add(self, options: Sequence[int], wins: Sequence[int], deals: int) -> None:
        for option, won in zip(options, wins, strict=True):
            self.wins[option] |= won << self.deals[option]
            self.deals[option] += deals

    def options(self) -> list[Option]:
        """In the order of the choices. `error` is that of each one's gap to the best."""
        plain = [Option(*each) for each in zip(self._choices, map(math.exp, self._log_odds), strict=True)]
        if not self.deals[self.favourite]:
            plain[self.favourite] = plain[self.favourite]._replace(chance=self._network_chance)
            return plain
        if self._is_complete:
            return [self._counted(option, wins) for option, wins in zip(plain, self.wins, strict=True)]
        advantages = [self._advantage(option) for option in self._all]
        best = max(advantages, key=lambda advantage: advantage.mean)
        return [self._estimated(plain[each], advantages[each], best, self.deals[each]) for each in self._all]

    @property
    def rivals(self) -> list[int]:
        return [option for option in self._all if option != self.favourite]

    def comparison(self, option: int) -> tuple[float, float, Advantage]:
        """The favourite's chance, how much less the policy likes this option, and how it did beside that."""
        chance, deals = self._chance, self.deals[option]
        seen = observed(self.wins[option], self.wins[self.favourite] & (1 << deals) - 1, deals, chance)
        return chance, self._prior_odds[self.favourite] - self._prior_odds[option], seen

    @property
    def _is_complete(self) -> bool:
        return self.deals[self.favourite] == self._fitting

    def _counted(self, option: Option, wins: int) -> Option:
        deals = self.deals[self.favourite]
        share = wins.bit_count() / deals
        return option._replace(chance=share, low=share, high=share, samples=deals, exact=True)

    def _estimated(self, option: Option, advantage: Advantage, best: Advantage, deals: int) -> Option:
        chance = min(1 - _NEVER_SURE, max(_NEVER_SURE, self._chance + advantage.mean))
        low, high = _interval(chance, self.deals[self.favourite])
        reach = Z * math.sqrt(advantage.variance)
        return option._replace(
            chance=chance,
            low=max(0.0, chance - math.hypot(chance - low, reach)),
            high=min(1.0, chance + math.hypot(high - chance, reach)),
            samples=deals,
            error=0.0 if advantage is best else math.sqrt(advantage.variance + best.variance),
        )

    @property
    def _chance(self) -> float:
        """That of the favourite."""
        wins, deals = self.wins[self.favourite].bit_count(), self.deals[self.favourite]
        return (wins + _NETWORK_DEALS * self._network_chance) / (deals + _NETWORK_DEALS)

    def _advantage(self, option: int) -> Advantage:
        if option == self.favourite:
            return Advantage(0.0, 0.0)
        chance, dislike, seen = self.comparison(option)
        return posterior(Prior().parts(chance, dislike), seen)


def _is_unsettled(rival: Advantage, best: Advantage, worthwhile: float) -> bool:
    """It may yet be the best, or it trails by much and would be called equal for want of deals."""
    error = math.sqrt(rival.variance + best.variance)
    return gain(rival, best) > worthwhile or _PLAIN_GAP < best.mean - rival.mean < _CLEAR_ERRORS * error


def _interval(chance: float, deals: int) -> tuple[float, float]:
    low, high = wilson(chance * deals, deals)
    return min(low, chance), max(high, chance)

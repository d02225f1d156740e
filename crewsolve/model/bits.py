"""Sets of cards as bits of one integer. Within a suit, a higher bit is a higher card.

39  36 35       27 26       18 17        9 8         0
| 4..1 | 9 ...... 1 | 9 ...... 1 | 9 ...... 1 | 9 ...... 1 |
 rocket    yellow       green        blue         pink
"""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

from crewsolve.support.compiling import compiled

COLOURS = 4
SUITS = 5
RANKS = 9
ONE_SUIT = (1 << RANKS) - 1
ALL_CARDS = (1 << 40) - 1
ROCKETS = 0b1111 << 36
_NINES = sum(1 << RANKS * colour + RANKS - 1 for colour in range(COLOURS))
_BELOW_NINES = ALL_CARDS & ~ROCKETS & ~_NINES


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, bits: Any) -> Any:
        return numba.int64(numba.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


_ZERO_IS_ALLOWED = ir.IntType(1)(0)  # LLVM's "is_zero_poison", switched off.
size = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest_index = _instruction(lambda builder, bits: builder.cttz(bits, _ZERO_IS_ALLOWED))
_leading_zeros = _instruction(lambda builder, bits: builder.ctlz(bits, _ZERO_IS_ALLOWED))


@compiled
def lowest(bits: int) -> int:
    """The lowest bit alone, or 0."""
    return bits & -bits


@compiled
def highest(bits: int) -> int:
    """The highest bit alone, or 0."""
    return 1 << (63 - _leading_zeros(bits)) if bits else 0


@compiled
def suit_cards(suit: int) -> int:
    return ONE_SUIT << RANKS * suit & ALL_CARDS


@compiled
def in_suit(cards: int, suit: int) -> int:
    """One suit's part of `cards`, moved down to bits 0-8."""
    return cards >> RANKS * suit & ONE_SUIT


@compiled
def whole_colours(cards: int) -> int:
    """Every card of each colour that occurs in `cards`."""
    # Adding all eight lower ranks carries into the 9 exactly if any of them is present.
    nines = ((cards & _BELOW_NINES) + _BELOW_NINES | cards) & _NINES
    return 2 * nines - (nines >> RANKS - 1)


@compiled
def mixed(value: int) -> int:
    """A hash whose low bits depend on all of `value`."""
    value = (value ^ value >> 31) * 0x2545F4914F6CDD1D
    return (value ^ value >> 29) >> 8

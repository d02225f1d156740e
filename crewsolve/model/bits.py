"""Sets of cards as bits of one integer. Within a suit, a higher bit is a higher card.

39  36 35       27 26       18 17        9 8         0
| 4..1 | 9 ...... 1 | 9 ...... 1 | 9 ...... 1 | 9 ...... 1 |
 rocket    yellow       green        blue         pink
"""

from collections.abc import Iterator

from crewsolve.support.compiling import compiled, instruction

COLOURS = 4
SUITS = 5
RANKS = 9
ONE_SUIT = (1 << RANKS) - 1
ALL_CARDS = (1 << 40) - 1
ROCKETS = 0b1111 << 36
_NINES = sum(1 << RANKS * colour + RANKS - 1 for colour in range(COLOURS))
_BELOW_NINES = ALL_CARDS & ~ROCKETS & ~_NINES


@instruction
def size(bits: int) -> int:
    return (bits % 2**64).bit_count()


@instruction
def lowest_index(bits: int) -> int:
    """The index of the lowest bit, or 64."""
    return (bits & -bits or 2**64).bit_length() - 1


@instruction
def _leading_zeros(bits: int) -> int:
    return 64 - (bits % 2**64).bit_length()


@instruction
def members(bits: int) -> Iterator[int]:
    """The index of each bit, from the lowest up."""
    return (index for index in range(64) if bits >> index & 1)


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
def suits_of(cards: int) -> int:
    """A bit for each suit that occurs in `cards`."""
    suits = 0
    for suit in range(SUITS):
        suits |= (cards & suit_cards(suit) != 0) << suit
    return suits


@compiled
def mixed(value: int) -> int:
    """A hash whose low bits depend on all of `value`."""
    value = (value ^ value >> 31) * 0x2545F4914F6CDD1D
    return (value ^ value >> 29) >> 8

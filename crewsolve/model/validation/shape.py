"""Checks of how many hands, cards and tricks there are. They need no card's holder to be known."""

from collections import Counter
from collections.abc import Collection, Sequence, Sized

from crewsolve.model.cards import CHALLENGE_DECK, ROCKETS, Card, card_list
from crewsolve.model.setup import Setup
from crewsolve.support.errors import BadInput, Field

PILES_HINT = "Write each pile as face up/face down: P3/B4 G2/Y1 ..."


def pile_count(setup: Setup) -> int:
    """How many piles JARVIS is dealt."""
    return 5 if setup.challenge else 7


def check_seat(setup: Setup, seat: int, field: Field) -> None:
    if not 0 <= seat < setup.seats:
        raise BadInput(f"There is no seat {seat}.", hint=f"Seats are 0 to {setup.seats - 1}.", field=field)


def check_table(setup: Setup, jarvis: int | None) -> None:
    """Check the number of hands against the names, the variant and JARVIS's seat."""
    if not 3 <= setup.seats <= 5:
        hint = "Two players give JARVIS the third hand, as its piles: JARVIS: P3/B4 G2/Y1 ..."
        raise BadInput(f"The game needs 3 to 5 hands, not {setup.seats}.", hint=hint, field=("hands",))
    if setup.players and len(setup.players) != setup.seats:
        raise BadInput(f"There are {len(setup.players)} names for {setup.seats} hands.", field=("players",))
    if setup.challenge and setup.seats != 3:
        raise BadInput("The challenge variant is played with three hands.", field=("variant",))
    if jarvis is not None:
        if setup.seats != 3:
            raise BadInput("JARVIS plays only with two players, as the third hand.", field=("jarvis",))
        check_seat(setup, jarvis, ("jarvis", "seat"))
    names = [name.strip().casefold() for name in setup.players]
    for seat, name in enumerate(names):
        if not name:
            raise BadInput(f"Seat {seat} has an empty name.", field=("players", seat))
        if name in names[:seat]:
            raise BadInput(f"Two players are called {setup.players[seat]}.", field=("players", seat))


def check_in_deck(setup: Setup, cards: Collection[Card], field: Field) -> None:
    if setup.challenge and (strays := set(cards) - setup.deck):
        hint = "It has no green cards and no R1."
        raise BadInput(f"{min(strays)} is not in the challenge variant.", hint=hint, field=field)


def challenge_hint(setup: Setup, missing: frozenset[Card]) -> str:
    """A hint if the missing cards are those that the challenge variant leaves out."""
    fits = setup.seats == 3 and not setup.challenge and missing >= setup.deck - CHALLENGE_DECK
    return "If this is the challenge variant, say so: variant: challenge" if fits else ""


def check_dealt_sizes(setup: Setup, sizes: Sequence[int]) -> None:
    each, extra = divmod(len(setup.deck), setup.seats)
    if min(sizes) == each and sum(sizes) == len(setup.deck):
        return
    long, short = sizes.index(max(sizes)), sizes.index(min(sizes))
    cause = f"{setup.name(long)} has {sizes[long]} cards and {setup.name(short)} has {sizes[short]}."
    raise BadInput(
        f"Every hand has {sizes[long]} cards." if long == short else cause,
        hint=f"Each hand is dealt {each} cards" + (f", but one gets {each + 1}." if extra else "."),
        field=("hands", long if sizes[long] > each + extra else short),
    )


def check_piled(hand: Collection[Card], piled: Sequence[Card]) -> None:
    """Check that each card of JARVIS's piles is in its hand, and in one pile only."""
    if stray := Counter(piled) - Counter(hand):
        cause = f"{card_list(stray)} is not JARVIS's, or lies in two piles."
        raise BadInput(cause, field=("jarvis", "covers"))


def check_jarvis_hand(setup: Setup, seat: int, size: int, has_rocket_4: bool) -> None:
    if size != 2 * pile_count(setup):
        raise BadInput(f"JARVIS needs {2 * pile_count(setup)} cards, not {size}.", field=("hands", seat))
    if has_rocket_4:
        hint = "One of the players holds it."
        raise BadInput("JARVIS is never dealt R4.", hint=hint, field=("hands", seat))


def check_one_each(setup: Setup, key: str, cards: Sequence[Card | None]) -> None:
    """Check the cards of the "distress" pass or of the "draw". None is one that was not seen."""
    what = "distress pass" if key == "distress" else key
    if len(cards) != setup.seats:
        cause = f"The {what} has {len(cards)} cards for {setup.seats} hands."
        raise BadInput(cause, hint="One card leaves each hand.", field=(key,))
    if key == "draw" and not setup.rules.draw:
        raise BadInput("A draw is given, but the mission has none.", field=(key,))
    named = [card for card in cards if card]
    check_in_deck(setup, named, (key,))
    for seat, card in enumerate(cards):
        field = (key, "cards", seat) if key == "distress" else (key, seat)
        if card and named.count(card) > 1:
            raise BadInput(f"{card} is in the {what} twice.", hint="One card leaves each hand.", field=field)
        if key == "distress" and card in ROCKETS:
            raise BadInput(f"{setup.name(seat)} passes {card}, but rockets may not be passed.", field=field)


def check_draw_is_given(setup: Setup, draw: Sized | None, tricks: Sized) -> None:
    if draw is None and setup.rules.draw and len(tricks) > 1:
        cause = f"Play goes past trick 1 of {setup.rules.title}, but the draw is not given."
        hint = "Under 'draw:', give the card that was taken from each player."
        raise BadInput(cause, hint=hint, field=("tricks", 1))


def misshapen_trick(setup: Setup, tricks: Sequence[Sized]) -> BadInput | None:
    """The first trick that has the wrong number of cards, or is one too many."""
    seats = setup.seats
    total = len(setup.deck) // seats
    for index, size in enumerate(map(len, tricks)):
        field = ("tricks", index)
        if index == total:
            return BadInput(f"There is no trick {index + 1}.", hint=f"This deal has {total}.", field=field)
        if size == seats:
            continue
        cause = f"Trick {index + 1} has {size} card{'s' * (size != 1)} for {seats} hands."
        if size > seats:
            return BadInput(cause, hint="Give each trick a line of its own.", field=field)
        if not size or index < len(tricks) - 1:
            hint = "Only the last trick may be incomplete. Write ? for a card that nobody remembers."
            return BadInput(cause, hint=hint, field=field)
    return None

"""Whether an attempt is one that the game allows."""

from collections.abc import Callable, Iterator

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, card_list
from crewsolve.model.choices import drawable_cards, legal_splits, split_of
from crewsolve.model.game import Game
from crewsolve.model.radio import radio_faults
from crewsolve.model.validation import shape
from crewsolve.model.validation.setup import OWNER_RULES, check_setup
from crewsolve.support.errors import BadInput


def validate(attempt: Attempt) -> None:
    """Raise BadInput at the first fault. Faults in the recorded cards, checked last, raise IllegalPlay."""
    for fault in attempt_faults(attempt):
        raise fault


def attempt_faults(attempt: Attempt) -> Iterator[BadInput]:
    """The first fault of each part, as far as the parts that it rests on let it be checked."""
    if fault := _fault(_check_table, attempt):
        yield fault
        return
    deal = _fault(_check_hands, attempt) or _fault(_check_jarvis, attempt)
    yield from filter(None, [deal])
    if any(Card.R4 in hand for hand in attempt.hands):
        yield from filter(None, [_fault(_check_choices, attempt)])
    if not deal:
        play = _fault(_check_pass, attempt) or _fault(_check_draw, attempt) or _fault(_check_tricks, attempt)
        yield from filter(None, [play])


def warnings(attempt: Attempt) -> list[str]:
    """Slips in a valid attempt that change no verdict."""
    found = radio_faults(attempt)
    if all(task.owner is not None for task in attempt.tasks) and split_of(attempt) not in legal_splits(
        attempt
    ):
        found.insert(0, f"No legal draft gives these owners. {OWNER_RULES[attempt.rules.owners]}")
    return found


def check_distress_is_open(attempt: Attempt) -> None:
    """Raise BadInput unless the crew can still send the distress signal."""
    if attempt.tricks or attempt.distress:
        done = "Cards are already played" if attempt.tricks else "A pass is already recorded"
        raise BadInput(
            f"{done}, so the distress signal cannot be chosen now.",
            hint="Leave out --distress, or give the deal as it was dealt.",
        )


def _fault(check: Callable[[Attempt], None], attempt: Attempt) -> BadInput | None:
    try:
        check(attempt)
    except BadInput as fault:
        return fault
    return None


def _check_table(attempt: Attempt) -> None:
    shape.check_table(attempt, attempt.jarvis.seat if attempt.jarvis else None)


def _check_choices(attempt: Attempt) -> None:
    check_setup(attempt, playing=bool(attempt.tricks))


def _check_hands(attempt: Attempt) -> None:
    missing = attempt.deck.difference(*attempt.hands)
    nobody_holds = f"Nobody holds {card_list(missing)}." if missing else ""
    dealt: set[Card] = set()
    for seat, hand in enumerate(attempt.hands):
        shape.check_in_deck(attempt, hand, ("hands", seat))
        if again := hand & dealt:
            first = attempt.name(attempt.dealt_to(min(again)))
            cause = f"{min(again)} is dealt twice, to {first} and {attempt.name(seat)}."
            raise BadInput(cause, hint=nobody_holds, field=("hands", seat))
        dealt |= hand
    sizes = [len(hand) for hand in attempt.hands]
    if missing:
        seat = sizes.index(min(sizes))
        hint = shape.challenge_hint(attempt, missing) or f"{attempt.name(seat)} has only {sizes[seat]} cards."
        raise BadInput(nobody_holds, hint=hint, field=("hands", seat))
    shape.check_dealt_sizes(attempt, sizes)


def _check_jarvis(attempt: Attempt) -> None:
    if not attempt.jarvis:
        return
    seat, covers = attempt.jarvis
    hand, piled = attempt.hands[seat], [*covers, *covers.values()]
    shape.check_jarvis_hand(attempt, seat, len(hand), Card.R4 in hand)
    shape.check_piled(hand, piled)
    if loose := hand.difference(piled):
        cause = f"No pile of JARVIS's holds {card_list(loose)}."
        raise BadInput(cause, hint=shape.PILES_HINT, field=("jarvis", "covers"))


def _check_pass(attempt: Attempt) -> None:
    if not attempt.distress:
        return
    shape.check_one_each(attempt, "distress", attempt.distress.cards)
    for seat, card in enumerate(attempt.distress.cards):
        passes, field = f"{attempt.name(seat)} passes {card}", ("distress", "cards", seat)
        if card not in attempt.hands[seat]:
            raise BadInput(f"{passes} but was not dealt it.", hint="Give hands before the pass.", field=field)
        if attempt.jarvis and card in attempt.jarvis.covers.values():
            raise BadInput(f"{passes}, which is face down.", field=field)


def _check_draw(attempt: Attempt) -> None:
    shape.check_draw_is_given(attempt, attempt.draw, attempt.tricks)
    if attempt.draw is None:
        return
    shape.check_one_each(attempt, "draw", attempt.draw)
    for seat, options in enumerate(drawable_cards(attempt.with_plays([]))):
        if attempt.draw[seat] not in options:
            cause = f"{attempt.draw[seat]} cannot be drawn from {attempt.name(seat)}."
            raise BadInput(cause, hint=f"These can: {card_list(options)}.", field=("draw", seat))


def _check_tricks(attempt: Attempt) -> None:
    if fault := shape.misshapen_trick(attempt, attempt.tricks):
        raise fault
    if attempt.tricks:
        Game(attempt)

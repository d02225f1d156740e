"""Whether an attempt is one that the game allows."""

from collections.abc import Callable, Iterator

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, card_list
from crewsolve.model.choices import drawable_cards, owners_are_legal
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.radio import radio_faults
from crewsolve.model.setup import reworded, users_text
from crewsolve.model.tasks import TaskCard
from crewsolve.model.validation import shape
from crewsolve.model.validation.setup import check_setup, owner_rule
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
    if all(task.owner is not None for task in attempt.tasks) and not owners_are_legal(attempt):
        found.insert(0, f"No legal draft gives these owners. {owner_rule(attempt.rules)}")
    return [attempt.game.says(each, users_text(attempt)) for each in (*_difficulty_slip(attempt), *found)]


def _difficulty_slip(attempt: Attempt) -> Iterator[str]:
    """Only a warning, since the sources differ on some of these figures."""
    rules = attempt.mission
    if rules and rules.game is DEEP_SEA and (rules.difficulty or not rules.fixed_tasks):
        total = sum(
            task.card.cost(attempt.seats) for task in attempt.tasks if isinstance(task.card, TaskCard)
        )
        if total != (wanted := rules.difficulty_with(attempt.timer)):
            yield f"The tasks' difficulties add up to {total}, but that of {rules.title} is {wanted}."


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
        return reworded(attempt, fault)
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

"""Radio signals. With open hands they change no verdict, so a faulty one is only a warning."""

from crewsolve.model.attempt import Attempt, Position, Signal
from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.mission import Owners, Sonar
from crewsolve.model.setup import Setup
from crewsolve.model.talk import Topic
from crewsolve.model.words import counted

UNREACHED = "the record does not reach that trick"


def true_position(card: Card, hand: set[Card]) -> Position | None:
    """What radio can truthfully say of a card in this hand, if anything. A single card is always `only`."""
    if card not in hand or card in ROCKETS:
        return None
    colour = hand & SUIT_CARDS[card.suit]
    if len(colour) == 1:
        return Position.ONLY
    return Position.HIGHEST if card is max(colour) else Position.LOWEST if card is min(colour) else None


def radio_faults(attempt: Attempt) -> list[str]:
    """A sentence for each radio rule that a valid attempt's signals break."""
    faults = [
        objection(attempt, signal, fault)
        for index, signal in enumerate(attempt.radio)
        if (fault := signal_fault(attempt, index))
    ]
    if attempt.rules.silent_player:
        exempt = {attempt.commander, attempt.jarvis.seat if attempt.jarvis else None}
        if set(range(attempt.seats)) - exempt <= {signal.seat for signal in attempt.radio}:
            faults.append(f"Radio: in {attempt.rules.title} one player besides the commander has no radio.")
    return faults


def objection(setup: Setup, signal: Signal, fault: str) -> str:
    shows = f"{setup.name(signal.seat)} shows {signal.card} before trick {signal.before_trick}"
    return setup.game.says(f"Radio: {shows}, but {fault}.", setup.players)


def signal_fault(attempt: Attempt, index: int) -> str | None:
    """A clause that says which rule the signal at `index` breaks, if any."""
    signal = attempt.radio[index]
    if fault := broken_rule(attempt, index, attempt.jarvis.seat if attempt.jarvis else None):
        return fault
    game = Game(attempt.with_plays(attempt.plays[: (signal.before_trick - 1) * attempt.seats]))
    if len(game.tricks) != signal.before_trick - 1 or game.over:
        return UNREACHED
    return untruth(signal, game.hands[signal.seat])


def broken_rule(setup: Setup, index: int, jarvis: int | None) -> str | None:
    """The part of `signal_fault` that needs no look at a hand."""
    signal, rules = setup.radio[index], setup.rules
    if signal.seat == jarvis:
        return "JARVIS has no radio"
    if setup.signalling is Sonar.NONE:
        return f"{rules.title} has no radio"
    if setup.signalling is Sonar.RAPTURE:
        if index >= setup.seats - 2:
            return f"the crew shares only {counted(setup.seats - 2, 'signal')}"
    elif any(earlier.seat == signal.seat for earlier in setup.radio[:index]):
        return "each player may signal only once"
    if signal.before_trick > 1 and radio_closes(setup):
        return "once the commander has given the tasks away, the radio is open only before trick 1"
    if any(remark.topic is Topic.SILENCE and remark.to == signal.seat for remark in setup.talk):
        return "they are the one who has no radio"
    if signal.before_trick < rules.radio_from:
        return f"there is no radio before trick {rules.radio_from}"
    if signal.card in ROCKETS:
        return "a rocket may not be shown"
    if setup.signalling is Sonar.CURRENTS and signal.position:
        return f"in {'currents' if setup.game is DEEP_SEA else 'a dead zone'} the position is not shown"
    return None


def radio_closes(setup: Setup) -> bool:
    """Whether there is no radio after trick 1 has begun."""
    given_away = any(task.owner not in (None, setup.commander) for task in setup.tasks)
    return setup.rules.owners is Owners.OFFERED and given_away


def untruth(signal: Signal, hand: set[Card]) -> str | None:
    """The part of `signal_fault` that does."""
    if signal.card not in hand:
        return "does not hold it then"
    truth, colour = true_position(signal.card, hand), signal.card.suit.word
    if truth is None:
        return f"it is not their highest, lowest or only {colour} card"
    if signal.position not in (None, truth):
        return f"it is their {truth} {colour} card, not their {signal.position}"
    return None

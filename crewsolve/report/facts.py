"""A deal and its play in words, for the terminal and the page alike."""

from collections.abc import Mapping

from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt, Signal
from crewsolve.model.cards import Card
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.mission import Sonar
from crewsolve.model.setup import Setup
from crewsolve.report.text import capitalised, counted, listing

_MOVE_WORDS = {
    Verdict.WINNABLE: ("keeps the win", "keep the win"),
    Verdict.CHANCE: ("leaves it to the draw", "leave it to the draw"),
    Verdict.DOOMED: ("loses", "lose"),
    Verdict.UNKNOWN: ("was not settled in time", "were not settled in time"),
}
_SONAR_WORDS: dict[Sonar | None, str] = {
    Sonar.NORMAL: "Normal.",
    Sonar.CURRENTS: "Currents: a card is shown without its position.",
    Sonar.RAPTURE: "Rapture of the deep: the crew shares its signals.",
    Sonar.NONE: "None.",
}


def deal_title(attempt: Attempt) -> str:
    """Such as "Mission 8, 4 players"."""
    goal = attempt.rules.title if attempt.rules.number or attempt.rules.name else ""
    goal = goal or ("own mission" if attempt.mission else counted(len(attempt.tasks), "task"))
    if attempt.game is DEEP_SEA:
        goal = f"Deep Sea{' ' if attempt.rules.number else ', '}{goal}"
    table = f"{attempt.player_count} players" + (f" and {attempt.game.robot}" if attempt.jarvis else "")
    return f"{capitalised(goal)}, {table}" + (", challenge variant" if attempt.challenge else "")


def seat_roles(attempt: Attempt, seat: int) -> list[str]:
    roles = [role for role, holder in attempt.roles.items() if holder == seat]
    return [attempt.game.says("commander"), *roles] if seat == attempt.commander else roles


def from_commander(attempt: Attempt) -> list[int]:
    """The seats clockwise from the commander."""
    return [(attempt.commander + step) % attempt.seats for step in range(attempt.seats)]


def pass_words(attempt: Attempt) -> str:
    """Such as "to the left: North passes P2 to East, ..."."""
    if not attempt.distress:
        return ""
    direction, cards = attempt.distress
    passes = (
        f"{attempt.name(seat)} gives {card} to {attempt.name((seat + direction.step) % attempt.seats)}"
        for seat, card in enumerate(cards)
    )
    return f"to the {direction}: {listing(passes)}"


def draw_words(attempt: Attempt) -> str:
    """Such as "East draws P2 from North, ..."."""
    return listing(
        f"{attempt.name((seat + 1) % attempt.seats)} draws {card} from {attempt.name(seat)}"
        for seat, card in enumerate(attempt.draw or ())
    )


def signal_words(attempt: Attempt, signal: Signal) -> str:
    """Such as "North shows B8 as their lowest blue"."""
    position = f" as their {signal.position} {signal.card.suit.word}" if signal.position else ""
    return f"{attempt.name(signal.seat)} shows {signal.card}{position}"


def setup_facts(attempt: Attempt) -> list[tuple[str, str]]:
    """What is recorded besides hands, tasks and tricks, as labelled sentences."""
    facts = table_facts(attempt)
    if open_roles := [role for role in attempt.rules.roles if role not in attempt.roles]:
        facts.append(("Open roles", f"{listing(open_roles)}."))
    if attempt.distress:
        facts.append(("Distress", f"Cards go {pass_words(attempt)}."))
    if attempt.draw:
        facts.append(("Draw", f"After trick 1, {draw_words(attempt)}."))
    for signal in sorted(attempt.radio, key=lambda signal: signal.before_trick):
        facts.append(
            (
                attempt.game.says("Radio"),
                f"Before trick {signal.before_trick}, {signal_words(attempt, signal)}.",
            )
        )
    return facts


def table_facts(setup: Setup) -> list[tuple[str, str]]:
    """What everyone knows before the deal, if it is not the mission's rule."""
    facts = [("Timer", "Played against the clock.")] * setup.timer
    return facts + (
        [(setup.game.says("Radio"), _SONAR_WORDS[setup.sonar])] if setup.sonar in _SONAR_WORDS else []
    )


def moves_words(moves: Mapping[Card, Verdict]) -> list[str]:
    """Sentences on the cards that are legal now, given the verdict after each."""
    verdicts = set(moves.values())
    if verdicts == {Verdict.DOOMED}:
        return ["No card leads to a win."]
    if verdicts == {Verdict.WINNABLE} and len(moves) > 1:
        return ["Every legal card keeps the win."]
    return [
        f"{listing(cards)} {one if len(cards) == 1 else several}."
        for verdict, (one, several) in _MOVE_WORDS.items()
        if (cards := [card for card in moves if moves[card] is verdict])
    ]

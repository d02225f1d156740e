"""What `crewsolve enter` says with each question."""

from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from crewsolve.formats.entry.form import Form, Item, Topic
from crewsolve.formats.text.answers import read_cards
from crewsolve.model.cards import Card, card_list
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.tasks import TaskCard
from crewsolve.records.left_over import with_rest_filled
from crewsolve.records.readings import readings_of
from crewsolve.support.errors import BadInput


class Wording(NamedTuple):
    prompt: str
    help: str
    cards: dict[str, frozenset[Card]] | None = None  # Cards to choose from, by caption.


def wording(form: Form, item: Item) -> Wording:
    words, setup = _wording(form, item), form.setup
    names = [*setup.players, *setup.rules.roles]
    return words._replace(
        prompt=setup.game.says(words.prompt, names), help=setup.game.says(words.help, names)
    )


def _wording(form: Form, item: Item) -> Wording:
    setup, left_over = form.setup, form.record.left_over
    everyone = ", ".join(map(setup.name, range(setup.seats)))
    match item.topic:
        case Topic.MISSION:
            numbers = "1 and up" if setup.game is DEEP_SEA else "1 to 50"
            sequel = (
                "" if setup.game is DEEP_SEA else "\nFor Mission Deep Sea, type deep sea first: deep sea 7."
            )
            return Wording(
                "Mission", f"{numbers}, or a mission file. Enter if the tasks were the whole goal.{sequel}"
            )
        case Topic.NAMES:
            return Wording("Players", "Their names, clockwise, or just how many. Two players get JARVIS.")
        case Topic.VARIANT:
            return Wording("Challenge variant", "Was it played without green and R1? yes, or Enter for no.")
        case Topic.TIMER:
            return Wording("Timer", "Was it played against the timer? yes, or Enter for no.")
        case Topic.SONAR:
            return Wording(
                "Sonar", "Which was drawn: normal, currents or rapture? Enter if nobody remembers."
            )
        case Topic.PREDICTION:
            card, owner, _ = setup.tasks[item.number]
            assert owner is not None
            return Wording(
                f"{setup.name(owner)} predicted", f"How many tricks, for {card}? Enter if it is not known."
            )
        case Topic.STAGE:
            return Wording(
                "Left over or dealt",
                "Which hands will you type? Enter for those left over, or d for as dealt.",
            )
        case Topic.HAND:
            return _hand(form, item.number)
        case Topic.COMMANDER:
            return Wording("Commander", f"Who was dealt R4? {everyone}")
        case Topic.TASKS | Topic.OPEN_TASKS:
            whose = f"{setup.name(item.number)}'s" if item.topic is Topic.TASKS else "Open"
            return Wording(f"{whose} tasks", _task_help(form))
        case Topic.ROLE:
            leave = "" if left_over else " Before any play, type open to let the solver choose."
            return Wording(f"Role '{setup.rules.roles[item.number]}'", f"One of {everyone}.{leave}")
        case Topic.DISTRESS:
            return Wording(
                "Distress pass", f"Enter for none. Else left or right, then the cards of {everyone}."
            )
        case Topic.TRICK:
            return _trick(form, item.number)
        case Topic.DRAW:
            return Wording("Draw", f"The card taken from each of {everyone}. Enter if play stopped before.")
        case Topic.RESULT:
            return Wording("Result", "lost or won, for the logbook. Enter if it has not been played.")


def _hand(form: Form, seat: int) -> Wording:
    setup, left_over = form.setup, form.record.left_over
    help_ = "Such as P2 P6 B9, P26 B9 or pink 2, blue 9. R is a rocket."
    if setup.jarvis and seat == setup.jarvis.seat:
        help_ = "Each pile as face up/face down: P3/B4 G2/Y1" + (", and a single card alone." * left_over)
    elif left_over and seat == form.hand_order[-1]:
        help_ = "Type the cards, as a check on the rest, or press Enter to have them filled in."
    prompt = f"{setup.name(seat)} {'still holds' if left_over else 'was dealt'}"
    return Wording(prompt, help_, {"Not placed": form.unplaced()})


def _task_help(form: Form) -> str:
    setup = form.setup
    if setup.game is DEEP_SEA:
        to_go = f"Difficulty {form.difficulty_left} to go. " * (form.difficulty_left > 0)
        return (
            f"{to_go}By id or in your words, with commas between: no subs, exactly 2 green. Enter for none."
        )
    if not setup.mission:
        return "Such as G4 P8, or with tokens G4(1) P8(omega). Enter for none."
    tokens = [token for token in setup.mission.tokens if all(task.token != token for task in setup.tasks)]
    left = f"{setup.mission.tasks - len(setup.tasks)} to go"
    if not tokens:
        return f"{left}, such as G4 P8. Enter for none."
    return f"{left}, with tokens {' '.join(tokens)}. Such as G4({tokens[0]}) P8. Enter for none."


def _trick(form: Form, index: int) -> Wording:
    record, name = form.record, form.setup.name
    example = ["G9", "G1", "G4", "G8", "G2"][: form.setup.seats]
    help_ = (
        f"In play order: {' '.join(example)}. "
        f"In any order: {{{' '.join(sorted(example))}}} won by {name(0)}.\n"
        "? is a forgotten card. Enter when there are no more tricks."
    )
    leader = record.tricks[-1].winner if record.tricks else form.commander
    cards = {"Not placed": form.unplaced()}
    if not record.left_over:
        with suppress(BadInput):
            readings = readings_of(record, limit=1)
            game = Game(readings.attempts[0])
            played = [trick.named for trick in record.tricks]
            hands = game.hands if readings.count == 1 else with_rest_filled(record).setup.hands
            cards = {name(seat): frozenset(hand).difference(*played) for seat, hand in enumerate(hands)}
            leader = game.leader if readings.count == 1 else leader
    if not any(cards.values()):
        help_ = "Every card is placed. Press Enter for the answer."
    elif record.tricks and len(record.tricks[-1].cards) < form.setup.seats:
        help_ = f"Trick {index} is half played. Press Enter for the answer, or undo it if cards are missing."
    return Wording(
        f"Trick {index + 1}" + ("" if leader is None else f", led by {name(leader)}"), help_, cards
    )


def remark(before: Form, after: Form) -> str | None:
    """What an answer settled besides itself."""
    mission, rest = after.setup.mission, after.record.rest
    if mission and not before.setup.mission:
        return mission.summary
    if goals := [
        task.card for task in after.setup.tasks[len(before.setup.tasks) :] if isinstance(task.card, TaskCard)
    ]:
        return after.setup.game.says("; ".join(f"{card}: {card.words}" for card in goals))
    is_known = (
        after.play_is_over > before.play_is_over if after.record.left_over else before.record.rest is None
    )
    if rest is not None and is_known and (hand := with_rest_filled(after.record).setup.hands[rest]):
        return f"{after.setup.name(rest)} has the rest: {card_list(hand)}"
    return None


def by_suit(cards: frozenset[Card], typed: str = "") -> list[tuple[str, str]]:
    """Each suit's word and its cards as "P269", without those on the line being typed."""
    words = typed.replace("{", " ").split("}")[0].split(" ")
    for whole in (words, words[:-1], words[:-2]):  # The last card may be half typed.
        with suppress(BadInput):
            cards = cards.difference(read_cards(" ".join(whole)))
            break
    return [
        (suit.word, suit.name[0] + "".join(str(card.rank) for card in run))
        for suit, run in groupby(sorted(cards), key=lambda card: card.suit)
    ]

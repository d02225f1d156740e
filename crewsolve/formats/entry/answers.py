"""Reading the answer to each question of guided entry, and catching a slip in it."""

import os
import re
from dataclasses import replace
from pathlib import Path

from crewsolve.formats.arguments import game_from
from crewsolve.formats.entry.sheet import Item, Sheet, Topic
from crewsolve.formats.parts import hand_of, named_mission
from crewsolve.formats.text.answers import Answers, is_nothing, read_cards, read_piles
from crewsolve.formats.text.lexicon import JARVIS
from crewsolve.formats.text.lines import excerpt, trimmed
from crewsolve.formats.text.names import listed_names, quoted, shown_names
from crewsolve.formats.text.template import usual_names
from crewsolve.model.attempt import Attempt, Jarvis
from crewsolve.model.cards import ROCKETS, Card, card_list
from crewsolve.model.dealing import deal
from crewsolve.model.mission import UNFAMILIAR_SONARS, Sonar
from crewsolve.model.referee import Status
from crewsolve.model.tasks import TaskCard
from crewsolve.model.validation import tokens_hint, validate
from crewsolve.model.validation.setup import check_task
from crewsolve.model.validation.shape import pile_count
from crewsolve.records.checks import check_uncertain_deal
from crewsolve.records.left_over import hand_sizes, with_rest_filled
from crewsolve.records.readings import check_so_far, readings_of
from crewsolve.support.errors import BadInput, IllegalPlay

_GAME_FIRST = re.compile(
    r"(?i)(?:mission )?(?P<game>deep[ -]?sea|planet[ -]?nine)(?:[ ,:]+(?:mission )?|$)(?P<mission>.*)"
)


def answered(sheet: Sheet, item: Item, text: str) -> Sheet:
    """The sheet with this answer, or BadInput."""
    try:
        after = _READERS[item.topic](sheet, item.number, trimmed(text))
    except BadInput as error:
        error.cause, error.hint = (
            sheet.setup.game.says(it, [*sheet.setup.players, text]) for it in (error.cause, error.hint)
        )
        raise
    return replace(after, answered=(*sheet.answered, item))


def _reader(sheet: Sheet) -> Answers:
    return Answers([sheet.setup.name(seat) for seat in range(sheet.setup.seats)])


def _choice(text: str, *options: str) -> str:
    """The option that the text begins; the first if there is no text."""
    for option in options:
        if option.startswith(text.lower()):
            return option
    raise BadInput(f"{excerpt(text)} is not one of the answers.", hint=f"Type {' or '.join(options)}.")


def _mission(sheet: Sheet, _: int, text: str) -> Sheet:
    if named := _GAME_FIRST.fullmatch(text):
        sheet, text = sheet.changed(game=game_from(named["game"])), named["mission"]
    if is_nothing(text):
        return sheet
    if not text.isdigit() and os.path.isfile(text) and not os.path.isfile(sheet.folder / text):
        text = Path(os.path.relpath(os.path.realpath(text), sheet.folder.resolve())).as_posix()
    mission = named_mission(text, sheet.folder, sheet.setup.game)
    typed = str(mission.number or (text if re.fullmatch(r"[\w./-]+", text) else quoted(text)))
    return replace(sheet.changed(mission=mission, game=mission.game), mission_text=typed)


def _names(sheet: Sheet, _: int, text: str) -> Sheet:
    count = re.fullmatch(r"(?i)([2-5])(?: ?(?:players?|people|p))?", text)
    game = sheet.setup.game
    names = usual_names(int(count[1]), game) if count else tuple(shown_names(listed_names(text)))
    names = tuple(game.robot if name.casefold() == game.robot.casefold() else name for name in names)
    names += (game.robot,) * (len(names) == 2)
    if not 3 <= len(names) <= 5:
        raise BadInput("The game is for 2 to 5 players.", hint="Type their names, or how many there are.")
    validate(replace(deal(1, len(names), 0), players=names))
    jarvis = Jarvis(names.index(game.robot), {}) if game.robot in names and len(names) == 3 else None
    return sheet.changed(players=names, hands=(frozenset(),) * len(names), jarvis=jarvis)


def _variant(sheet: Sheet, _: int, text: str) -> Sheet:
    return sheet.changed(challenge=_choice(text, "no", "yes") == "yes")


def _timer(sheet: Sheet, _: int, text: str) -> Sheet:
    return sheet.changed(timer=_choice(text, "no", "yes") == "yes")


def _sonar(sheet: Sheet, _: int, text: str) -> Sheet:
    return sheet.changed(sonar=Sonar(_choice(text, *UNFAMILIAR_SONARS))) if text else sheet


def _stage(sheet: Sheet, _: int, text: str) -> Sheet:
    return sheet.noting(left_over=_choice(text, "left over", "dealt") == "left over")


def _hand(sheet: Sheet, seat: int, text: str) -> Sheet:
    setup, record = sheet.setup, sheet.record
    waiting = [
        each for each in sheet.hand_order if each != seat and Item(Topic.HAND, each) not in sheet.answered
    ]
    if record.left_over and not waiting and (not text or text.lower() in ("rest", "the rest")):
        return sheet.noting(rest=seat)
    if not text:
        raise BadInput("Type this hand's cards.", hint="If none is left, type -" if record.left_over else "")
    cards: list[Card | None]
    if setup.jarvis and seat == setup.jarvis.seat:
        covers, piled = read_piles(text)
        cards, sheet = list(piled), sheet.changed(jarvis=Jarvis(seat, covers))
    else:
        cards = read_cards(text)
    hand = hand_of(cards, seat)
    if foreign := hand - setup.deck:
        raise BadInput(f"The challenge variant has no {card_list(foreign)}.")
    for other, held in enumerate(setup.hands):
        if twice := hand & held:
            raise BadInput(f"{setup.name(other)} already has {card_list(twice)}.")
    sheet = sheet.changed(hands=(*setup.hands[:seat], hand, *setup.hands[seat + 1 :]))
    sheet = sheet.noting(forgotten=record.forgotten | ({seat: cards.count(None)} if None in cards else {}))
    _check_hand(sheet, seat)
    return sheet.noting(rest=waiting[0]) if len(waiting) == 1 and not record.left_over else sheet


def _check_hand(sheet: Sheet, seat: int) -> None:
    setup, sizes = sheet.setup, hand_sizes(sheet.record)
    each, extra = divmod(len(setup.deck), setup.seats)
    typed = {other: size for other, size in sizes.items() if Item(Topic.HAND, other) in sheet.answered}
    size, jarvis = sizes[seat], setup.jarvis
    if jarvis and seat == jarvis.seat:
        piles = size - len(jarvis.covers)
        if piles > pile_count(setup) or not (
            sheet.record.left_over or len(jarvis.covers) == pile_count(setup)
        ):
            hint = "Type each as face up/face down: P3/B4 G2/Y1"
            raise BadInput(f"JARVIS is dealt {pile_count(setup)} piles of two cards.", hint=hint)
        if Card.R4 in setup.hands[seat] and not (sheet.record.left_over and setup.rules.draw):
            raise BadInput("JARVIS is never dealt R4.")
        return
    if sheet.record.left_over:
        near = [count for other, count in typed.items() if not (jarvis and other == jarvis.seat)]
        slack = 1 + (extra > 0 and not jarvis)
        fewest, most = max(near, default=0) - slack, min(each + extra, min(near, default=each) + slack)
    else:
        fewest, most = each, each + (extra > 0 and max(typed.values(), default=0) <= each)
    if not fewest <= size <= most:
        wanted = f"{fewest}" if fewest == most else f"{max(fewest, 0)} to {most}"
        raise BadInput(f"That is {size} card{'s' * (size != 1)}, but this hand must have {wanted}.")


def _commander(sheet: Sheet, _: int, text: str) -> Sheet:
    seat = _seat(sheet, text)
    if sheet.setup.jarvis and seat == sheet.setup.jarvis.seat:
        raise BadInput("JARVIS is never the commander.")
    return sheet.noting(commander=seat)


def _seat(sheet: Sheet, text: str) -> int:
    """A player, by their name or enough of it."""
    reader = _reader(sheet)
    starting = [
        seat for seat, name in enumerate(reader.players.names) if name.lower().startswith(text.lower())
    ]
    return starting[0] if len(starting) == 1 else reader.seat(text)


def _tasks(sheet: Sheet, seat: int | None, text: str) -> Sheet:
    setup, rules = sheet.setup, sheet.setup.rules
    typed = _reader(sheet).tasks(text, setup.mission, len(setup.tasks))
    sheet = sheet.changed(tasks=(*setup.tasks, *(task._replace(owner=seat) for task in typed)))
    is_last = seat is None or (sheet.record.left_over and seat == setup.seats - 1)
    if is_last or (rules.tasks and len(sheet.setup.tasks) >= rules.tasks):
        _check_choices(sheet)
    elif typed:
        _check_tasks_so_far(sheet)
        if setup.mission and (
            strange := [task.token for task in typed if task.token not in (None, *rules.tokens)]
        ):
            raise BadInput(f"There is no token {strange[0]} in {rules.title}.", hint=tokens_hint(rules))
    return sheet


def _check_tasks_so_far(sheet: Sheet) -> None:
    """Each task by itself. Whether they make up the mission cannot be told yet."""
    setup = _on_any_deal(sheet)
    for index, task in enumerate(setup.tasks):
        check_task(setup, task, setup.tasks[:index], ("tasks", index))


def _check_choices(sheet: Sheet) -> None:
    validate(_on_any_deal(sheet))


def _on_any_deal(sheet: Sheet) -> Attempt:
    """The choices so far, to be checked. Of the hands only the commander matters to them."""
    setup = sheet.setup
    other = deal(1, setup.seats, 0, challenge=setup.challenge)
    barred = {owner for card, owner, _ in setup.tasks if isinstance(card, TaskCard) and card.commander_barred}
    anyone = min(set(range(setup.seats)) - barred, default=0)
    turn = (other.commander - (anyone if sheet.commander is None else sheet.commander)) % setup.seats
    hands = other.hands[turn:] + other.hands[:turn]
    roles = {} if sheet.commander is None else setup.roles
    return replace(setup, hands=hands, jarvis=None, roles=roles, distress=None, draw=None)


def _prediction(sheet: Sheet, number: int, text: str) -> Sheet:
    if not text:
        return sheet
    if not re.fullmatch("[0-9]{1,2}", text):
        raise BadInput(f"{excerpt(text)} is not a number of tricks.", hint="Press Enter if it is not known.")
    sheet = sheet.changed(predictions={**sheet.setup.predictions, sheet.setup.tasks[number].card: int(text)})
    _check_choices(sheet)
    return sheet


def _role(sheet: Sheet, number: int, text: str) -> Sheet:
    if text.lower() == "open" and not sheet.record.left_over:
        return sheet
    sheet = sheet.changed(roles=sheet.setup.roles | {sheet.setup.rules.roles[number]: _seat(sheet, text)})
    _check_choices(sheet)
    return sheet


def _distress(sheet: Sheet, _: int, text: str) -> Sheet:
    if text.lower() in ("on", "n"):
        return sheet.noting(distress_on=text.lower() == "on")
    passed = _reader(sheet).distress(text)
    if not passed:
        return sheet
    if len(passed.cards) != sheet.setup.seats or ROCKETS.intersection(passed.cards):
        raise BadInput(
            "Each player passes one card, and never a rocket.", hint="Give the direction, then the cards."
        )
    sheet = sheet.changed(distress=passed)
    if sheet.record.left_over and not sheet.setup.rules.draw:
        check_uncertain_deal(sheet.record, so_far=True)
    elif not (sheet.record.left_over or sheet.record.forgotten):
        validate(with_rest_filled(sheet.record).setup)
    return sheet


def _trick(sheet: Sheet, number: int, text: str) -> Sheet:
    record = sheet.record
    if not text:
        readings_of(record, limit=1)
        return replace(sheet, play_is_over=True)
    trick, played_by = _reader(sheet).trick(text.removesuffix("!"), number + 1)
    sheet = sheet.noting(tricks=(*record.tricks, trick), played_by=record.played_by | played_by)
    if record.left_over and sheet.setup.awaits_draw and not number:
        # Until the draw is known, the hands say nothing of the pass or of following suit.
        check_uncertain_deal(sheet.changed(distress=None).record, so_far=True)
        return sheet
    try:
        check_so_far(sheet.record)
    except IllegalPlay as illegal:
        if record.left_over:
            raise
        if text.endswith("!"):
            return replace(sheet, play_is_over=True)
        illegal.hint += " If that is how it was played, end the line with !"
        raise
    return sheet


def _draw(sheet: Sheet, _: int, text: str) -> Sheet:
    if not text:
        return _trick(sheet, 1, "")
    sheet = sheet.changed(draw=_reader(sheet).draw(text))
    check_so_far(sheet.record)
    return sheet


def _result(sheet: Sheet, _: int, text: str) -> Sheet:
    result = _choice(text, "not played", Status.LOST, Status.WON)
    return sheet.noting(result=result if isinstance(result, Status) else None)


_READERS = {
    Topic.MISSION: _mission,
    Topic.NAMES: _names,
    Topic.VARIANT: _variant,
    Topic.TIMER: _timer,
    Topic.SONAR: _sonar,
    Topic.STAGE: _stage,
    Topic.HAND: _hand,
    Topic.COMMANDER: _commander,
    Topic.TASKS: _tasks,
    Topic.OPEN_TASKS: lambda sheet, _, text: _tasks(sheet, None, text),
    Topic.PREDICTION: _prediction,
    Topic.ROLE: _role,
    Topic.DISTRESS: _distress,
    Topic.TRICK: _trick,
    Topic.DRAW: _draw,
    Topic.RESULT: _result,
}

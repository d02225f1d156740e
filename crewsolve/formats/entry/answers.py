"""Reading the answer to each question of guided entry, and catching a slip in it."""

import os
import re
from dataclasses import replace
from pathlib import Path

from crewsolve.formats.arguments import game_from
from crewsolve.formats.entry.form import Form, Item, Topic
from crewsolve.formats.parts import hand_of, named_mission
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.formats.text.answers import Answers, is_nothing, read_cards, read_piles
from crewsolve.formats.text.lines import excerpt, trimmed
from crewsolve.formats.text.names import listed_names, quoted, shown_names
from crewsolve.formats.text.task_words import find_tasks, tasks_said
from crewsolve.formats.text.template import usual_names
from crewsolve.model.attempt import Attempt, Jarvis
from crewsolve.model.cards import ROCKETS, Card, card_list
from crewsolve.model.dealing import deal
from crewsolve.model.games import DEEP_SEA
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

_MOST_CANDIDATES = 8
_GAME_FIRST = re.compile(
    r"(?i)(?:mission )?(?P<game>deep[ -]?sea|planet[ -]?nine)(?:[ ,:]+(?:mission )?|$)(?P<mission>.*)"
)


def answered(form: Form, item: Item, text: str) -> Form:
    """The form with this answer, or BadInput."""
    try:
        after = _READERS[item.topic](form, item.number, trimmed(text))
    except BadInput as error:
        error.cause, error.hint = (
            form.setup.game.says(it, [*form.setup.players, text]) for it in (error.cause, error.hint)
        )
        raise
    return replace(after, answered=(*form.answered, item))


def _reader(form: Form) -> Answers:
    return Answers([form.setup.name(seat) for seat in range(form.setup.seats)], form.setup.game)


def _choice(text: str, *options: str) -> str:
    """The option that the text begins; the first if there is no text."""
    for option in options:
        if option.startswith(text.lower()):
            return option
    raise BadInput(f"{excerpt(text)} is not one of the answers.", hint=f"Type {' or '.join(options)}.")


def _mission(form: Form, _: int, text: str) -> Form:
    if named := _GAME_FIRST.fullmatch(text):
        form, text = form.changed(game=game_from(named["game"])), named["mission"]
    if is_nothing(text):
        return form
    if not text.isdigit() and os.path.isfile(text) and not os.path.isfile(form.folder / text):
        text = Path(os.path.relpath(os.path.realpath(text), form.folder.resolve())).as_posix()
    mission = named_mission(text, form.folder, form.setup.game)
    typed = str(mission.number or (text if re.fullmatch(r"[\w./-]+", text) else quoted(text)))
    return replace(form.changed(mission=mission, game=mission.game), mission_text=typed)


def _names(form: Form, _: int, text: str) -> Form:
    count = re.fullmatch(r"(?i)([2-5])(?: ?(?:players?|people|p))?", text)
    game = form.setup.game
    names = usual_names(int(count[1]), game) if count else tuple(shown_names(listed_names(text)))
    names = tuple(game.robot if name.casefold() == game.robot.casefold() else name for name in names)
    names += (game.robot,) * (len(names) == 2)
    if not 3 <= len(names) <= 5:
        raise BadInput("The game is for 2 to 5 players.", hint="Type their names, or how many there are.")
    validate(replace(deal(1, len(names), 0), players=names))
    jarvis = Jarvis(names.index(game.robot), {}) if game.robot in names and len(names) == 3 else None
    return form.changed(players=names, hands=(frozenset(),) * len(names), jarvis=jarvis)


def _variant(form: Form, _: int, text: str) -> Form:
    return form.changed(challenge=_choice(text, "no", "yes") == "yes")


def _timer(form: Form, _: int, text: str) -> Form:
    return form.changed(timer=_choice(text, "no", "yes") == "yes")


def _sonar(form: Form, _: int, text: str) -> Form:
    return form.changed(sonar=Sonar(_choice(text, *UNFAMILIAR_SONARS))) if text else form


def _stage(form: Form, _: int, text: str) -> Form:
    return form.noting(left_over=_choice(text, "left over", "dealt") == "left over")


def _hand(form: Form, seat: int, text: str) -> Form:
    setup, record = form.setup, form.record
    waiting = [
        each for each in form.hand_order if each != seat and Item(Topic.HAND, each) not in form.answered
    ]
    if record.left_over and not waiting and (not text or text.lower() in ("rest", "the rest")):
        return form.noting(rest=seat)
    if not text:
        raise BadInput("Type this hand's cards.", hint="If none is left, type -" if record.left_over else "")
    cards: list[Card | None]
    if setup.jarvis and seat == setup.jarvis.seat:
        covers, piled = read_piles(text)
        cards, form = list(piled), form.changed(jarvis=Jarvis(seat, covers))
    else:
        cards = read_cards(text)
    hand = hand_of(cards, seat)
    if foreign := hand - setup.deck:
        raise BadInput(f"The challenge variant has no {card_list(foreign)}.")
    for other, held in enumerate(setup.hands):
        if twice := hand & held:
            raise BadInput(f"{setup.name(other)} already has {card_list(twice)}.")
    form = form.changed(hands=(*setup.hands[:seat], hand, *setup.hands[seat + 1 :]))
    form = form.noting(forgotten=record.forgotten | ({seat: cards.count(None)} if None in cards else {}))
    _check_hand(form, seat)
    return form.noting(rest=waiting[0]) if len(waiting) == 1 and not record.left_over else form


def _check_hand(form: Form, seat: int) -> None:
    setup, sizes = form.setup, hand_sizes(form.record)
    each, extra = divmod(len(setup.deck), setup.seats)
    typed = {other: size for other, size in sizes.items() if Item(Topic.HAND, other) in form.answered}
    size, jarvis = sizes[seat], setup.jarvis
    if jarvis and seat == jarvis.seat:
        piles = size - len(jarvis.covers)
        if piles > pile_count(setup) or not (
            form.record.left_over or len(jarvis.covers) == pile_count(setup)
        ):
            hint = "Type each as face up/face down: P3/B4 G2/Y1"
            raise BadInput(f"JARVIS is dealt {pile_count(setup)} piles of two cards.", hint=hint)
        if Card.R4 in setup.hands[seat] and not (form.record.left_over and setup.rules.draw):
            raise BadInput("JARVIS is never dealt R4.")
        return
    if form.record.left_over:
        near = [count for other, count in typed.items() if not (jarvis and other == jarvis.seat)]
        slack = 1 + (extra > 0 and not jarvis)
        fewest, most = max(near, default=0) - slack, min(each + extra, min(near, default=each) + slack)
    else:
        fewest, most = each, each + (extra > 0 and max(typed.values(), default=0) <= each)
    if not fewest <= size <= most:
        wanted = f"{fewest}" if fewest == most else f"{max(fewest, 0)} to {most}"
        raise BadInput(f"That is {size} card{'s' * (size != 1)}, but this hand must have {wanted}.")


def _commander(form: Form, _: int, text: str) -> Form:
    seat = _seat(form, text)
    if form.setup.jarvis and seat == form.setup.jarvis.seat:
        raise BadInput("JARVIS is never the commander.")
    return form.noting(commander=seat)


def _seat(form: Form, text: str) -> int:
    """A player, by their name or enough of it."""
    reader = _reader(form)
    starting = [
        seat for seat, name in enumerate(reader.players.names) if name.lower().startswith(text.lower())
    ]
    return starting[0] if len(starting) == 1 else reader.seat(text)


def _tasks(form: Form, seat: int | None, text: str) -> Form:
    setup, rules = form.setup, form.setup.rules
    reader = _reader(form)
    try:
        typed = reader.tasks(text, setup.mission, len(setup.tasks))
    except BadInput:
        if setup.game is DEEP_SEA:
            _check_task_words(text, [*deep_sea_tasks().values(), *rules.own_tasks])
        raise
    form = form.changed(predictions=setup.predictions | reader.predictions)
    form = form.changed(tasks=(*setup.tasks, *(task._replace(owner=seat) for task in typed)))
    is_last = seat is None or (form.record.left_over and seat == setup.seats - 1)
    if is_last or (rules.tasks and len(form.setup.tasks) >= rules.tasks):
        _check_choices(form)
    elif typed:
        _check_tasks_so_far(form)
        if setup.mission and (
            strange := [task.token for task in typed if task.token not in (None, *rules.tokens)]
        ):
            raise BadInput(f"There is no token {strange[0]} in {rules.title}.", hint=tokens_hint(rules))
    return form


def _check_task_words(text: str, cards: list[TaskCard]) -> None:
    """Here a line can only be tasks, so words that are none get the cards that they might mean."""
    for words in filter(None, map(str.strip, re.split("[,;]", text))):
        if len(tasks_said(words, cards)) != 1:
            fitting = ", ".join(card.id for card in find_tasks(words, cards)[:_MOST_CANDIDATES])
            hint = f"It might be: {fitting}. " * bool(fitting) + "'crewsolve tasks' lists them all."
            raise BadInput(f"{excerpt(words)} does not name one task.", hint=hint)


def _check_tasks_so_far(form: Form) -> None:
    """Each task by itself. Whether they make up the mission cannot be told yet."""
    setup = _on_any_deal(form)
    for index, task in enumerate(setup.tasks):
        check_task(setup, task, setup.tasks[:index], ("tasks", index))


def _check_choices(form: Form) -> None:
    validate(_on_any_deal(form))


def _on_any_deal(form: Form) -> Attempt:
    """The choices so far, to be checked. Of the hands only the commander matters to them."""
    setup = form.setup
    other = deal(1, setup.seats, 0, challenge=setup.challenge)
    barred = {owner for card, owner, _ in setup.tasks if isinstance(card, TaskCard) and card.commander_barred}
    anyone = min(set(range(setup.seats)) - barred, default=0)
    turn = (other.commander - (anyone if form.commander is None else form.commander)) % setup.seats
    hands = other.hands[turn:] + other.hands[:turn]
    roles = {} if form.commander is None else setup.roles
    return replace(setup, hands=hands, jarvis=None, roles=roles, distress=None, draw=None)


def _prediction(form: Form, number: int, text: str) -> Form:
    if not text:
        return form
    if not re.fullmatch("[0-9]{1,2}", text):
        raise BadInput(f"{excerpt(text)} is not a number of tricks.", hint="Press Enter if it is not known.")
    form = form.changed(predictions={**form.setup.predictions, form.setup.tasks[number].card: int(text)})
    _check_choices(form)
    return form


def _role(form: Form, number: int, text: str) -> Form:
    if text.lower() == "open" and not form.record.left_over:
        return form
    form = form.changed(roles=form.setup.roles | {form.setup.rules.roles[number]: _seat(form, text)})
    _check_choices(form)
    return form


def _distress(form: Form, _: int, text: str) -> Form:
    if text.lower() in ("on", "n"):
        return form.noting(distress_on=text.lower() == "on")
    passed = _reader(form).distress(text)
    if not passed:
        return form
    if len(passed.cards) != form.setup.seats or ROCKETS.intersection(passed.cards):
        raise BadInput(
            "Each player passes one card, and never a rocket.", hint="Give the direction, then the cards."
        )
    form = form.changed(distress=passed)
    if form.record.left_over and not form.setup.rules.draw:
        check_uncertain_deal(form.record, so_far=True)
    elif not (form.record.left_over or form.record.forgotten):
        validate(with_rest_filled(form.record).setup)
    return form


def _trick(form: Form, number: int, text: str) -> Form:
    record = form.record
    if not text:
        readings_of(record, limit=1)
        return replace(form, play_is_over=True)
    trick, played_by = _reader(form).trick(text.removesuffix("!"), number + 1)
    form = form.noting(tricks=(*record.tricks, trick), played_by=record.played_by | played_by)
    if record.left_over and form.setup.awaits_draw and not number:
        # Until the draw is known, the hands say nothing of the pass or of following suit.
        check_uncertain_deal(form.changed(distress=None).record, so_far=True)
        return form
    try:
        check_so_far(form.record)
    except IllegalPlay as illegal:
        if record.left_over:
            raise
        if text.endswith("!"):
            return replace(form, play_is_over=True)
        illegal.hint += " If that is how it was played, end the line with !"
        raise
    return form


def _draw(form: Form, _: int, text: str) -> Form:
    if not text:
        return _trick(form, 1, "")
    form = form.changed(draw=_reader(form).draw(text))
    check_so_far(form.record)
    return form


def _result(form: Form, _: int, text: str) -> Form:
    result = _choice(text, "not played", Status.LOST, Status.WON)
    return form.noting(result=result if isinstance(result, Status) else None)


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
    Topic.OPEN_TASKS: lambda form, _, text: _tasks(form, None, text),
    Topic.PREDICTION: _prediction,
    Topic.ROLE: _role,
    Topic.DISTRESS: _distress,
    Topic.TRICK: _trick,
    Topic.DRAW: _draw,
    Topic.RESULT: _result,
}

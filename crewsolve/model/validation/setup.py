"""Checks of the mission, the tasks, the roles and what was said about them."""

from collections.abc import Sequence

from crewsolve.model.cards import ROCKETS
from crewsolve.model.choices import open_splits
from crewsolve.model.conditions import DealtTo, WinsTricks
from crewsolve.model.mission import Mission, Owners
from crewsolve.model.setup import Setup
from crewsolve.model.talk import Topic, role_answers
from crewsolve.model.tasks import Token
from crewsolve.model.validation.shape import check_seat
from crewsolve.support.errors import BadInput

OWNER_RULES = {
    Owners.DRAFT: "The commander picks first, then everyone clockwise, one task at a time.",
    Owners.DECISION: "All tasks go to one player, who is not the commander.",
    Owners.DISTRIBUTION: "Nobody may have two tasks more than anyone else.",
}
_SAYINGS = {
    Topic.TOKENS: ("done",),
    Topic.TASKS: ("yes", "no"),
    Topic.HANDOVER: ("keep", "offer", "accept", "refuse"),
    Topic.SILENCE: ("silent",),
    Topic.DISTRESS: ("no", "left", "right"),
}


def check_setup(setup: Setup, *, playing: bool, face_down: Sequence[Token | None] = ()) -> None:
    """With `playing`, no choice may be open. `face_down` has the tokens of tasks not yet turned up."""
    _check_mission(setup)
    _check_tasks(setup, face_down, playing)
    _check_roles(setup, playing)
    _check_talk(setup)
    for index, signal in enumerate(setup.radio):
        check_seat(setup, signal.seat, ("radio", index))


def tokens_hint(rules: Mission) -> str:
    if not rules.tokens:
        return "It has no tokens."
    return f"Its tokens are: {' '.join(rules.tokens)}. Each follows its card, as in G4({rules.tokens[0]})."


def _check_mission(setup: Setup) -> None:
    """Check that the mission can be played at this table."""
    rules, total = setup.rules, setup.total_tricks
    if len(rules.roles) > setup.seats - (not rules.commander_takes_role):
        raise BadInput(f"There are too few players for the roles of {rules.title}.", field=("mission",))
    if absent := [card for card in rules.task_cards if card not in setup.deck]:
        raise BadInput(f"The mission's task {absent[0]} is not in this deck.", field=("mission",))
    for condition in rules.conditions:
        player = condition.player
        if isinstance(player, DealtTo) and player.card not in setup.deck:
            raise BadInput(f"The mission names {player.card}, which is not in this deck.", field=("mission",))
        if isinstance(condition, WinsTricks) and (far := max(map(abs, condition.tricks))) > total:
            raise BadInput(f"The mission needs {far} tricks, but this deal has {total}.", field=("mission",))


def _check_tasks(setup: Setup, face_down: Sequence[Token | None], playing: bool) -> None:
    for index, (card, owner, token) in enumerate(setup.tasks):
        field, earlier = ("tasks", index), setup.tasks[:index]
        if card in ROCKETS:
            raise BadInput(f"{card} is a rocket, and no task is.", hint="Pink is P.", field=field)
        if card not in setup.deck:
            raise BadInput(f"The challenge variant has no task {card}.", field=field)
        if any(task.card is card for task in earlier):
            raise BadInput(f"{card} is a task twice.", hint="There is one task card of each.", field=field)
        if token and any(task.token is token for task in earlier):
            raise BadInput(f"Token {token} is used twice.", hint="There is one of each token.", field=field)
        if owner is not None:
            check_seat(setup, owner, field)
    if setup.mission:
        _check_tasks_fit_mission(setup, face_down)
    elif not setup.tasks:
        raise BadInput("There is nothing to win.", hint="Give tasks, or a mission.", field=("tasks",))
    if open_tasks := [index for index, task in enumerate(setup.tasks) if task.owner is None]:
        if playing:
            cause = f"Task {setup.tasks[open_tasks[0]].card} has no owner, yet cards are played."
            raise BadInput(cause, hint="Say whose task it is.", field=("tasks", open_tasks[0]))
        if not face_down and not open_splits(setup):
            hint = OWNER_RULES[setup.rules.owners]
            raise BadInput("No legal draft completes these owners.", hint=hint, field=("tasks",))


def _check_tasks_fit_mission(setup: Setup, face_down: Sequence[Token | None]) -> None:
    rules, tokens = setup.rules, [*(task.token for task in setup.tasks), *face_down]
    if len(tokens) != rules.tasks:
        raise BadInput(
            f"The number of tasks in {rules.title} is {rules.tasks}, not {len(tokens)}.",
            hint="Check the mission, or leave it out to solve just these tasks.",
            field=("tasks",),
        )
    missing = [card for card in rules.task_cards if all(task.card is not card for task in setup.tasks)]
    if len(missing) > len(face_down):
        hint = f"Its fixed task cards are: {' '.join(map(str, rules.task_cards))}."
        raise BadInput(f"{missing[0]} is always a task in {rules.title}.", hint=hint, field=("tasks",))
    hint = tokens_hint(rules)
    for index, task in enumerate(setup.tasks):
        if task.token and task.token not in rules.tokens:
            cause = f"Token {task.token} on {task.card} is not in {rules.title}."
            raise BadInput(cause, hint=hint, field=("tasks", index))
    for token in rules.tokens:
        if token not in tokens:
            raise BadInput(f"No task has token {token} of {rules.title}.", hint=hint, field=("tasks",))


def _check_roles(setup: Setup, playing: bool) -> None:
    rules = setup.rules
    for role, seat in setup.roles.items():
        field = ("roles", role)
        if role not in rules.roles:
            hint = f"Its roles are: {', '.join(rules.roles)}." if rules.roles else "It has no roles."
            raise BadInput(f"There is no role {role!r} in {rules.title}.", hint=hint, field=field)
        check_seat(setup, seat, field)
        if seat == setup.commander and not rules.commander_takes_role:
            raise BadInput(f"{setup.name(seat)} is the commander, who cannot be {role!r}.", field=field)
        if list(setup.roles.values()).count(seat) > 1:
            hint = "Each role goes to a different player."
            raise BadInput(f"{setup.name(seat)} has two roles.", hint=hint, field=field)
    if playing and (unfilled := [role for role in rules.roles if role not in setup.roles]):
        cause = f"Nobody has the role {unfilled[0]!r}, yet cards are played."
        hint = f"Say who has it, under 'roles:', as in '{unfilled[0]}: NAME'."
        raise BadInput(cause, hint=hint, field=("roles",))


def _check_talk(setup: Setup) -> None:
    for index, (seat, topic, says, card, to) in enumerate(setup.talk):
        field = ("talk", index)
        check_seat(setup, seat, field)
        if to is not None:
            check_seat(setup, to, field)
        sayings = role_answers(setup.rules) if topic is Topic.ROLES else _SAYINGS[topic]
        if says not in sayings:
            hint = f"These can: {', '.join(sayings)}."
            raise BadInput(f"{says[:40]!r} cannot be said about the {topic}.", hint=hint, field=field)
        if card and all(task.card is not card for task in setup.tasks):
            raise BadInput(f"{setup.name(seat)} speaks of {card}, which is no face-up task.", field=field)
        if (says == "offer" and (card is None or to is None)) or (topic is Topic.SILENCE and to is None):
            needs = "a task and a player" if says == "offer" else "the player who has no radio"
            raise BadInput(f"{says!r} needs {needs}.", field=field)

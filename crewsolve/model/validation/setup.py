"""Checks of the mission, the tasks, the roles and what was said about them."""

from collections.abc import Sequence

from crewsolve.model.cards import ROCKETS, Card
from crewsolve.model.choices import can_complete_owners, may_own
from crewsolve.model.conditions import goal_of
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.goals.algebra import Tricks, measures_in
from crewsolve.model.goals.binding import anchors
from crewsolve.model.mission import UNFAMILIAR_SONARS, Mission, Owners, Sonar
from crewsolve.model.setup import Setup
from crewsolve.model.talk import Topic, role_answers
from crewsolve.model.tasks import MOST_TASKS, Task, TaskCard, Token
from crewsolve.model.validation.shape import check_seat
from crewsolve.support.errors import BadInput, Field

_ONE_OWNER = "All tasks go to one player."
_OWNER_RULES = {
    Owners.DRAFT: "The commander picks first, then everyone clockwise, one task at a time.",
    Owners.DECISION: "All tasks go to one player, who is not the commander.",
    Owners.DISTRIBUTION: "Nobody may have two tasks more than anyone else.",
    Owners.AGREED: _ONE_OWNER,
    Owners.OFFERED: _ONE_OWNER,
    Owners.VOLUNTEER: _ONE_OWNER,
    Owners.TWO_VOLUNTEERS: "Two players split the tasks, and each takes at least one.",
    Owners.FREE: "The tasks may be split in any way.",
}
_SAYINGS = {
    Topic.TOKENS: ("done",),
    Topic.TASKS: ("yes", "no", "pass"),
    Topic.HANDOVER: ("keep", "offer", "accept", "refuse"),
    Topic.SILENCE: ("silent",),
    Topic.DISTRESS: ("no", "left", "right"),
}


def check_setup(setup: Setup, *, playing: bool, face_down: Sequence[Token | None] = ()) -> None:
    """With `playing`, no choice may be open. `face_down` has the tokens of tasks not yet turned up."""
    _check_mission(setup)
    _check_tasks(setup, face_down, playing)
    _check_predictions(setup)
    _check_roles(setup, playing)
    _check_talk(setup)
    for index, signal in enumerate(setup.radio):
        check_seat(setup, signal.seat, ("radio", index))


def owner_rule(rules: Mission) -> str:
    """Which owners the mission allows, in a sentence or two."""
    rule = _OWNER_RULES[rules.owners]
    if rules.owners is Owners.DRAFT:
        if rules.draft_skips_commander:
            rule = (
                "Everyone but the commander picks, clockwise from the commander's left, one task at a time."
            )
        rule += " The commander's first pick is a hardest task that they may own." * rules.hardest_first
        rule += " With fewer tasks than seats, any seats may take one each." * (rules.game is DEEP_SEA)
    return rules.game.says(rule)


def tokens_hint(rules: Mission) -> str:
    if not rules.tokens:
        return "It has no tokens."
    return f"Its tokens are: {' '.join(rules.tokens)}. Each follows its card, as in G4({rules.tokens[0]})."


def _check_mission(setup: Setup) -> None:
    """Check that the mission can be played at this table."""
    rules, total = setup.rules, setup.total_tricks
    if len(rules.roles) > setup.seats - (not rules.commander_takes_role):
        raise BadInput(f"There are too few players for the roles of {rules.title}.", field=("mission",))
    if rules.game is not setup.game:
        cause = f"The attempt is of {setup.game.full_name}, but {rules.title} is of {rules.game.full_name}."
        raise BadInput(cause, hint=f'Give both the same game, such as "{rules.game}".', field=("mission",))
    _check_options(setup)
    if absent := [card for card in rules.task_cards if isinstance(card, Card) and card not in setup.deck]:
        raise BadInput(f"The mission's task {absent[0]} is not in this deck.", field=("mission",))
    goals = [goal_of(each, setup.deck) for each in rules.conditions] + [card.goal for card in rules.own_tasks]
    for goal in goals:
        if unknown := anchors(goal) - setup.deck:
            raise BadInput(
                f"The mission names {min(unknown)}, which is not in this deck.", field=("mission",)
            )
        numbers = [n for each in measures_in(goal) if isinstance(each, Tricks) for n in each.kind.at or ()]
        if (far := max(map(abs, numbers), default=0)) > total:
            raise BadInput(f"The mission needs {far} tricks, but this deal has {total}.", field=("mission",))


def _check_options(setup: Setup) -> None:
    rules = setup.rules
    if setup.game is not DEEP_SEA:
        if setup.sonar or setup.timer:
            key, hint = "sonar" if setup.sonar else "timer", 'For that game, give "game": "deep-sea".'
            raise BadInput(f"Only Mission Deep Sea has a {key}.", hint=hint, field=(key,))
    elif setup.challenge:
        raise BadInput("Mission Deep Sea has no challenge variant.", field=("variant",))
    elif setup.sonar and setup.sonar is not setup.signalling:
        cause = f"The sonar of {rules.title} is {setup.signalling}, not {setup.sonar}."
        raise BadInput(cause, hint="It is drawn only in unfamiliar terrain.", field=("sonar",))
    elif setup.sonar and rules.sonar is Sonar.UNFAMILIAR and setup.sonar not in UNFAMILIAR_SONARS:
        raise BadInput("The sonar that is drawn is normal, currents or rapture.", field=("sonar",))


def check_task(setup: Setup, task: Task, earlier: Sequence[Task], field: Field) -> None:
    card, owner, token = task
    if isinstance(card, TaskCard):
        if setup.game is not DEEP_SEA and card not in setup.rules.own_tasks:
            raise BadInput(f"{card} is a task of Mission Deep Sea.", hint="Give that game.", field=field)
        if token:
            raise BadInput(f"Task {card} can take no token.", hint="Tokens order cards.", field=field)
    elif setup.game is DEEP_SEA:
        hint = "'crewsolve tasks' lists its tasks."
        raise BadInput(
            f"In Mission Deep Sea a task is a goal, not a card like {card}.", hint=hint, field=field
        )
    elif card in ROCKETS:
        raise BadInput(f"{card} is a rocket, and no task is.", hint="Pink is P.", field=field)
    elif card not in setup.deck:
        raise BadInput(f"The challenge variant has no task {card}.", field=field)
    if any(each.card == card for each in earlier):
        raise BadInput(f"{card} is a task twice.", hint="There is one task card of each.", field=field)
    if token and any(each.token is token for each in earlier):
        raise BadInput(f"Token {token} is used twice.", hint="There is one of each token.", field=field)
    if owner is not None:
        check_seat(setup, owner, field)
        if not may_own(setup, owner, card):
            captain = setup.game.says("commander")
            raise BadInput(f"{setup.name(owner)} is the {captain}, who cannot own {card}.", field=field)


def _check_predictions(setup: Setup) -> None:
    places = {task.card: index for index, task in enumerate(setup.tasks)}
    for card, tricks in setup.predictions.items():
        field: Field = ("tasks", places[card]) if card in places else ("tasks",)
        if not card.predicts or card not in places:
            raise BadInput(f"There is no prediction to make for {card}.", field=field)
        if not 0 <= tricks <= setup.total_tricks:
            cause = f"A prediction is from 0 to {setup.total_tricks} tricks, not {tricks}."
            raise BadInput(cause, field=field)


def _check_tasks(setup: Setup, face_down: Sequence[Token | None], playing: bool) -> None:
    if len(setup.tasks) > MOST_TASKS:
        raise BadInput(f"There can be {MOST_TASKS} tasks at the most.", field=("tasks",))
    for index, task in enumerate(setup.tasks):
        check_task(setup, task, setup.tasks[:index], ("tasks", index))
    if setup.mission:
        _check_tasks_fit_mission(setup, face_down)
    if not (setup.tasks or face_down or setup.rules.conditions):
        raise BadInput(
            "There is nothing to win.",
            hint=f"Give {'its tasks' if setup.mission else 'tasks, or a mission'}.",
            field=("tasks",),
        )
    if open_tasks := [index for index, task in enumerate(setup.tasks) if task.owner is None]:
        if playing:
            cause = f"Task {setup.tasks[open_tasks[0]].card} has no owner, yet cards are played."
            raise BadInput(cause, hint="Say whose task it is.", field=("tasks", open_tasks[0]))
        if not face_down and not can_complete_owners(setup):
            hint = owner_rule(setup.rules)
            raise BadInput("No legal draft completes these owners.", hint=hint, field=("tasks",))


def _check_tasks_fit_mission(setup: Setup, face_down: Sequence[Token | None]) -> None:
    rules, tokens = setup.rules, [*(task.token for task in setup.tasks), *face_down]
    if rules.game is not DEEP_SEA and len(tokens) != rules.tasks:
        raise BadInput(
            f"The number of tasks in {rules.title} is {rules.tasks}, not {len(tokens)}.",
            hint="Check the mission, or leave it out to solve just these tasks.",
            field=("tasks",),
        )
    missing = [card for card in rules.fixed_tasks if all(task.card != card for task in setup.tasks)]
    if len(missing) > len(face_down):
        hint = f"Its fixed task cards are: {' '.join(map(str, rules.fixed_tasks))}."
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
        if card and all(task.card != card for task in setup.tasks):
            raise BadInput(f"{setup.name(seat)} speaks of {card}, which is no face-up task.", field=field)
        if (says == "offer" and (card is None or to is None)) or (topic is Topic.SILENCE and to is None):
            needs = "a task and a player" if says == "offer" else "the player who has no radio"
            raise BadInput(f"{says!r} needs {needs}.", field=field)

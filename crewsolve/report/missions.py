"""Missions in words, made from their data, so that a user's own are explained like the logbook's."""

from collections.abc import Iterator

from crewsolve.model.cards import FULL_DECK, Card
from crewsolve.model.conditions import Condition, InLastTrick, goal_of
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.goals.words import Wording
from crewsolve.model.mission import Mission, Owners, Sonar, TokenChange
from crewsolve.model.tasks import TaskCard, Token
from crewsolve.report.task_cards import difficulty_words, task_notes
from crewsolve.report.text import capitalised, listing

_OWNERS = {
    Owners.DRAFT: "Draft: the commander picks first, then everyone clockwise.",
    Owners.AGREED: "All tasks go to one player, on whom the crew agrees.",
    Owners.OFFERED: "The commander keeps all tasks, or gives them all to a player who is willing.",
    Owners.VOLUNTEER: "Each is asked once, from the commander's left. The first to say yes has all tasks, "
    "and else the commander.",
    Owners.TWO_VOLUNTEERS: "Each is asked, from the commander's left, until two say yes or have to. "
    "Those two split the tasks, at least one each.",
    Owners.FREE: "The crew splits the tasks in any way.",
    Owners.DECISION: "Decision: all tasks go to one player, not the commander.",
    Owners.DISTRIBUTION: "Distribution: any split in which nobody has two more than anyone else.",
}
_TOKEN_CHANGES = {
    TokenChange.SWAP: "Before the tasks are taken, two tokens may swap places.",
    TokenChange.MOVE: "Before the tasks are taken, one token may move to a task without one.",
}
_SONARS = {
    Sonar.CURRENTS: "Currents: a card is shown, but not whether it is highest, lowest or only.",
    Sonar.RAPTURE: "Rapture: the crew shares two signals fewer than there are hands, in any way.",
    Sonar.NONE: "Nobody may signal.",
    Sonar.UNFAMILIAR: "Unfamiliar terrain: normal, currents or rapture, drawn anew for each attempt.",
}


def mission_rules(mission: Mission, *, ids: bool = True) -> Iterator[tuple[str, str]]:
    """Every rule of the mission, as labelled sentences in its game's words. `ids` are for typing tasks."""
    own_words = [*mission.roles, *(card.id for card in mission.own_tasks)]
    for label, words in _rules(mission, ids):
        yield mission.game.says(label), mission.game.says(words, own_words)


def _rules(mission: Mission, ids: bool) -> Iterator[tuple[str, str]]:
    if mission.tasks or mission.difficulty or mission.fixed_tasks:
        yield from (("Tasks", words) for words in _task_rules(mission, ids))
        yield from (("Tokens", words) for words in _token_rules(mission))
        yield from (("Owners", words) for words in _owner_rules(mission))
    if mission.roles:
        roles = listing(f'"{role}"' for role in mission.roles)
        who = "a different player each" if len(mission.roles) > 1 else "one player"
        commander = "may be one" if mission.commander_takes_role else "takes no role"
        yield "Roles", f"{roles}: {who}. The commander {commander}."
    for condition in mission.conditions:
        yield "Goal", capitalised(condition_words(condition))
    if mission.draw:
        yield "Draw", "After trick 1, everyone draws a random card from the player on their right."
    if mission.dead_zone:
        yield "Radio", "Dead zone: a card is shown, but not whether it is highest, lowest or only."
    if mission.sonar in _SONARS:
        yield "Radio", _SONARS[mission.sonar]
    if mission.owners is Owners.OFFERED and mission.game is DEEP_SEA:
        yield "Radio", "If the tasks are given away, signals are allowed only before trick 1."
    if mission.radio_from > 1:
        yield "Radio", f"Disruption: no radio before trick {mission.radio_from}."
    if mission.silent_player:
        yield "Radio", "One player, not the commander or JARVIS, has no radio."
    if mission.timed_difficulty:
        sonar = "" if mission.sonar is Sonar.UNFAMILIAR else " and normal sonar"
        yield (
            "Timer",
            f"It may be played against a timer instead, with difficulty {mission.timed_difficulty}{sonar}.",
        )


def _task_rules(mission: Mission, ids: bool) -> Iterator[str]:
    fixed = mission.fixed_tasks
    if mission.difficulty:
        counting = ", with the fixed ones" if fixed else ""
        yield f"Drawn until their difficulties add up to {mission.difficulty}{counting}."
    elif mission.tasks > sum(isinstance(card, TaskCard) for card in fixed):
        kind = "a task that is a card" if mission.own_tasks else "a task"
        yield f"{mission.tasks} in all. The owner of {kind} must win the trick that holds its card."
    if cards := [card for card in fixed if isinstance(card, Card)]:
        drawn = " The rest are drawn." if len(fixed) < mission.tasks else ""
        yield f"Always {listing(cards)}{', from the left' if mission.tokens else ''}.{drawn}"
    for card in dict.fromkeys([*fixed, *mission.own_tasks]):
        if isinstance(card, TaskCard):
            when = "Always" if card in fixed else "May be drawn:"
            start = f"{when} {card}" if ids else when.removesuffix(":")
            rated = f" Difficulty {difficulty_words(card)}." * bool(mission.difficulty)
            yield " ".join([f"{start}: {card.words}.{rated}", *task_notes(card)])


def _owner_rules(mission: Mission) -> Iterator[str]:
    is_draft = mission.owners is Owners.DRAFT
    skips = is_draft and mission.draft_skips_commander
    yield (
        "Draft: clockwise from the commander's left, and never the commander."
        if skips
        else _OWNERS[mission.owners]
    )
    if mission.hardest_first:
        yield "The commander's first pick is a hardest task among those that the commander may own."
    if is_draft and mission.game is DEEP_SEA:
        yield "With fewer tasks than players, anyone may pass while enough players remain."
    if mission.handover:
        yield "With five players, one task may then be handed to any other player."


def _token_rules(mission: Mission) -> Iterator[str]:
    numbers = sorted(token for token in mission.tokens if token.isdigit())
    arrows = sorted(token for token in mission.tokens if token.startswith(">"))
    if numbers:
        order = "these tasks come first, in that order" if len(numbers) > 1 else "this task comes first"
        yield f"{' '.join(numbers)}: {order}."
    if arrows:
        order = "these tasks come in that order, with others at any time"
        yield f"{' '.join(arrows)}: {order if len(arrows) > 1 else 'a single arrow orders nothing'}."
    if Token.OMEGA in mission.tokens:
        yield "omega: this task comes after all the others."
    if mission.tokens:
        yield "Tasks done in one trick count as in order."
    if mission.token_change:
        yield _TOKEN_CHANGES[mission.token_change]


def condition_words(condition: Condition) -> str:
    if isinstance(condition, InLastTrick):  # Which card it is about depends on the deal.
        return f"the task with token {condition.token} must be done in the last trick."
    return f"{Wording().demand(goal_of(condition, FULL_DECK))}."

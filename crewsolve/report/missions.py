"""Missions in words, made from their data, so that a user's own are explained like the logbook's."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from crewsolve.model.cards import FULL_DECK
from crewsolve.model.conditions import Condition, InLastTrick, goal_of
from crewsolve.model.goals.words import Wording
from crewsolve.model.mission import Mission, Owners, TokenChange
from crewsolve.model.tasks import Token
from crewsolve.report.terminal import fact_list, grid, sentence
from crewsolve.report.text import capitalised, listing

_OWNERS = {
    Owners.DRAFT: "Draft: the commander picks first, then everyone clockwise.",
    Owners.DECISION: "Decision: all tasks go to one player, not the commander.",
    Owners.DISTRIBUTION: "Distribution: any split in which nobody has two more than anyone else.",
}
_TOKEN_CHANGES = {
    TokenChange.SWAP: "Before the tasks are taken, two tokens may swap places.",
    TokenChange.MOVE: "Before the tasks are taken, one token may move to a task without one.",
}


def mission_list(missions: Iterable[Mission]) -> RenderableType:
    rows = grid("#", "Tasks", "Tokens", "Mission")
    for column in rows.columns[:2]:
        column.justify = "right"
    for mission in missions:
        rows.add_row(str(mission.number), str(mission.tasks or ""), " ".join(mission.tokens), mission.summary)
    return rows


def mission_view(mission: Mission) -> RenderableType:
    title = sentence(capitalised(mission.title), "bold")
    summary = sentence(f": {mission.summary}" if mission.summary else "")
    return Group(Text.assemble(title, summary), fact_list(mission_rules(mission)))


def mission_rules(mission: Mission) -> Iterator[tuple[str, str]]:
    """Every rule of the mission, as labelled sentences."""
    if mission.tasks:
        yield "Tasks", f"{mission.tasks}. The owner of a task must win the trick that holds its card."
        if cards := mission.task_cards:
            drawn = " The rest are drawn." if len(cards) < mission.tasks else ""
            yield "Tasks", f"Always {listing(cards)}{', from the left' if mission.tokens else ''}.{drawn}"
        yield from (("Tokens", words) for words in _token_rules(mission))
        yield "Owners", _OWNERS[mission.owners]
        if mission.handover:
            yield "Owners", "With five players, one task may then be handed to any other player."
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
    if mission.radio_from > 1:
        yield "Radio", f"Disruption: no radio before trick {mission.radio_from}."
    if mission.silent_player:
        yield "Radio", "One player, not the commander or JARVIS, has no radio."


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

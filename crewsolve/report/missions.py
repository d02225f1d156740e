"""Missions in words, made from their data, so that a user's own are explained like the logbook's."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from rich.console import Group, RenderableType
from rich.text import Text

from crewsolve.model.cards import CARDS, ROCKETS, SUIT_CARDS, Card, Suit
from crewsolve.model.conditions import (
    COMMANDER,
    EVERYONE,
    Balance,
    Collects,
    Condition,
    InLastTrick,
    NeverTakes,
    NeverWinWith,
    TrickCount,
    Who,
    WinsTricks,
    WinWith,
)
from crewsolve.model.mission import Mission, Owners, TokenChange
from crewsolve.model.tasks import Token
from crewsolve.report.terminal import fact_list, grid, sentence
from crewsolve.report.text import capitalised, counted, listing

_OWNERS = {
    Owners.DRAFT: "Draft: the commander picks first, then everyone clockwise.",
    Owners.DECISION: "Decision: all tasks go to one player, not the commander.",
    Owners.DISTRIBUTION: "Distribution: any split in which nobody has two more than anyone else.",
}
_TOKEN_CHANGES = {
    TokenChange.SWAP: "Before the tasks are taken, two tokens may swap places.",
    TokenChange.MOVE: "Before the tasks are taken, one token may move to a task without one.",
}
_CARD_KINDS = {
    ROCKETS: "rocket",
    **{SUIT_CARDS[suit]: f"{suit.word} card" for suit in Suit if suit is not Suit.ROCKET},
    **{
        frozenset(card for card in CARDS if card.rank == rank) - ROCKETS: f"colour {rank}"
        for rank in range(1, 10)
    },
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
    match condition:
        case Collects(player, cards):
            return f"nobody but {_who(player)} may win {_any_of(cards)}."
        case NeverTakes(cards, player):
            return f"{_may_not(player)} win a trick that holds {_any_of(cards)}."
        case WinWith(cards, None, rising):
            each = f"every {_CARD_KINDS[cards]}" if cards in _CARD_KINDS else listing(sorted(cards))
            must = "must each" if len(cards) > 1 and cards not in _CARD_KINDS else "must"
            return f"{each} {must} win a trick{', in rising order' if rising else ''}."
        case WinWith(cards, at_least):
            group = f"the {_CARD_KINDS[cards]}s" if cards in _CARD_KINDS else listing(sorted(cards))
            return f"at least {at_least} of {group} must win a trick."
        case NeverWinWith(cards, player):
            return f"{_may_not(player)} win a trick with {_any_of(cards)}."
        case WinsTricks(player, tricks, only):
            return f"{_who(player)} must win {_tricks(tricks)}{', and no other' if only else ''}."
        case TrickCount(player, at_least, at_most):
            return f"{_who(player)} must win {_how_many(at_least, at_most)}."
        case Balance(max_lead):
            return f"at no time may anyone have won {max_lead + 1} tricks more than anyone else."
        case InLastTrick(token):
            return f"the task with token {token} must be done in the last trick."
        case _:
            assert_never(condition)


def _who(player: Who) -> str:
    if player is EVERYONE:
        return "everyone"
    if isinstance(player, str):
        return f'the "{player}" player'
    if player.offset:
        return f"the player {'left' if player.offset > 0 else 'right'} of {_holder(player.card, 'one')}"
    return _holder(player.card, "player")


def _holder(card: Card, noun: str) -> str:
    return "the commander" if card is COMMANDER.card else f"the {noun} dealt {card}"


def _may_not(player: Who | None) -> str:
    return "nobody may" if player is None or player is EVERYONE else f"{_who(player)} may not"


def _any_of(cards: frozenset[Card]) -> str:
    return f"a {_CARD_KINDS[cards]}" if cards in _CARD_KINDS else listing(sorted(cards), "or")


def _tricks(tricks: tuple[int, ...]) -> str:
    early = sorted({trick for trick in tricks if trick > 0})
    parts = [f"trick{'s' * (len(early) > 1)} {listing(early)}"] if early else []
    late = sorted({trick for trick in tricks if trick < 0})
    return listing(parts + ["the last trick" + f" but {-1 - trick}" * (trick < -1) for trick in late])


def _how_many(at_least: int, at_most: int | None) -> str:
    if at_most is None:
        return f"at least {counted(at_least, 'trick')}"
    if at_least == at_most:
        return f"exactly {counted(at_most, 'trick')}" if at_most else "no trick"
    return f"{at_least} to {at_most} tricks" if at_least else f"at most {counted(at_most, 'trick')}"
